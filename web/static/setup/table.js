// The second step: show me the table. It gives one order at a time, and ends by itself.
import { html } from "../vendor/lit-html.js";
import { camera } from "../camera/camera.js";
import { livePicture } from "../camera/live-picture.js";
import { act } from "../core/api.js";
import { boot, match, page, update } from "../core/page.js";
import { _ } from "../core/words.js";
import { lensChoice, showPhonePairing } from "../door/cameras.js";
import { doorButton } from "../door/door.js";
import { button } from "../parts/controls.js";
import { animal, picture } from "../parts/pictures.js";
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
  const isLid = server.lenses.device === "laptop";
  if (!sight?.is_good) return [sight?.words ?? "", "look"];
  if (sight.aim === "lower") return [isLid ? _("Tilt the lid a little further forward.") : _("Point the camera a little lower."), "laptop"];
  if (sight.aim === "higher") return [isLid ? _("Tilt the lid back a little.") : _("Point the camera a little higher."), "laptop"];
  if (sight.aim === "search") return [isLid ? _("Lay the cards down, and tilt the lid until I see them.") : _("Lay the cards down, and point me at them."), "laptop"];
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
    <h1 aria-live="polite">${sign && (sign !== "laptop" || page.server.lenses.device === "laptop") ? picture(sign) : ""}<span>${words}</span></h1>
    <div class="view">${isSeen ? livePicture(seating && mayAct ? "movable" : "shown") : html`${waiting}${mayAct ? cameraChoices() : ""}`}</div>
    ${mayAct ? html`<div class="bar">
      ${seating ? button(_("Who plays?"), () => openPlan(), { id: "change-players", sign: "back", kind: "shrinks" }) : ""}${isSeen ? lensChoice() : ""}
      ${isSeen ? button(seating ? _("We sit like this") : _("To the game"), done, { id: "ready", sign: "play", kind: "main" }) : ""}
      ${isSeen ? "" : button(seating ? _("Play without a camera") : _("To the game"), done, { id: "no-camera" })}${doorButton()}</div>` : ""}
  </main>`;
}
