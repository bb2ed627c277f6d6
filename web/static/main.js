// Draws the page from its state, and keeps that state up to date.
import { _, boot, changes, dismiss, follow, html, match, offline, page, pause, Refusal, render, update } from "./core/index.js";
import { camera } from "./camera/camera.js";
import { keepAwake } from "./core/awake.js";
import { ignoreDoubleTaps, listenToKeys } from "./core/taps.js";
import { loadPairing } from "./door/cameras.js";
import { fillTheScreen, steer } from "./door/door.js";
import { isTicking } from "./game/clock.js";
import { game, togglePause } from "./game/game.js";
import { sitting } from "./game/sitting.js";
import { askForCounts } from "./oops/counts.js";
import { showOops, undoOrRedo } from "./oops/oops.js";
import { askForCards } from "./oops/picker.js";
import { animal, roundButton, sheets, showOrHideTheSheet } from "./parts/index.js";
import { keptPlan, openPlan } from "./setup/plan.js";
import { showMeTheTable } from "./setup/table.js";
import { whoPlays } from "./setup/who.js";
import { speaker } from "./voice/speaker.js";

const FORBIDDEN = 403;
/** A game that this screen last saw so long ago was another evening's. */
const ANOTHER_EVENING_MS = 3 * 3600 * 1000;
/** Between two live pictures. A phone needs its Wi-Fi for sending, and in play the picture is small. */
const [QUICK_MS, SLOW_MS] = [150, 600];
const root = /** @type {HTMLElement} */ (document.getElementById("page"));

function screen() {
  if (page.plan) return whoPlays;
  if (!page.server.match) return () => html`<main class="scene idle"><h1>${_("Waiting for a game")}</h1>
    <div class="waiting">${boot.animals.map((kind) => animal(kind, "asleep"))}</div></main>`;
  if (match().sitting) return sitting;
  return match().seating || page.showsViewfinder ? showMeTheTable : game;
}

function notices() {
  const { faults, too_slow: isTooSlow } = page.server;
  const standing = [
    ...faults,
    isTooSlow && _("This computer can't keep up with the camera. Close other programs, and play a little slower."),
    page.needsATap && _("Tap anywhere to turn the voice on."),
    !page.isOnline && screen() !== game && offline(),
  ].filter((words) => words && !page.dismissed.includes(words));
  const notice = (/** @type {string} */ words, /** @type {() => void} */ close) => html`<p class="notice"><span>${words}</span>${roundButton("close", _("Close"), close)}</p>`;
  return html`<aside class="notices" aria-live="assertive">${page.notice && notice(page.notice, () => update({ notice: "" }))}
    ${standing.map((words) => notice(String(words), () => dismiss(String(words))))}</aside>`;
}

function draw() {
  if (!page.server) return;
  render(html`${screen()()}${page.sheets.length ? "" : notices()}${sheets(notices())}`, root);
  showOrHideTheSheet();
  checkAwake();
}

/** A new game closes whatever was about the old one. With no game to show, a screen that may act asks who plays. @param {Server.PageState} news */
function receive(news) {
  const before = page.server;
  const isAnotherGame = !before || news.match?.start !== before.match?.start || news.demo !== before.demo;
  const isStale = Date.now() - Number(localStorage.getItem("seen-at") ?? Date.now()) > ANOTHER_EVENING_MS;
  const hasFoundACamera = news.camera === "on" && before?.camera !== "on" && news.match?.seating;
  Object.assign(page, { server: news, receivedAt: performance.now(), isOnline: true });
  if (isAnotherGame || hasFoundACamera) Object.assign(page, { sheets: [], plan: isAnotherGame ? null : page.plan });
  localStorage.setItem("seen-at", String(Date.now()));
  // The voice comes first, so that a call's sound is fetched while it is drawn.
  speaker.follow(before);
  const kept = before ? null : keptPlan();
  const isNextEvening = !before && boot.device === "laptop" && !news.demo && (isStale || news.match?.over);
  if (boot.device !== "television" && !page.plan && (kept || !news.match || isNextEvening)) openPlan(kept ?? undefined);
  if (page.pairing && news.pairing.pairing !== before.pairing.pairing) loadPairing();
  camera.follow();
  update();
}

function loseTouch(/** @type {unknown} */ error) {
  update({ isOnline: false });
  if (error instanceof Refusal && error.status === FORBIDDEN) location.reload();
}

/** A browser has six connections for all its tabs, so a hidden one keeps off them unless it is needed. */
async function whileHidden(isNeeded = false) {
  while (document.hidden && !isNeeded) await new Promise((wake) => document.addEventListener("visibilitychange", wake, { once: true }));
}

/** @returns {Record<string, () => unknown>} */
function keys() {
  if (!page.server || screen() !== game || page.server.demo || boot.device === "television") return { KeyF: fillTheScreen };
  const always = { KeyF: fillTheScreen, KeyO: showOops, KeyU: () => undoOrRedo("undo"), KeyR: () => undoOrRedo("redo") };
  const time = { KeyL: () => steer("last-round"), Equal: () => steer("more-time"), NumpadAdd: () => steer("more-time") };
  return { ...always, ...time, ...(!match().over && { KeyP: togglePause, KeyE: askForCards, KeyS: askForCounts }) };
}

const checkAwake = keepAwake(() => page.isFilming || page.server?.match?.over === false);
changes.addEventListener("change", draw);
setInterval(() => isTicking() && update(), 500);
ignoreDoubleTaps();
listenToKeys(keys);
follow("page/state", "version", { onAnswer: receive, onFailure: loseTouch, ready: () => whileHidden(speaker.speaks || page.isFilming) });
follow("page/sight", "number", {
  onAnswer: (sight) => update({ sight }),
  onFailure: () => update({ sight: null }),
  ready: () => pause(boot.device === "laptop" && (page.sheets.length || (page.server && screen() !== game)) ? QUICK_MS : SLOW_MS).then(() => whileHidden()),
});
