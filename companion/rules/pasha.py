"""Persian Pasha."""

from __future__ import annotations

import math
from dataclasses import dataclass, replace
from typing import ClassVar, Self

from companion.errors import N_
from companion.rules.calls import Call, Cards, Turn, Verdict
from companion.rules.cards import Card
from companion.rules.game import Game


@dataclass(frozen=True, slots=True)
class Pasha(Game):
    name: ClassVar[str] = "pasha"
    title: ClassVar[str] = N_("Persian Pasha")
    players: ClassVar[int] = 2
    has_piles: ClassVar[bool] = True
    house_rules: ClassVar[tuple[str, ...]] = (*Game.house_rules, "low-beats-ace", "pasha-pile")

    since_capture: int = 0

    @property
    def winner_keeps_pile(self) -> bool:
        return self.rules.pasha_pile == "stay"

    def turns(self) -> tuple[Turn | None, ...]:
        return tuple(map(self._turn, range(self.players)))

    def lying(self) -> frozenset[Card]:
        piles = zip(self.stocks, self.laid, self.faces, strict=True)
        return frozenset(card for stock, laid, faces in piles if stock or laid == 1 for card in faces) - self.guesses

    def gap(self) -> Self:
        self._check_not_over()
        return replace(self, faces=((), ()), guesses=frozenset(), uncertain=True)

    def _turn(self, seat: int) -> Turn:
        if self.uncertain or self.stocks[seat]:
            return Turn()
        # A pile of one card is the same card when it has been turned over.
        return Turn(standing=self.faces[seat][-1]) if self.laid[seat] == 1 else Turn(turns_pile_over=True)

    def _play(self, cards: Cards) -> tuple[Call, Self]:
        first, second = cards
        assert first
        assert second
        game = self._with_stocks_renewed()
        # After a gap nobody knows what a pile holds, or when it was turned over.
        below = ((), ()) if self.uncertain else game.faces
        game = game._laying([1, 1], faces=((*below[0], first), (*below[1], second)))
        if first.suit is second.suit:
            strengths = self.strengths(cards)
            winner = max(strengths, key=strengths.__getitem__)
            return game._taken_by(winner, cards)

        game = replace(game, since_capture=self.since_capture + 1, time=self._time_after_round())
        shuffle = not self.uncertain and game.since_capture == math.lcm(*game.score) and not game.outcome()
        if shuffle:
            game = game.set_counts(*game.score)
        return game._call(cards, Verdict.NO_MATCH, shuffle=shuffle), game

    def _with_stocks_renewed(self) -> Self:
        """A player with no stock turns their pile over."""
        piles = list(zip(self.stocks, self.laid, self.faces, strict=True))
        stocks, laid, faces = zip(*(pile if pile[0] else (pile[1], 0, ()) for pile in piles), strict=True)
        return replace(self, stocks=stocks, laid=laid, faces=faces)
