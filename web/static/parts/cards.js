// Playing cards, by their codes.
import { _, boot, html, page, svg } from "../core/index.js";

export const SUITS = ["C", "D", "H", "S"];
/** The selector after each sign keeps a phone from drawing it as an emoji. */
const SIGNS = ["♣\uFE0E", "♦\uFE0E", "♥\uFE0E", "♠\uFE0E"];
export const RANKS = boot.decks["52"];
/** @param {number[]} rows */
const pairs = (...rows) => rows.flatMap((row) => [[-1, row], [1, row]]);
/** Column and row of each pip, from -1 to 1. @type {Record<string, number[][]>} */
const PIPS = {
  2: [[0, -1], [0, 1]],
  3: [[0, -1], [0, 0], [0, 1]],
  4: pairs(-1, 1),
  5: [...pairs(-1), [0, 0], ...pairs(1)],
  6: pairs(-1, 0, 1),
  7: [...pairs(-1), [0, -0.5], ...pairs(0, 1)],
  8: [...pairs(-1), [0, -0.5], ...pairs(0), [0, 0.5], ...pairs(1)],
  9: [...pairs(-1, -1 / 3), [0, 0], ...pairs(1 / 3, 1)],
  10: [...pairs(-1), [0, -2 / 3], ...pairs(-1 / 3, 1 / 3), [0, 2 / 3], ...pairs(1)],
};

export const rankOf = (/** @type {string} */ code) => code.slice(0, -1);
const suitOf = (/** @type {string} */ code) => SUITS.indexOf(code.slice(-1));
export const colourOf = (/** @type {string} */ code) => (/[HD]$/.test(code) ? "red" : "black");

/** A rank as the family's deck prints it, or else as the page's language does. @param {string} rank */
export function rankLabel(rank) {
  const letters = (page.plan ?? page.server.match?.setup.extras)?.letters || _("J Q K A").replaceAll(" ", "");
  return letters[RANKS.indexOf(rank) - RANKS.indexOf("J")] ?? rank;
}

export const label = (/** @type {string} */ code) => rankLabel(rankOf(code)) + SIGNS[suitOf(code)];

export function cardName(/** @type {string} */ code) {
  const ranks = _("Two Three Four Five Six Seven Eight Nine Ten Jack Queen King Ace").split(" ");
  return `${ranks[RANKS.indexOf(rankOf(code))]}, ${_("clubs diamonds hearts spades").split(" ")[suitOf(code)]}`;
}

/** The cards of the deck with this name, from the lowest up. @param {string} name */
export const deckOf = (name) => boot.decks[name].flatMap((rank) => SUITS.map((suit) => rank + suit));

/** `null` is a card that lies face down. @param {string | null} code */
export function card(code) {
  if (!code) return html`<span class="card back" aria-hidden="true"></span>`;
  const [rank, counted] = [rankOf(code), page.counting?.card === code ? page.counting.pip : 0];
  /** @type {(x: number, y: number, size: number) => unknown} */
  const sign = (x, y, size) => svg`<use href="/static/art/pictures.svg#${code.slice(-1)}" x=${x - size / 2} y=${y - size / 2} width=${size} height=${size} />`;
  const index = svg`<text x="11.5" y="21" class=${rank === "10" ? "narrow" : ""}>${rankLabel(rank)}</text>${sign(11.5, 31, 12)}`;
  const pips = PIPS[rank]?.map(([column, row], at) => {
    const [x, y] = [50 + 17 * column, 70 + 44 * row];
    return svg`${at < counted ? svg`<circle class="lit" cx=${x} cy=${y} r="12"/>` : ""}${sign(x, y, Number(rank) < 7 ? 21 : 17)}`;
  });
  const figure = rank === "A" ? sign(50, 70, 50) : svg`<image href="/static/art/courts/${code}.svg" x="20" y="12" width="60" height="116" preserveAspectRatio="none"/>`;
  return html`<svg class="card ${colourOf(code)}" viewBox="0 0 100 140" role="img" aria-label=${cardName(code)} data-card=${code}>
    ${pips ?? figure}${index}<g transform="rotate(180 50 70)">${index}</g></svg>`;
}

/** The ranks from the lowest up, with these cards standing on their steps. @param {string} deck @param {string[]} cards */
export const ladder = (deck, cards = []) => html`<ol class="ladder" aria-label=${_("The ranks, from the lowest up")}>
  ${boot.decks[deck].map((rank, step, { length }) => {
    const isHeld = cards.some((code) => rankOf(code) === rank);
    return html`<li class=${isHeld ? "held" : ""} .style=${`--step: ${step / length}`}>${rankLabel(rank)}</li>`;
  })}</ol>`;

/** The ranks that this deck leaves out, crossed out. @param {string} deck */
export function takeOut(deck) {
  const ranks = RANKS.filter((rank) => !boot.decks[deck].includes(rank));
  return ranks.length === 0 ? "" : html`<figure class="take-out"><figcaption>${_("Take these out, in all four suits:")}</figcaption>
    <div>${ranks.map((rank, place) => html`<span>${card(rank + SUITS[place % SUITS.length])}</span>`)}</div></figure>`;
}
