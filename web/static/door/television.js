// A television can't scan, so it types a short code, and the laptop lets it in.
import { _, act, html, page } from "../core/index.js";
import { button, openSheet } from "../parts/index.js";
import { loadPairing, pairedDevices } from "./cameras.js";

function steps() {
  const { url, code, asking } = page.pairing?.television ?? {};
  const decide = (/** @type {boolean} */ yes) => () => act("page/television/decide", { yes });
  if (asking) return html`<p role="status">${_("A screen at {asking} has typed the code. May it watch the game?", { asking })}</p>
    <div class="row">${button(_("Yes"), decide(true), { id: "admit", sign: "tick", kind: "main" })}${button(_("No"), decide(false), { sign: "close" })}</div>`;
  if (!code) return button(_("Show a new code"), () => act("page/television/invite"), { id: "invite", kind: "main" });
  return html`<p>${_("Open this address in the television's browser, and go on past its warning:")}</p><p class="code address">${url}</p>
    <p>${_("Then type this code. It lasts five minutes.")}</p><p id="short-code" class="code">${code.slice(0, 3)} ${code.slice(3)}</p>`;
}

export async function showTelevision() {
  await act("page/television/invite").then(loadPairing);
  openSheet(_("Television"), () => html`${steps()}${pairedDevices()}`);
}
