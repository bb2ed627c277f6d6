// The few kinds of control that every screen is made of. An `id` is for tests and the style sheet.
import { html, live, nothing, update } from "../core/index.js";
import { icon } from "./pictures.js";

/** @typedef {{ id?: string, sign?: string, kind?: string }} Looks */

/** @param {unknown} words @param {(event: Event) => unknown} onClick @param {Looks} looks */
export const button = (words, onClick, { id, sign, kind = "" } = {}) =>
  html`<button type="button" id=${id ?? nothing} class="button ${kind}" @click=${onClick}>${sign ? icon(sign) : ""}<span>${words}</span></button>`;

/** A button that shows only its sign. @param {string} sign @param {string} words @param {() => unknown} onClick @param {string} [id] */
export const roundButton = (sign, words, onClick, id) =>
  html`<button type="button" id=${id ?? nothing} class="button round" aria-label=${words} title=${words} @click=${onClick}>${icon(sign)}</button>`;

/** @param {(field: HTMLInputElement) => unknown} listener @returns {(event: Event) => void} */
const changing = (listener) => async (event) => {
  await listener(/** @type {HTMLInputElement} */ (event.target));
  update();
};

/** @param {string} name @param {unknown} words @param {boolean} isOn @param {(isOn: boolean) => unknown} set */
export const toggle = (name, words, isOn, set) => html`<label class="toggle"><span>${words}</span>
  <input type="checkbox" role="switch" name=${name} .checked=${live(isOn)} @change=${changing(({ checked }) => set(checked))}></label>`;

/**
 * One of a few values, all in view.
 * @template T
 * @param {string} name @param {string} title @param {[T, unknown][]} choices @param {T} chosen @param {(value: T) => unknown} set
 */
export const choice = (name, title, choices, chosen, set) => html`<fieldset class="choice"><legend>${title}</legend>
  ${choices.map(([value, words]) => html`<label>
    <input type="radio" name=${name} value=${String(value)} .checked=${live(value === chosen)} @change=${changing(() => set(value))}>${words}</label>`)}
  </fieldset>`;

/** @param {string} name @param {unknown} words @param {string | number} value @param {(text: string) => unknown} set */
export function field(name, words, value, set) {
  const isNumber = typeof value === "number";
  return html`<label class="field"><span>${words}</span><input name=${name} type=${isNumber ? "number" : "text"} min=${isNumber ? 0 : nothing}
    maxlength=${name === "url" ? nothing : 40} autocomplete="off" .value=${String(value)} @input=${changing((input) => set(input.value))}></label>`;
}

/** Enter in any of its fields sends it. @param {unknown} fields @param {string} words @param {() => unknown} send */
export const form = (fields, words, send) =>
  html`<form @submit=${(/** @type {Event} */ event) => [event.preventDefault(), send()]}>${fields}<button class="button main">${words}</button></form>`;

/** Something that few will need. @param {string} id @param {string} title @param {unknown} contents */
export const fold = (id, title, contents, isOpen = false) => html`<details id=${id} ?open=${isOpen}><summary>${title}</summary><div>${contents}</div></details>`;
