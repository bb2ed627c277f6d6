// Records a few seconds as a WAV file, since each browser's own recorder writes another format.
import { pause } from "../core/index.js";
import { setAudioSession } from "./playback.js";

const RATE = 24_000;
const HEADER_BYTES = 44;

/** `onStart` runs once the microphone is listening. @param {number} seconds @param {() => void} onStart */
export async function recordWav(seconds, onStart) {
  setAudioSession("play-and-record");
  const stream = await navigator.mediaDevices.getUserMedia({ audio: true });
  try {
    const recorder = new MediaRecorder(stream);
    const recorded = new Promise((resolve) => (recorder.ondataavailable = ({ data }) => resolve(data.arrayBuffer())));
    recorder.start();
    onStart();
    await pause(1000 * seconds);
    recorder.stop();
    const sound = await new OfflineAudioContext(1, 1, RATE).decodeAudioData(await recorded);
    return asWav(sound.getChannelData(0));
  } finally {
    for (const track of stream.getTracks()) track.stop();
    setAudioSession("playback");
  }
}

/** Mono, 16 bits. @param {Float32Array} samples */
function asWav(samples) {
  const pcm = Int16Array.from(samples, (sample) => 32767 * Math.max(-1, Math.min(sample, 1)));
  const format = [Uint16Array.of(1, 1), Uint32Array.of(RATE, 2 * RATE), Uint16Array.of(2, 16)];
  const size = (/** @type {number} */ bytes) => Uint32Array.of(bytes);
  const chunks = ["fmt ", size(16), ...format, "data", size(pcm.byteLength), pcm];
  return new Blob(["RIFF", size(HEADER_BYTES - 8 + pcm.byteLength), "WAVE", ...chunks], { type: "audio/wav" });
}
