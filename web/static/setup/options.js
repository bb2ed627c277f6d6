// The game, the deck and the time: one line that opens.
import { _, boot, html, ngettext } from "../core/index.js";
import { nameSoundButton } from "../door/voice.js";
import { button, choice, closeSheets, face, field, fold, openSheet, rankLabel, takeOut, toggle } from "../parts/index.js";
import { chosenGame, dealEvenly, gameId, plan, startingCount } from "./plan.js";
/** @import { Entrant } from "./plan.js" */

const LENGTHS = [2, 3, 5, 10, 20, 30, "10", "no"];

/** A game's length is its minutes, or else the value of the rule `first-to`. @param {number | string} length */
function lengthInWords(length) {
  if (typeof length === "number") return ngettext("{count} minute", "{count} minutes", length);
  return length === "no" ? _("To the last card") : ngettext("First to {count} round", "First to {count} rounds", Number(length));
}

const length = () => plan().minutes ?? plan().rules["first-to"];

/** @param {number | string} chosen */
const setLength = (chosen) => ([plan().minutes, plan().rules["first-to"]] = typeof chosen === "number" ? [chosen, "no"] : [null, chosen]);

/** @param {string} name */
const houseRule = (name) => choice(name, boot.rules[name].title, boot.rules[name].choices, plan().rules[name], (value) => {
  plan().rules[name] = value;
  if (name === "deck") dealEvenly();
});

function chooseGame(/** @type {string} */ name) {
  const [former, { rules }] = [chosenGame(), plan()];
  plan().game = name;
  // A deck that the family has chosen for itself stays.
  plan().rules = { ...chosenGame().rules, "first-to": rules["first-to"], ...(rules.deck !== former.rules.deck && { deck: rules.deck }) };
  dealEvenly();
}

/** @param {Entrant} player */
const aboutPlayer = (player) => html`<fieldset class="entrant"><legend>${face(player.picture)}${player.name}</legend>
  ${toggle("learner", _("Ask before each call"), Boolean(player.learns), (learns) => (player.learns = learns))}
  ${field("count", _("Starting cards"), startingCount(player), (count) => (player.count = Number(count)))}
  ${field("spoken", _("Spelt for the voice"), player.spoken, (spoken) => (player.spoken = spoken))}${nameSoundButton(player)}</fieldset>`;

function options() {
  const { game, rules, letters, jokers, talkThrough, players } = plan();
  const houseRules = chosenGame().house_rules[gameId() ?? Object.values(chosenGame().ids)[0]].filter((name) => !["deck", "first-to"].includes(name)).map(houseRule);
  const printed = letters || ["J", "Q", "K", "A"].map(rankLabel).join("");
  return html`${choice("game", _("Game"), boot.games.map(({ name, title }) => [name, title]), game, chooseGame)}
    ${choice("length", _("How long"), [...new Set([...LENGTHS, length()])].map((each) => [each, lengthInWords(each)]), length(), setLength)}
    ${houseRule("deck")}${takeOut(rules.deck)}
    ${toggle("talk-through", _("Talk us through the game"), Boolean(talkThrough), (isOn) => (plan().talkThrough = isOn))}
    ${players.length ? fold("entrants", _("Lessons, head starts and names"), players.map(aboutPlayer)) : ""}
    ${fold("house-rules", _("House rules"), html`${houseRules}
      ${choice("letters", _("Letters on the cards"), boot.letters.map((each) => [each, [...each].join(" ")]), printed, (each) => (plan().letters = each))}
      ${toggle("jokers", _("Remind us to take the jokers out"), jokers, (isOn) => (plan().jokers = isOn))}`)}
    ${button(_("Done"), () => closeSheets(), { id: "done", kind: "main" })}`;
}

export function optionsLine() {
  const parts = [chosenGame().title, new Map(boot.rules.deck.choices).get(plan().rules.deck), lengthInWords(length())];
  return button(parts.join(" · "), () => openSheet(_("This game"), options), { id: "options", sign: "sliders", kind: "glass" });
}
