"""Persian Pasha."""

from __future__ import annotations

import math
from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import ClassVar, Self

from companion.errors import N_
from companion.rules.calls import Call, Cards, Turn, Verdict
from companion.rules.cards import Card, Suit
from companion.rules.game import Game
from companion.rules.words import Example, Skill, Words


@dataclass(frozen=True, slots=True)
class Pasha(Game):
    name: ClassVar[str] = "pasha"
    title: ClassVar[str] = N_("Persian Pasha")
    players: ClassVar[int] = 2
    has_piles: ClassVar[bool] = True
    skill: ClassVar[Skill] = Skill.MATCHING
    house_rules: ClassVar[tuple[str, ...]] = (*Game.house_rules, "low-beats-ace", "pasha-pile")

    since_capture: int = 0

    @property
    def winner_keeps_pile(self) -> bool:
        return self.rules.pasha_pile == "stay"

    @property
    def words(self) -> Words:
        take = N_("{name}, take both face-up piles, and put them under your stock.")
        if self.winner_keeps_pile:
            take = N_("{name}, put the other player's face-up pile under your stock. Yours stays.")
        return replace(
            super(Pasha, self).words,
            call=N_("{name} takes the pile!"),
            question=N_("{name}, are the suits the same?"),
            first_turn=N_("Good. Now each turn your top card, and lay it face up beside your stock."),
            take=take,
        )

    def examples(self) -> Iterator[Example]:
        high, middle, low, lowest = self._example_ranks
        first, second = Card(high, Suit.HEARTS), Card(low, Suit.SPADES)
        yield Example(N_("Deal evenly, face down. Each turns their top card."), [[None]] * self.players)
        yield Example(
            N_("Different suits: turn the next card onto your own pile."),
            [[Card(lowest, Suit.CLUBS), first], [Card(high, Suit.DIAMONDS), second]],
        )
        deciding = Card(middle, Suit.DIAMONDS), Card(low, Suit.DIAMONDS)
        yield Example(
            N_("The same suit: one player takes the other's pile.")
            if self.winner_keeps_pile
            else N_("The same suit: one player takes both piles."),
            [[first, deciding[0]], [second, deciding[1]]],
            0,
        )
        yield Example(self.words.decides, [[card] for card in deciding], 0)
        yield Example(N_("With no stock left, turn your pile over."), [[None] * 3])
        yield from self._beaten_ace()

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
