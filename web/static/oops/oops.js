// The one way to mend: the last rounds as cards, and what fits each.
import { _, act, html, match, page, update } from "../core/index.js";
import { livePicture } from "../camera/live-picture.js";
import { actAndClose, button, card, cardName, closeSheets, face, label, openSheet, picture, toggle } from "../parts/index.js";
import { askForCounts } from "./counts.js";
import { askForAnotherCard, askForCards } from "./picker.js";

const ROUNDS_SHOWN = 4;

/** @param {"undo" | "redo"} way */
export const undoOrRedo = (way) => match()[way] && actAndClose(`page/${way}`, { event: match()[way]?.event });

function round(/** @type {Server.Mendable} */ call) {
  const { event, hands, winner, turned, if_won_by: ifWonBy, may_be_no_round: mayBeNoRound } = call;
  const hand = (/** @type {string[]} */ codes, /** @type {number} */ seat) => {
    const { name, animal } = match().seats[seat];
    const giveTo = () => actAndClose("page/mend", { event, cards: ifWonBy[seat] });
    return html`<div class="hand ${winner === seat ? "best" : ""}">
      <button class="who" value=${seat} ?disabled=${!ifWonBy[seat]} aria-label=${_("{name} won this round", { name })} @click=${giveTo}>
        ${face(animal, winner === seat ? "joy" : "calm")}${winner === seat ? picture("star") : ""}</button>
      ${codes.map((code) => html`<button value=${code} ?disabled=${!turned.includes(seat)} aria-label=${_("Another card for: {card}", { card: cardName(code) })}
        @click=${() => askForAnotherCard(event, seat, code)}>${card(code)}</button>`)}</div>`;
  };
  const strike = mayBeNoRound ? button(_("No round"), () => actAndClose("page/no-round", { event }), { sign: "close", kind: "quiet no-round" }) : "";
  return html`<li>${hands.map(hand)}${strike}</li>`;
}

export function showSeats() {
  openSheet(_("Who sits where"), () => html`<p>${_("Drag each animal to its own cards. The rounds so far are counted again.")}</p>
    <div class="view">${livePicture("movable")}</div>${button(_("Done"), () => closeSheets(), { id: "done", kind: "main" })}`);
}

function showRecording() {
  const wish = { pictures: false, path: "" };
  const save = async () => [(wish.path = (await act("page/recording", { pictures: wish.pictures }))?.path), update()];
  openSheet(_("Save a recording"), () => {
    const { saving } = page.server.saving;
    if (wish.path) return html`<p id="recording-saved" role="status">${_("Saved in {path}", wish)}</p>`;
    return html`<p>${_("I can save what I saw in the last minutes, so that the mistake can be looked into. It stays on this computer.")}</p>
      ${toggle("pictures", _("Keep the pictures too"), wish.pictures, (isOn) => (wish.pictures = isOn))}
      ${saving === null ? button(_("Save"), save, { id: "save", kind: "main" }) : html`<progress aria-labelledby="sheet-title" value=${saving}></progress>`}`;
  });
}

export function showOops() {
  /** @type {(way: "undo" | "redo", words: string, action: Server.Action | null) => unknown} */
  const step = (way, words, action) =>
    action && button(html`${words} <small>${action.words ?? action.cards.map(label).join(" ")}</small>`, () => undoOrRedo(way), { id: way, sign: way });
  // Rounds that are played meanwhile stay out of the list, so that nothing slides under a finger.
  const openedAt = match().event;
  openSheet(_("Oops"), () => {
    const { undo, redo, over } = match();
    const recent = match().recent.filter(({ event }) => event <= openedAt).slice(0, ROUNDS_SHOWN);
    return html`${recent.length ? html`<p>${_("Tap a wrong card, or the animal that really won.")}</p><ol id="rounds">${recent.map(round)}</ol>` : ""}
      <div class="tiles">${step("undo", _("Undo"), undo)}${step("redo", _("Redo"), redo)}
        ${over ? "" : button(_("Add a missed round"), askForCards, { id: "add-round", sign: "cards" })}
        ${over ? "" : button(_("Count the cards"), askForCounts, { id: "count-cards", sign: "count" })}
        ${page.server.camera === "off" ? "" : button(_("Who sits where"), showSeats, { id: "seats", sign: "swap" })}</div>
      ${button(_("Save a recording"), showRecording, { id: "recording", sign: "folder", kind: "quiet" })}`;
  });
}
