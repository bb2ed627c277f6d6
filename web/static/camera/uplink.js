// Sends a video's frames to the referee: one in flight, and few while the table is still.
import { complain, Refusal, request } from "../core/index.js";

export const LONG_SIDE = 1280;
const FRAME_MS = 66;
/** The referee takes frames that are 300 ms apart for separate photos. */
const STILL_FRAME_MS = 230;
/** Frames go on at the full rate for this long after the last movement, while the cards settle. */
const SETTLING_MS = 700;
const RETRY_MS = 1000;
const JPEG = { type: "image/jpeg", quality: 0.85 };
const [SKETCH_WIDTH, SKETCH_HEIGHT, CHANGED_PIXEL, CHANGED_PIXELS] = [64, 36, 24, 3];

/** All tabs of one browser are one camera, so a new tab takes over from a closed one at once. */
export const deviceName = localStorage.getItem("device") ?? crypto.randomUUID();
localStorage.setItem("device", deviceName);
const headers = { "Content-Type": JPEG.type, "X-Camera": deviceName };
const worker = new Worker("/static/camera/uplink-worker.js");
/** @type {Map<string, (result: any) => void>} */
const waiting = new Map();
worker.onmessage = (/** @type {MessageEvent} */ { data: { number, result } }) => [waiting.get(number)?.(result), waiting.delete(number)];

/** Settles with the job's result, or with null if it failed. @param {string} job @param {unknown[]} values @param {Transferable[]} transferred */
function inWorker(job, values, transferred = []) {
  const number = crypto.randomUUID();
  worker.postMessage({ number, job, values }, transferred);
  return new Promise((settle) => waiting.set(number, settle));
}

/** @param {HTMLCanvasElement} canvas @returns {Promise<Blob | null>} */
async function encode(canvas) {
  // An iPhone before iOS 16.4 has no canvas in a worker.
  if (!self.OffscreenCanvasRenderingContext2D) return new Promise((done) => canvas.toBlob(done, JPEG.type, JPEG.quality));
  const picture = await createImageBitmap(canvas);
  return inWorker("encode", [picture, JPEG], [picture]);
}

/** @param {HTMLVideoElement} video @param {HTMLCanvasElement} canvas @param {number} width @param {number} height */
function draw(video, canvas, width, height) {
  if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
  const context = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d", { alpha: false, willReadFrequently: true }));
  context.drawImage(video, 0, 0, width, height);
  return context;
}

/** @param {Uint8ClampedArray} one @param {Uint8ClampedArray} other */
function differ(one, other) {
  let changed = 0;
  for (let green = 1; green < one.length; green += 4) changed += Number(Math.abs(one[green] - other[green]) > CHANGED_PIXEL);
  return changed >= CHANGED_PIXELS;
}

/** Settles once the stream has ended and its last frame is sent. @param {HTMLVideoElement} video @param {MediaStream} stream */
export async function sendFrames(video, stream) {
  const [canvas, small] = [document.createElement("canvas"), document.createElement("canvas")];
  const sketch = () => draw(video, small, SKETCH_WIDTH, SKETCH_HEIGHT).getImageData(0, 0, SKETCH_WIDTH, SKETCH_HEIGHT).data;
  let [shownUpTo, sent, sentAt, movedAt] = [-1, sketch(), -Infinity, performance.now()];
  while (stream.active) {
    const [now, nextFrame] = [performance.now(), inWorker("pause", [FRAME_MS])];
    // A frozen picture is not sent, so the referee knows that it has lost sight of the table.
    if (video.currentTime !== shownUpTo && video.videoWidth && !stream.getVideoTracks()[0].muted) {
      const seen = now - movedAt < SETTLING_MS / 2 ? sent : sketch();
      if (differ(seen, sent)) movedAt = now;
      if (now - movedAt < SETTLING_MS || now - sentAt + FRAME_MS > STILL_FRAME_MS) {
        [shownUpTo, sent, sentAt] = [video.currentTime, seen, now];
        const scale = Math.min(LONG_SIDE / Math.max(video.videoWidth, video.videoHeight), 1);
        draw(video, canvas, Math.round(video.videoWidth * scale), Math.round(video.videoHeight * scale));
        await upload(canvas, stream);
      }
    }
    await nextFrame;
  }
}

/** @param {HTMLCanvasElement} canvas @param {MediaStream} stream */
async function upload(canvas, stream) {
  try {
    const body = await encode(canvas);
    if (body) await request("frames", { method: "POST", headers, body });
  } catch (error) {
    if (error instanceof Refusal && stream.active) complain(error);
    await inWorker("pause", [RETRY_MS]);
  }
}

/** A camera that was turned off on purpose is not announced as lost. */
export const signOff = () => request("page/camera-off", { method: "POST", headers }).catch(() => {});
