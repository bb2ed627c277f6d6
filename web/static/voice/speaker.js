// What is said, and by which device: the laptop, unless another has asked to speak.
import { deviceName } from "../camera/uplink.js";
import { act, boot, complain, page, post, Refusal, request, update } from "../core/index.js";
import { HEADLINE, Playback, REQUIRED } from "./playback.js";

/** A doubt that flickers is not said again so soon. */
const REPEAT_AFTER_MS = 6000;
const RENEW_EVERY_MS = 5000;
const REVEALS_REMEMBERED = 8;

class Speaker {
  #playback = new Playback();
  /** When each utterance was said, by its key. @type {Map<string, number>} */
  #saidAt = new Map();
  /** @type {number[]} */
  #revealedAt = [];
  /** Of several tabs in one browser, the one that was opened or used last speaks. */
  #isFirstTab = !navigator.locks;

  constructor() {
    this.#claim(true);
    this.#playback.onSilence = () => this.#sayWhatIsDue();
    for (const type of ["click", "keydown"]) document.addEventListener(type, () => this.#onTap(), { capture: true });
    // The laptop takes the voice back from a phone that has gone to sleep.
    const renew = () => post("page/speaker", { device: deviceName, renew: true }).catch(() => {});
    setInterval(() => boot.device === "phone" && this.speaks && renew(), RENEW_EVERY_MS);
  }

  get isChosen() {
    return page.server.speaker ? page.server.speaker === deviceName : boot.device === "laptop";
  }

  get speaks() {
    return Boolean(page.server) && this.isChosen && this.#isFirstTab;
  }

  choose(/** @type {boolean} */ isThisDevice) {
    this.hush();
    const [off, on] = boot.device === "laptop" ? ["nobody", null] : [null, deviceName];
    return act("page/speaker", { device: isThisDevice ? on : off });
  }

  hush = () => this.#playback.dropBelow(Infinity);
  /** @param {Server.Player[]} players */
  greet = (players, introduced = true) => this.#sayOnRequest(post("page/voice/greeting", { players, introduced }));
  sayTheScore = () => this.#sayOnRequest(request("page/voice/score"));

  /** Only news is spoken: not what a page finds when it opens, nor the game that a demo gives way to. @param {Server.PageState | null} before */
  follow(before) {
    const { say, demo, match } = page.server;
    const isDue = (/** @type {string} */ key) => say.some((each) => each.key === key);
    for (const [key, at] of this.#saidAt) if (!isDue(key) && performance.now() - at > REPEAT_AFTER_MS) this.#saidAt.delete(key);
    if (!before || (before.demo && !demo && !match?.seating)) for (const { key } of say) this.#saidAt.set(key, performance.now());
    this.#playback.dropBelow(REQUIRED, ({ key, kind }) => kind === "remark" && !isDue(key));
    this.#sayWhatIsDue();
  }

  /** News goes before whatever is optional. A remark waits for silence, and lapses with its cause. */
  #sayWhatIsDue() {
    for (const utterance of page.server.say) {
      const { key, kind } = utterance;
      if (this.#saidAt.has(key) || (kind === "remark" && !this.#playback.isSilent)) continue;
      this.#saidAt.set(key, performance.now());
      const intervals = kind === "reveal" ? this.#notePace() : [];
      if (!this.speaks || (kind === "remark" && page.plan)) continue;
      this.#playback.dropBelow(kind === "reveal" ? REQUIRED : HEADLINE);
      // A lost connection has a notice of its own.
      this.#playback.say(utterance, intervals).catch((error) => error instanceof Refusal && complain(error));
    }
  }

  /** The seconds between the latest reveals, the one that has just come included. */
  #notePace() {
    const times = (this.#revealedAt = [...this.#revealedAt, performance.now() / 1000].slice(-REVEALS_REMEMBERED));
    return times.slice(1).map((at, before) => at - times[before]);
  }

  /** Says on this device what a tap has asked for, in place of the last such thing. @param {Promise<Server.Sentence[]>} asking */
  #sayOnRequest(asking) {
    this.#playback.dropBelow(Infinity, ({ kind }) => kind === "request");
    this.#playback.dropBelow(HEADLINE);
    return asking.then((sentences) => this.#playback.say({ key: "", kind: "request", sentences })).catch(complain);
  }

  #claim(/** @type {boolean} */ steal) {
    const hold = () => new Promise(() => (this.#isFirstTab = true));
    navigator.locks?.request("voice", { steal }, hold).catch(() => [(this.#isFirstTab = false), this.#claim(false)]);
  }

  #onTap() {
    if (!this.#isFirstTab) this.#claim(true);
    this.#playback.unlock();
    if (page.needsATap) update({ needsATap: false });
  }
}

export const speaker = new Speaker();
