// The cards on the table. They land as they are laid, and the style sheet flies those that were won to the winner's stock.
import { html, match, repeat } from "../core/index.js";
import { card, picture } from "../parts/index.js";

/** The stock at its height, and the place for the next card. @param {Server.Seat} player */
export function stock({ stock: count, turn, stays }) {
  const isDue = turn && !match().over && !match().quiz && !stays;
  return html`${isDue ? html`<div class="spot" aria-hidden="true">${card(null)}${picture("hand")}</div>` : ""}
    <div class="stock ${count ? "" : "empty"}" aria-hidden="true" .style=${`--count: ${count}`}>${turn?.turns_pile ? picture("turn-over") : card(null)}</div>`;
}

export function piles() {
  const { seats, round } = match();
  const cards = seats.flatMap(({ pile, stays, animal }, seat) =>
    pile.flatMap((layer, at) =>
      layer.map((code, beside) => {
        const depth = pile.length - 1 - at;
        const isBest = depth === 0 && round?.winner === seat;
        const kinds = [animal, isBest ? "best" : "", stays ? "" : "won", layer.length > 1 ? "paired" : ""].join(" ");
        const style = `--seat: ${seat}; --depth: ${depth}; --beside: ${beside - (layer.length - 1) / 2}; --look: ${Math.sign((seats.length - 1) / 2 - seat)}`;
        return { key: `${seat} ${code ?? at}`, code, kinds, style, isStarred: isBest && beside === layer.length - 1 };
      }),
    ),
  );
  return html`<div class="piles">${repeat(cards, ({ key }) => key, ({ code, kinds, style, isStarred }) =>
    html`<div class="laid ${kinds}" .style=${style}><div>${card(code)}${isStarred ? picture("star") : ""}</div></div>`)}</div>`;
}
