// What a hidden tab may do only once a second, and its worker at any time: wake up, and encode a picture.
/** @type {OffscreenCanvas} */
let canvas;

/** @type {Record<string, (...values: any[]) => Promise<unknown>>} */
const jobs = {
  pause: (milliseconds) => new Promise((wake) => setTimeout(wake, milliseconds)),
  async encode(picture, format) {
    if (canvas?.width !== picture.width || canvas.height !== picture.height) canvas = new OffscreenCanvas(picture.width, picture.height);
    canvas.getContext("2d", { alpha: false, willReadFrequently: true })?.drawImage(picture, 0, 0);
    picture.close();
    return canvas.convertToBlob(format);
  },
};

self.onmessage = async ({ data: { number, job, values } }) => self.postMessage({ number, result: await jobs[job](...values).catch(() => null) });
