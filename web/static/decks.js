// The choice among taught decks, and the hints about the deck in play.
import { onAction } from "./actions.js";
import { send } from "./api.js";
import { byId, element, refill } from "./dom.js";
import { chosenDeck, showBoardOrSetup } from "./setup.js";
import { current, onState } from "./state.js";
import { teachADeck } from "./teach.js";
import { currentView, showView } from "./views.js";

const choice = byId("taught");
const dismissed = new Set();
const inThisGame = (hint) => `${current().match?.start} ${hint.id}`;

/** One at a time, the most pressing. */
function showHint({ deck, deck_advice, cards_to_keep }) {
  const due = [deck_advice, cards_to_keep && "cards-to-keep"];
  const hints = [...byId("deck-hints").children];
  const shown = hints.find((hint) => due.includes(hint.id) && !dismissed.has(inThisGame(hint)));
  for (const hint of hints) hint.hidden = hint !== shown;
  byId("ordinary-deck").querySelector("b").textContent = deck;
}

onState(showHint);
onState(({ deck, decks, named_cards }) => {
  refill(choice, decks, () => [choice.options[0], ...decks.map((name) => element("option", { value: name }, name))]);
  choice.value = deck;
  byId("forget-deck").hidden = !deck && !named_cards;
});
onAction("teach", () => {
  const from = currentView();
  const { match } = current();
  const size = from === "setup" || !match ? chosenDeck() : match.rules.deck;
  teachADeck(match, size, () => (from === "setup" ? showView(from) : showBoardOrSetup()));
});
onAction("use-ordinary-deck", () => send("page/decks/choose", { name: "" }));
onAction("keep-cards", () => send("page/decks/keep"));
onAction("dismiss-deck-hint", () => {
  dismissed.add(inThisGame(byId("deck-hints").querySelector(".hint:not([hidden])")));
  showHint(current());
});
choice.addEventListener("change", () => send("page/decks/choose", { name: choice.value }));
byId("forget-deck").addEventListener("click", ({ target }) => {
  if (confirm(target.dataset.confirm)) send("page/decks/delete", { name: choice.value });
});
