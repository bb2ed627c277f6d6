import { element } from "./dom.js";

const RANKS = ["2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K", "A"];
// The selector after each symbol keeps a phone from drawing it as an emoji.
const SYMBOLS = { S: "♠\uFE0E", H: "♥\uFE0E", C: "♣\uFE0E", D: "♦\uFE0E" };
const LETTERS = [...RANKS.slice(0, 9), ...document.body.dataset.courtLetters.split(" ")];

const letter = (code) => LETTERS[RANKS.indexOf(code.slice(0, -1))];
const symbol = (code) => SYMBOLS[code.at(-1)];

export const label = (code) => letter(code) + symbol(code);
export const colour = (code) => ("HD".includes(code.at(-1)) ? "red" : "black");
export const deck = (size) => RANKS.slice(-size / 4).flatMap((rank) => Object.keys(SYMBOLS).map((suit) => rank + suit));

export function drawCard(code) {
  const corner = () => element("b", {}, letter(code));
  const properties = { className: `card ${colour(code)}`, role: "img", ariaLabel: label(code) };
  const card = element("div", properties, corner(), symbol(code), corner());
  card.dataset.card = code;
  return card;
}
