// Choosing a camera: this device's, a phone's, or one on the network.
import { _, act, boot, html, live, load, page, update } from "../core/index.js";
import { camera } from "../camera/camera.js";
import { livePicture } from "../camera/live-picture.js";
import { button, choice, field, fold, form, icon, openSheet } from "../parts/index.js";
import { cameraChoices } from "../setup/table.js";

const PATIENCE_MS = 30_000;

export const loadPairing = async () => update({ pairing: (await load("pairing")) ?? page.pairing });

export function lensChoice() {
  const { lenses, lens } = page.server.lenses;
  const choose = (/** @type {{ target: HTMLSelectElement }} */ { target }) => act("page/lens", { lens: target.selectedIndex });
  return lenses.length < 2 ? "" : html`<select class="button" aria-label=${_("Camera")} @change=${choose}>
    ${lenses.map((name, each) => html`<option .selected=${live(each === lens)}>${name}</option>`)}</select>`;
}

export const pairedDevices = () => html`<ul id="devices" class="list">${page.pairing?.devices.map(({ id, name, only_watches: onlyWatches }) =>
  html`<li>${icon(onlyWatches ? "tv" : "phone")}<span>${name}
        ${id === page.server.lenses.device && page.server.camera === "on" ? html`<mark>${_("filming")}</mark>` : ""}</span>
    ${button(_("Unpair"), () => act("page/pairing/revoke", { device: id }), { kind: "quiet" })}</li>`)}</ul>`;

/** @param {string[]} addresses @param {string} address */
const help = (addresses, address) => html`<ol>
  <li>${_("Put the phone on the same Wi-Fi as this computer, and turn its mobile data off.")}</li>
  <li>${_("No router, or a guest network? Turn on the phone's hotspot, join this computer to it, and scan the new code.")}</li>
  <li>${_("Allow Python in this computer's firewall. On Windows, also set the Wi-Fi to “Private”.")}</li>
  <li>${_("Turn any VPN off, on the phone and on this computer.")}</li></ol>
  ${addresses.length < 2 ? "" : choice("address", _("Or choose another address, and scan again"),
    addresses.map((each) => [each, each]), address, (each) => act("page/addresses", { address: each }))}`;

/** @param {string} kind @param {string[]} taps */
const pastTheWarning = (kind, taps) => html`<p class="taps"><b>${kind}</b>${taps.map((words) => html`<kbd>${words}</kbd>`)}</p>`;

export function showPhonePairing() {
  let hasWaited = false;
  const patience = setTimeout(() => [(hasWaited = true), update()], PATIENCE_MS);
  const body = () => {
    const { code, address = "", addresses = [], devices = [] } = page.pairing ?? {};
    const isLate = hasWaited && page.server.camera !== "on" && (!devices.length || page.server.pairing.moved);
    if (!addresses.length) return html`<p id="no-network" class="hint">${_("This computer is on no network. Join it to the home Wi-Fi, or to the phone's hotspot.")}</p>`;
    return html`${page.server.pairing.moved ? html`<p class="hint">${_("This computer's address has changed. Scan the code again.")}</p>` : ""}
      <div class="beside"><img id="code" src=${code} alt=${_("The code that pairs a phone")}><div>
        <p>${_("Scan this with the phone. It will warn that the connection is not private, and may do so again in a week. The pictures go only to this computer, so tap:")}</p>
        ${pastTheWarning("iPhone", [_("Show Details"), _("visit this website"), _("Visit Website")])}
        ${pastTheWarning("Android", [_("Advanced"), _("Proceed to …")])}</div></div>
      ${fold("phone-help", isLate ? _("No phone has come yet.") : _("If the page does not open on the phone"), help(addresses, address), isLate)}${pairedDevices()}`;
  };
  loadPairing().then(() => openSheet(_("Use a phone"), body, () => clearTimeout(patience)));
}

export function showCameras() {
  const stream = { url: "", ending: "" };
  const connect = async (/** @type {string} */ url) => [(stream.ending = (await act("page/stream", { url }))?.accept_with), update()];
  const network = () => html`${form(field("url", _("The stream’s URL"), stream.url, (url) => (stream.url = url)), _("Connect"), () => connect(stream.url))}
    ${stream.ending ? html`<p class="hint" role="alert">${_("Nobody vouches for this camera's certificate, as is usual for a camera at home.")}</p>
      ${button(_("It is my camera: connect"), () => connect(stream.url.split("#")[0] + stream.ending), { id: "accept" })}` : ""}
    ${page.server.stream.streaming ? button(_("Disconnect"), () => connect(""), { id: "disconnect" }) : ""}`;
  openSheet(_("Camera"), () => html`
    ${page.sight?.number ? html`<div class="view">${livePicture()}</div><p id="sight-words">${page.sight.words}</p>` : cameraChoices()}
    <div class="row">${lensChoice()}${page.isFilming ? button(_("Turn the camera off"), () => camera.turnOff(), { id: "camera-off" }) : ""}
      ${boot.device === "laptop" && page.sight?.number ? button(_("Phones"), showPhonePairing, { id: "use-phone", sign: "phone" }) : ""}</div>
    ${boot.device === "laptop" ? fold("network-camera", _("Use a network camera"), network()) : ""}`);
}
