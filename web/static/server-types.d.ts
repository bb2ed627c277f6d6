// Written by `python -m companion.server.page.javascript_types`.
declare namespace Server {
  interface Action {
    event: number;
    cards: Array<string>;
    words: string | null;
  }
  interface Agreed {
    game: string;
    rules: Record<string, string>;
    minutes: number | null;
    counts: Array<number> | null;
    extras: Extras;
  }
  interface Board {
    start: number;
    event: number;
    setup: Agreed;
    choice: string;
    seating: "by-hand" | "deal" | "seats" | null;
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
    handovers: Array<[number, number, number]>;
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
  interface Boot {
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
  interface Cue {
    card: string;
    pip: number;
  }
  interface DeckStatus {
    deck: string;
    decks: Array<string>;
    named_cards: boolean;
    deck_advice: string;
    cards_to_keep: boolean;
  }
  interface Extras {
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
  interface GameOffer {
    name: string;
    title: string;
    ids: Record<number, string>;
    rules: Record<string, string>;
    house_rules: Record<string, Array<string>>;
  }
  interface Guess {
    card: string;
    cards: Array<string | Array<string> | null>;
  }
  interface HouseRule {
    title: string;
    choices: Array<[string, string]>;
  }
  interface LastGame {
    winner: number | null;
  }
  interface LensStatus {
    lenses: Array<string>;
    lens: number;
    owner: string | null;
    device: string | null;
  }
  interface Medal {
    kind: "aces" | "comeback" | "found" | "haul" | "played" | "rounds" | "run" | "winner";
    count: number;
  }
  interface Mendable {
    event: number;
    hands: Array<Array<string>>;
    winner: number | null;
    turned: Array<number>;
    lying: Array<string>;
    if_won_by: Array<Array<string | Array<string> | null> | null>;
    may_be_no_round: boolean;
  }
  interface NextTurn {
    face_down: number;
    face_up: number;
    standing: string | null;
    turns_pile: boolean;
  }
  interface Outcome {
    ending: "all-cards" | "time" | "deadlock" | "rounds";
    winner: number | null;
  }
  interface Outline {
    corners: Array<Array<number>>;
    showing: "face" | "back" | "joker" | "moving" | "taken";
    card: string | null;
  }
  interface PageState {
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
  interface PairedDevice {
    id: string;
    name: string;
    only_watches: boolean;
  }
  interface PairingStatus {
    pairing: number;
    moved: boolean;
  }
  interface PairingView {
    code: string;
    address: string;
    addresses: Array<string>;
    devices: Array<PairedDevice>;
    television: Television;
  }
  interface Player {
    name: string;
    picture: "bear" | "cat" | "fox" | "frog" | "hare" | "owl";
    spoken: string;
  }
  interface Practice {
    seat: number;
    missed: Array<Array<number>>;
    known: Array<Array<number>>;
  }
  interface Query {
    topic: "show-seat" | "swapped" | "deck" | "run-out";
    seat: number | null;
    words: string;
  }
  interface Quiz {
    event: number;
    learner: number;
    skill: "higher" | "suits" | "sum" | "colour" | "suit" | "rank";
    choices: Array<number | string>;
  }
  interface Round {
    event: number;
    hands: Array<Array<string>>;
    winner: number | null;
  }
  interface SavingStatus {
    saving: number | null;
  }
  interface Seat {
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
  interface Sentence {
    text: string;
    priority?: 1 | 2 | 3 | 4 | 5;
    brief?: string | null;
    effect?: "war" | "end" | "fox" | "bear" | "frog" | "cat" | "owl" | "hare" | null;
    speaker?: "bear" | "cat" | "fox" | "frog" | "hare" | "owl" | null;
    pause?: number;
    cue?: Cue | null;
  }
  interface Sight {
    number: number | null;
    size: [number, number];
    jpeg: string;
    outlines: Array<Outline>;
    places: Array<[number, number]>;
    words: string;
    is_good: boolean;
    aim: string | null;
  }
  interface Sitting {
    wanted: Wanted | null;
    found: Array<string | null>;
    length: number;
  }
  interface Sound {
    text: string;
    priority: 1 | 2 | 3 | 4 | 5;
    wav: string;
    words_end: number;
    cue: Cue | null;
  }
  interface StreamStatus {
    streaming: boolean;
  }
  interface Television {
    url: string;
    code: string | null;
    asking: string | null;
  }
  interface UnreadCard {
    jpeg: string;
    known: Array<Array<string>>;
    likely: Array<string>;
    likeliest: Guess | null;
  }
  interface Utterance {
    key: string;
    kind: string;
    sentences: Array<Sentence>;
  }
  interface VoiceSettings {
    brief: boolean;
    speed: number;
    sounds: boolean;
    woman: boolean;
    browser_voice: boolean;
  }
  interface VoiceStatus {
    voice: VoiceSettings;
    recorded_names: Array<string>;
  }
  interface Wanted {
    words: string;
    skill: "higher" | "suits" | "sum" | "colour" | "suit" | "rank";
    example: string;
  }
  interface Wish {
    skill: "higher" | "suits" | "sum" | "colour" | "suit" | "rank";
    value: number;
  }
}
