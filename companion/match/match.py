"""One sitting, as a fold of its log."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import assert_never

from companion.errors import N_
from companion.match.events import Counted, Gap, Move, Revealed, TimeUp, Undone
from companion.match.owners import Owners, owners_after
from companion.match.setup import Setup
from companion.rules import Call, Game, IllegalMoveError


@dataclass(frozen=True, slots=True)
class Step:
    """A move that still counts. Steps are chained backwards, so a move costs the same however long the game is."""

    number: int
    move: Move
    call: Call | None
    game: Game
    """The position after the move."""
    owners: Owners
    before: Step | None = field(repr=False, compare=False)


@dataclass(frozen=True, slots=True)
class Match:
    setup: Setup
    last: Step | None = None
    number: int = 0
    """The number of the newest event, whether or not it still counts."""
    just_undone: bool = False

    @property
    def game(self) -> Game:
        return self.last.game if self.last else self.setup.deal()

    def steps(self) -> Iterator[Step]:
        """Newest first."""
        step = self.last
        while step:
            yield step
            step = step.before

    def after(self, event: Move | Undone, number: int | None = None) -> Match:
        """The match with one more event. An impossible one raises `IllegalMoveError`."""
        number = self.number + 1 if number is None else number
        if isinstance(event, Undone):
            return Match(self.setup, self._without(event.number), number, just_undone=True)
        before = self.game
        call, game = _apply(before, event)
        owners = self.last.owners if self.last and isinstance(event, Revealed | TimeUp) else {}
        owners = owners_after(owners, before, call, game) if call else owners
        return Match(self.setup, Step(number, event, call, game, owners, self.last), number)

    def undo(self) -> Undone | None:
        """The event that would take the last move back. Time can't be taken back."""
        return next((Undone(step.number) for step in self.steps() if not isinstance(step.move, TimeUp)), None)

    def _without(self, number: int) -> Step | None:
        later: list[Step] = []
        for step in self.steps():
            if step.number == number:
                match = Match(self.setup, step.before)
                for again in reversed(later):
                    match = match.after(again.move, again.number)
                return match.last
            later.append(step)
        raise nothing_to_undo()


def nothing_to_undo() -> IllegalMoveError:
    return IllegalMoveError(N_("There is no move to take back. Play a round first."))


def _apply(game: Game, move: Move) -> tuple[Call | None, Game]:
    match move:
        case Revealed(cards):
            return game.reveal(*cards)
        case Gap():
            return None, game.gap()
        case Counted(counts):
            return None, game.set_counts(*counts)
        case TimeUp():
            return None, game.time_up()
        case _:
            assert_never(move)
