// The second step: show me the table. It gives one order at a time, and ends by itself.
import { _, act, boot, html, match, page, update } from "../core/index.js";
import { camera } from "../camera/camera.js";
import { livePicture } from "../camera/live-picture.js";
import { lensChoice, showPhonePairing } from "../door/cameras.js";
import { doorButton } from "../door/door.js";
import { animal, button, picture } from "../parts/index.js";
import { openPlan } from "./plan.js";

export function cameraChoices() {
  const own = (/** @type {unknown} */ drawing, /** @type {string} */ words) => button(html`${drawing}${words}`, () => camera.turnOn(), { id: "camera-on", kind: "first" });
  const stand = html`<img src="/static/art/stand.svg" alt="">`;
  if (boot.device !== "laptop") return html`<div class="answers drawings">${own(stand, _("Use this phone's camera"))}</div>`;
  return html`<div class="answers drawings">${own(picture("laptop"), _("Tilt this laptop's lid"))}
    ${button(html`${stand}${_("Use a phone")}`, showPhonePairing, { id: "use-phone" })}</div>`;
}

/** The one thing to do now, and the picture for it. @returns {[string, string]} */
function order() {
  const { sight, server } = page;
  if (!sight?.is_good) return [sight?.words ?? "", "look"];
  if (sight.aim) return [sight.aim, server.lenses.device === "laptop" ? "laptop" : "look"];
  if (match().seating === "seats") return [match().query?.words ?? "", "hand"];
  return match().seating === "deal" ? [match().remark ?? "", "shuffle"] : [_("I can see well!"), "star"];
}

export function showMeTheTable() {
  const { seating, seats } = match();
  const [isSeen, mayAct] = [page.server.camera !== "off" && page.sight?.number, boot.device !== "television"];
  const [words, sign] = isSeen ? order() : [_("Show me the table"), ""];
  const done = seating ? () => act("page/ready") : () => update({ showsViewfinder: false });
  const waiting = html`<div class="waiting">${seats.map((seat) => animal(seat.animal, "wonder"))}</div>`;
  return html`<main id="table" class="scene">
    <h1 aria-live="polite">${sign && picture(sign)}<span>${words}</span></h1>
    <div class="view">${isSeen ? livePicture(seating && mayAct ? "movable" : "shown") : html`${waiting}${mayAct ? cameraChoices() : ""}`}</div>
    ${mayAct ? html`<div class="bar">
      ${seating ? button(_("Who plays?"), () => openPlan(), { id: "change-players", sign: "back", kind: "shrinks" }) : ""}${isSeen ? lensChoice() : ""}
      ${isSeen ? button(seating ? _("We sit like this") : _("To the game"), done, { id: "ready", sign: "play", kind: "main" }) : ""}
      ${isSeen ? "" : button(seating ? _("Play without a camera") : _("To the game"), done, { id: "no-camera" })}${doorButton()}</div>` : ""}
  </main>`;
}
