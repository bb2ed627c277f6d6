// Setting the score from the players' own count. Nothing that was typed is ever changed.
import { _, act, html, match } from "../core/index.js";
import { actAndClose, face, field, form, openSheet } from "../parts/index.js";

const sum = (/** @type {number[]} */ counts) => counts.reduce((total, count) => total + count, 0);

export function askForCounts() {
  const { seats, paused } = match();
  const total = sum(seats.map(({ score }) => score));
  let after = match().event;
  /** @type {(number | null)[]} */
  const typed = seats.map(() => null);
  // The last player need not count.
  const isLastLeft = () => typed.filter((count) => count === null).length === 1;
  const counts = () => typed.map((count, seat) => count ?? (isLastLeft() ? Math.max(total - sum(typed.map(Number)), 0) : seats[seat].score));
  async function save() {
    await actAndClose(sum(counts()) === total ? "counts" : "page/recount", { counts: counts(), after });
    after = match().event;
  }
  // Children count their cards face up, which would pass for play.
  if (!paused) act("page/pause", { paused: true, quietly: true });
  openSheet(_("How many cards has each player?"), () => {
    const made = sum(counts());
    return form(html`<p>${_("First put the cards from the table back into the stocks.")}</p>
      <div class="counts">${seats.map(({ name, animal }, seat) => field("count", html`${face(animal)}${name}`, counts()[seat], (text) => (typed[seat] = Number(text))))}</div>
      <p class="hint" role="status">${made === total ? "" : _("That makes {made}, and I expected {total}. Count again, unless a card was lost or found.", { made, total })}</p>`,
    made === total ? _("Save") : _("Play with {made}", { made }), save);
  }, () => paused || act("page/pause", { paused: false }));
}
