// The page's whole state. Every screen is a function of it, and `update` is the only way to change it.
/** @import { Plan } from "../setup/plan.js" */
/** @import { Sheet } from "../parts/sheet.js" */

/** What never changes while the page is open. @type {Server.Boot} */
export const boot = JSON.parse(document.getElementById("boot")?.textContent ?? "");

export const page = {
  /** The referee's newest state. Nothing is drawn before the first has come. */
  server: /** @type {Server.PageState} */ (/** @type {unknown} */ (null)),
  /** When that came, by `performance.now`. */
  receivedAt: 0,
  isOnline: false,
  sight: /** @type {Server.Sight | null} */ (null),
  /** The codes and the paired devices, once the laptop has asked for them. */
  pairing: /** @type {Server.PairingView | null} */ (null),
  /** The next game, while it is being set up. */
  plan: /** @type {Plan | null} */ (null),
  /** The open sheets. Only the last one shows. */
  sheets: /** @type {Sheet[]} */ ([]),
  /** A refusal or a camera's problem, until it is closed or the next action is sent. */
  notice: "",
  /** The faults and questions that were waved away on this screen. */
  dismissed: /** @type {string[]} */ ([]),
  isFilming: false,
  /** A phone that joins in mid-game shows the live picture until it has been aimed. */
  showsViewfinder: false,
  /** The browser allows neither sound nor a screen that stays on before a first tap. */
  needsATap: false,
  /** The card whose pips the voice is counting, and how far it has got. */
  counting: /** @type {Server.Cue | null} */ (null),
};

/** For the screens that show only while there is a game. */
export const match = () => /** @type {Server.Board} */ (page.server.match);

export const changes = new EventTarget();

/** With no argument it only draws again, after a sheet or the plan was changed in place. @param {Partial<typeof page>} [changed] */
export function update(changed) {
  Object.assign(page, changed);
  changes.dispatchEvent(new Event("change"));
}

export const dismiss = (/** @type {string} */ key) => update({ dismissed: [...page.dismissed, key] });
