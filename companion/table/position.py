"""A game's position between two reveals, with what is believed about where each card is."""

from __future__ import annotations

import math
from dataclasses import dataclass, field
from functools import cached_property
from itertools import islice

import numpy as np

from companion.match import Gap, Move, Setup, Step, TimeUp
from companion.match.steps import back_from, step_after
from companion.rules import FULL_DECK, Call, Card, Game, Turn
from companion.sightings import Sighting
from companion.table.habits import Habits
from companion.table.parameters import READING, Cues, Parameters
from companion.table.tracking import Vector

NUMBERS = {card: number for number, card in enumerate(FULL_DECK)}
CARD = "which card"
"""The weights of where a card was thought to be."""
_DUE = "due by the order of its stock"


@dataclass(frozen=True, eq=False)
class Position:
    setup: Setup
    step: Step | None
    """As in a match: the stocks, the pot, and the moves that led to them."""
    habits: Habits
    parameters: Parameters = field(repr=False)
    t: float = -math.inf
    """When the last reveal was whole, if it was seen."""

    def after(self, move: Move, habits: Habits, t: float) -> Position:
        return Position(self.setup, step_after(self.setup, self.step, move, 0), habits, self.parameters, t)

    @cached_property
    def game(self) -> Game:
        return self.step.game if self.step else self.setup.deal()

    @cached_property
    def last_call(self) -> Call | None:
        """Unless there has been a gap or a count since."""
        return self._last_move.call if self._last_move else None

    @cached_property
    def is_won(self) -> bool:
        """Whether all the last call's cards are to be taken from the table."""
        return bool(self.last_call and self.last_call.winner is not None and not self.game.has_piles)

    @cached_property
    def last_cards(self) -> list[int]:
        """The numbers of the last call's cards."""
        return [NUMBERS[card] for card in self.last_call.cards if card] if self.last_call else []

    def from_last_reveal(self, sighting: Sighting) -> float:
        """Card widths from the nearest place where a card was last played; 0 if none is known."""
        places = (each.middle for each in self.habits.examples[-self.game.players * self.game.face_up :])
        return min((math.dist(sighting.middle, each) for each in places), default=0) / sighting.width

    @cached_property
    def turns(self) -> tuple[Turn | None, ...]:
        return (None,) * self.game.players if self.game.outcome() else self.game.turns()

    @cached_property
    def owed(self) -> tuple[int, ...]:
        """A seat for each card that is to be turned up."""
        laying = ((seat, turn) for seat, turn in enumerate(self.turns) if turn and not turn.standing)
        return tuple(seat for seat, turn in laying for _ in range(turn.face_up))

    @cached_property
    def face_down(self) -> int:
        """How many cards lie face down in the pot, or did when it was won."""
        if not ((step := self._last_move) and step.before and step.call) or self.game.has_piles:
            return 0
        if step.call.winner is None:
            return sum(self.game.laid) - sum(map(len, self.game.faces))
        before = step.before.game
        under = sum(turn.face_down for turn in before.turns() if turn) if before.ties else 0
        return max(sum(before.laid) - sum(map(len, before.faces)), 0) + under

    def hidden_whereabouts(self, card: Card) -> Cues:
        """The cues for this card having been laid face down under the last reveal."""
        before = self._last_move and self._last_move.before
        turns = zip(before.order.stocks, before.game.turns(), strict=True) if before else ()
        return {_DUE: any(card in stock.due(range(turn.face_down)) for stock, turn in turns if turn)}

    def identify(self, seat: int, likelihoods: Vector) -> tuple[Vector, Cues]:
        """For a card of this seat's: the probability of each card, and the cues that weigh the match."""
        joint, cues = likelihoods.copy(), dict[str, float]()
        # The many cards that the reader all but rules out are taken to be anywhere.
        candidates = np.flatnonzero(likelihoods > 1 - self.parameters.sure).tolist()
        whereabouts = [self.whereabouts(seat, FULL_DECK[number]) for number in candidates]
        if len(candidates) == 1 and FULL_DECK[candidates[0]].rank not in self.game.rules.ranks:
            whereabouts = [{}]  # It is the deck that may be wrong, and that is asked about.
        for number, each in zip(candidates, whereabouts, strict=True):
            joint[number] *= math.exp(self.parameters.score(CARD, each))
        total = float(joint.sum())
        for number, each in zip(candidates, whereabouts, strict=True):
            for name, value in each.items():
                cues[name] = cues.get(name, 0) + value * float(joint[number]) / total
        return joint / total, cues | {READING: math.log(total) - self.parameters.score(CARD, cues)}

    def is_elsewhere(self, card: Card) -> bool:
        """Whether it was seen so lately that no stock can have it on top."""
        return all(self._is_out_of_reach(seat, card) for seat in range(self.game.players))

    def contradicted(self, call: Call) -> tuple[Card, ...]:
        """The cards of a call that lay under another player's stock, on a score that is held certain."""
        return tuple(card for seat, hand in enumerate(call.hands) for card in hand if self._is_with_other(seat, card))

    def whereabouts(self, seat: int, card: Card) -> dict[str, float]:
        """The cues for this card being the next that the seat turns up."""
        game, step, turn = self.game, self.step, self.turns[seat]
        if card.rank not in game.rules.ranks:
            return {"not in the deck": -1}
        if self._is_out_of_reach(seat, card):
            is_latest = NUMBERS[card] in self.last_cards or card in game.lying()
            return {"played of late": -1, "so, and on the table or only just taken": -is_latest}
        if not (step and turn):
            return {}
        share = step.holdings[card][seat] if card in step.holdings else 1 / game.players
        due = _due(step, seat, turn)
        return {
            "last seen with another player": min(game.players * share - 1, 0),
            "known to be under another stock": -self._is_with_other(seat, card),
            _DUE: card in due,
            "not due, though others are": -(bool(due) and card not in due),
        }

    @cached_property
    def _last_move(self) -> Step | None:
        return next((step for step in back_from(self.step) if not isinstance(step.move, TimeUp)), None)

    def _is_out_of_reach(self, seat: int, card: Card) -> bool:
        """Whether it lies on the table, or can't yet have come round to the top of this seat's stock."""
        if any(self.game.laid) and card in self.game.lying():
            return True
        turn = self.turns[seat]
        draws = turn.face_down + turn.face_up if turn else 0
        for step in islice(back_from(self.step), self.parameters.reach):
            if call := step.call:
                is_thin = step.game.stocks[seat] - call.taken * (call.winner == seat) < draws
                if is_thin and (call.winner == seat or self.game.has_piles):
                    break
                if card in call.cards and call.cards.index(card) not in call.guessed:
                    return True
                draws += call.taken // self.game.players or 1
        return False

    def _is_with_other(self, seat: int, card: Card) -> bool:
        if not (step := self.step) or self.game.uncertain or card not in step.holdings or step.holdings[card][seat]:
            return False
        return any(card in batch.cards for stock in step.order.stocks for batch in stock.batches)


def _due(step: Step, seat: int, turn: Turn) -> frozenset[Card]:
    """A round in a lost picture keeps the order, one round on. Or it could never be likelier than no round."""
    stock, depth = step.order.stocks[seat], turn.face_down
    if step.move == Gap(no_picture=True) and step.before and (missed := step.before.game.turns()[seat]):
        stock, depth = step.before.order.stocks[seat], missed.face_down + missed.face_up
    return stock.due(range(depth, depth + turn.face_up))
