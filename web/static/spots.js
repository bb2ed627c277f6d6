// A marker on the live picture for where each player lays. Moving one redraws the seats and the play area.
import { byId, element } from "./dom.js";

const KEY_STEP = 0.03;
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
const AXES = [["left", "right"], ["top", "bottom"]];
const layer = byId("spots");
let size = null;
let places = [];
let seats = [];
let held = false;

const within = (share) => Math.min(Math.max(share, 0), 1);
const ofSide = (side) => AXES.map(([low, high]) => 0.5 + 0.15 * (side.includes(high) - side.includes(low)));

function draw() {
  for (const [seat, marker] of [...layer.children].entries()) {
    [marker.style.left, marker.style.top] = places[seat].map((share) => `${100 * share}%`);
  }
}

function makeMarker(name, seat, save) {
  const marker = element("button", { title: layer.dataset.help }, element("span", {}, name));
  const moveTo = (x, y) => {
    places[seat] = [within(x), within(y)];
    draw();
  };
  const finish = async () => {
    await save(places.map((place) => place.map((share, axis) => Math.round(share * size[axis]))));
    held = false;
  };
  marker.dataset.seat = seat;
  marker.onpointerdown = (event) => marker.setPointerCapture(event.pointerId);
  marker.onpointermove = (event) => {
    if (!marker.hasPointerCapture(event.pointerId)) return;
    held = true;
    const box = layer.getBoundingClientRect();
    moveTo((event.clientX - box.left) / box.width, (event.clientY - box.top) / box.height);
  };
  marker.onlostpointercapture = () => held && finish();
  marker.onkeydown = (event) => {
    if (!ARROWS[event.key]) return;
    event.preventDefault();
    moveTo(...places[seat].map((share, axis) => share + KEY_STEP * ARROWS[event.key][axis]));
    finish();
  };
  return marker;
}

export function showPlayersOnPicture(match, save) {
  seats = match?.seats ?? [];
  const names = match?.players ?? [];
  if (names.join("\n") === [...layer.children].map((marker) => marker.textContent).join("\n")) return;
  layer.replaceChildren(...names.map((name, seat) => makeMarker(name, seat, save)));
  places = seats.map(ofSide);
  draw();
}

export function moveSpots(sight) {
  layer.hidden = !sight.number;
  if (!sight.number || held) return;
  size = sight.size;
  places = seats.map((side, seat) => sight.spots[seat]?.map((pixels, axis) => pixels / size[axis]) ?? ofSide(side));
  draw();
}
