// Choosing a taught deck, and teaching one: for each suit, lay it out and confirm; then a check.
import { _, act, html, page, update } from "../core/index.js";
import { livePicture } from "../camera/live-picture.js";
import { button, card, choice, closeSheets, deckOf, deleteButton, field, form, label, openSheet, SUITS } from "../parts/index.js";
import { cameraChoices } from "../setup/table.js";

export function teachADeck() {
  const { match } = page.server;
  const size = (page.plan ?? match?.setup)?.rules.deck === "36" ? 36 : 52;
  const lesson = { step: "name", name: _("Our deck"), size, suit: 0, doubt: "", cards: /** @type {{ card: string, jpeg: string }[]} */ ([]) };
  /** Goes on to a step, unless the request is refused. @param {string} path @param {string} step */
  async function ask(path, step) {
    const answer = await act(`page/decks/${path}`, { name: lesson.name, size: lesson.size, suit: lesson.suit });
    update(void (answer && Object.assign(lesson, answer, { step })));
  }
  // The name is asked for again if it turns out to be taken, and the suits that were shown are kept.
  const goOn = () => [(lesson.step = "name"), lesson.suit < SUITS.length ? ask("name", "lay") : ask("finish", "check")];
  const view = () => html`<div class="view">${page.sight?.number ? livePicture() : cameraChoices()}</div>`;
  const laid = () => deckOf(String(lesson.size)).filter((code) => code.endsWith(SUITS[lesson.suit]));
  /** @type {Record<string, () => unknown>} */
  const steps = {
    name: () => form(html`<p>${_("Show me your deck one suit at a time. It takes about three minutes, and I keep a small picture of each card.")}</p>
      ${field("name", _("The deck's name"), lesson.name, (name) => (lesson.name = name))}
      ${choice("size", _("Deck"), [[52, _("52 cards")], [36, _("36 cards")]], lesson.size, (chosen) => (lesson.size = chosen))}`, _("Start"), goOn),
    lay: () => form(html`<p>${_("Lay out these cards alone, in this order, in rows like a text. Leave gaps between them, and take your hands away.")}</p>
      <div class="spread">${laid().map(card)}</div>${view()}`, _("They are laid out"), () => ask("suit", "confirm")),
    confirm: () => form(html`<p>${_("Does each picture match the name under it?")}</p><p class="hint" role="alert">${lesson.doubt}</p>
      <div class="spread">${lesson.cards.map(({ card: code, jpeg }) => html`<b><img src="data:image/jpeg;base64,${jpeg}" alt="">${label(code)}</b>`)}</div>
      ${button(_("No, once more"), () => update(void (lesson.step = "lay")), { id: "again" })}`, _("Yes"), () => [lesson.suit++, goOn()]),
    check: () => form(html`<p>${_("I have learnt the deck. To check it, lay out a few cards of any suits. I read:")}</p>
      <div id="checked" class="spread">${page.sight?.outlines.flatMap((seen) => seen.card ?? []).sort().map(card)}</div>${view()}`, _("Done"), () => closeSheets()),
  };
  // The cards that are laid out are no part of the game, so it stays paused until they have been dealt again.
  if (match && !match.over && !match.paused) act("page/pause", { paused: true, quietly: true });
  openSheet(_("Teach my deck"), () => html`<progress aria-labelledby="sheet-title" max=${SUITS.length} value=${lesson.suit}></progress>${steps[lesson.step]()}`);
}

export const showDecks = () => openSheet(_("Our deck"), () => {
  const { deck, decks, named_cards: hasNamedCards, cards_to_keep: hasCardsToKeep } = page.server.decks;
  return html`<p>${_("I read ordinary cards by myself. A deck with unusual faces has to be taught to me.")}</p>
    ${choice("taught", _("We play with"), ["", ...decks].map((name) => [name, name || _("Ordinary cards")]), deck, (name) => act("page/decks/choose", { name }))}
    <div class="row">${button(_("Teach my deck"), teachADeck, { id: "teach", kind: "main" })}
      ${hasCardsToKeep ? button(_("Keep the corrected cards"), () => act("page/decks/keep")) : ""}
      ${deck || hasNamedCards ? deleteButton(_("Delete this deck for good?"), () => act("page/decks/delete", { name: deck })) : ""}</div>`;
});
