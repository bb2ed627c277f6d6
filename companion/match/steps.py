"""The moves that count, each with the position after it."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from typing import assert_never

from companion.errors import N_
from companion.match.events import Corrected, Counted, Gap, Move, Recounted, Revealed, TimeUp, Undone
from companion.match.holdings import Holdings, holdings_after
from companion.match.setup import Setup
from companion.match.stock_order import StockOrder
from companion.rules import Call, Cards, Game, IllegalMoveError

MOST_REVEALS = 50_000
"""A hundred times an ordinary game. The whole of a game is kept in memory."""


@dataclass(frozen=True, slots=True)
class Step:
    """A move that still counts. Steps are chained backwards, so a move costs the same however long the game is."""

    number: int
    move: Move
    call: Call | None
    game: Game
    """The position after the move."""
    reveals: int
    """How many there have been, this one included."""
    holdings: Holdings
    order: StockOrder
    as_called: Game | None
    """If the score was found from the order of the cards: the position that the calls alone would give."""
    before: Step | None = field(repr=False, compare=False)

    def cards_won_by(self, seat: int) -> Cards | None:
        """The reveal with this seat's cards and the winner's changed over, if someone else has won it."""
        call = self.call
        if not call or call.winner is None or call.winner == seat or call.unfought or not call.hands[seat]:
            return None
        order = list(range(self.game.players))
        order[seat], order[call.winner] = call.winner, seat
        return _reordered(Revealed(call.cards), order).cards


def back_from(step: Step | None) -> Iterator[Step]:
    while step:
        yield step
        step = step.before


def step_after(setup: Setup, last: Step | None, move: Move, number: int) -> Step:
    before, as_called = (last.game, last.as_called) if last else (setup.deal(), None)
    reveals, holdings, order = (last.reveals, last.holdings, last.order) if last else (0, {}, StockOrder.of(before))
    try:
        call, game = _apply(before, move)
    except IllegalMoveError:
        if not (last and as_called):
            raise
        # A found score is an inference, which gives way to a move that it can't account for.
        return step_after(
            setup, replace(last, game=as_called, order=StockOrder.of(as_called), as_called=None), move, number
        )
    as_called = _if_possible(as_called, move)
    if call:
        if (reveals := reveals + 1) > MOST_REVEALS:
            raise IllegalMoveError(N_("A game can have {limit} reveals. Start a new one."), limit=MOST_REVEALS)
        holdings, order = holdings_after(holdings, before, call, game), order.after(before, call, game)
        if call.winner is not None and (found := order.found(game)):
            as_called, game = as_called or game, found
            call = replace(call, score=game.score, over=bool(game.outcome()), uncertain=False, found=True)
    elif not isinstance(move, TimeUp):
        order = order.since(frozenset(move.cards), game) if isinstance(move, Gap) else StockOrder.of(game)
    return Step(number, move, call, game, reveals, holdings, order, as_called if as_called != game else None, last)


def mended(setup: Setup, last: Step | None, mend: Undone | Corrected) -> Step | None:
    """The steps played again, with one move struck out or changed."""
    later: list[Step] = []
    for step in back_from(last):
        if step.number == mend.number and (step.call or isinstance(mend, Undone)):
            break
        later.append(step)
    else:
        raise IllegalMoveError(N_("That call was taken back. Look at the game, and choose another."))

    held = step.call.cards if step.call else ()
    removed = {card for seat, card in enumerate(held) if isinstance(mend, Undone) or card not in mend.cards[seat:][:1]}

    def is_explained(move: Move) -> bool:
        return isinstance(move, Gap) and not removed.isdisjoint(move.cards)

    last = step.before.before if step.before and is_explained(step.before.move) else step.before
    if isinstance(mend, Corrected):
        last = step_after(setup, last, Revealed(mend.cards), step.number)
    try:
        for again in reversed(later):
            last = last if is_explained(again.move) else step_after(setup, last, again.move, again.number)
    except IllegalMoveError as error:
        message = N_("What was played after that call would then be impossible. Mend or undo the later moves first.")
        raise IllegalMoveError(message) from error
    return last


def replayed(setup: Setup, last: Step | None, order: tuple[int, ...] = (), since: int = 0) -> Step | None:
    """The steps played again under another set-up. Reveals after event `since` get their cards in this order."""
    if order and sorted(order) != list(range(len(setup.players))):
        raise IllegalMoveError(N_("The new order must name each player once."))
    steps, last = list(back_from(last)), None
    for step in reversed(steps):
        move = step.move
        if order and step.number > since and isinstance(move, Revealed):
            move = _reordered(move, order)
        last = step_after(setup, last, move, step.number)
    return last


def _reordered(reveal: Revealed, order: Sequence[int]) -> Revealed:
    """The reveal in which each seat has the cards of the one that `order` names."""
    each = len(reveal.cards) // len(order)
    places = [seat * each + place for seat in order for place in range(each)]
    return Revealed(tuple(reveal.cards[place] for place in places), tuple(sorted(map(places.index, reveal.guessed))))


def _if_possible(game: Game | None, move: Move) -> Game | None:
    try:
        return game and _apply(game, move)[1]
    except IllegalMoveError:
        return None


def _apply(game: Game, move: Move) -> tuple[Call | None, Game]:
    match move:
        case Revealed(cards, guessed):
            return game.reveal(*cards, guessed=guessed)
        case Gap():
            return None, game.gap()
        case Counted(counts):
            return None, game.set_counts(*counts)
        case Recounted(counts):
            return None, game.recount(*counts)
        case TimeUp(at_once=at_once):
            return None, game.finish() if at_once else game.time_up()
        case _:
            assert_never(move)
