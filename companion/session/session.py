"""The one owner of the game and of what the screens show: it checks an event, stores it, then tells those who wait."""

import threading
import time
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, replace

from companion.camera.sources import Source
from companion.errors import N_, CompanionError
from companion.match import Event, Match, Revealed, Setup
from companion.referee import Query
from companion.session.camera_input import CameraInput
from companion.session.camera_status import Camera
from companion.session.cameras import ScannedFrame
from companion.session.errors import ConflictError, as_fault, moved_on
from companion.session.history import History
from companion.session.learning import Answer
from companion.session.live_game import LiveGame
from companion.session.recent_play import Excerpt
from companion.session.state import State, Status
from companion.session.state_log import log_changes
from companion.store import Settings, Store
from companion.store.settings import ClockReading, Preferences
from companion.table import Doubt
from companion.vision.deck.templates import Exemplar, Template
from companion.vision.held_cards import held_cards
from companion.vision.recognizer import Recognizer

ASLEEP = 5.0
"""Seconds. A gap this long between two ticks means that the lid was closed, and is no playing time."""
CLOCK_SAVED_EVERY = 5
"""Seconds of play: the most that a crash takes off the clock."""


@dataclass(frozen=True)
class Request:
    id: str | None = None
    """A retry with the same id counts once."""
    after: int | None = None
    """The last event that the sender saw. If someone has acted since, the request is refused."""


