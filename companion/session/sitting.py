"""The current match with its log, its clock and its table."""

from collections.abc import Callable, Sequence

from companion.errors import N_, CompanionError
from companion.match import Event, Match, Revealed, Setup, TimeUp, Undone
from companion.match.match import nothing_to_undo
from companion.rules import Time
from companion.session.clock import PlayClock
from companion.sightings import Point, Sighting
from companion.store import Store, StoreError
from companion.table import Doubt, Hint, Table, expectation_of


class NoGameError(CompanionError):
    def __init__(self) -> None:
        super().__init__(N_("No game has been started. Start one first."))


class ConflictError(CompanionError):
    """The request was made for a state of things that no longer holds."""


class Sitting:
    """Not for two threads at once: the session's lock guards it."""

    def __init__(self, store: Store, now: Callable[[], float]) -> None:
        self.store = store
        self.fault: StoreError | None = None
        """Why the last event of the camera or the clock was not stored. It had no sender to be refused."""
        self._now = now
        resumed = store.resume()
        self.match = resumed.match if resumed else None
        self.clock = PlayClock(now, resumed.played if resumed else 0)
        self._table = Table(self.match.setup.seats) if self.match else None

    @property
    def doubt(self) -> Doubt | None:
        return self._table.doubt if self._table else None

    @property
    def hint(self) -> Hint | None:
        return self._table.hint if self._table else None

    @property
    def play_area(self) -> tuple[dict[int, Point], float | None]:
        return self._table.play_area if self._table else ({}, None)

    @property
    def seconds_left(self) -> float | None:
        if not self.match or self.match.setup.minutes is None:
            return None
        return max(self.match.setup.minutes * 60 - self.clock.played, 0)

    def record(self, event: Event, request: str | None = None) -> Match:
        """Checks an event, then stores it, and only then lets it count."""
        number = self.store.next_number()
        if isinstance(event, Setup):
            match = Match(event, number=number)
            self.store.append(number, event, 0, request)
            self.clock, self._table = PlayClock(self._now), Table(event.seats)
        elif self.match:
            match = self.match.after(event, number)
            self.store.append(number, event, self.clock.played, request)
        else:
            raise NoGameError
        self.match, self.fault = match, None
        if match.game.outcome():
            self.clock.stop()
        elif isinstance(event, Revealed):
            self.clock.start()
        return match

    def begin(self) -> None:
        if not self.match or not self._table:
            raise NoGameError
        if not self.match.last:
            self._table.begin()
            self.clock.start()

    def undoing(self) -> Undone:
        if self.match is None:
            raise NoGameError
        if event := self.match.undo():
            return event
        raise nothing_to_undo()

    def answer_to(self, request: str, wanted: Event | None) -> Match | None:
        """The match as a request left it, if this is that request again. `None` stands for an undo."""
        earlier = self.store.stored_by(request)
        if earlier is None:
            return None
        number, event = earlier
        resumed = self.store.resume(number)
        if not resumed or not (event == wanted if wanted else isinstance(event, Undone)):
            raise ConflictError(N_("That id was used for another request. Send a new one."))
        return resumed.match

    def see(self, t: float, sightings: Sequence[Sighting]) -> None:
        if self.match and self._table:
            for move in self._table.see(t, sightings, expectation_of(self.match)):
                self._record_unasked(move)

    def mind_the_time(self) -> None:
        if self.seconds_left == 0 and self.match and self.match.game.time is Time.RUNNING and self.clock.running:
            self._record_unasked(TimeUp())

    def _record_unasked(self, event: Event) -> None:
        try:
            self.record(event)
        except StoreError as error:
            self.fault = error
