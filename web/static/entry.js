// Cards and counts entered by tap.
import { colour, deck, label } from "./cards.js";
import { open, submit } from "./dialogs.js";
import { byId, element } from "./dom.js";

/** `current` gives the match as it stands. Cards that the camera has read for a question are not asked for again. */
export function askForCards(current) {
  const dialog = byId("entry");
  let match, known;

  function begin() {
    match = current();
    known = match.question?.known ?? [];
    next([]);
  }

  async function next(cards) {
    const seat = cards.length;
    if (seat === match.players.length) {
      if (!(await submit(dialog, "reveals", { cards, after: match.event })) && !current().over) begin();
      return;
    }
    const turn = match.turns[seat];
    if (!turn || turn.standing || known[seat]) return next([...cards, turn?.standing ?? known[seat] ?? null]);

    dialog.dataset.seat = seat;
    dialog.querySelector(".name").textContent = match.players[seat];
    const buttons = deck(match.rules.deck).map((code) => {
      const disabled = [...cards, ...known].includes(code) || match.lying.includes(code);
      const onclick = () => next([...cards, code]);
      return element("button", { className: colour(code), value: code, disabled, onclick }, label(code));
    });
    dialog.querySelector(".deck").replaceChildren(...buttons);
    Object.assign(byId("no-card"), { hidden: !match.uncertain, onclick: () => next([...cards, null]) });
  }

  begin();
  open(dialog);
}

export function askForCounts(match) {
  const dialog = byId("counts");
  const total = match.score.reduce((sum, count) => sum + count);
  const fields = match.score.map((value) => element("input", { type: "number", min: 0, max: total, required: true, value }));
  // With two players, only one has to count.
  if (fields.length === 2) {
    for (const [seat, field] of fields.entries()) field.oninput = () => (fields[1 - seat].value = total - field.value);
  }
  dialog.querySelector(".row").replaceChildren(...fields.map((field, seat) => element("label", {}, match.players[seat], field)));
  dialog.querySelector("form").onsubmit = (event) => {
    event.preventDefault();
    submit(dialog, "counts", { counts: fields.map((field) => field.valueAsNumber) });
  };
  open(dialog);
}
