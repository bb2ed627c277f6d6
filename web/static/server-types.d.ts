// Written by `python -m companion.server.page.javascript_types`.
export interface Action {
  event: number;
  cards: Array<string>;
  words: string | null;
}
export interface Agreed {
  game: string;
  rules: Record<string, string>;
  minutes: number | null;
  counts: Array<number> | null;
  extras: Extras;
}
export interface Board {
  start: number;
  event: number;
  setup: Agreed;
  choice: string;
  seating: "deal" | "seats" | null;
  seats: Array<Seat>;
  round: Round | null;
  sitting: Sitting | null;
  at_war: boolean;
  pot: number;
  lying: Array<string>;
  uncertain: boolean;
  over: boolean;
  outcome: Outcome | null;
  draw_chance: number;
  news: Array<string>;
  orders: Array<string>;
  remark: string | null;
  is_alert: boolean;
  sign: "abacus" | "blind" | "hand" | "lamp" | "look" | "shuffle" | "turn-over" | null;
  addressed: number | null;
  is_explaining: boolean;
  ladder: boolean;
  quiz: Quiz | null;
  question: UnreadCard | null;
  query: Query | null;
  minutes: number | null;
  seconds_left: number | null;
  clock_running: boolean;
  is_last_round: boolean;
  paused: boolean;
  by_tap: boolean;
  controls: Array<"finish" | "last-round" | "more-time">;
  recent: Array<Mendable>;
  undo: Action | null;
  redo: Action | null;
}
export interface Boot {
  device: "laptop" | "phone" | "television";
  language: string;
  languages: Record<string, string>;
  texts: Record<string, Array<string>>;
  games: Array<GameOffer>;
  rules: Record<string, HouseRule>;
  decks: Record<string, Array<string>>;
  animals: Array<"bear" | "cat" | "fox" | "frog" | "hare" | "owl">;
  letters: Array<"" | "BDKA" | "BVHA" | "JQKA" | "VDR1" | "WDKA" | "ВДКТ">;
  deleted: string;
  most_players: number;
}
export interface Cue {
  card: string;
  pip: number;
}
export interface DeckStatus {
  deck: string;
  decks: Array<string>;
  named_cards: boolean;
  deck_advice: string;
  cards_to_keep: boolean;
}
export interface Extras {
  spoken: Array<string>;
  pictures: Array<"bear" | "cat" | "fox" | "frog" | "hare" | "owl">;
  letters: "" | "BDKA" | "BVHA" | "JQKA" | "VDR1" | "WDKA" | "ВДКТ";
  jokers: boolean;
  talk_through: boolean;
  learners: Array<number>;
  practice: Array<Practice>;
  animal_seat: number | null;
  last_game: LastGame | null;
  wishes: Array<Wish>;
}
export interface GameOffer {
  name: string;
  title: string;
  ids: Record<number, string>;
  rules: Record<string, string>;
  house_rules: Record<string, Array<string>>;
}
export interface Guess {
  card: string;
  cards: Array<string | Array<string> | null>;
}
export interface HouseRule {
  title: string;
  choices: Array<[string, string]>;
}
export interface LastGame {
  winner: number | null;
}
export interface LensStatus {
  lenses: Array<string>;
  lens: number;
  owner: string | null;
  device: string | null;
}
export interface Medal {
  kind: "aces" | "comeback" | "found" | "haul" | "played" | "rounds" | "run" | "winner";
  count: number;
}
export interface Mendable {
  event: number;
  hands: Array<Array<string>>;
  winner: number | null;
  turned: Array<number>;
  lying: Array<string>;
  if_won_by: Array<Array<string | Array<string> | null> | null>;
  may_be_no_round: boolean;
}
export interface NextTurn {
  face_down: number;
  face_up: number;
  standing: string | null;
  turns_pile: boolean;
}
export interface Outcome {
  ending: "all-cards" | "time" | "deadlock" | "rounds";
  winner: number | null;
}
export interface Outline {
  corners: Array<Array<number>>;
  showing: "face" | "back" | "joker" | "moving" | "taken";
  card: string | null;
}
export interface PageState {
  version: number;
  match: Board | null;
  say: Array<Utterance>;
  demo: boolean;
  camera: "off" | "on" | "lost";
  too_slow: boolean;
  speaker: string;
  chances: boolean;
  faults: Array<string>;
  decks: DeckStatus;
  voice: VoiceStatus;
  lenses: LensStatus;
  stream: StreamStatus;
  pairing: PairingStatus;
  saving: SavingStatus;
}
export interface PairedDevice {
  id: string;
  name: string;
  only_watches: boolean;
}
export interface PairingStatus {
  pairing: number;
  moved: boolean;
}
export interface PairingView {
  code: string;
  address: string;
  addresses: Array<string>;
  devices: Array<PairedDevice>;
  television: Television;
}
export interface Player {
  name: string;
  picture: "bear" | "cat" | "fox" | "frog" | "hare" | "owl";
  spoken: string;
}
export interface Practice {
  seat: number;
  missed: Array<Array<number>>;
  known: Array<Array<number>>;
}
export interface Query {
  topic: "show-seat" | "swapped" | "deck" | "run-out";
  seat: number | null;
  words: string;
}
export interface Quiz {
  event: number;
  learner: number;
  skill: "higher" | "suits" | "sum" | "colour" | "suit" | "rank";
  choices: Array<number | string>;
}
export interface Round {
  event: number;
  hands: Array<Array<string>>;
  winner: number | null;
}
export interface SavingStatus {
  saving: number | null;
}
export interface Seat {
  name: string;
  animal: "bear" | "cat" | "fox" | "frog" | "hare" | "owl";
  score: number;
  stock: number;
  rounds_won: number;
  out: boolean;
  pile: Array<Array<string | null>>;
  stays: boolean;
  turn: NextTurn | null;
  chance: number | null;
  medals: Array<Medal>;
}
export interface Sentence {
  text: string;
  priority?: 1 | 2 | 3 | 4 | 5;
  brief?: string | null;
  effect?: "war" | "end" | "fox" | "bear" | "frog" | "cat" | "owl" | "hare" | null;
  speaker?: "bear" | "cat" | "fox" | "frog" | "hare" | "owl" | null;
  pause?: number;
  cue?: Cue | null;
}
export interface Sight {
  number: number | null;
  size: [number, number];
  jpeg: string;
  outlines: Array<Outline>;
  places: Array<[number, number]>;
  words: string;
  is_good: boolean;
  aim: "higher" | "lower" | "search" | null;
}
export interface Sitting {
  wanted: Wanted | null;
  found: Array<string | null>;
  length: number;
}
export interface Sound {
  text: string;
  priority: 1 | 2 | 3 | 4 | 5;
  wav: string;
  words_end: number;
  cue: Cue | null;
}
export interface StreamStatus {
  streaming: boolean;
}
export interface Television {
  url: string;
  code: string | null;
  asking: string | null;
}
export interface UnreadCard {
  jpeg: string;
  known: Array<Array<string>>;
  likely: Array<string>;
  likeliest: Guess | null;
}
export interface Utterance {
  key: string;
  kind: string;
  sentences: Array<Sentence>;
}
export interface VoiceSettings {
  brief: boolean;
  speed: number;
  sounds: boolean;
  woman: boolean;
  browser_voice: boolean;
}
export interface VoiceStatus {
  voice: VoiceSettings;
  recorded_names: Array<string>;
}
export interface Wanted {
  words: string;
  skill: "higher" | "suits" | "sum" | "colour" | "suit" | "rank";
  example: string;
}
export interface Wish {
  skill: "higher" | "suits" | "sum" | "colour" | "suit" | "rank";
  value: number;
}
