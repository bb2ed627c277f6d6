// Requests to the referee.
import { page, update } from "./page.js";
import { _ } from "./words.js";

const RETRY_MS = 1000;
const LONGEST_WAIT_MS = 30_000;
/** @type {Map<string, Promise<any>>} */
const underWay = new Map();

/** The server understood, and said no. The message is in the page's language. */
export class Refusal extends Error {
  status = 0;
}

export const pause = (/** @type {number} */ milliseconds) => new Promise((resolve) => setTimeout(resolve, milliseconds));

/** @param {string} path @param {RequestInit} options */
export async function request(path, options = {}) {
  const response = await fetch(`/api/${path}`, { signal: AbortSignal.timeout(LONGEST_WAIT_MS), ...options });
  if (!response.ok) throw Object.assign(new Refusal((await response.json()).error), { status: response.status });
  return response.json();
}

/** Posts JSON, once more if the network drops it: its id makes it count once. @param {string} path */
export async function post(path, fields = {}) {
  const body = JSON.stringify({ ...fields, id: crypto.randomUUID() });
  const attempt = () => request(path, { method: "POST", headers: { "Content-Type": "application/json" }, body });
  return attempt().catch((error) => (error instanceof Refusal ? Promise.reject(error) : pause(RETRY_MS).then(attempt)));
}

export const offline = () => _("I can't reach the referee. Is the program still running on the laptop?");

export const complain = (/** @type {unknown} */ error) => update({ notice: error instanceof Refusal ? error.message : offline() });

/** Fetches something to show. On a refusal it says why, and gives nothing. @param {string} path */
export const load = (path) => request(`page/${path}`).catch(complain);

/**
 * Sends what a person has asked for, with the event that their screen showed, so that a stale request is refused.
 * It gives the answer, or nothing after a refusal. The same request while one is under way is that one.
 * @param {string} path
 */
export function act(path, fields = {}) {
  const [key, { match, demo }] = [path + JSON.stringify(fields), page.server];
  const send = () => post(path, { after: demo ? null : match?.event, ...fields }).catch(complain).finally(() => underWay.delete(key));
  if (!underWay.has(key)) underWay.set(key, send());
  update({ notice: "" });
  return /** @type {Promise<any>} */ (underWay.get(key));
}

/**
 * Long-polls for ever. The answer's `key` field tells the server what this page has seen.
 * @param {string} path @param {string} key
 * @param {{ onAnswer(answer: any): void, onFailure(error: unknown): void, ready(): unknown }} listeners
 */
export async function follow(path, key, { onAnswer, onFailure, ready }) {
  for (let seen = null; ; await ready()) {
    /** @type {any} */
    const answer = await request(seen === null ? path : `${path}?seen=${seen}`).catch(onFailure);
    if (answer) await Promise.resolve(answer).then(onAnswer).catch(reportError);
    // A server with too many pages open answers at once, with no news.
    if (!answer || answer[key] === seen) await pause(answer ? RETRY_MS / 4 : RETRY_MS);
    seen = answer?.[key] ?? null;
  }
}
