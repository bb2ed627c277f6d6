import { explain, follow, post, Refusal } from "./api.js";
import { showBoard } from "./board.js";
import { offerCamera } from "./camera.js";
import { byId, tell } from "./dom.js";
import { askForCards, askForCounts } from "./entry.js";
import { showRecent } from "./mend.js";
import { showQuestion } from "./question.js";
import { askForSetup } from "./setup.js";
import { followSight } from "./sight.js";
import { showPlayersOnPicture } from "./spots.js";
import { say } from "./voice.js";

const YEAR_IN_SECONDS = 365 * 24 * 3600;
let state = null;

/** Only news is spoken: not what a page finds when it opens, nor the game that a demo gives way to. */
function speakNews(before, { match, demo }) {
  if (!before || !match || (before.demo && !demo && match.call)) return;
  const hasMoved = match.event !== before.match?.event || demo !== before.demo;
  const remarks = ["doubt", "hint"].filter((kind) => match[kind] !== before.match?.[kind]).map((kind) => match[kind]);
  const words = [hasMoved && match.spoken, ...remarks].filter(Boolean).join(" ");
  if (words) say(words);
}

function onAnswer(news) {
  speakNews(state, news);
  if (news.version !== state?.version) tell(byId("refusal"), null);
  state = news;
  byId("offline").hidden = true;
  tell(byId("fault"), news.fault);
  showBoard(news);
  showRecent(news.match);
  showPlayersOnPicture(news.match, (spots) => send("page/seats", { spots }));
  showQuestion(news.match, (cards) => send("reveals", { cards, after: news.match.event }));
}

function onFailure(error) {
  byId("offline").hidden = error instanceof Refusal;
  tell(byId("fault"), error instanceof Refusal ? error.message : null);
}

const send = (path, fields) => post(path, fields).catch((error) => tell(byId("refusal"), explain(error)));
const actions = {
  "new-game": () => askForSetup(state.demo ? null : state.match),
  undo: () => send("undo", { after: state.match.event }),
  enter: () => askForCards(() => state.match),
  count: () => askForCounts(state.match),
  dealt: () => send("page/dealt"),
  demo: () => send("page/demo"),
  "end-demo": () => send("page/demo/end"),
};

for (const button of document.querySelectorAll("[data-action]")) {
  button.addEventListener("click", actions[button.dataset.action]);
}
byId("language").addEventListener("change", ({ target }) => {
  document.cookie = `language=${target.value}; path=/; max-age=${YEAR_IN_SECONDS}; samesite=lax`;
  location.reload();
});

byId("camera-on").addEventListener("click", () => state?.demo && send("page/demo/end"));

follow("page/state", "version", { onAnswer, onFailure });
followSight();
offerCamera();
