"""The match in play, with its log, its clock and the referee of its table."""

import math
from collections import deque
from collections.abc import Callable, Sequence

from companion.errors import N_, CompanionError
from companion.match import Answered, Change, Event, Extended, Match, Naming, Revealed, Setup, TimeUp, Undone
from companion.pictures import Picture
from companion.referee import UNANCHORED, Query, Referee, Topic
from companion.rules import Hand, IllegalMoveError, Time
from companion.session.clock import PlayClock
from companion.session.errors import ConflictError, NoGameError, moved_on
from companion.session.learning import DeckLearner
from companion.session.recent_play import Excerpt, RecentPlay
from companion.session.recording import Action, Control
from companion.session.seating import Deal, SeatingStep
from companion.sightings import Seen, Sighting
from companion.store import Store, StoreError
from companion.store.settings import ClockReading
from companion.table import Doubt, Hint
from companion.teaching import Guide, Prompt, open_quiz
from companion.teaching.showing import ShownCards
from companion.vision.deck.model import DeckModel

TIME_TO_THINK = 15.0
"""Seconds after which a learner who has not answered is told."""
USUAL_PACE = 4.0
"""Seconds to a reveal, until this game has shown its own."""
RECENT_EVENTS = 4


class _Play:
    """What follows one match at the table."""

    def __init__(self, match: Match) -> None:
        self.referee, self.guide, self.recent = Referee(match), Guide(match), RecentPlay()
        self.seating: SeatingStep | None = "deal" if self.guide.prompt is Prompt.DEAL else None
        self._deal = Deal(match.game.players)

    def obey(self, control: Control) -> None:
        match control:
            case "pause" | "resume":
                self.referee.paused = control == "pause"
            case "begin":
                self.referee.ignore_cards()
                self.end_seating()
            case "overlook":
                self.referee.ignore_cards()
            case "find-seats":
                self.seating = "deal"
            case "decline":
                self.referee.decline()

    def follow_seating(self, t: float, sightings: Sequence[Sighting], *, is_called: bool) -> None:
        """Seats that nobody has shown by the first call are left to the referee to ask about."""
        if self.seating == "deal" and (is_called or self._deal.is_over(t, sightings)):
            self.seating = "seats"
            self.referee.check_seats()
        elif self.seating == "seats" and not self._asks_for_a_seat:
            self.end_seating()

    def end_seating(self) -> None:
        if self._asks_for_a_seat:
            self.referee.decline()
        self.seating = None
        self.guide.dealt()

    @property
    def _asks_for_a_seat(self) -> bool:
        return bool((query := self.referee.query) and query.topic is Topic.SHOW_SEAT)


