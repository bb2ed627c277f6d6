// The last calls, each a tap away from being mended.
import { label } from "./cards.js";
import { open, submit } from "./dialogs.js";
import { byId, element } from "./dom.js";
import { askForOtherCards } from "./entry.js";

const dialog = byId("mend");
const inWords = (call) => call.cards.map((code) => (code ? label(code) : "–")).join(" ");

function offerMending(match, call) {
  const mend = (fields) => submit(dialog, "page/mend", { event: call.event, ...fields });
  const winners = dialog.querySelector(".winners");
  const buttons = call.if_won_by.flatMap((cards, seat) => {
    const text = `${winners.dataset.text} ${match.players[seat]}`;
    return cards ? [element("button", { type: "button", onclick: () => mend({ cards }) }, text)] : [];
  });
  winners.replaceChildren(...buttons);
  dialog.querySelector("h2 span").textContent = inWords(call);
  byId("no-round").onclick = () => mend({});
  byId("other-cards").onclick = () => {
    dialog.close();
    askForOtherCards(match, call);
  };
  open(dialog);
}

export function showRecent(match) {
  const calls = match?.recent ?? [];
  byId("recent").hidden = !calls.length;
  const buttons = calls.map((call) => {
    const button = element("button", { onclick: () => offerMending(match, call) }, inWords(call));
    button.dataset.seat = call.winner ?? "";
    return button;
  });
  byId("recent").querySelector(".actions").replaceChildren(...buttons);
}
