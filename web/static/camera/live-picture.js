// The live picture, with the cards that the referee sees and each player's animal beside their stock.
import { _, act, html, match, page, svg } from "../core/index.js";
import { face, label, picture } from "../parts/index.js";

/** A press that has moved less is a tap. */
const LEAST_DRAG_PIXELS = 8;

/** @param {Server.Outline} outline @param {number} unit A hundredth of the picture's width. */
function outline({ corners, showing, card }, unit) {
  const [x, y] = [corners.reduce((sum, [each]) => sum + each / 4, 0), Math.max(Math.min(...corners.map(([, each]) => each)) - unit, 4 * unit)];
  return svg`<g class=${card ? "read" : showing}><polygon points=${corners.join(" ")} />
    ${showing === "face" ? svg`<text x=${x} y=${y} font-size=${4 * unit} stroke-width=${unit}>${card ? label(card) : "?"}</text>` : ""}</g>`;
}

/** A drag moves the animal to where it is dropped. A tap, or Enter, changes places with the next player. @param {number} seat @param {Server.Sight} sight */
function movable(seat, { places }) {
  const { name, animal } = match().seats[seat];
  const moveTo = (/** @type {number[]} */ place) => act("page/seat", { seat, place });
  const swap = () => moveTo(places[(seat + 1) % places.length]);
  function drag(/** @type {PointerEvent} */ down) {
    const node = /** @type {HTMLElement} */ (down.currentTarget);
    const box = /** @type {HTMLElement} */ (node.closest(".live")).getBoundingClientRect();
    node.setPointerCapture(down.pointerId);
    node.onpointermove = ({ x, y }) => (node.style.translate = `${x - down.x}px ${y - down.y}px`);
    node.onpointerup = node.onpointercancel = async ({ x, y, type }) => {
      node.onpointermove = node.onpointerup = node.onpointercancel = null;
      const isTap = Math.hypot(x - down.x, y - down.y) < LEAST_DRAG_PIXELS;
      if (type === "pointerup") await (isTap ? swap() : moveTo([(x - box.x) / box.width, (y - box.y) / box.height]));
      node.style.translate = "";
    };
  }
  const isAsked = match().query?.topic === "show-seat" && match().query?.seat === seat;
  return html`<button type="button" class=${isAsked ? "asked" : ""} aria-label=${_("{name}: change places", { name })} @pointerdown=${drag}
    @click=${(/** @type {MouseEvent} */ { detail }) => detail === 0 && swap()}>
    ${face(animal, isAsked ? "wonder" : "calm")}<b>${name}</b>${isAsked ? picture("hand") : ""}</button>`;
}

/** @param {"none" | "shown" | "movable"} animals */
export function livePicture(animals = "none") {
  const { sight } = page;
  if (!sight?.number) return html`<div class="live dark">${picture("blind")}</div>`;
  const [width, height] = sight.size;
  const places = animals === "none" || sight.places.length !== page.server.match?.seats.length ? [] : sight.places;
  return html`<div class="live" .style=${`--shape: ${width / height}`}>
    <img src="data:image/jpeg;base64,${sight.jpeg}" alt=${_("The table, with each card outlined")}>
    <svg class="outlines" viewBox="0 0 ${width} ${height}" aria-hidden="true">${sight.outlines.map((each) => outline(each, width / 100))}</svg>
    ${places.map(([x, y], seat) => html`<div class="sitter" .style=${`--x: ${x}; --y: ${y}`}>
      ${animals === "movable" ? movable(seat, sight) : face(match().seats[seat].animal)}</div>`)}
  </div>`;
}
