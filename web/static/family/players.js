// The family's players, and each one's page: medals for the child, progress for the parent.
import { _, act, boot, html, load } from "../core/index.js";
import { nameSoundButton } from "../door/voice.js";
import { medal } from "../game/ending.js";
import { animal, animalName, choice, closeSheets, deleteButton, face, field, fold, form, openSheet } from "../parts/index.js";
import { followTheFamily } from "../setup/plan.js";
import { album } from "./games.js";
/** @import { Summary } from "./games.js" */

/** @typedef {[right: number, given: number]} Tally */
/** @typedef {{ weeks: string[], total: Tally[], pairs: { label: string, answers: Tally[] }[] }} Progress */

const days = new Intl.DateTimeFormat(boot.language, { day: "numeric", month: "short", timeZone: "UTC" });

/** Right answers of those given, on a colour that runs from red to green. @param {string} title @param {Tally[]} answers */
const row = (title, answers) => html`<tr><th scope="row">${title}</th>${answers.map(([right, given]) =>
  html`<td class=${given ? "rated" : ""} .style=${`--share: ${right / (given || 1)}`}>${given ? `${right}/${given}` : "–"}</td>`)}</tr>`;

/** @param {Progress} progress */
const lessons = ({ weeks, total, pairs }) => html`<table id="progress">
  <caption>${_("Right answers, week by week. The hardest pairs come first, and are asked about most.")}</caption>
  <tr>${[_("Pair"), ...weeks.map((monday) => days.format(new Date(monday))), _("All")].map((words) => html`<th scope="col">${words}</th>`)}</tr>
  ${row(_("All"), total)}${pairs.map(({ label, answers }) => row(label, answers))}</table>`;

async function showPlayer(/** @type {string} */ name) {
  /** @type {Server.Player & { record: string, games: Summary[], progress: Progress, medals: [best: Server.Medal, times: number][] }} */
  const found = await load(`player?${new URLSearchParams({ name })}`);
  if (!found) return;
  const player = { name, picture: found.picture, spoken: found.spoken };
  /** @param {string} path @param {string} newName */
  async function change(path, newName) {
    if (!(await act(path, { name, player: { ...player, name: newName } }))) return;
    await followTheFamily(name, newName);
    closeSheets(1);
    await showPlayers();
  }
  const looks = () => form(html`${field("name", _("Name"), player.name, (typed) => Object.assign(player, { name: typed, spoken: "" }))}
    ${choice("animal", _("Animal"), boot.animals.map((kind) => [kind, html`${face(kind)}<span class="unseen">${animalName(kind)}</span>`]),
      player.picture, (kind) => (player.picture = kind))}
    ${field("spoken", _("Spelt for the voice"), player.spoken, (spoken) => (player.spoken = spoken))}
    <div class="row">${nameSoundButton(player)}
      ${deleteButton(_("Erase this player for good? Their games stay for the others, without the name."), () => change("page/player/delete", ""))}</div>`,
  _("Save"), () => change("page/player", player.name.trim()));
  openSheet(name, () => html`<div class="shelf portrait">${animal(player.picture, "joy")}<ul class="medals">${found.medals.map(([best, times]) => medal(best, times))}</ul></div>
    <p>${found.record}</p>${fold("looks", _("Name and animal"), looks())}
    ${fold("lessons", _("Lessons"), found.progress.weeks.length ? lessons(found.progress) : _("No answers yet. Turn on “Ask before each call” when you set a game up."))}
      ${album(found.games)}`);
}

export async function showPlayers() {
  /** @type {Server.Player[] | undefined} */
  const players = await load("players");
  if (players) openSheet(_("Players"), () => html`${players.length ? "" : html`<p>${_("Whoever plays a game is remembered here.")}</p>`}
    <div class="people">${players.map(({ name, picture }) =>
      html`<button class="person" @click=${() => showPlayer(name)}>${animal(picture)}<span class="plate"><b>${name}</b></span></button>`)}</div>`);
}
