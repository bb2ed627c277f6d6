import { open, submit } from "./dialogs.js";
import { byId } from "./dom.js";

const dialog = byId("setup");
const form = dialog.querySelector("form");
const ruleFields = [...form.querySelectorAll("[data-rule] select")];
const usualSeats = () => form.querySelector("[name=game]:checked").dataset.seats.split(" ");

function showFieldsOfGame(seats = usualSeats()) {
  for (const [seat, row] of form.querySelectorAll(".seat").entries()) {
    row.hidden = seat >= seats.length;
    form.elements.seat[seat].value = seats[seat];
  }
  for (const rule of form.querySelectorAll("[data-games]")) {
    rule.hidden = !rule.dataset.games.split(" ").includes(form.elements.game.value);
  }
}

/** Opens with the last game's choices. */
export function askForSetup(last) {
  if (last) {
    form.elements.game.value = last.game;
    form.elements.minutes.value = last.minutes ?? "";
    for (const [seat, name] of last.players.entries()) form.elements.player[seat].value = name;
    for (const field of ruleFields) field.value = last.rules[field.name];
  }
  showFieldsOfGame(last?.seats);
  open(dialog);
}

form.querySelector(".games").addEventListener("change", () => showFieldsOfGame());
form.addEventListener("submit", (event) => {
  event.preventDefault();
  const seated = (fields) => [...fields].slice(0, usualSeats().length);
  submit(dialog, "game", {
    game: form.elements.game.value,
    players: seated(form.elements.player).map((field) => field.value.trim() || field.placeholder),
    seats: seated(form.elements.seat).map((field) => field.value),
    minutes: Number(form.elements.minutes.value) || null,
    rules: Object.fromEntries(ruleFields.map((field) => [field.name, field.value])),
  });
});
