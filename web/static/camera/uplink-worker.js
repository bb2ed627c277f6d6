// What a hidden tab may do only once a second, and its worker at any time: wake up, and encode a picture.
/** @type {OffscreenCanvas} */
let canvas;

/** @type {Record<string, (...values: any[]) => unknown>} */
const jobs = {
  pause: (milliseconds) => new Promise((wake) => setTimeout(wake, milliseconds)),
  encode(picture, format) {
    const { width, height } = picture;
    if (canvas?.width !== width || canvas.height !== height) canvas = new OffscreenCanvas(width, height);
    canvas.getContext("2d", { alpha: false, willReadFrequently: true })?.drawImage(picture, 0, 0);
    picture.close();
    return canvas.convertToBlob(format);
  },
};

self.onmessage = async ({ data: { number, job, values } }) => {
  try {
    self.postMessage({ number, result: await jobs[job](...values) });
  } catch {
    self.postMessage({ number, result: null });
  }
};