class LiveGame:
    """Not for two threads at once: the session's lock guards it."""

    def __init__(
        self, store: Store, now: Callable[[], float], saved: ClockReading | None = None, deck: DeckModel | None = None
    ) -> None:
        """`deck` is that of the scanner which watches this game. It learns from the calls and corrections."""
        self.learner = DeckLearner(deck or DeckModel())
        self.store = store
        self.fault: CompanionError | None = None
        """Why the last event of the camera or the clock was not stored. It had no sender to be refused."""
        self._now = now
        self.match: Match | None = None
        self.recent: deque[Match] = deque(maxlen=RECENT_EVENTS)
        self.clock = PlayClock(now)
        # If the newest events are gone, the game in play was deleted, and the one before it stays in the past.
        if (resumed := store.resume()) and resumed.match.number == store.next_number() - 1:
            self.match = resumed.match
            self.clock = PlayClock(
                now, max(resumed.played, saved.played if saved and saved.game == self.match.start else 0)
            )
            if self.match.last_reveal or self.clock.played:
                self.clock.hold("over" if self.match.game.outcome() else "camera")
                self.clock.release("deal")
            self.learner.follow(self.match)
        self._play = _Play(self.match) if self.match and not self.match.setup.deal().wish else None
        self._shown = ShownCards()
        self._asked_at = now()
        self._t = 0.0
        """Of the newest frame."""
        self.paused = self.paused_quietly = False

    @property
    def doubt(self) -> Doubt | None:
        return self._play.referee.doubt if self._play and not self.paused else None

    @property
    def hint(self) -> Hint | None:
        # A learner who takes the cards the wrong way gets an explanation instead.
        is_lesson = self.match and isinstance(self.match.newest, Answered)
        return self._play.referee.hint if self._play and not self.paused and not is_lesson else None

    @property
    def query(self) -> Query | None:
        is_playing = self.match and not self.match.game.outcome() and not self.paused
        return self._play.referee.query if self._play and is_playing else None

    def decline(self) -> None:
        """The answer to the open query is no."""
        self.control("decline")

    @property
    def laid(self) -> tuple[Hand, ...]:
        return self._play.referee.laid if self._play and not self.paused else ()

    @property
    def turned_up(self) -> Hand:
        return self._play.referee.turned_up if self._play and not self.paused else ()

    def explain(self) -> list[str]:
        return self._play.referee.explain() if self._play else []

    @property
    def seating(self) -> SeatingStep | None:
        return self._play.seating if self._play else None

    def find_seats(self) -> None:
        """Once the cards are dealt, each player is asked to show where they sit."""
        if self.match and not self.match.last:
            self.control("find-seats")

    def control(self, what: Control) -> None:
        """The one way to the referee besides frames and events, so that a recording holds all that it was told."""
        if not (self.match and self._play):
            return
        self._note(what, self.match.number)
        self._play.obey(what)
        if what == "begin":
            self.clock.release("deal", "camera")

    def excerpt(self, deck: str) -> Excerpt:
        if not self.match or not self._play:
            raise NoGameError
        log = self.store.events_after(self.match.start - 1, self.match.number - self.match.start + 1)
        return self._play.recent.excerpt(log, deck)

    @property
    def prompt(self) -> Prompt | None:
        return self._play.guide.prompt if self._play and self.match and not open_quiz(self.match) else None

    @property
    def seconds_left(self) -> float | None:
        if not self.match or self.match.minutes is None:
            return None
        return max(self.match.minutes * 60 - self.clock.played, 0) if self.match.game.time is Time.RUNNING else 0

    @property
    def reveals_left(self) -> float | None:
        pace = (self.clock.played + 5 * USUAL_PACE) / (self._reveals + 5)
        return None if self.seconds_left is None else self.seconds_left / pace

    def record(self, event: Event, request: str | None = None) -> Match:
        """Checks an event, then stores it, and only then lets it count."""
        before = self.match.number if self.match else 0
        match = self._record(event, request)
        if not isinstance(event, Setup):
            self._note(event, before)
        if self._play and self._play.seating == "seats":  # Before the first card, that was a drag of an animal.
            self._play.seating = "by-hand"
        return match

    def _record(self, event: Event, request: str | None = None) -> Match:
        number = self.store.next_number()
        if isinstance(event, Setup):
            match = Match.begun(event, number)
            self.store.append(number, event, 0, request)
            self.pause(False)
            self.recent.clear()
            self.clock, self._shown = PlayClock(self._now), ShownCards()
            self._play = None if match.game.wish else _Play(match)
        elif self.match:
            if isinstance(event, TimeUp) and self.match.game.time is not Time.RUNNING:
                raise moved_on()
            match, played = self.match.after(event, number), self.clock.played
            # More time is counted from the end of the old, however long the last round has taken.
            overrun = max(played - 60 * (self.match.minutes or math.inf), 0) if isinstance(event, Extended) else 0
            self.store.append(number, event, played - overrun, request)
            self.clock.leave_out(overrun)
            if self._play:
                self._play.referee.follow(match)
                if match.last:
                    self._play.seating = None
                if match.last is not self.match.last and not isinstance(event, TimeUp | Extended):
                    self._play.guide, self._asked_at = Guide(match), self._now()
        else:
            raise NoGameError
        self.match, self.fault = match, None
        self.recent.append(match)
        self.learner.follow(match)
        self.clock.release("over")
        if isinstance(event, Revealed):
            self.pause(False)
            self.clock.release("deal", "camera")
        if match.game.outcome():
            self.clock.hold("over")
        return match

    def reload(self) -> None:
        """Reads the match again, after its names were rewritten."""
        if self.match:
            self.match = self.store.past(self.match.start)
            self.recent.clear()

    def begin(self) -> None:
        if not self.match or not self._play:
            raise NoGameError
        if not self.match.last_reveal:
            self.control("begin")

    def overlook(self, t: float, sightings: Sequence[Sighting]) -> None:
        """These cards lay there before the game."""
        if self.match and not self.match.last:
            self.see(Seen(t, list(sightings), UNANCHORED))
            self.control("overlook")

    def pause(self, paused: bool, *, quietly: bool = False) -> None:
        """In a pause the clock stands, and cards that are turned up are no part of the game."""
        if paused == self.paused:
            return
        self.paused, self.paused_quietly, self._asked_at = paused, paused and quietly, self._now()
        self.clock.hold("pause") if paused else self.clock.release("pause")
        self.control("pause" if paused else "resume")

    def taking_back(self) -> Undone:
        if self.match is None:
            raise NoGameError
        if event := self.match.undo():
            return event
        raise IllegalMoveError(N_("There is no move to take back. Play a round first."))

    def answer_to(self, request: str, wanted: Event | None) -> Match | None:
        """The match as a request left it, if this is that request again. `None` stands for an undo."""
        earlier = self.store.stored_by(request) if self.match else None
        if earlier is None:
            return None
        number, event = earlier
        resumed = self.store.resume(number)
        if not resumed or not (event == wanted if wanted else isinstance(event, Undone)):
            raise ConflictError(N_("That id was used for another request. Send a new one."))
        return resumed.match

    def see(self, seen: Seen, picture: Picture | None = None) -> list[Match]:
        """Referees one frame, and gives the match after each event that it brought."""
        self._t = seen.t
        if not self.match or not (play := self._play):
            return []
        play.recent.add(seen, self.match.number)
        if picture is not None:
            play.recent.add_picture(seen.t, picture)
        referee = play.referee
        if play.seating:  # The camera is still being stood.
            referee.ignore_lost_picture()
        events = referee.step(*seen)
        if self.paused or seen.sightings is None:
            return []
        if not events and referee.taken_by is not None and (quiz := open_quiz(self.match)):
            events = [Answered(quiz.step.number, quiz.answer_by_taking(referee.taken_by))]
        play.guide.see(seen.t, seen.sightings)
        play.follow_seating(seen.t, seen.sightings, is_called=any(isinstance(event, Revealed) for event in events))
        return [match for event in events if (match := self._record_unasked(event))]

    @property
    def asks_for_cards(self) -> bool:
        """Such a game has no referee. Its frames go to `see_shown`."""
        return bool(self.match and self.match.game.wish and not self.paused)

    def see_shown(self, t: float, lying: Sequence[Sighting], held: Sequence[Sighting]) -> None:
        if self.asks_for_cards and (card := self._shown.see(t, lying, held)):
            self._record_unasked(Revealed((card,)))

    def record_timeouts(self) -> Match | None:
        """Records the end of the playing time, or of a learner's time to think, if it has come."""
        if not self.match:
            return None
        if self.seconds_left == 0 and self.match.game.time is Time.RUNNING and self.clock.running:
            self._note(TimeUp(), self.match.number)
            return self._record_unasked(TimeUp())
        if self._now() - self._asked_at >= TIME_TO_THINK and not self.paused and (quiz := open_quiz(self.match)):
            return self._record_unasked(Answered(quiz.step.number, None))
        return None

    @property
    def _reveals(self) -> int:
        return self.match.last.reveals if self.match and self.match.last else 0

    def _note(self, what: Change | Control, event_before: int) -> None:
        named = self.store.events_after(what.number - 1, 1) if isinstance(what, Naming) else []
        names = next((event for _, event in named if not isinstance(event, Setup)), None)
        if self._play:
            self._play.recent.add(Action(self._t, what, names), event_before)

    def _record_unasked(self, event: Event) -> Match | None:
        try:
            return self._record(event)
        except (StoreError, IllegalMoveError) as error:
            self.fault = self.fault or error
            return None
