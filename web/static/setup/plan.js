// The next game, while it is being set up. It starts as a copy of the last one.
import { _, act, boot, load, page, update } from "../core/index.js";
import { animalName, deckOf } from "../parts/index.js";

/** What belongs to a person, and so goes with them to another seat. @typedef {Server.Player & { learns?: boolean, count?: number }} Entrant */
/**
 * `talkThrough` is unknown until a new family has been asked. `hasPaused` is whether this screen has paused the game in play.
 * @typedef {{ players: Entrant[], family: Entrant[], newcomer: Entrant, game: string, rules: Record<string, string>, minutes: number | null,
 *   letters: string, jokers: boolean, talkThrough: boolean | null, hasPaused: boolean, after?: number }} Plan
 */

const USUAL_MINUTES = 10;

export const plan = () => /** @type {Plan} */ (page.plan);
export const chosenGame = () => boot.games.find(({ name }) => name === plan().game) ?? boot.games[0];
/** The animal who plays with a child who is alone, unless the game is for one. @returns {Entrant[]} */
export const company = () => (plan().players.length > 1 || chosenGame().ids[1] ? [] : [{ name: animalName(freeAnimals()[0]), picture: freeAnimals()[0], spoken: "" }]);
const seated = () => [...plan().players, ...company()];
export const gameId = () => chosenGame().ids[seated().length];
const evenShare = () => Math.floor(deckOf(plan().rules.deck).length / seated().length);
/** @param {{ name: string }} one @param {{ name: string }} other */
export const isSame = (one, other) => one.name.trim().toLowerCase() === other.name.trim().toLowerCase();

/** @returns {Plan} */
function planLikeTheLastGame() {
  const last = page.server.demo ? null : page.server.match;
  const { rules, minutes = USUAL_MINUTES, counts, extras } = last?.setup ?? {};
  const players = (last?.seats ?? []).map(({ name, animal }, seat) => {
    return { name, picture: animal, spoken: extras?.spoken[seat] ?? "", learns: extras?.learners.includes(seat), count: counts?.[seat] };
  }).filter((_player, seat) => seat !== extras?.animal_seat);
  return {
    players,
    family: players,
    newcomer: { name: "", picture: "fox", spoken: "" },
    game: last?.choice ?? boot.games[0].name,
    rules: { ...boot.games[0].rules, ...rules },
    minutes,
    letters: extras?.letters ?? "",
    jokers: extras?.jokers ?? false,
    talkThrough: last ? false : null,
    hasPaused: Boolean(last && !last.over && !last.paused),
    after: last?.start,
  };
}

/** A change of language reloads the page, and so may a slip of the finger. @returns {Plan | null} */
export function keptPlan() {
  const kept = JSON.parse(sessionStorage.getItem("plan") ?? "null");
  return kept?.after === page.server.match?.start ? kept : null;
}
addEventListener("pagehide", () => sessionStorage.setItem("plan", JSON.stringify(page.plan)));

export async function openPlan(next = planLikeTheLastGame()) {
  update({ plan: next, sheets: [], showsViewfinder: false });
  if (next.hasPaused) act("page/pause", { paused: true, quietly: true });
  await followTheFamily();
}

/** Brings in who has been renamed or deleted. @param {string} [formerName] @param {string} [newName] */
export async function followTheFamily(formerName, newName = "") {
  /** @type {Server.Player[] | undefined} */
  const stored = await load("players");
  if (!page.plan || !stored) return;
  /** @param {Entrant} each @returns {Entrant[]} */
  const current = (each) => {
    const found = stored.find((other) => isSame(other, each.name === formerName ? { name: newName } : each));
    return found ? [{ ...each, ...found }] : [each].filter(({ name }) => ![formerName, boot.deleted].includes(name));
  };
  const known = plan().family.flatMap(current);
  plan().family = [...known, ...stored.filter((each) => !known.some((other) => isSame(each, other)))];
  plan().players = plan().players.flatMap(current).flatMap((each) => known.filter((other) => isSame(each, other)));
  plan().newcomer.picture = freeAnimals()[0];
  update();
}

/** Those that nobody in the family has come first. */
export function freeAnimals() {
  const hasIt = (/** @type {Server.Player[]} */ people, /** @type {string} */ kind) => Number(people.some(({ picture }) => picture === kind));
  return boot.animals.filter((kind) => !hasIt(plan().players, kind)).sort((one, other) => hasIt(plan().family, one) - hasIt(plan().family, other));
}

export function joinOrLeave(/** @type {Entrant} */ player) {
  const others = plan().players.filter((each) => each !== player);
  const joins = others.length === plan().players.length;
  if (joins && others.some(({ picture }) => picture === player.picture)) player.picture = freeAnimals()[0];
  plan().players = joins ? [...others.slice(0, boot.most_players - 1), player] : others;
  if (!freeAnimals().includes(plan().newcomer.picture)) plan().newcomer.picture = freeAnimals()[0];
  dealEvenly();
  update({ notice: "" });
}

export function addNewcomer() {
  const typed = { ...plan().newcomer, name: plan().newcomer.name.trim() };
  if (!typed.name) return;
  const player = plan().family.find((each) => isSame(each, typed)) ?? plan().family[plan().family.push(typed) - 1];
  plan().newcomer.name = "";
  if (!plan().players.includes(player)) joinOrLeave(player);
  update();
}

export function dealEvenly() {
  for (const player of plan().family) delete player.count;
}

/** With two players, one's head start says what the other has. @param {Entrant} player */
export function startingCount({ count }) {
  const other = seated().length === 2 ? plan().players.find((each) => each.count !== undefined) : null;
  return count ?? (other ? 2 * evenShare() - Number(other.count) : evenShare());
}

/** The game as the server takes it. */
export function agreed() {
  const [players, { rules, minutes, letters, jokers, talkThrough }] = [seated(), plan()];
  const counts = players.map(startingCount);
  const extras = {
    spoken: players.map(({ spoken }) => spoken),
    pictures: players.map(({ picture }) => picture),
    learners: players.flatMap(({ learns }, seat) => (learns ? [seat] : [])),
    animal_seat: company().length ? 1 : null,
    talk_through: Boolean(talkThrough),
  };
  const isEven = counts.every((count) => count === evenShare());
  return { game: gameId(), players: players.map(({ name }) => name), rules, minutes, counts: isEven ? null : counts, extras: { ...extras, letters, jokers } };
}

/** Why these players can't play this game, if they can't. */
export function obstacle() {
  if (!plan().players.length) return _("Type a name, or tap a face.");
  return gameId() ? "" : _("This game is not for so many players. Choose another.");
}

export async function leavePlan() {
  if (plan().hasPaused) await act("page/pause", { paused: false });
  update({ plan: null });
}
