// What the referee asks a grown-up: one picture and two large answers, one question at a time.
import { _, act, dismiss, html, match, page } from "../core/index.js";
import { camera } from "../camera/camera.js";
import { livePicture } from "../camera/live-picture.js";
import { showCameras } from "../door/cameras.js";
import { teachADeck } from "../door/decks.js";
import { askForCounts } from "../oops/counts.js";
import { showSeats } from "../oops/oops.js";
import { askForCards } from "../oops/picker.js";
import { animal, button, card, picture } from "../parts/index.js";

/** @typedef {[words: unknown, onClick: () => unknown, sign?: string]} Answer */

/** @param {string} id @param {unknown} image @param {string} words @param {Answer} first @param {Answer} second */
const asking = (id, image, words, first, second) => html`<section id=${id} class="question" aria-labelledby="asked">
  <div class="image">${image}</div><p id="asked" role="status">${words}</p>
  <div class="row">${button(first[0], first[1], { sign: first[2], kind: "main yes" })}${button(second[0], second[1], { sign: second[2], kind: "no" })}</div></section>`;

/** A question that may be waved away for the rest of the game. @param {string} id @param {unknown} image @param {string} words @param {Answer} offer */
function offering(id, image, words, offer) {
  const key = `${id} ${match().start}`;
  return page.dismissed.includes(key) ? null : asking(id, image, words, offer, [_("Not now"), () => dismiss(key), "close"]);
}

function aboutTheCamera() {
  if (match().sign !== "blind") return null;
  /** @type {Answer} */
  const mend = page.isFilming ? [_("Try again"), () => camera.turnOn(), "camera"] : [_("Choose a camera"), showCameras, "camera"];
  return asking("blind", picture("blind"), match().remark ?? "", mend, [_("Play without a camera"), () => act("page/no-camera"), "cards"]);
}

function aboutTheDeck() {
  const { deck_advice: advice, deck } = page.server.decks;
  if (advice === "ordinary-deck") {
    const words = _("These look like ordinary cards, not like the deck “{deck}”.", { deck });
    return offering(advice, picture("ace"), words, [_("Read ordinary cards"), () => act("page/decks/choose", { name: "" }), "tick"]);
  }
  return advice ? offering("strange-deck", picture("look"), _("This deck is hard for me to read."), [_("Teach my deck"), teachADeck, "cards"]) : null;
}

function aboutACard() {
  const { question: unread } = match();
  if (!unread) return null;
  const image = html`<img src="data:image/jpeg;base64,${unread.jpeg}" alt=${_("The card that could not be read")}>`;
  /** @type {Answer} */
  const other = [_("Another card"), askForCards, "cards"];
  if (!unread.likeliest) return asking("unread", image, _("Which card is this?"), [_("Enter cards"), askForCards, "cards"],
    [_("Pause"), () => act("page/pause", { paused: true }), "pause"]);
  const { card: code, cards } = unread.likeliest;
  return asking("unread", image, _("Which card is this?"), [card(code), () => act("reveals", { cards })], other);
}

function aboutTheGame() {
  const { query, seats } = match();
  if (!query || query.topic === "show-seat") return null;
  const reply = (/** @type {boolean} */ yes) => () => act("page/query", { topic: query.topic, seat: query.seat, yes });
  if (query.topic === "swapped") {
    const move = seats.length > 2 ? () => reply(false)().then(showSeats) : reply(true);
    return asking("query", livePicture("shown"), _("Is each animal beside its own cards?"), [_("Yes"), reply(false), "tick"], [_("No"), move, "swap"]);
  }
  const image = query.seat === null ? picture("ace") : animal(seats[query.seat].animal, "wonder");
  return asking("query", image, query.words, [_("Yes"), reply(true), "tick"], [_("No"), reply(false), "close"]);
}

function aboutTheCount() {
  if (match().sign !== "abacus") return null;
  return asking("count", picture("abacus"), match().remark ?? "", [_("Count the cards"), askForCounts, "count"], [_("Play on"), () => act("page/more-time"), "play"]);
}

function aboutKeeping() {
  const words = _("May I keep pictures of the cards that you corrected, to know them next time?");
  return page.server.decks.cards_to_keep ? offering("keep-cards", picture("ace"), words, [_("Keep them"), () => act("page/decks/keep"), "tick"]) : null;
}

export function question() {
  if (match().paused || match().quiz || !page.isOnline) return null;
  return match().over ? aboutKeeping() : (aboutTheCount() ?? aboutTheCamera() ?? aboutTheDeck() ?? aboutACard() ?? aboutTheGame());
}