class Session:
    """Every change runs under one lock, and ends by telling those who wait. Reading changes nothing."""

    def __init__(
        self, store: Store, settings: Settings, recognizer: Recognizer, now: Callable[[], float] = time.monotonic
    ) -> None:
        self._now, self._settings, self._recognizer = now, settings, recognizer
        self._lock = threading.Condition()
        self.history = History(store, lambda: self._family.match)
        self._version = time.time_ns() // 10**6  # A page left open must not take a new run's version for its own.
        self._faults: dict[str, CompanionError] = {}
        self._statuses: Mapping[type[Status], Status] = {}
        self._ticked: float | None = None
        self._closed = False
        self.cameras = CameraInput(recognizer, now, self._version, self)
        self._family = self._live = LiveGame(store, now, settings.preferences.clock, self.cameras.deck)
        self._family.pause(settings.preferences.paused)
        self._told = self._snapshot(self.cameras.status)

    def state(self, seen: int | None = None, timeout: float = 0) -> State:
        """The state, as soon as its version differs from the one seen, or when the timeout has passed."""
        with self._lock:
            self._lock.wait_for(lambda: self._version != seen or self._closed, timeout)
            return replace(self._told, seconds_left=self._live.seconds_left, sight=self.cameras.sight())

    @contextmanager
    def log(self) -> Iterator[Store]:
        """The family's games, to be read."""
        with self._lock:
            yield self._family.store

    def submit(self, event: Event, request: Request | None = None) -> Match:
        """Adds an event, and gives the match as it stands after it. Starting a game ends the demo."""
        if isinstance(event, Setup):
            self.end_demo()
            self.cameras.anchor()
            self.history.summarize_game_in_play()
        return self._submit(event, request or Request())

    def start(self, setup: Setup, request: Request | None = None, *, seats_are_known: bool = False) -> Match:
        """Starts a game that ignores the cards now in sight: the last game's, or the camera check's."""
        match = self.submit(setup, request)
        with self._changing() as live:
            if (frame := self.cameras.sight()) and frame.sightings:
                live.overlook(frame.t, frame.in_picture)
            if not seats_are_known:
                live.find_seats()
        return match

    def take_back(self, request: Request | None = None) -> Match:
        """Strikes the last reveal, gap or count out."""
        return self._submit(None, request or Request())

    def reply(self, asked: Query, *, yes: bool) -> None:
        """Answers the referee's open query."""
        with self._changing() as live:
            if (query := live.query) != asked:
                raise ConflictError(N_("That question is closed. Go on with the game."))
            if yes and query and query.yes:
                live.record(query.yes)
            else:
                live.decline()

    def excerpt(self) -> Excerpt:
        """What the referee has seen lately."""
        with self._lock:
            return self._live.excerpt(self._settings.preferences.deck)

    def begin(self) -> None:
        """The players have dealt."""
        with self._changing() as live:
            live.begin()

    def pause(self, paused: bool, *, quietly: bool = False) -> None:
        with self._changing() as live:
            live.pause(paused, quietly=quietly)

    def play_without_camera(self) -> None:
        if (frame := self.cameras.sight()) is None or frame.sightings is None:
            self.cameras.turn_off(frame and frame.camera)
        with self._changing() as live:
            live.begin()
            live.clock.release("camera")

    def delete(self, *starts: int) -> None:
        """After the game in play is deleted, none is."""
        self.end_demo()
        with self._changing():
            store, match = self._family.store, self._family.match
            store.delete(*starts)
            if match and match.start in starts:
                self._family = self._live = LiveGame(store, self._now, deck=self.cameras.deck)

    def replace_setups(self, setups: Mapping[int, Setup]) -> None:
        """Rewrites the names in stored games, given by the number of their first event."""
        with self._changing():
            self._family.store.replace_setups(setups)
            self._family.reload()

    def start_demo(self, film: Source, setup: Setup) -> None:
        """Referees a film in a match of its own, which is not stored and leaves the family's as it is."""
        demo = LiveGame(Store(None), self._now)
        demo.record(setup)
        self.cameras.play_demo(film, lambda: self._switch_to(demo))

    def end_demo(self) -> None:
        self.cameras.play_demo(None, lambda: self._switch_to(self._family))

    def see(self, frame: ScannedFrame) -> None:
        # Reading a card in the hand is slow, so it is done before the lock is taken.
        held = held_cards(frame.picture, self._recognizer, self.cameras.deck) if self._live.asks_for_cards else []
        with self._changing() as live:
            self._faults.pop("camera", None)  # Whatever was wrong with a camera, one works now.
            live.see(frame.seen, frame.picture)
            if live.asks_for_cards:
                live.see_shown(frame.t, frame.in_picture, held)

    def tick(self) -> None:
        """To be called a few times a second, so that what only time brings is noticed."""
        with self._changing():
            self._ticked = self._now()

    def prefer(self, changed: Callable[[Preferences], Preferences]) -> None:
        """Changes a preference that the screens show."""
        with self._changing():
            self._settings.change(changed)

    def publish(self, status: Status) -> None:
        """Shows a status on every screen, in place of the last one of its type."""
        with self._changing():
            self._statuses = {**self._statuses, type(status): status}

    def report(self, topic: str, fault: CompanionError | None) -> None:
        """Shows a fault on every screen, until another report on its topic."""
        with self._lock:
            if fault is None:
                self._faults.pop(topic, None)
            elif str(fault) != str(self._faults.get(topic)):
                self._faults[topic] = fault
            self._announce(self._told.camera)

    @contextmanager
    def reporting(self, topic: str) -> Iterator[None]:
        """Turns any exception into a fault on the screens, so that a thread outlives it. Success clears the fault."""
        try:
            yield
        except Exception as error:
            self.report(topic, as_fault(error))
        else:
            self.report(topic, None)

    def save_clock(self) -> None:
        """Stores the playing time and the pause, which change without an event. It seldom has to write."""
        with self._lock:
            match, clock, paused = self._family.match, self._family.clock, self._family.paused
            played = clock.played - (clock.played % CLOCK_SAVED_EVERY if clock.running and not self._closed else 0)
            reading = ClockReading(match.start, played) if match and match.minutes and played else None
        self._settings.change(lambda old: replace(old, paused=paused, clock=reading))

    def close(self) -> None:
        """Stops the feeds and lets every waiting caller go. The store stays its opener's to close."""
        self.end_demo()
        self.cameras.close()
        with self._lock:
            self._closed = True
            self._lock.notify_all()
        with self.reporting("clock"):
            self.save_clock()

    def _submit(self, wanted: Event | None, request: Request) -> Match:
        """With no event, it strikes the last move out."""
        with self._changing() as live:
            if live is not self._family:
                raise ConflictError(N_("The demo has the table. End it to play."))
            if request.id and (answer := live.answer_to(request.id, wanted)):
                return answer
            acted, newest = (live.match.acted, live.match.number) if live.match else (0, 0)
            if request.after is not None and not acted <= request.after <= newest:
                raise moved_on()
            doubt, match = live.doubt, live.record(wanted or live.taking_back(), request.id)
            if isinstance(wanted, Revealed) and doubt:
                self._remember_answer(doubt, wanted, match)
            return match

    def _remember_answer(self, asked: Doubt, answer: Revealed, match: Match) -> None:
        """Takes the picture of the card that a parent has named."""
        sight = self.cameras.sight()
        if sight and asked.question and asked.seat is not None and (card := answer.cards[asked.seat]):
            crop = sight.crop(asked.question.corners)
            named = Exemplar(card, Template(crop), self._recognizer.unaided(crop).likeliest)
            self._live.learner.follow(match, Answer(match.number, named))

    def _switch_to(self, live: LiveGame) -> None:
        with self._lock:  # Not `_changing`: that the demo's film has stopped is no loss of the family's camera.
            left = self._live
            if left is self._family and self._told.camera is Camera.ON:
                left.clock.hold("camera")
            left.clock.hold("demo")
            live.clock.release("demo")
            self._live = live
            if left is not self._family:
                left.store.close()
            self._announce(self.cameras.status)

    @contextmanager
    def _changing(self) -> Iterator[LiveGame]:
        """Holds the lock, brings in what time has changed, and tells those who wait if anything has."""
        with self._lock:
            camera = self.cameras.status  # Read once, or a loss might be told that has not stopped the clock.
            try:
                self._catch_up(camera)
                yield self._live
            finally:
                self._announce(camera)

    def _catch_up(self, camera: Camera) -> None:
        clock = self._live.clock
        if self._ticked is not None and (slept := self._now() - self._ticked) > ASLEEP:
            clock.leave_out(slept if clock.running else 0)
            self._ticked, self._version = self._now(), self._version + 1  # The pages' clocks need setting.
            self._lock.notify_all()
        clock.follow_camera(self._told.camera, camera)
        self._live.record_timeouts()

    def _announce(self, camera: Camera) -> None:
        state = self._snapshot(camera)
        if state != self._told:
            log_changes(self._told, state, self.cameras.sight())
            self._version += 1
            self._lock.notify_all()
        self._told = replace(state, version=self._version)

    def _snapshot(self, camera: Camera) -> State:
        live, preferences = self._live, self._settings.preferences
        return State(
            demo=live is not self._family,
            event=live.match.number if live.match else None,
            setup=live.match.setup if live.match else None,
            doubt=live.doubt,
            hint=live.hint,
            query=live.query,
            prompt=live.prompt,
            seating=live.seating,
            laid=live.laid,
            turned_up=live.turned_up,
            clock_holds=live.clock.holds,
            paused_quietly=live.paused_quietly,
            camera=camera,
            too_slow=self.cameras.is_too_slow,
            chances_shown=preferences.chances,
            speaker=preferences.speaker,
            faults=tuple(filter(None, (live.fault, *self._faults.values()))),
            statuses=self._statuses,
            version=self._version,
            match=live.match,
            recent=tuple(live.recent),
            seconds_left=live.seconds_left,
            reveals_left=live.reveals_left,
            sight=None,
        )
