// The parent's door: everything that a game seldom needs.
import { _, act, boot, html, match, page } from "../core/index.js";
import { showGame, showGames } from "../family/games.js";
import { showPlayers } from "../family/players.js";
import { actAndClose, button, choice, closeSheets, openSheet, roundButton, toggle } from "../parts/index.js";
import { leavePlan, openPlan } from "../setup/plan.js";
import { speaker } from "../voice/speaker.js";
import { showCameras } from "./cameras.js";
import { showDecks } from "./decks.js";
import { showRules } from "./rules.js";
import { showSaved } from "./saved.js";
import { showTelevision } from "./television.js";
import { showVoice } from "./voice.js";

const YEAR_IN_SECONDS = 365 * 24 * 3600;

/** @type {(id: string, sign: string, words: string, onClick: () => unknown) => unknown} */
const tile = (id, sign, words, onClick) => button(words, onClick, { id, sign });

/** @param {"more-time" | "last-round" | "finish"} control */
export const steer = (control) => match().controls.includes(control) && actAndClose(`page/${control}`);

export const fillTheScreen = () => [closeSheets(), document.fullscreenElement ? document.exitFullscreen() : document.documentElement.requestFullscreen()];

function aboutThisGame() {
  const { controls, minutes, over, start } = match();
  /** @type {(control: Parameters<typeof steer>[0], sign: string, words: string) => unknown} */
  const offer = (control, sign, words) => (controls.includes(control) ? tile(control, sign, words, () => steer(control)) : "");
  return html`<div class="tiles urgent">
    ${offer("finish", "stop", _("Finish now"))}${offer("last-round", "flag", _("Last round"))}
    ${offer("more-time", "clock", minutes ? _("+5 minutes") : _("Not the last round"))}
    ${over ? tile("story", "album", _("How it went"), () => showGame(start)) : tile("say-score", "voice", _("Say the score"), () => [closeSheets(), speaker.sayTheScore()])}
    ${tile("new-game", "plus", _("New game"), () => openPlan())}</div>
    ${toggle("chances", _("Show each player's chance"), page.server.chances, (shown) => act("page/chances", { shown }))}`;
}

function chooseLanguage(/** @type {string} */ code) {
  document.cookie = `language=${code}; path=/; max-age=${YEAR_IN_SECONDS}; samesite=lax`;
  location.reload();
}

async function watchTheDemo() {
  if (page.server.match && page.plan) await leavePlan();
  await actAndClose("page/demo");
}

const door = () => html`${page.plan || !page.server.match ? "" : aboutThisGame()}
  <div class="tiles">
    ${tile("rules", "book", _("Rules"), showRules)}${tile("players", "people", _("Players"), showPlayers)}${tile("games", "album", _("Past games"), showGames)}
    ${tile("cameras", "camera", _("Camera"), showCameras)}${tile("voice", "voice", _("Voice"), showVoice)}${tile("decks", "cards", _("Our deck"), showDecks)}
    ${boot.device === "laptop" ? tile("television", "tv", _("Television"), showTelevision) : ""}
    ${document.fullscreenEnabled ? tile("full-screen", "screen", _("Full screen"), fillTheScreen) : ""}
    ${tile("demo", "play", _("Watch a demo"), watchTheDemo)}${tile("saved", "folder", _("What is saved"), showSaved)}</div>
  ${choice("language", _("Language"), Object.entries(boot.languages), boot.language, chooseLanguage)}
  <p class="small-print keys">${_("Keys: P pause, O oops, U undo, R redo, E enter cards, S count the cards, + five minutes, L last round, F full screen")}</p>
  <p class="small-print"><a href="/licence">${_("Licence: AGPL-3.0")}</a> · <a href="/source.zip">${_("Source code")}</a></p>`;

export const doorButton = () => roundButton("door", _("For grown-ups"), () => openSheet(_("For grown-ups"), door), "door");
