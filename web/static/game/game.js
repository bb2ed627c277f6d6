// The game screen: the animals at their table, and the parent's three controls.
import { _, act, boot, html, keyed, match, page } from "../core/index.js";
import { livePicture } from "../camera/live-picture.js";
import { doorButton } from "../door/door.js";
import { askForCards } from "../oops/picker.js";
import { showOops } from "../oops/oops.js";
import { animal, button, picture, roundButton } from "../parts/index.js";
import { caption } from "./caption.js";
import { clock } from "./clock.js";
import { confetti, medals, whatNext } from "./ending.js";
import { answerBySeat } from "./lesson.js";
import { piles, stock } from "./piles.js";
import { question } from "./question.js";
/** @import { Mood } from "../parts/pictures.js" */

export const togglePause = () => act("page/pause", { paused: !match().paused });

/** @param {number} seat @returns {Mood} */
function moodOf(seat) {
  const { round, outcome, paused, at_war: isAtWar, seats, addressed, quiz, sign } = match();
  if (outcome) return outcome.winner === seat ? "cheer" : "joy";
  if (paused || seats[seat].out || !page.isOnline) return "asleep";
  if (addressed === seat || quiz || sign === "blind" || sign === "abacus") return "wonder";
  if (isAtWar) return "alarm";
  if (!round || round.winner === null) return "calm";
  return round.winner === seat ? "cheer" : "sulk";
}

/** @param {Server.Seat} player @param {number} seat */
function place(player, seat) {
  const { round, outcome, uncertain, seats } = match();
  const goal = Number(match().setup.rules["first-to"]);
  const look = Math.sign((seats.length - 1) / 2 - seat);
  return html`<section class="seat ${player.animal} ${player.out ? "out" : ""}" aria-label=${player.name} .style=${`--seat: ${seat}; --look: ${look}`}>
    <div class="player">${keyed(round?.event, animal(player.animal, moodOf(seat)))}${outcome?.winner === seat ? picture("crown") : ""}</div>
    <div class="plate"><h2 class="name" .style=${`--letters: ${player.name.length}`}>${player.name}</h2>
      <p class="score">${uncertain ? html`<small title=${_("The score may be off.")}>≈</small>` : ""}${keyed(player.score, html`<b>${player.score}</b>`)}</p>
      ${goal ? html`<p class="goal" role="img" aria-label=${_("Rounds won: {won} of {goal}", { won: player.rounds_won, goal })}
        .style=${`--won: ${player.rounds_won / goal}; --goal: ${goal}`}>${picture("crown")}</p>` : ""}
      ${goal || player.chance === null ? "" : html`<p class="chance">${_("Chance: {percent}%", { percent: Math.round(100 * player.chance) })}</p>`}</div>
    ${stock(player)}${outcome ? medals(player.medals) : ""}${answerBySeat(seat)}
  </section>`;
}

function controls() {
  const { over, paused, by_tap: isByTap } = match();
  if (boot.device === "television") return "";
  if (page.server.demo) return button(_("End the demo"), () => act("page/demo/end"), { id: "end-demo", kind: "main" });
  const oops = button(_("Oops"), showOops, { id: "oops", sign: "undo", kind: over ? "shrinks" : "" });
  if (over) return [whatNext(), oops, doorButton()];
  return html`${isByTap ? button(_("Enter cards"), askForCards, { id: "enter", sign: "cards", kind: "main shrinks" }) : ""}
    ${roundButton(paused ? "play" : "pause", paused ? _("Play on") : _("Pause"), togglePause, "pause")}${oops}${doorButton()}`;
}

export function game() {
  const { seats, round, over, paused, at_war: isAtWar } = match();
  const asked = boot.device === "television" || page.server.demo ? "" : question();
  const states = Object.entries({ over, paused, asking: asked, explaining: match().is_explaining, "at-war": isAtWar }).flatMap(([name, holds]) => (holds ? name : []));
  return html`<main id="game" class="scene ${states.join(" ")}" data-seats=${seats.length} .style=${`--seats: ${seats.length}; --winner: ${round?.winner ?? 0}`}>
    ${caption()}${clock()}${page.server.camera === "off" ? "" : html`<div class="monitor">${livePicture("shown")}</div>`}
    ${seats.map(place)}${piles()}${over ? confetti() : ""}${asked}
    <div class="bar">${controls()}</div>
  </main>`;
}
