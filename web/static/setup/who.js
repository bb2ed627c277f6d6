// The first step: who plays.
import { _, act, boot, html, live, page, update } from "../core/index.js";
import { doorButton } from "../door/door.js";
import { animal, button, closeSheets, face, icon, openSheet, picture, roundButton } from "../parts/index.js";
import { optionsLine } from "./options.js";
import { addNewcomer, agreed, chosenGame, company, freeAnimals, joinOrLeave, leavePlan, obstacle, plan } from "./plan.js";
/** @import { Entrant } from "./plan.js" */

/** Faces, the newcomer's two controls and the way back share this many places. The rest are behind the plus. */
const PLACES = 5;

function person(/** @type {Entrant} */ player) {
  const plays = plan().players.includes(player);
  return html`<button type="button" class="person" aria-pressed=${plays} @click=${() => joinOrLeave(player)}>
    ${animal(player.picture, plays ? "joy" : "asleep")}<span class="plate">${plays ? icon("tick") : ""}<b>${player.name}</b></span></button>`;
}

function newcomer(afterwards = () => {}) {
  const { newcomer: typed } = plan();
  const nextAnimal = () => [(typed.picture = freeAnimals()[freeAnimals().indexOf(typed.picture) + 1] ?? freeAnimals()[0]), update()];
  return html`<form class="person new" @submit=${(/** @type {Event} */ event) => [event.preventDefault(), addNewcomer(), afterwards()]}>
    <button type="button" data-repeatable aria-label=${_("Another animal")} @click=${nextAnimal}>${animal(typed.picture, typed.name ? "joy" : "wonder")}</button>
    <input class="plate" name="newcomer" maxlength="40" autocomplete="off" enterkeyhint="done" aria-label=${_("A new player's name")} placeholder=${_("Your name")}
      .value=${live(typed.name)} @input=${(/** @type {{ target: HTMLInputElement }} */ { target }) => [(typed.name = target.value), update()]}>
    ${typed.name.trim() ? html`<span class="plus" aria-hidden="true" @click=${() => [addNewcomer(), afterwards()]}>${icon("plus")}</span>` : ""}</form>`;
}

function start() {
  addNewcomer();
  if (obstacle()) return update({ notice: obstacle() });
  if (plan().talkThrough !== null || chosenGame().ids[1]) return act("page/start", agreed());
  const answer = (/** @type {boolean} */ isWanted) => () => [(plan().talkThrough = isWanted), closeSheets(), start()];
  return openSheet(_("Do you know how to play?"), () => html`<div class="answers">
    ${button(html`${picture("star")}${_("Yes, we do")}`, answer(false), { id: "no-talk-through" })}
    ${button(html`${animal("owl", "joy")}${_("Teach us")}`, answer(true), { id: "talk-through" })}</div>`);
}

export function whoPlays() {
  const { family, players } = plan();
  const mayGoBack = Boolean(page.server.match && !page.server.match.over);
  const room = PLACES - Number(mayGoBack);
  const hasRoomToType = family.length + 2 <= room && players.length < boot.most_players;
  const resting = family.filter((each) => !players.includes(each)).slice(0, Math.max(room - 1 - players.length, 0));
  const shown = family.filter((each) => players.includes(each) || resting.includes(each));
  const everyone = () => openSheet(_("Who plays?"), () => html`<div class="people">${plan().family.map(person)}${newcomer(closeSheets)}</div>`);
  const isFull = players.length === boot.most_players;
  const more = isFull ? "" : html`<div class="person more">${roundButton("plus", _("Someone else"), everyone, "someone-else")}</div>`;
  const [friend] = players.length === 1 && !plan().newcomer.name ? company() : [];
  const words = friend ? html`${face(friend.picture, "joy")}${_("Play with me!")}` : _("Play");
  return html`<main id="who" class="scene">
    <h1>${_("Who plays?")}</h1>
    <div class="people" .style=${`--people: ${shown.length + (hasRoomToType ? 1 : isFull ? 0 : 0.7)}`}>${shown.map(person)}${hasRoomToType ? newcomer() : more}</div>
    <div class="go">${optionsLine()}${button(words, start, { id: "start", sign: friend ? undefined : "play", kind: "main huge" })}</div>
    <div class="bar">${mayGoBack ? button(_("Back to the game"), leavePlan, { id: "leave-plan", sign: "back" }) : ""}${doorButton()}</div>
  </main>`;
}
