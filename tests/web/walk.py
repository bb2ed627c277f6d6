"""A family that taps at random on two screens, and checks both after every step."""

import random
from collections import Counter

from playwright.sync_api import expect

from companion.match import Answered, Corrected, Counted, Gap, Revealed, TimeUp
from companion.match.match import CLOCK_RAN_OUT
from companion.rules import GAMES, Card, Time
from companion.server.page.mends import recent_calls
from companion.session.session import ASLEEP
from tests.web.family import choose, type_names

DOUBLE_TAPS = 0.2
MENDS = "#rounds :is(.who:enabled, .no-round)"


class Walk:
    def __init__(self, server, pages, seed):
        self.server, self.pages, self.chance = server, pages, random.Random(seed)
        self.taken, self.double_taps = Counter(), 0
        self.page, self.shown = pages[0], None
        self.checked = self.events = 0
        """The last event that was checked, and how many should have followed it, apart from those that time brings."""
        self.undone_to, self.redone_to = [], []
        self.moves = ()
        self.new_game()
        self.check()

    @property
    def session(self):
        return self.server.session

    @property
    def match(self):
        return self.session.state().match

    def step(self):
        """Anything that the screen offers may be chosen."""
        self.page, offered, match = self.chance.choice(self.pages), self.shown["offered"], self.match
        is_open, is_running = not match.game.outcome(), match.game.time is Time.RUNNING
        weights = {
            "enter": 30 * is_open,
            "undo": 9 * bool(match.undoable),
            "redo": 12 * bool(match.redoable),
            "undo-and-redo": 5 * bool(match.undoable),
            "count": 3 * is_open,
            "more-time": 2 * bool(is_open and match.minutes),
            "last-round": 1 * (is_open and is_running),
            "finish": 1 * (is_open and not match.game.needs_count),
            "pause": 2 * ("pause" in offered),
            "no-camera": 5 * ("blind" in offered),
            "rematch": 6 * ("rematch" in offered),
            "answer": 30 * ("tell-me" in offered),
            "mend-a-round": 6 * bool(recent_calls(match)),
            "mend-a-card": 4 * bool(recent_calls(match)),
            "miss-a-round": 0.7 * is_open,
            "run-out-of-time": 1.5 * self.session.state().clock_running,
            "new-game": 2,
            "reload": 1.5 * is_open,
            "restart": 0.7,
        }
        (name,) = self.chance.choices(list(weights), list(weights.values()))
        self.taken[name] += 1
        if name in ("more-time", "last-round", "finish"):
            self.tap("#door")
            self.act(f"#{name}")
        elif name == "no-camera":
            self.tap("#blind .no", until=lambda state: not state.is_blind)
        else:
            getattr(self, name.replace("-", "_"))()
        self.check()

    def tap(self, selector, until=None):
        """Taps one of the controls that match, once or twice."""
        apart = self.chance.choice([30, 150, 250]) if self.chance.random() < DOUBLE_TAPS else None
        self.double_taps += bool(apart)
        tapped = self.page.evaluate("how => walk.tap(how)", [selector, self.chance.random(), apart])
        if until:
            self.wait(until)
        return tapped

    def wait(self, until):
        state = self.session.state()
        while not until(state):
            seen, state = state.version, self.session.state(state.version, timeout=30)
            assert state.version != seen, self.page.locator(".notice").all_text_contents()

    def log(self, selector):
        """Taps a control that logs one event."""
        number = self.match.number if self.match else 0
        self.tap(selector, until=lambda state: state.match and state.match.number > number)
        self.events += 1

    def act(self, selector):
        """Taps a control whose event can be undone."""
        self.log(selector)
        self.undone_to, self.redone_to = [*self.undone_to, self.moves], []

    def enter(self):
        for selector in ["#enter"] if "enter" in self.shown["offered"] else ["#oops", "#add-round"]:
            self.tap(selector)
        for _ in range(sum(turn.face_up for turn in self.match.game.turns() if turn and not turn.standing) - 1):
            self.tap(".deck :enabled")
        self.act(".deck :enabled")

    def undo(self):
        self.tap("#oops")
        self.log("#undo")
        self.redone_to.append(self.moves)
        assert moves_of(self.match) == self.undone_to.pop()

    def redo(self):
        self.tap("#oops")
        self.log("#redo")
        self.undone_to.append(self.moves)
        assert moves_of(self.match) == self.redone_to.pop()

    def undo_and_redo(self):
        before, match = self.shown, self.match
        self.undo()
        self.check()
        self.page = self.chance.choice(self.pages)
        self.redo()
        self.check()
        assert (self.match.game, self.match.minutes) == (match.game, match.minutes)
        for name in "score", "cards", "to_lay":
            assert self.shown[name] == before[name], name

    def count(self):
        total, was_paused = sum(self.match.game.score), self.session.state().paused
        cuts = sorted(self.chance.randint(0, total) for _ in self.match.game.score[1:])
        self.tap("#oops")
        self.tap("#count-cards", until=lambda state: state.paused)
        for field, low, high in zip(self.page.locator("[name=count]").all(), [0, *cuts], [*cuts, total], strict=True):
            field.fill(str(high - low))
        self.act("dialog .main")
        self.wait(lambda state: state.paused == was_paused)

    def pause(self):
        paused = self.session.state().paused
        self.tap("#pause", until=lambda state: state.paused != paused)

    def answer(self):
        self.log(".answer")
        self.events -= self.match.newest.answer is None

    def mend_a_round(self):
        self.tap("#oops")
        if self.page.locator(MENDS).count():
            self.act(MENDS)
        else:
            self.page.keyboard.press("Escape")

    def mend_a_card(self):
        """Any card may be named, so this alone may be refused: when it rules a later move out."""
        self.tap("#oops")
        tapped = self.tap("#rounds button:enabled:has(.card)")
        old, number = Card.parse(tapped["value"]), recent_calls(self.match)[tapped["row"]].event
        new = self.chance.choice(self.page.eval_on_selector_all(".deck :enabled", "all => all.map(one => one.value)"))
        cards = next(step.call.cards for step in self.match.steps() if step.number == number)
        if self.match.allows(Corrected(number, tuple(Card.parse(new) if card == old else card for card in cards))):
            self.act(f".deck [value='{new}']")
        else:
            self.tap(f".deck [value='{new}']")
            expect(self.page.locator(".notice")).to_contain_text("played after that call")
            self.page.keyboard.press("Escape")

    def miss_a_round(self):
        self.session.submit(Gap())
        self.events, self.undone_to, self.redone_to = self.events + 1, [*self.undone_to, self.moves], []

    def run_out_of_time(self):
        while self.session.state().seconds_left:
            self.server.clock.now += ASLEEP - 1
            self.session.tick()

    def rematch(self):
        self.log("#rematch")
        self.undone_to, self.redone_to = [], []

    def new_game(self):
        if is_first := not self.match:
            type_names(self.page, "Anna", "Tom", "Лев")
        else:
            self.tap("#door")
            self.tap("#new-game", until=lambda state: state.paused or state.match.game.outcome())
        game, players = (
            ("war", 3) if is_first else self.chance.choice([("war", 3), ("war", 2), ("sums", 2), ("pasha", 2)])
        )
        if not is_first:
            self.page.wait_for_function("() => document.querySelectorAll('button.person').length === 3")
            if self.page.locator("[aria-pressed=true]").count() != players:
                self.tap("button.person:nth-of-type(3)")
        lesson = {"learner": True} if self.chance.random() < 0.2 else {}
        choose(
            self.page,
            game=game,
            deck=self.chance.choice(["20", "20", "52"]),
            length=self.chance.choice([5, "no"]),
            **lesson,
        )
        if is_first:
            self.tap("#start")
        self.log("#no-talk-through" if is_first else "#start")
        self.tap("#no-camera", until=lambda state: not state.seating)
        self.undone_to, self.redone_to = [], []

    def reload(self):
        self.page.reload()

    def restart(self):
        before = self.session.state()
        self.server.restart()
        after = self.session.state()
        assert (after.match, after.seconds_left, after.paused) == (before.match, before.seconds_left, before.paused)

    def check(self):
        self.session.tick()
        version = self.session.state().version
        self.shown, other = (page.evaluate("version => walk.shown(version)", version) for page in self.pages)
        assert (self.shown["version"], self.shown["trouble"]) == (version, [])
        assert self.shown == other
        with self.session.log() as log:
            stored, events = log.resume().match, [event for _, event in log.events_after(self.checked, -1)]
        assert sum(not comes_with_time(event) for event in events) == self.events
        self.checked, self.events = stored.number, 0
        self.moves = moves_of(stored)
        before, game = fold(stored)
        is_asked, state = "tell-me" in self.shown["offered"], self.session.state()
        assert self.shown["score"] == list((before if is_asked else game).score)
        turns = [turn for turn in game.turns() if turn]
        is_drawn = game.ties and not (is_asked or state.paused or state.is_blind)
        most = max(turn.face_down for turn in turns) + game.face_up if is_drawn else 0
        assert self.shown["to_lay"] == most
        assert ("count" in self.shown["offered"]) == (game.needs_count and not state.paused and not is_asked)


def comes_with_time(event):
    return event == CLOCK_RAN_OUT or (isinstance(event, Answered) and event.answer is None)


def moves_of(match):
    return match.minutes, [step.move for step in match.steps() if step.move != CLOCK_RAN_OUT]


def fold(match):
    """By the rules alone: the position before the last reveal, and after the last move."""
    before = game = GAMES[match.setup.game].deal(match.setup.rules)
    for step in reversed(list(match.steps())):
        match step.move:
            case Revealed(cards):
                before, (_, game) = game, game.reveal(*cards)
            case Gap():
                game = game.gap()
            case Counted(counts):
                game = game.set_counts(*counts)
            case TimeUp(at_once=at_once):
                game = game.finish() if at_once else game.time_up()
    return before, game
