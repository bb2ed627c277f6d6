// Past games as pictures, and each one's story.
import { _, act, boot, html, load, page, svg, update } from "../core/index.js";
import { medal } from "../game/ending.js";
import { button, closeSheets, deleteButton, face, openSheet, picture } from "../parts/index.js";
/** @import { Animal } from "../parts/pictures.js" */

/** @typedef {{ id: number, game: string, players: string[], pictures: Animal[], score: number[], outcome: Server.Outcome | null, medals: Server.Medal[][] }} Result */
/** @typedef {Result & { started: string }} Summary */
/** @typedef {Result & { scores: number[][], wars: number[], facts: string[] }} Story */

const [WIDTH, HEIGHT] = [600, 200];
const dates = new Intl.DateTimeFormat(boot.language, { day: "numeric", month: "long" });

/** @param {Result} result */
const podium = ({ players, pictures, score, outcome }) => html`<span class="podium">${players.map((name, seat) => html`<span>
  ${outcome?.winner === seat ? picture("crown") : ""}${face(pictures[seat], outcome ? "joy" : "asleep")}<b>${score[seat]}</b><small>${name}</small></span>`)}</span>`;

export const album = (/** @type {Summary[]} */ games) => html`<div class="album">${games.map((game) => {
  const title = boot.games.find(({ ids }) => Object.values(ids).includes(game.game))?.title;
  return html`<button @click=${() => showGame(game.id)}>${podium(game)}
    <small>${dates.format(new Date(game.started))} · ${game.outcome ? title : _("not finished")}</small></button>`;
})}</div>`;

/** A line for each player's cards, and a mark for each war. @param {Story} story */
function chart({ scores, wars, pictures }) {
  const [least, most] = [Math.min(...scores.flat()) - 1, Math.max(...scores.flat()) + 1];
  const x = (/** @type {number} */ reveal) => (WIDTH * reveal) / Math.max(scores.length - 1, 1);
  const line = (/** @type {number} */ seat) => scores.map((score, reveal) => `${x(reveal)},${(HEIGHT * (most - score[seat])) / (most - least)}`).join(" ");
  return html`<svg class="chart" viewBox="-14 -30 ${WIDTH + 28} ${HEIGHT + 40}" role="img"
      aria-label=${_("Each player’s cards after every reveal. Marks on top show the wars, or the piles taken.")}>
    ${wars.map((reveal) => svg`<path d="M${x(reveal)} 0V${HEIGHT}"/><use href="/static/art/pictures.svg#drum" x=${x(reveal) - 12} y="-28" width="24" height="24"/>`)}
    ${pictures.map((animal, seat) => svg`<polyline class=${animal} points=${line(seat)} />`)}</svg>`;
}

export async function showGame(/** @type {number} */ id) {
  /** @type {Story | undefined} */
  const story = await load(`games/${id}`);
  const erase = async () => (await act(`page/games/${id}/delete`)) && [closeSheets(), page.server.match && showGames()];
  if (story) openSheet(_("How it went"), () => html`${podium(story)}${chart(story)}
    ${story.medals.map((won, seat) => (won.length ? html`<div class="shelf">${face(story.pictures[seat])}
      <ul class="medals">${won.map((each) => medal(each))}</ul></div>` : ""))}
    <ul id="facts">${story.facts.map((fact) => html`<li>${fact}</li>`)}</ul>
    <div class="row"><a class="button quiet" download href="/api/page/games/${id}.txt">${_("Save as text")}</a>
      <a class="button quiet" download href="/api/page/games/${id}.csv">${_("Save as CSV")}</a>${deleteButton(_("Delete this game for good?"), erase)}</div>`);
}

export async function showGames() {
  /** @type {{ games: Summary[], has_more: boolean, uncounted: number, tally: { name: string, won: number, played: number }[] }} */
  const list = await load("games");
  async function showEarlier() {
    const earlier = await load(`games?before=${list.games.at(-1)?.id ?? ""}`);
    update(void (earlier && Object.assign(list, earlier, { games: [...list.games, ...earlier.games] })));
  }
  if (list) openSheet(_("Past games"), () => html`${list.games.length ? "" : html`<p>${_("No game has been played yet.")}</p>`}
    ${list.uncounted ? html`<p id="uncounted" class="hint">${_("Earlier games are still being counted.")}</p>` : ""}
    <p id="tally" class="row">${list.tally.map((each) => html`<span>${picture("crown")}${_("{name}: {won} of {played}", each)}</span>`)}</p>
    ${album(list.games)}${list.has_more ? button(_("Earlier games"), showEarlier, { id: "earlier" }) : ""}`);
}
