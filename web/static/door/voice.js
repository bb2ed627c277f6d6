// The parent's choices for the voice, and recording a name that it does not know.
import { _, act, boot, complain, html, page, request, update } from "../core/index.js";
import { button, choice, deleteButton, openSheet, toggle } from "../parts/index.js";
import { hasBrowserVoice } from "../voice/browser-voice.js";
import { recordWav } from "../voice/microphone.js";
import { speaker } from "../voice/speaker.js";

const RECORDING_SECONDS = 3;

export function showVoice() {
  let chosen = page.server.voice.voice;
  /** @type {<Name extends keyof Server.VoiceSettings>(name: Name) => (value: Server.VoiceSettings[Name]) => unknown} */
  const set = (name) => (value) => void act("page/voice/settings", (chosen = { ...chosen, [name]: value }));
  const caveat = () => (hasBrowserVoice() ? _("Some phones send what their voice says, names included, to its maker.")
    : _("This device has no offline voice for this language, so it keeps the built-in one."));
  openSheet(_("Voice"), () => html`
    ${toggle("speaks", _("This device speaks"), speaker.isChosen, (isOn) => speaker.choose(isOn))}
    ${choice("manner", _("How much is said"), [[false, _("Chatty")], [true, _("The winner's name alone")]], chosen.brief, set("brief"))}
    ${choice("speed", _("Speed"), [[0.8, _("Slow")], [1, _("Usual speed")], [1.2, _("Quick")], [1.4, _("Very quick")]], chosen.speed, set("speed"))}
    ${boot.language === "ru" ? toggle("woman", _("A woman's voice"), chosen.woman, set("woman")) : ""}
    ${toggle("sounds", _("Sounds for a win, a war and the end"), chosen.sounds, set("sounds"))}
    ${toggle("browser-voice", _("Use the device's own voice"), chosen.browser_voice, set("browser_voice"))}<p class="hint">${chosen.browser_voice ? caveat() : ""}</p>
    ${button(_("Sound check"), () => speaker.greet(page.plan?.players ?? []), { id: "sound-check", sign: "voice" })}`);
}

async function showNameSound(/** @type {Server.Player} */ player) {
  const sound = { source: "", words: "" };
  const look = async () => update(void Object.assign(sound, await act("page/voice/name", player)));
  const listen = () => speaker.greet([player], false);
  async function record() {
    const sheet = page.sheets.at(-1);
    speaker.hush();
    const body = await recordWav(RECORDING_SECONDS, () => update(void Object.assign(sound, { source: "recording", words: _("Say the name now, once!") }))).catch(() => null);
    await look();
    if (!body) return update({ notice: _("The microphone is missing or not allowed. Allow it for this page, or record on the phone.") });
    if (page.sheets.at(-1) !== sheet) return; // Closing the sheet is how to give up.
    await request(`page/voice/recording?${new URLSearchParams({ name: player.name })}`, { method: "POST", body }).then(look).then(listen, complain);
  }
  await look();
  if (sound.source) openSheet(player.name, () => html`<p id="name-source" role="status" class=${sound.source === "recording" ? "hint" : ""}>${sound.words}</p>
    ${sound.source === "recording" ? "" : html`<div class="row">${button(_("Record"), record, { id: "record-name", sign: "microphone", kind: "main" })}
      ${button(_("Listen"), listen, { sign: "voice" })}
      ${sound.source === "recorded" ? deleteButton(_("Delete this recording for good?"), () => act("page/voice/recording/delete", player).then(look)) : ""}</div>`}`);
}

/** @param {Server.Player} player */
export const nameSoundButton = (player) => button(_("Hear or record this name"), () => showNameSound(player), { sign: "microphone", kind: "quiet name-sound" });
