// Icons, pictures and the animals.
import { _, html, svg } from "../core/index.js";

/** @typedef {Server.Seat["animal"]} Animal */
/** @typedef {"calm" | "cheer" | "sulk" | "alarm" | "wonder" | "asleep" | "joy"} Mood */

/** @param {string} name */
export const picture = (name, kind = "picture") =>
  html`<svg class="${kind} ${kind}-${name}" aria-hidden="true"><use href="/static/art/pictures.svg#${name}"/></svg>`;

export const icon = (/** @type {string} */ name) => picture(name, "icon");

/** @param {Animal} kind */
export const animalName = (kind) => ({ fox: _("Fox"), bear: _("Bear"), frog: _("Frog"), cat: _("Cat"), owl: _("Owl"), hare: _("Hare") })[kind];

/** Every mood's eyes and mouth are there, and the style sheet shows one set. @param {Animal} kind */
const head = (kind) => svg`<g class="head">
  <use href="/static/art/animals.svg#${kind}"/>
  <g class="cheeks"><ellipse cx="55" cy="121" rx="11" ry="7"/><ellipse cx="145" cy="121" rx="11" ry="7"/></g>
  <g class="eyes">
    <g class="open">${[73, 127].map((x) => svg`<ellipse cx=${x} cy="96" rx="9" ry="11"/><circle cx=${x + 3} cy="91.5" r="3.6"/>`)}</g>
    <path class="line smiling" d="M63 100q10-16 20 0M117 100q10-16 20 0"/>
    <path class="line shut" d="M63 96q10 11 20 0M117 96q10 11 20 0"/>
    <path class="line brows" d="M61 81l19-7M139 81l-19-7"/>
  </g>
  <g class="mouth">
    <path class="line smile" d="M86 127q7 9 14 0 7 9 14 0"/>
    <path class="line frown" d="M90 136q10-10 20 0"/>
    <ellipse class="gasp" cx="100" cy="134" rx="7" ry="8"/>
    <g class="laugh"><path d="M84 126h32c0 26-32 26-32 0z"/><path d="M91 141q9-8 18 0-9 9-18 0"/></g>
  </g></g>`;

/** @param {Animal} kind @param {Mood} mood */
export const animal = (kind, mood = "calm") => html`<svg class="animal ${kind} ${mood}" viewBox="0 -20 200 270" aria-hidden="true">
  <use href="/static/art/animals.svg#${kind}-body"/>
  <path class="scarf" d="M58 144q42 22 84 0l2 14q-12 9-24 11l6 24-17 3-4-25q-30 1-49-13z"/>${head(kind)}
  <path class="arm left" d="M54 168 42 212"/><path class="arm right" d="M146 168l12 44"/></svg>`;

/** The head alone, on a disc of its colour. @param {Animal} kind @param {Mood} mood */
export const face = (kind, mood = "calm") => html`<svg class="animal face ${kind} ${mood}" viewBox="0 -12 200 200" aria-hidden="true">${head(kind)}</svg>`;
