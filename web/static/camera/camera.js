// This device's camera. Its lenses are told to the server, so that any screen can choose among them.
import { _, boot, page, post, update } from "../core/index.js";
import { deviceName, LONG_SIDE, sendFrames, signOff } from "./uplink.js";

const RETRY_MS = 3000;
/** A laptop stays the camera from one evening to the next. A phone decides anew in each tab. */
const memory = boot.device === "laptop" ? localStorage : sessionStorage;
const video = /** @type {HTMLVideoElement} */ (document.querySelector("video"));
/** Tells this browser's other tabs to let go of the camera. */
const tabs = new BroadcastChannel("camera");

function advice(/** @type {string} */ cause) {
  if (cause === "NotFoundError") return _("No camera was found. Plug one in, use a phone, or enter the cards by tap.");
  if (cause !== "NotAllowedError") return _("The camera is busy or was unplugged. Close other programs that use it, and try again.");
  return _("The browser may not use the camera. Allow it in the address bar, and in the system's settings under Privacy, Camera.");
}

class Camera {
  /** @type {MediaStream | null} */
  #stream = null;
  /** @type {MediaDeviceInfo[]} */
  #lenses = [];
  #sending = Promise.resolve();
  #isStarting = false;
  /** After a refusal, or once another tab has taken over, only a tap starts it again. */
  #waitsForATap = false;
  #lastCause = "";
  #lensAskedFor = -1;
  #lastSeenTime = -1;

  constructor() {
    tabs.onmessage = () => [(this.#waitsForATap = true), this.#release()];
    document.addEventListener("visibilitychange", () => this.#comeBack());
    navigator.mediaDevices?.addEventListener("devicechange", () => this.#followThePlugs());
    setInterval(() => this.#restartIfStuck(), RETRY_MS);
  }

  turnOn() {
    [this.#waitsForATap, this.#lastCause] = [false, ""];
    memory.setItem("films", "true");
    return this.#start();
  }

  async turnOff() {
    memory.setItem("films", "false");
    this.#release();
    await this.#sending;
    signOff();
  }

  /** To be run on each new state. */
  follow() {
    const { lenses: { lens, owner }, match } = page.server;
    // A phone that has just been paired is the camera, unless there is one.
    if (boot.device === "phone" && !memory.getItem("films")) {
      memory.setItem("films", String(!this.#anotherFilms()));
      update({ showsViewfinder: !this.#anotherFilms() && Boolean(match && !match.over && !match.seating) });
    }
    if (this.#stream && page.server.demo) this.#release();
    if (!this.#stream && !this.#lastCause) this.#comeBack();
    if (this.#stream && !this.#isStarting && !owner) this.#tellOfLenses();
    else if (this.#stream && owner === deviceName && ![this.#lensAskedFor, this.#lensInUse()].includes(lens) && this.#lenses[lens]) {
      localStorage.setItem("lens", this.#lenses[lens].deviceId);
      this.#start();
    }
    this.#lensAskedFor = lens;
  }

  #anotherFilms = () => page.server.camera === "on" && !page.server.demo && page.server.lenses.owner !== deviceName;
  #lensInUse = () => this.#lenses.findIndex(({ deviceId }) => deviceId === this.#stream?.getVideoTracks()[0].getSettings().deviceId);
  #tellOfLenses = () => post("page/lenses", { names: this.#lenses.map(({ label }) => label), lens: this.#lensInUse(), owner: deviceName }).catch(() => {});

  async #start() {
    if (this.#isStarting) return;
    this.#isStarting = true;
    this.#release();
    tabs.postMessage("starting");
    try {
      const stream = (video.srcObject = this.#stream = await this.#open());
      await video.play();
      stream.getVideoTracks()[0].onended = () => this.#fail("ended");
      this.#sending = sendFrames(video, stream);
      update({ isFilming: true, ...(this.#lastCause && { notice: (this.#lastCause = "") }) });
      await this.#listLenses();
      this.#tellOfLenses();
    } catch (error) {
      this.#fail(/** @type {Error} */ (error).name);
    }
    this.#isStarting = false;
  }

  /** While the chosen camera is away another stands in, and the choice is kept. @returns {Promise<MediaStream>} */
  #open(deviceId = localStorage.getItem("lens")) {
    const which = deviceId ? { deviceId: { exact: deviceId } } : { facingMode: "environment" };
    const opening = navigator.mediaDevices.getUserMedia({ video: { width: { ideal: LONG_SIDE }, height: { ideal: 720 }, ...which } });
    return opening.catch((error) => (!deviceId || error.name === "NotAllowedError" ? Promise.reject(error) : this.#open(null)));
  }

  async #listLenses() {
    this.#lenses = (await navigator.mediaDevices.enumerateDevices()).filter(({ kind }) => kind === "videoinput");
  }

  /** A problem is named once, however often the camera is tried again. @param {string} cause */
  #fail(cause) {
    this.#waitsForATap = cause === "NotAllowedError";
    this.#release();
    if (cause !== this.#lastCause) update({ notice: advice((this.#lastCause = cause)), showsViewfinder: false });
  }

  #release() {
    for (const track of this.#stream?.getTracks() ?? []) track.stop();
    this.#stream = null;
    update({ isFilming: false });
  }

  /** After a locked screen, a pulled plug, or another app's turn with the camera. A laptop waits for a game. */
  #comeBack() {
    if (memory.getItem("films") !== "true" || document.hidden || this.#waitsForATap || !page.server) return;
    if (this.#stream?.active) video.play().catch(() => {});
    else if (!this.#anotherFilms() && !page.server.demo && (boot.device === "phone" || !page.plan)) this.#start();
  }

  #restartIfStuck() {
    if (this.#stream && !document.hidden && !this.#isStarting && video.currentTime === this.#lastSeenTime) this.#release();
    this.#lastSeenTime = this.#stream ? video.currentTime : -1;
    this.#comeBack();
  }

  async #followThePlugs() {
    if (!this.#stream) return this.#comeBack();
    await this.#listLenses();
    const chosen = this.#lenses.findIndex(({ deviceId }) => deviceId === localStorage.getItem("lens"));
    return chosen >= 0 && chosen !== this.#lensInUse() ? this.#start() : this.#tellOfLenses();
  }
}

export const camera = new Camera();
