// The guard against double taps, and the keys.

/** A press this soon after the last one, and this near to it, belongs to the same tap. */
const DOUBLE_TAP_MS = 400;
const DOUBLE_TAP_PIXELS = 24;
const REPEATABLE = "input:not([type=checkbox], [type=radio]), [data-repeatable]";

/** It goes by the place, not by the control, since the first tap may have put another one there. */
export function ignoreDoubleTaps() {
  let last = { x: 0, y: 0, at: -Infinity, control: /** @type {Element | null} */ (null), isRepeat: false };
  /** @param {PointerEvent} event */
  const note = ({ clientX: x, clientY: y, timeStamp: at, target }) => {
    const control = /** @type {Element} */ (target).closest(REPEATABLE);
    const isClose = at - last.at < DOUBLE_TAP_MS && Math.hypot(x - last.x, y - last.y) < DOUBLE_TAP_PIXELS;
    last = { x, y, at, control, isRepeat: isClose && !(control && control === last.control) };
  };
  const drop = (/** @type {MouseEvent} */ event) => {
    const isFromKeyboard = event.detail === 0;
    if (!last.isRepeat || isFromKeyboard) return;
    event.preventDefault();
    event.stopImmediatePropagation();
  };
  addEventListener("pointerdown", note, { capture: true });
  addEventListener("mousedown", drop, { capture: true });
  addEventListener("click", drop, { capture: true });
}

/** Keys go by their place, so that they work in a Russian layout too. @param {() => Record<string, () => unknown>} actions */
export function listenToKeys(actions) {
  addEventListener("keydown", ({ code, ctrlKey, metaKey, altKey, repeat }) => {
    if (!(ctrlKey || metaKey || altKey || repeat || document.querySelector("dialog[open], input:focus"))) actions()[code]?.();
  });
}
