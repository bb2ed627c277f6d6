// The end of a game: confetti, and medals for everyone.
import { _, act, boot, html, match, ngettext } from "../core/index.js";
import { button, picture } from "../parts/index.js";
import { openPlan } from "../setup/plan.js";

const SCRAPS = 44;
/** Spreads the scraps evenly but in no visible order. */
const GOLDEN_RATIO = 0.618;

/** @param {Server.Medal} medal @returns {[picture: string, words: string]} */
function looksOf({ kind, count }) {
  return /** @type {Record<Server.Medal["kind"], [string, string]>} */ ({
    winner: ["crown", _("Won the game")],
    haul: ["drum", ngettext("{count} card at once", "{count} cards at once", count)],
    run: ["bolt", ngettext("{count} win in a row", "{count} wins in a row", count)],
    comeback: ["rocket", ngettext("Won {count} card back", "Won {count} cards back", count)],
    aces: ["ace", ngettext("Played {count} ace", "Played {count} aces", count)],
    rounds: ["star", ngettext("Won {count} round", "Won {count} rounds", count)],
    found: ["star", ngettext("Found {count} card", "Found {count} cards", count)],
    played: ["heart", _("Played to the end")],
  })[kind];
}

/** @param {Server.Medal} won @param {number} [times] */
export function medal(won, times) {
  const [sign, words] = looksOf(won);
  return html`<li class="medal" data-medal=${won.kind}>
    <span class="rosette">${picture("rosette")}${picture(sign)}${times ? html`<b>${times}</b>` : ""}</span><span>${words}</span></li>`;
}

/** The winner has a crown for the game itself. @param {Server.Medal[]} won */
export const medals = (won) => html`<ul class="medals">${won.filter(({ kind }) => kind !== "winner").map((each) => medal(each))}</ul>`;

export const confetti = () => html`<div class="confetti" aria-hidden="true">${Array.from({ length: SCRAPS }, (_scrap, number) =>
  html`<i class=${boot.animals[number % boot.animals.length]} .style=${`--number: ${number}; --x: ${(number * GOLDEN_RATIO) % 1}`}></i>`)}</div>`;

const playAgain = () => (match().seats.some(({ name }) => name === boot.deleted) ? openPlan() : act("page/rematch"));

export const whatNext = () => html`${button(_("Who plays?"), () => openPlan(), { id: "change-players", sign: "people", kind: "shrinks" })}
  ${button(_("Again!"), playAgain, { id: "rematch", sign: "play", kind: "main" })}`;
