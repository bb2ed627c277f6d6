// A learner answers by tapping a card or its animal, or one of a few large signs.
import { _, act, boot, html, match } from "../core/index.js";
import { face, icon } from "../parts/index.js";

/** @param {number | string | null} answer */
const give = (answer) => boot.device === "television" || act("page/answer", { event: match().quiz?.event, answer });

/** One button lies over a seat's animal and card. @param {number} seat */
export function answerBySeat(seat) {
  const { quiz, seats } = match();
  const isChoice = quiz?.skill === "higher" && quiz.choices.includes(seat);
  return isChoice ? html`<button class="answer" value=${seat} aria-label=${seats[seat].name} @click=${() => give(seat)}></button>` : "";
}

/** The words and the sign for an answer. @param {Server.Quiz["skill"]} skill @param {number | string} answer */
function looksOf(skill, answer) {
  if (skill !== "suits") return answer === "same" ? [_("They are equal"), icon("equal")] : [answer, answer];
  const heart = html`<b class="red">♥&#xfe0e;</b>`;
  return answer === "same" ? [_("The same"), [heart, icon("equal"), heart]] : [_("Different"), [heart, icon("unequal"), html`<b>♠&#xfe0e;</b>`]];
}

/** Who is asked, and the answers that are no seat. A tap on the learner's face asks to be told. @param {Server.Quiz} quiz */
export const otherAnswers = ({ skill, choices, learner }) => html`
  <button class="asker" id="tell-me" aria-label=${_("Tell me")} @click=${() => give(null)}>${face(match().seats[learner].animal, "wonder")}${icon("question")}</button>
  ${choices.filter((each) => skill !== "higher" || each === "same").map((each) =>
    html`<button class="button answer" value=${each} aria-label=${looksOf(skill, each)[0]} @click=${() => give(each)}>${looksOf(skill, each)[1]}</button>`)}`;
