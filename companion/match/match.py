"""One sitting, as a fold of its log."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from typing import assert_never

from companion.errors import N_
from companion.match.events import Change, Corrected, Counted, Gap, Move, Revealed, Seated, Spots, TimeUp, Undone
from companion.match.owners import Owners, owners_after
from companion.match.setup import Setup
from companion.rules import Call, Cards, Counts, Game, IllegalMoveError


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

    def cards_won_by(self, seat: int) -> Cards | None:
        """The reveal with this seat's card and the winner's changed over, if someone else has won it."""
        call = self.call
        if not call or call.winner is None or call.winner == seat or call.unfought or not call.cards[seat]:
            return None
        cards = list(call.cards)
        cards[seat], cards[call.winner] = cards[call.winner], cards[seat]
        return tuple(cards)


@dataclass(frozen=True, slots=True)
class Match:
    setup: Setup
    last: Step | None = None
    number: int = 0
    """The number of the newest event, whether or not it still counts."""
    spots: Spots | None = None
    mended: tuple[Undone | Corrected, Counts] | None = None
    """If the newest event mended an earlier one: that event, and the score before it."""

    @property
    def game(self) -> Game:
        return self.last.game if self.last else self.setup.deal()

    def steps(self) -> Iterator[Step]:
        """Newest first."""
        step = self.last
        while step:
            yield step
            step = step.before

    def after(self, event: Change, number: int | None = None) -> Match:
        """The match with one more event. An impossible one raises `IllegalMoveError`."""
        number = self.number + 1 if number is None else number
        if isinstance(event, Seated):
            return replace(self, number=number, spots=event.spots, mended=None)
        if isinstance(event, Undone | Corrected):
            return replace(self, last=self._mended(event), number=number, mended=(event, self.game.score))
        return replace(self, last=self._step(self.last, event, number), number=number, mended=None)

    def undo(self) -> Undone | None:
        """The event that would take the last move back. Time can't be taken back."""
        return next((Undone(step.number) for step in self.steps() if not isinstance(step.move, TimeUp)), None)

    def _mended(self, event: Undone | Corrected) -> Step | None:
        later: list[Step] = []
        for step in self.steps():
            if step.number == event.number and (step.call or isinstance(event, Undone)):
                last = step.before
                if isinstance(event, Corrected):
                    # Whoever mends a call may only mean its winner, so its cards prove nothing about their owners.
                    last = replace(self._step(last, Revealed(event.cards), step.number), owners={})
                for again in reversed(later):
                    last = self._step(last, again.move, again.number)
                return last
            later.append(step)
        raise nothing_to_undo()

    def _step(self, last: Step | None, move: Move, number: int) -> Step:
        before = last.game if last else self.setup.deal()
        call, game = _apply(before, move)
        owners = last.owners if last and isinstance(move, Revealed | TimeUp) else {}
        return Step(number, move, call, game, owners_after(owners, before, call, game) if call else owners, last)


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
