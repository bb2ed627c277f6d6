// The game's rules in pictures, under the house rules that are in force or being chosen.
import { _, act, html, match, page } from "../core/index.js";
import { card, ladder, openSheet, picture, takeOut } from "../parts/index.js";
import { chosenGame, gameId } from "../setup/plan.js";

/** @param {{ piles: (string | null)[][], winner: number | null, words: string }} example */
const example = ({ piles, winner, words }) => html`<li>
  <div class="example">${piles.map((codes, seat) => html`<div>${codes.map(card)}${seat === winner ? picture("star") : ""}</div>`)}</div><p>${words}</p></li>`;

export async function showRules() {
  const { game, rules } = page.plan ? { game: gameId() ?? Object.values(chosenGame().ids)[0], rules: page.plan.rules } : match().setup;
  const sheet = await act("page/rules", { game, rules });
  if (sheet) openSheet(_("Rules"), () => html`<ol id="examples">${sheet.examples.map(example)}</ol>${ladder(rules.deck)}${takeOut(rules.deck)}
    <p>${_("Whoever takes all the cards wins, or whoever has most when time is up.")}</p>`);
}
