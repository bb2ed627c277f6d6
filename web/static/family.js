// The family's players, and each one's page for the parent.
import { onAction } from "./actions.js";
import { request } from "./api.js";
import { fetchInto, submit } from "./dialogs.js";
import { byId, drawAnimal, element } from "./dom.js";
import { gameRow } from "./history.js";
import { showFamily } from "./setup-form.js";

const list = byId("family");
const page = byId("player-page");
const fields = page.querySelector("form").elements;
const days = new Intl.DateTimeFormat(document.documentElement.lang, { day: "numeric", month: "short", timeZone: "UTC" });

function showList(players) {
  const row = ({ name, picture }) => element("button", { type: "button", onclick: () => showPlayer(name) }, drawAnimal(picture), name);
  byId("family-list").replaceChildren(...players.map(row));
  byId("no-players").hidden = players.length > 0;
}

/** Right answers of those given, on a colour that runs from red to green. */
function cell([right, given]) {
  const made = element("td", { className: given ? "rated" : "" }, given ? `${right}/${given}` : "–");
  made.style.setProperty("--share", right / (given || 1));
  return made;
}

function showProgress({ weeks, total, pairs }) {
  byId("progress").hidden = !weeks.length;
  byId("no-progress").hidden = weeks.length > 0;
  const { pair, all } = byId("progress").dataset;
  const heading = (text, scope) => element("th", { scope }, text);
  const headings = [pair, ...weeks.map((monday) => days.format(new Date(monday))), all];
  const rows = [[all, total], ...pairs.map(({ label, answers }) => [label, answers])];
  const table = byId("progress").querySelector("table");
  table.tHead.replaceChildren(element("tr", {}, ...headings.map((text) => heading(text, "col"))));
  table.tBodies[0].replaceChildren(...rows.map(([text, answers]) => element("tr", {}, heading(text, "row"), ...answers.map(cell))));
}

async function change(path, name, player) {
  if (!(await submit(page, path, { name, player }))) return;
  const players = await request("page/players");
  showList(players);
  showFamily(players, new Map([[name, player]]));
}

function showPlayer(asked) {
  fetchInto(page, `page/player?${new URLSearchParams({ name: asked })}`, ({ name, picture, spoken, record, games, progress }) => {
    byId("player-title").textContent = name;
    [fields.name.value, fields.animal.value, fields.spoken.value] = [name, picture, spoken];
    byId("player-record").textContent = record;
    byId("player-games").replaceChildren(...games.map(gameRow));
    showProgress(progress);
    fields.name.oninput = () => (fields.spoken.value = "");
    fields.name.form.onsubmit = (event) => {
      event.preventDefault();
      change("page/player", name, { name: fields.name.value.trim(), picture: fields.animal.value, spoken: fields.spoken.value.trim() });
    };
    byId("delete-player").onclick = ({ target }) => confirm(target.dataset.confirm) && change("page/player/delete", name, null);
  });
}

onAction("family", () => fetchInto(list, "page/players", showList));
