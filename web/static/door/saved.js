// Everything that the program has saved besides games, and the file for a report.
import { _, act, boot, html, load, update } from "../core/index.js";
import { deleteButton, openSheet, toggle } from "../parts/index.js";

/** @typedef {{ kind: string, name: string, title: string, bytes: number, modified: string }} Item */

const kilobytes = new Intl.NumberFormat(boot.language, { style: "unit", unit: "kilobyte" });

export async function showSaved() {
  /** @type {{ folder: string, items: Item[] }} */
  const saved = await load("saved");
  let withRecording = false;
  const erase = (/** @type {Item} */ { kind, name }) => async () => {
    if (await act("page/saved/delete", { kind, name })) update(void Object.assign(saved, await load("saved")));
  };
  const row = (/** @type {Item} */ item) => html`<li><span>${item.title}
    <small>${new Date(item.modified).toLocaleDateString(boot.language)} · ${kilobytes.format(Math.ceil(item.bytes / 1000))}</small></span>
    ${deleteButton(_("Delete this for good?"), erase(item))}</li>`;
  if (saved) openSheet(_("What is saved"), () => html`<p>${_("The games, and all that is listed here, are kept in {folder}", saved)}</p>
    <ul class="list">${saved.items.map(row)}</ul>
    <h3>${_("Did something go wrong?")}</h3>
    <p>${_("A report is one file for the makers, with no names or passwords in it. It takes a few seconds to make, and is not sent anywhere.")}</p>
    ${toggle("with-recording", _("Add the last minutes of play"), withRecording, (isOn) => (withRecording = isOn))}
    <a id="report" class="button" download href="/api/page/report${withRecording ? "?recording=1" : ""}">${_("Save a report")}</a>`);
}
