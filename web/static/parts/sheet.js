// The sheet that slides over a screen. One leads to another, and the arrow leads back.
import { _, act, html, keyed, page, update } from "../core/index.js";
import { button, roundButton } from "./controls.js";

/** @typedef {{ title: string, body: () => unknown, onClose?: () => unknown }} Sheet */

/** @param {string} title @param {Sheet["body"]} body @param {Sheet["onClose"]} [onClose] */
export function openSheet(title, body, onClose) {
  update({ sheets: [...page.sheets, { title, body, onClose }], notice: "" });
}

/** Closes all but the first so many. */
export function closeSheets(kept = 0) {
  const closed = page.sheets.slice(kept);
  update({ sheets: page.sheets.slice(0, kept), notice: "" });
  for (const sheet of closed) sheet.onClose?.();
}

export const goBack = () => closeSheets(page.sheets.length - 1);

/** Acts, and returns to the game unless that was refused, or another sheet was opened meanwhile. @param {string} path */
export async function actAndClose(path, fields = {}) {
  const open = page.sheets;
  if ((await act(path, fields)) && page.sheets === open) closeSheets();
}

/** A button that asks before it deletes. @param {string} question @param {() => unknown} erase */
export function deleteButton(question, erase) {
  const answers = () => html`<div class="row">${button(_("No"), goBack)}${button(_("Delete"), () => [goBack(), erase()], { id: "confirm", kind: "danger" })}</div>`;
  return button(_("Delete"), () => openSheet(question, answers), { sign: "bin", kind: "quiet delete" });
}

/** @param {unknown} notices They must be inside, since nothing outside an open dialog can be reached. */
export function sheets(notices) {
  const sheet = page.sheets.at(-1);
  const onBackdrop = (/** @type {Event} */ { target, currentTarget }) => target === currentTarget && closeSheets();
  return html`<dialog aria-labelledby="sheet-title" @cancel=${(/** @type {Event} */ event) => [event.preventDefault(), closeSheets()]} @mousedown=${onBackdrop}>
    ${sheet && keyed(sheet, html`<div class="sheet">
      <div class="sheet-top">${page.sheets.length > 1 ? roundButton("back", _("Back"), goBack, "back") : ""}
        <h2 id="sheet-title" tabindex="-1" autofocus>${sheet.title}</h2>${roundButton("close", _("Close"), () => closeSheets(), "close")}</div>
      ${notices}<div class="sheet-body" tabindex="0" role="group" aria-labelledby="sheet-title">${sheet.body()}</div></div>`)}
  </dialog>`;
}

/** To be run after each drawing. */
export function showOrHideTheSheet() {
  const dialog = document.querySelector("dialog");
  if (!page.sheets.length) dialog?.close();
  else if (!dialog?.open) dialog?.showModal();
  else if (!dialog.contains(document.activeElement)) document.getElementById("sheet-title")?.focus();
}
