// The choice among taught decks.
import { html } from "../vendor/lit-html.js";
import { act } from "../core/api.js";
import { page } from "../core/page.js";
import { _ } from "../core/words.js";
import { button, choice } from "../parts/controls.js";
import { deleteButton, openSheet } from "../parts/sheet.js";
import { teachADeck } from "./teach.js";

export const showDecks = () => openSheet(_("Our deck"), () => {
  const { deck, decks, named_cards: hasNamedCards, cards_to_keep: hasCardsToKeep } = page.server.decks;
  return html`<p>${_("I read ordinary cards by myself. A deck with unusual faces has to be taught to me.")}</p>
    ${choice("taught", _("We play with"), ["", ...decks].map((name) => [name, name || _("Ordinary cards")]), deck, (name) => act("page/decks/choose", { name }))}
    <div class="row">${button(_("Teach my deck"), teachADeck, { id: "teach", kind: "main" })}
      ${hasCardsToKeep ? button(_("Keep the corrected cards"), () => act("page/decks/keep")) : ""}
      ${deck || hasNamedCards ? deleteButton(_("Delete this deck for good?"), () => act("page/decks/delete", { name: deck })) : ""}</div>`;
});
