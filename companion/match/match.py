"""One game at the table, as a fold of its log."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, field, replace

from companion.errors import N_
from companion.match.events import (
    FINISH_NOW,
    Answered,
    Change,
    Corrected,
    Counted,
    DeckChanged,
    Extended,
    Reseated,
    Restored,
    Revealed,
    Reverted,
    Seated,
    TimeUp,
    Undone,
)
from companion.match.setup import Setup
from companion.match.steps import Step, back_from, mended, replayed, step_after
from companion.rules import Counts, Game, HouseRules, IllegalMoveError, Time

CLOCK_RAN_OUT = TimeUp(by_hand=False)


@dataclass(frozen=True, slots=True)
class Action:
    """An entry of the undo or the redo stack: what was done, and the game that cancelling it returns to."""

    number: int
    event: Change
    setup: Setup
    last: Step | None
    extra_minutes: int
    below: Action | None = field(repr=False, compare=False)


@dataclass(frozen=True, slots=True)
class Match:
    setup: Setup
    last: Step | None = None
    number: int = 0
    """The number of the newest event, whether or not it still counts."""
    start: int = 0
    """The number of the event that began it."""
    newest: Change | None = None
    previous: Match | None = field(default=None, repr=False, compare=False)
    """As it stood before the newest event. The chain reaches back past the newest action, and no further."""
    acted: int = 0
    """The number of the newest action. The clock's running out and a learner's answer are none."""
    undoable: Action | None = field(default=None, repr=False)
    redoable: Action | None = field(default=None, repr=False)
    extra_minutes: int = 0
    unanswered: int | None = None
    """The number of the newest reveal, until a learner can no longer be asked about it."""
    answers: tuple[Answered, ...] = ()

    @staticmethod
    def begun(setup: Setup, number: int) -> Match:
        return Match(setup, number=number, start=number, acted=number)

    @property
    def game(self) -> Game:
        return self.last.game if self.last else self.setup.deal()

    @property
    def minutes(self) -> float | None:
        return self.setup.minutes and self.setup.minutes + self.extra_minutes

    @property
    def last_reveal(self) -> Step | None:
        return next((step for step in self.steps() if step.call), None)

    @property
    def last_move(self) -> Step | None:
        """The last reveal, gap or count."""
        return next((step for step in self.steps() if not isinstance(step.move, TimeUp)), None)

    @property
    def score_before(self) -> Counts:
        if not self.previous:
            return ()
        step = next((step for step in self.previous.steps() if step.number == getattr(self.newest, "number", 0)), None)
        return self.game.score if step and isinstance(step.move, Counted) else self.previous.game.score

    def before(self, step: Step) -> Game:
        return step.before.game if step.before else self.setup.deal()

    def steps(self) -> Iterator[Step]:
        """Newest first."""
        return back_from(self.last)

    def after(self, event: Change, number: int | None = None) -> Match:
        """The match with one more event. An impossible one raises `IllegalMoveError`."""
        number = self.number + 1 if number is None else number
        later = replace(self, number=number, newest=event, previous=self)
        match event:
            case Seated():
                return later
            case Answered():
                if event.number != self.unanswered:
                    raise IllegalMoveError(N_("That question is closed. Go on with the game."))
                return replace(later, unanswered=None, answers=(*self.answers, event))
            case TimeUp(by_hand=False):
                return replace(later, last=step_after(self.setup, self.last, event, number))

        later = replace(later, previous=replace(self, previous=None), acted=number)
        match event:
            case Reverted():
                action = _top(self.undoable, event.number)
                redoable = self._action(action.number, action.event, self.redoable)
                return replace(later._returned_to(action), undoable=action.below, redoable=redoable)
            case Restored():
                action = _top(self.redoable, event.number)
                undoable = self._action(action.number, action.event, self.undoable)
                return replace(later._returned_to(action), undoable=undoable, redoable=action.below)

        later = replace(later, undoable=self._action(number, event, self.undoable), redoable=None)
        match event:
            case Extended(minutes):
                last = self.last
                for time_up in (step for step in self.steps() if isinstance(step.move, TimeUp)):
                    last = mended(self.setup, last, Undone(time_up.number))
                return replace(later, last=last, extra_minutes=self.extra_minutes + minutes)
            case Undone() | Corrected():
                return replace(later, last=mended(self.setup, self.last, event))
            case Reseated(seats, order):
                setup = replace(self.setup, seats=seats)
                last = replayed(setup, self.last, order, self._seated_at()) if order else self.last
                return replace(later, setup=setup, last=last)
            case DeckChanged(deck):
                rules = HouseRules.parse(self.setup.rules.typed() | {"deck": str(deck)})
                setup = replace(self.setup, rules=rules, counts=None)
                return replace(later, setup=setup, last=replayed(setup, self.last))
        unanswered = {Revealed: number, TimeUp: self.unanswered}.get(type(event)) if event != FINISH_NOW else None
        return replace(later, last=step_after(self.setup, self.last, event, number), unanswered=unanswered)

    def allows(self, event: Change) -> bool:
        try:
            self.after(event)
        except IllegalMoveError:
            return False
        return True

    def undo(self) -> Undone | None:
        """The event that would strike the last reveal, gap or count out."""
        return Undone(step.number) if (step := self.last_move) else None

    def _seated_at(self) -> int:
        """The number of the event since which the players have sat where they do."""
        action = self.undoable
        while action and not (isinstance(action.event, Reseated) and not action.event.order):
            action = action.below
        return action.number if action else self.start

    def _action(self, number: int, event: Change, below: Action | None) -> Action:
        return Action(number, event, self.setup, self.last, self.extra_minutes, below)

    def _returned_to(self, action: Action) -> Match:
        """A clock that has run out stays so, unless the playing time changes too."""
        match = replace(self, setup=action.setup, last=action.last, extra_minutes=action.extra_minutes)
        if self.game.time is Time.RUNNING or match.game.time is not Time.RUNNING or match.minutes != self.minutes:
            return match
        ran_out = next((step for step in self.steps() if step.move == CLOCK_RAN_OUT), None)
        return (
            replace(match, last=step_after(match.setup, match.last, ran_out.move, ran_out.number)) if ran_out else match
        )


def _top(stack: Action | None, number: int) -> Action:
    if not stack or stack.number != number:
        raise IllegalMoveError(N_("The game has moved on since this was sent. Look at it, and try again."))
    return stack
