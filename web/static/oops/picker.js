// Choosing cards by tap, from the whole deck.
import { _, html, match, update } from "../core/index.js";
import { actAndClose, button, cardName, colourOf, deckOf, face, label, openSheet } from "../parts/index.js";

/** @param {number} seat @param {(string | null)[]} barred @param {(code: string) => unknown} pick @param {string[]} likely */
function deck(seat, barred, pick, likely = []) {
  const { name, animal } = match().seats[seat];
  return html`<p class="whose" role="status">${face(animal)}<b>${name}</b></p><div class="deck">${deckOf(match().setup.rules.deck).map((code) =>
    html`<button class="${colourOf(code)} ${likely.includes(code) ? "likely" : ""}" value=${code} title=${cardName(code)} ?disabled=${barred.includes(code)}
      @click=${() => pick(code)}>${label(code)}</button>`)}</div>`;
}

/** A seat's cards as the server takes them. @param {string[]} hand */
const written = (hand) => (hand.length > 1 ? hand : (hand[0] ?? null));

/** The round's other cards are taken as they stand at the tap, so that another screen's mend is kept. @param {number} event @param {number} seat @param {string} wrong */
export function askForAnotherCard(event, seat, wrong) {
  openSheet(_("Which card was it?"), () => {
    const call = match().recent.find((each) => each.event === event);
    if (!call?.hands[seat].includes(wrong)) return html`<p>${_("The game has moved on since this was sent. Look at it, and try again.")}</p>`;
    const mended = (/** @type {string} */ right) => call.hands.map((hand) => written(hand.map((code) => (code === wrong ? right : code))));
    return deck(seat, [...call.hands.flat(), ...call.lying], (right) => actAndClose("page/mend", { event, cards: mended(right) }));
  });
}

/** Asks for each card of the next reveal in turn. Those that the camera has read for a question are not asked for again. */
export function askForCards() {
  const begin = ({ seats, question, event } = match()) => {
    const hands = seats.map(({ turn }, seat) => (turn?.standing ? [turn.standing] : [...(question?.known[seat] ?? [])]));
    return { after: event, hands, owed: seats.map(({ turn }) => turn?.face_up ?? 0), likely: question?.likely };
  };
  let entry = begin();
  const nextSeat = () => entry.hands.findIndex((hand, seat) => hand.length < entry.owed[seat]);
  async function goOn() {
    if (nextSeat() < 0) [, entry] = [await actAndClose("reveals", { cards: entry.hands.map(written), after: entry.after }), begin()];
    update();
  }
  openSheet(_("Tap the card"), () => {
    const [seat, { lying, uncertain }] = [nextSeat(), match()];
    if (seat < 0) return "";
    const mayBeOut = uncertain && entry.owed.some((count, other) => count && other !== seat);
    return html`${deck(seat, [...entry.hands.flat(), ...lying], (code) => [entry.hands[seat].push(code), goOn()], entry.likely)}
      ${mayBeOut ? button(_("No cards left"), () => [(entry.owed[seat] = 0), goOn()], { id: "no-card" }) : ""}`;
  });
}
