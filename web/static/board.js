import { drawCard } from "./cards.js";
import { byId, tell } from "./dom.js";

let secondsLeft = () => null;

export function showBoard({ match, demo }) {
  byId("welcome").hidden = Boolean(match);
  byId("board").hidden = !match;
  byId("demo").hidden = !match;
  if (!match) return;

  const winner = match.over ? match.outcome.winner : match.call?.winner;
  const [headline, ...detail] = match.news;
  byId("headline").textContent = headline;
  byId("headline").dataset.seat = winner ?? "";
  byId("detail").textContent = detail.join(" ");
  showPlayers(match, winner);
  tell(byId("doubt"), match.doubt ?? match.hint);
  byId("uncertain").hidden = !match.uncertain || match.over;
  byId("board").classList.toggle("uncertain", match.uncertain);

  byId("dealt").hidden = match.can_undo || match.clock_running || demo;
  byId("undo").hidden = !match.can_undo;
  byId("enter").disabled = byId("count").disabled = match.over;
  byId("end-demo").hidden = !demo;
  byId("new-game").classList.toggle("primary", match.over);

  const received = performance.now();
  const passed = () => (match.clock_running ? (performance.now() - received) / 1000 : 0);
  secondsLeft = () => (match.seconds_left === null ? null : Math.max(match.seconds_left - passed(), 0));
  showClock();
}

function showPlayers(match, winner) {
  const players = byId("players");
  if (players.children.length !== match.players.length) {
    players.replaceChildren(...match.players.map(() => byId("player").content.cloneNode(true)));
  }
  const total = match.score.reduce((sum, count) => sum + count);
  for (const [seat, player] of [...players.children].entries()) {
    const part = (selector) => player.querySelector(selector);
    const card = match.call?.cards[seat];
    player.dataset.seat = seat;
    player.classList.toggle("won", seat === winner);
    player.classList.toggle("out", !match.turns[seat]);
    if (part(".card")?.dataset.card !== card) part(".place").replaceChildren(...(card ? [drawCard(card)] : []));
    part(".name").textContent = match.players[seat];
    part(".score").textContent = match.score[seat];
    part(".share div").style.width = `${(100 * match.score[seat]) / total}%`;
    part(".on-table span").textContent = match.on_table[seat];
    part(".on-table").classList.toggle("none", !match.on_table[seat]);
  }
}

function showClock() {
  const left = secondsLeft();
  const seconds = Math.ceil(left);
  tell(byId("clock"), left === null ? null : `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`);
}

setInterval(showClock, 250);
document.querySelector(".fan").append(drawCard("KS"), drawCard("AH"));
