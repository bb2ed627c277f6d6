// The device's own voice, for a parent who prefers it to the built-in one.
const language = document.documentElement.lang;
const synthesis = window.speechSynthesis;
/** Safari marks every voice as the default, its novelty voices too. */
const GOOD_VOICES = /^(Samantha|Daniel|Milena)/;
/** Before the first tap, iOS ignores an utterance without a word. */
const START_WITHIN_MS = 2500;
/** Some browsers lose an utterance's end. */
const END_WITHIN_MS = 15_000;

/** Voices that are not local would send the children's names to their maker's servers. */
function localVoice() {
  const voices = synthesis?.getVoices().filter((voice) => voice.localService && voice.lang.startsWith(language)) ?? [];
  return voices.find((voice) => GOOD_VOICES.test(voice.name)) ?? voices.find((voice) => voice.default) ?? voices[0];
}

export const hasBrowserVoice = () => Boolean(localVoice());

/** Settles when the text has been said, with true, or with false if it could not be. @param {string} text */
export function sayInBrowserVoice(text) {
  const voice = localVoice();
  if (!voice) return false;
  return new Promise((settle) => {
    let patience = setTimeout(() => [synthesis.cancel(), settle(false)], START_WITHIN_MS);
    const finish = (/** @type {boolean} */ isSaid) => [clearTimeout(patience), settle(isSaid)];
    const onstart = () => {
      clearTimeout(patience);
      patience = setTimeout(finish, END_WITHIN_MS, true);
    };
    const listeners = { onstart, onend: () => finish(true), onerror: () => finish(false) };
    synthesis.speak(Object.assign(new SpeechSynthesisUtterance(text), { voice, lang: voice.lang }, listeners));
  });
}

/** It stays silent until a tap has started an utterance, if only an empty one. */
export function unlockBrowserVoice() {
  if (localVoice() && !synthesis.speaking) synthesis.speak(new SpeechSynthesisUtterance(""));
}

synthesis?.getVoices(); // Asking starts them loading.
