"""What the server talks to: checks an event, stores it, then tells those who wait."""

import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field

from companion.camera.sources import Frame, Source
from companion.errors import N_, CompanionError
from companion.match import Event, Match, Setup
from companion.pictures import Picture
from companion.session.feed import Feed
from companion.session.sitting import ConflictError, Sitting
from companion.sightings import Point, Sighting
from companion.store import Store
from companion.table import Doubt, Hint
from companion.vision.eye import Eye
from companion.vision.scanner import Scanner

CAMERA_SILENCE = 3.0
"""Seconds without a frame after which a camera counts as gone, and another may take its place."""


@dataclass(frozen=True)
class Request:
    id: str | None = None
    """A retry with the same id counts once."""
    after: int | None = None
    """The last event that the sender saw."""


@dataclass(frozen=True)
class State:
    version: int
    match: Match | None
    doubt: Doubt | None
    hint: Hint | None
    seconds_left: float | None
    clock_running: bool
    demo: bool
    fault: CompanionError | None
    picture: Picture | None = field(compare=False)


@dataclass(frozen=True)
class Sight:
    number: int
    picture: Picture
    sightings: list[Sighting]
    camera: object
    arrived: float
    covered: bool
    play_area: tuple[dict[int, Point], float | None]


class Session:
    def __init__(self, store: Store, eye: Eye, now: Callable[[], float] = time.monotonic) -> None:
        self._eye, self._now = eye, now
        self._changed = threading.Condition()
        self._family = self._sitting = Sitting(store, now)
        self._version = time.time_ns() // 10**6  # A page left open must not take a new run's version for its own.
        self._camera_fault: CompanionError | None = None
        self._closed = False

        self._looking = threading.Lock()
        self._scanner = Scanner(eye)
        self._sight: Sight | None = None
        self._offset = 0.0
        self._t = 0.0

        self._switching = threading.Lock()
        self._camera: Feed | None = None
        self._demo: Feed | None = None

    def state(self, seen: int | None = None, timeout: float = 0) -> State:
        """The state, as soon as its version differs from the one seen, or when the timeout has passed."""
        with self._changed:
            left = self._sitting.seconds_left
            if left and self._sitting.clock.running:
                timeout = min(timeout, left + 0.01)
            self._changed.wait_for(lambda: self._version != seen or self._closed, timeout)
            with self._changing() as sitting:
                demo = sitting is not self._family
            clock = sitting.seconds_left, sitting.clock.running
            fault, picture = sitting.fault or self._camera_fault, self._sight.picture if self._sight else None
            return State(self._version, sitting.match, sitting.doubt, sitting.hint, *clock, demo, fault, picture)

    def sight(self, seen: int | None = None, timeout: float = 0) -> Sight | None:
        """The newest frame, as soon as it is not the one seen; `None` when no camera is sending."""

        def is_news() -> bool:
            return self._closed or bool((sight := self._live_sight()) and sight.number != seen)

        with self._changed:
            self._changed.wait_for(is_news, timeout)
            return self._live_sight()

    def submit(self, event: Event, request: Request | None = None) -> Match:
        """Adds an event, and gives the match as it stands after it. Starting a game ends the demo."""
        if isinstance(event, Setup):
            self.end_demo()
        return self._submit(event, request or Request())

    def undo(self, request: Request | None = None) -> Match:
        return self._submit(None, request or Request())

    def begin(self) -> None:
        """The players have dealt."""
        with self._changing() as sitting:
            sitting.begin()

    def look(self, picture: Picture, camera: object, t: float | None = None) -> Sight:
        """Referees one frame. `t` is on the camera's own clock, if it has one. One camera is followed at a time."""
        t = self._now() if t is None else t
        with self._looking:
            last, sitting = self._live_sight(), self._sitting
            if (camera is sitting) != (sitting is not self._family):
                raise ConflictError(N_("The demo has the table. End it to use the camera."))
            if last and last.camera != camera:
                raise ConflictError(N_("Another camera is watching the table. Turn it off to use this one."))
            if not self._sight or self._sight.camera != camera:
                self._offset = self._t + CAMERA_SILENCE - t
            self._t = max(t + self._offset, self._t)
            sightings = self._scanner.scan(self._t, picture)
            with self._changing():
                number = self._sight.number + 1 if self._sight else self._version
                sight = Sight(
                    number, picture, sightings or [], camera, self._now(), sightings is None, sitting.play_area
                )
                self._sight = sight
                self._changed.notify_all()
                if sightings is not None:
                    sitting.see(self._t, sightings)
                return sight

    def follow(self, source: Source) -> None:
        """Referees a webcam, a stream or a film that this computer reads itself."""
        self._camera = self._feed(source, camera=source)

    def start_demo(self, film: Source, setup: Setup) -> None:
        """Referees a film in a match of its own, which is not stored and leaves the family's as it is."""
        with self._switching:
            demo = Sitting(Store(None), self._now)
            demo.record(setup)
            self._switch_to(demo)
            self._demo = self._feed(film, camera=demo)

    def end_demo(self) -> None:
        with self._switching:
            if self._demo:
                self._switch_to(self._family)

    def close(self) -> None:
        """Stops the feeds and lets every waiting caller go. The store stays its opener's to close."""
        self.end_demo()
        if self._camera:
            self._camera.stop()
        with self._changed:
            self._closed = True
            self._changed.notify_all()

    def _submit(self, wanted: Event | None, request: Request) -> Match:
        """With no event, it undoes the last."""
        with self._changing() as sitting:
            if request.id and (answer := sitting.answer_to(request.id, wanted)):
                return answer
            if request.after is not None and request.after != (sitting.match.number if sitting.match else 0):
                raise ConflictError(N_("The game has moved on since this was sent. Look at it, and try again."))
            return sitting.record(wanted or sitting.undoing(), request.id)

    @contextmanager
    def _changing(self) -> Iterator[Sitting]:
        """Holds the lock, brings the clock's news in first, and tells those who wait if anything has changed."""
        with self._changed:
            before = self._visible()
            try:
                self._sitting.mind_the_time()
                yield self._sitting
            finally:
                if self._visible() != before:
                    self._version += 1
                    self._changed.notify_all()

    def _visible(self) -> tuple[object, ...]:
        sitting = self._sitting
        fault = str(sitting.fault or self._camera_fault)
        number = sitting.match and sitting.match.number
        return sitting, number, sitting.doubt, sitting.hint, sitting.clock.running, fault

    def _live_sight(self) -> Sight | None:
        sight = self._sight
        return sight if sight and self._now() - sight.arrived < CAMERA_SILENCE else None

    def _feed(self, source: Source, camera: object) -> Feed:
        def look(frame: Frame) -> None:
            try:
                self.look(frame.picture, camera, frame.t)
            except ConflictError:
                return  # The demo, or another camera, has the table for now.

        def ended(error: CompanionError | None) -> None:
            with self._changing():
                self._camera_fault = error or self._camera_fault

        return Feed(source, look, ended)

    def _switch_to(self, sitting: Sitting) -> None:
        if self._demo:
            self._demo.stop()
        with self._looking, self._changing() as left:
            left.clock.stop()
            self._sitting, self._sight, self._demo = sitting, None, None
            if left is not self._family:
                left.store.close()
