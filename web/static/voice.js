import { byId } from "./dom.js";

const language = document.documentElement.lang;
const synthesis = window.speechSynthesis;
const toggle = byId("voice");

// One device speaks: the laptop, unless someone says otherwise.
toggle.checked = (localStorage.getItem("voice") ?? String(document.body.dataset.device === "laptop")) === "true";

/** Voices that are not local would send the children's names to their maker's servers. */
function localVoice() {
  const voices = synthesis.getVoices().filter((voice) => voice.localService && voice.lang.startsWith(language));
  return voices.find((voice) => voice.default) ?? voices[0];
}

/** Cuts off whatever is still being said. */
export function say(text) {
  if (!toggle.checked) return;
  const voice = synthesis && localVoice();
  byId("voice-missing").hidden = Boolean(voice);
  // Some browsers list no voices, and speak all the same.
  if (!synthesis || (!voice && synthesis.getVoices().length)) return;
  const utterance = new SpeechSynthesisUtterance(text);
  utterance.lang = voice?.lang ?? language;
  if (voice) utterance.voice = voice;
  utterance.onstart = () => (byId("voice-missing").hidden = true);
  utterance.onerror = ({ error }) => (byId("voice-locked").hidden = error !== "not-allowed");
  synthesis.cancel();
  synthesis.speak(utterance);
}

/** Browsers stay silent until a tap has started an utterance, if only an empty one. */
function unlock() {
  byId("voice-locked").hidden = true;
  if (toggle.checked && synthesis && !synthesis.speaking) synthesis.speak(new SpeechSynthesisUtterance(""));
}

synthesis?.getVoices(); // Asking starts them loading.
document.addEventListener("click", unlock, { once: true });
toggle.addEventListener("change", () => {
  localStorage.setItem("voice", toggle.checked);
  synthesis?.cancel();
  byId("voice-missing").hidden = true;
  unlock();
});
