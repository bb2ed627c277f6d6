// An animal asks one small child for cards: what it wants as a picture, the card that was shown, and those found so far.
import { _, act, boot, html, keyed, match, offline, page } from "../core/index.js";
import { camera } from "../camera/camera.js";
import { livePicture } from "../camera/live-picture.js";
import { doorButton } from "../door/door.js";
import { askForCards } from "../oops/picker.js";
import { animal, button, card, colourOf, icon, rankLabel, rankOf } from "../parts/index.js";
import { confetti, medals, whatNext } from "./ending.js";

/** A blot of colour, a suit's sign, a rank, or a card with an arrow up from it. @param {Server.Wanted} wanted */
function wish({ skill, example }) {
  if (skill === "colour") return html`<i class="blot ${colourOf(example)}"></i>`;
  if (skill === "suit") return html`<span class=${colourOf(example)}>${icon(example.slice(-1))}</span>`;
  if (skill === "higher") return html`${card(example)}<span class="up">${icon("back")}</span>`;
  return /^\d/.test(example) ? html`<b>${rankLabel(rankOf(example))}</b>` : card(example);
}

function controls() {
  if (boot.device === "television") return "";
  if (match().over) return [whatNext(), doorButton()];
  return html`${button(_("Enter cards"), askForCards, { id: "enter", sign: "cards", kind: "shrinks" })}
    ${button(_("Finish now"), () => act("page/finish"), { id: "finish", sign: "stop", kind: "shrinks" })}${doorButton()}`;
}

function view() {
  if (page.server.camera !== "off") return livePicture();
  return boot.device === "television" ? "" : button(_("Turn the camera on"), () => camera.turnOn(), { id: "camera-on", sign: "camera", kind: "main" });
}

export function sitting() {
  const { seats: [child], round, over, news } = match();
  const { wanted, found, length } = /** @type {Server.Sitting} */ (match().sitting);
  const mood = over || round?.winner === 0 ? "cheer" : round ? "calm" : "joy";
  const places = Array.from({ length }, (_place, number) => html`<li class=${number === found.length && !over ? "next" : ""}>${number < found.length ? card(found[number]) : ""}</li>`);
  return html`<main id="sitting" class="scene">
    <h1 id="headline" aria-live="polite">${page.isOnline ? (wanted?.words ?? news.at(-1)) : offline()}</h1>
    <div class="asking">${keyed(round?.event, animal(child.animal, mood))}</div>
    ${wanted ? keyed(found.length, html`<div class="wish plate" aria-hidden="true">${wish(wanted)}</div>`) : html`${medals(child.medals)}${confetti()}`}
    <div class="shown">${round ? keyed(round.event, card(round.hands[0][0])) : ""}</div>
    ${over ? "" : html`<div class="mirror">${view()}</div>`}
    <ol class="found" aria-label=${_("Cards found: {count}", { count: child.score })}>${places}</ol>
    <div class="bar">${controls()}</div>
  </main>`;
}
