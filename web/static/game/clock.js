// The time left, as a ring that empties; in the last round, a chequered flag.
import { _, html, match, page } from "../core/index.js";
import { picture } from "../parts/index.js";

export const isTicking = () => Boolean(page.isOnline && page.server.match?.clock_running && match().seconds_left);

export function clock() {
  const { seconds_left: told, minutes, is_last_round: isLastRound, over } = match();
  if (isLastRound) return html`<div id="clock" class="last" role="img" aria-label=${_("Last round")}>${picture("finish")}</div>`;
  if (told === null || !minutes || over) return "";
  const left = Math.ceil(Math.max(told - (isTicking() ? performance.now() - page.receivedAt : 0) / 1000, 0));
  return html`<div id="clock" class=${isTicking() ? "" : "waits"} role="timer" aria-label=${_("Time left")} .style=${`--left: ${left / 60 / minutes}`}>
    <b>${Math.floor(left / 60)}:${String(left % 60).padStart(2, "0")}</b></div>`;
}
