// Sends this device's camera to the referee, one frame in flight.
import { Refusal, request } from "./api.js";
import { byId, element, pause, tell } from "./dom.js";

const FRAME_MS = 70;
const RETRY_MS = 1000;
const LONG_SIDE = 1280;
const PROBLEMS = { NotAllowedError: "refused", SecurityError: "refused", NotFoundError: "missing" };

const video = byId("video");
const problem = byId("camera-problem");
const cameras = byId("cameras");
const name = sessionStorage.getItem("camera-name") ?? crypto.randomUUID();
sessionStorage.setItem("camera-name", name);
let stream = null;
let unplugged = false;

async function start() {
  stop();
  tell(problem, null);
  const deviceId = localStorage.getItem("camera");
  const size = { width: { ideal: LONG_SIDE }, height: { ideal: 720 } };
  try {
    stream = await open(deviceId ? { ...size, deviceId: { exact: deviceId } } : { ...size, facingMode: "environment" });
  } catch (error) {
    localStorage.removeItem("camera");
    if (deviceId && !PROBLEMS[error.name]) return start();
    return tell(problem, problem.dataset[PROBLEMS[error.name] ?? "busy"]);
  }
  stream.getVideoTracks()[0].onended = () => {
    stop();
    unplugged = true;
    tell(problem, problem.dataset.busy);
  };
  unplugged = false;
  showRunning(true);
  keepAwake();
  send(stream);
  await listCameras();
}

async function open(wanted) {
  video.srcObject = await navigator.mediaDevices.getUserMedia({ video: wanted });
  await video.play();
  return video.srcObject;
}

function stop() {
  for (const track of stream?.getTracks() ?? []) track.stop();
  stream = null;
  showRunning(false);
}

function showRunning(running) {
  sessionStorage.setItem("camera-on", running);
  byId("camera-on").hidden = running;
  byId("camera-off").hidden = !running;
}

async function listCameras() {
  const devices = (await navigator.mediaDevices.enumerateDevices()).filter((device) => device.kind === "videoinput");
  cameras.replaceChildren(...devices.map((device) => element("option", { value: device.deviceId }, device.label)));
  cameras.value = stream?.getVideoTracks()[0].getSettings().deviceId;
  cameras.hidden = devices.length < 2;
}

async function send(mine) {
  const canvas = element("canvas");
  const headers = { "Content-Type": "image/jpeg", "X-Camera": name };
  let shownUpTo = null;
  while (stream === mine) {
    const nextFrame = pause(FRAME_MS);
    // A frozen picture is not sent, so the referee knows that it has lost sight of the table.
    if (video.currentTime === shownUpTo || mine.getVideoTracks()[0].muted) {
      await nextFrame;
      continue;
    }
    shownUpTo = video.currentTime;
    const scale = Math.min(LONG_SIDE / Math.max(video.videoWidth, video.videoHeight), 1);
    [canvas.width, canvas.height] = [video.videoWidth * scale, video.videoHeight * scale];
    canvas.getContext("2d").drawImage(video, 0, 0, canvas.width, canvas.height);
    try {
      const body = await new Promise((done) => canvas.toBlob(done, "image/jpeg", 0.85));
      if (body) await request("frames", { method: "POST", headers, body });
      if (stream) tell(problem, null);
    } catch (error) {
      tell(problem, error instanceof Refusal ? error.message : null);
      await pause(RETRY_MS);
    }
    await nextFrame;
  }
}

/** The browser drops the lock whenever the page is hidden, and may refuse it on a low battery. */
function keepAwake() {
  if (stream && !document.hidden) navigator.wakeLock?.request("screen").catch(() => {});
}

export function offerCamera() {
  byId("camera-on").addEventListener("click", start);
  byId("camera-off").addEventListener("click", stop);
  cameras.addEventListener("change", () => {
    localStorage.setItem("camera", cameras.value);
    start();
  });
  document.addEventListener("visibilitychange", keepAwake);
  navigator.mediaDevices?.addEventListener("devicechange", () => unplugged && start());
  if (sessionStorage.getItem("camera-on") === "true") start();
}
