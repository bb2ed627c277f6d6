// What the referee says, in words and as a picture for those who can't read them.
import { _, html, keyed, match, offline, page } from "../core/index.js";
import { card, face, icon, ladder, picture } from "../parts/index.js";
import { otherAnswers } from "./lesson.js";

/** The drum, the pot, and the cards that each is to lay. */
function war() {
  const { seats, pot, round } = match();
  const most = (/** @type {"face_down" | "face_up"} */ way) => Array(Math.max(...seats.map(({ turn }) => turn?.[way] ?? 0))).fill(null);
  return keyed(round?.event, html`<div class="drum">${picture("drum")}${picture("stick")}${picture("stick")}
      <b class="pot" aria-label=${_("In the pot: {pot}", { pot })}>${pot}</b></div>
    <div class="to-lay" aria-hidden="true">${most("face_down").map(card)}${most("face_up").map(() => html`<span class="card blank">${icon("question")}</span>`)}</div>`);
}

const handover = (/** @type {number[]} */ [giver, taker, count]) => html`<span class="handover" aria-hidden="true">${face(match().seats[giver].animal)}
  <span>${card(null)}<b class="pot">${count}</b></span>${icon("back")}${face(match().seats[taker].animal, "joy")}</span>`;

function sign() {
  const { sign: name, paused, quiz, at_war: isAtWar, ladder: hasLadder, round, seats, setup, over } = match();
  if (!page.isOnline) return picture("unplugged");
  if (paused) return html`<span class="disc">${icon("pause")}</span>`;
  if (quiz) return otherAnswers(quiz);
  if (name) return picture(name);
  if (isAtWar) return war();
  if (match().handovers.length) return match().handovers.map(handover);
  if (hasLadder) return ladder(setup.rules.deck, round?.hands.flat());
  if (!round || over) return "";
  return keyed(round.event, html`<span class="verdict">
      ${round.winner === null ? icon("unequal") : html`${face(seats[round.winner].animal, "joy")}${picture("star")}`}</span>`);
}

/** A doubt takes the place of the last call, and a step of the talk-through that of the orders. */
function words() {
  const { news, orders, remark, is_alert: isAlert } = match();
  if (!page.isOnline) return [offline()];
  return isAlert && remark ? [remark] : [...news, ...(remark ? [remark] : orders)];
}

export function caption() {
  const [headline = "", ...rest] = words();
  const { draw_chance: draw } = match();
  if (draw) rest.push(_("Chance of a draw: {percent}%.", { percent: Math.round(100 * draw) }));
  return html`<div class="caption">
    <div class="words" aria-live="polite" aria-atomic="true"><h1 id="headline" .style=${`--letters: ${headline.length}`}>${headline}</h1>
      <p id="detail" .style=${`--letters: ${rest.join(" ").length}`}>${rest.join(" ")}</p></div>
    <div class="sign">${sign()}</div></div>`;
}
