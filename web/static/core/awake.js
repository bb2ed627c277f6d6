/** Keeps the screen on while that is wanted. Gives the function that checks it again. @param {() => boolean} isWanted */
export function keepAwake(isWanted) {
  /** @type {Promise<WakeLockSentinel | null> | null} */
  let lock = null;
  function check() {
    if (isWanted() && !document.hidden) lock ??= navigator.wakeLock?.request("screen").catch(() => null);
    else [lock] = [null, lock?.then((held) => held?.release())];
  }
  // The browser drops the lock whenever the page is hidden, and Safari gives the first one only at a tap.
  document.addEventListener("visibilitychange", check);
  document.addEventListener("click", async () => {
    if (!(await lock)) lock = null;
    check();
  });
  return check;
}
