// Plays what the referee says, a sentence at a time. A sentence that has begun is always finished.
import { page, pause, post, update } from "../core/index.js";
import { sayInBrowserVoice, unlockBrowserVoice } from "./browser-voice.js";

/** @typedef {Server.Sound & { buffer: AudioBuffer }} Part */
/** It says only its sentences of priority `least` and above. @typedef {{ key: string, kind: string, least: number, parts: Promise<Part[]> }} Queued */

/** As `Priority` in `companion/speech/sentences.py`. */
export const [HEADLINE, REQUIRED] = [4, 5];
/** A tap may have only just allowed sound. */
const RESUME_WITHIN_MS = 300;
/** A phone call stops the sound and its `ended` event too. */
const OVERDUE_MS = 1000;

/** By default an iPhone's silent switch mutes Web Audio; "playback" is exempt (W3C Audio Session). @param {string} type */
export const setAudioSession = (type) => Object.assign(Reflect.get(navigator, "audioSession") ?? {}, { type });

export class Playback {
  /** The utterances that are not finished, oldest first. @type {Queued[]} */
  #queue = [];
  /** @type {AudioContext | null} */
  #context = null;
  onSilence = () => {};

  get isSilent() {
    return !this.#queue.length;
  }

  get #audio() {
    if (!this.#context) setAudioSession("playback");
    return (this.#context ??= new AudioContext());
  }

  /** Browsers allow sound only once a tap has asked for it. */
  unlock() {
    this.#audio.resume();
    if (page.server?.voice.voice.browser_voice) unlockBrowserVoice();
  }

  /** Drops the waiting sentences below a priority. @param {number} priority @param {(utterance: Queued) => boolean} applies */
  dropBelow(priority, applies = () => true) {
    for (const utterance of this.#queue.filter(applies)) utterance.least = Math.max(utterance.least, priority);
  }

  /**
   * Says as much as fits between two reveals, if `intervals` tells how far apart the last ones were. It settles once the sound is fetched.
   * @param {{ key: string, kind: string, sentences: Server.Sentence[] }} utterance @param {number[]} intervals
   */
  say({ key, kind, sentences }, intervals = []) {
    const decoded = async (/** @type {Server.Sound} */ sound) => {
      const letters = atob(sound.wav);
      const bytes = new Uint8Array(letters.length).map((_, at) => letters.charCodeAt(at));
      return { ...sound, buffer: await this.#audio.decodeAudioData(bytes.buffer) };
    };
    const fetched = post("page/speech", { sentences, intervals }).then((sounds) => Promise.all(sounds.map(decoded)));
    if (this.#queue.push({ key, kind, parts: fetched.catch(() => []), least: 0 }) === 1) this.#playQueue();
    return fetched;
  }

  async #playQueue() {
    for (const queue = this.#queue; queue.length; queue.shift()) {
      for (const part of await queue[0].parts) if (part.priority >= queue[0].least) await this.#play(part).catch(reportError);
    }
    update({ counting: null });
    this.onSilence();
  }

  /** @param {Part} part */
  async #play({ text, buffer, words_end: wordsEnd, cue }) {
    const audio = this.#audio;
    if (audio.state !== "running") await Promise.race([audio.resume(), pause(RESUME_WITHIN_MS)]);
    update({ needsATap: audio.state !== "running", counting: cue });
    if (page.needsATap) return;
    const from = page.server.voice.voice.browser_voice && (await sayInBrowserVoice(text)) ? wordsEnd : 0;
    const source = new AudioBufferSourceNode(audio, { buffer });
    source.connect(audio.destination);
    const ended = new Promise((onended) => Object.assign(source, { onended }).start(0, from));
    await Promise.race([ended, pause(1000 * buffer.duration + OVERDUE_MS)]);
  }
}
