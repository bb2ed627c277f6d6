"""Show me: one small child finds the cards that are asked for. Nobody wins or loses."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import ClassVar, Self

from companion.errors import N_
from companion.rules.calls import Call, Cards, Ending, Outcome, Turn, Verdict
from companion.rules.cards import Card, Rank, Suit
from companion.rules.errors import IllegalMoveError
from companion.rules.game import Game, Time
from companion.rules.house import HouseRules
from companion.rules.wishes import Wish
from companion.rules.words import Example, Skill

CARDS_IN_A_SITTING = 8
TRIES = 3
"""After so many other cards, the next thing is asked for."""
_FIRST_WISHES = (Wish(Skill.COLOURS, 0), Wish(Skill.COLOURS, 1))


@dataclass(frozen=True, slots=True)
class ShowMe(Game):
    """The score is the number of cards that were found."""

    name: ClassVar[str] = "show-me"
    title: ClassVar[str] = N_("Show me")
    players: ClassVar[int] = 1
    house_rules: ClassVar[tuple[str, ...]] = ("deck",)

    wishes: tuple[Wish, ...] = _FIRST_WISHES
    """What is asked for, in order, and then from the first again."""
    asked: int = 0
    """How many wishes are done with."""
    tries: int = 0

    @classmethod
    def deal(cls, rules: HouseRules | None = None) -> Self:
        return replace(super(ShowMe, cls).deal(rules), stocks=(0,))

    def with_wishes(self, wishes: tuple[Wish, ...]) -> Self:
        return replace(self, wishes=wishes or self.wishes)

    @property
    def wish(self) -> Wish | None:
        return None if self.outcome() else self.wishes[self.asked % len(self.wishes)]

    def outcome(self) -> Outcome | None:
        if self.asked == CARDS_IN_A_SITTING:
            return Outcome(Ending.ROUNDS, None)
        return Outcome(Ending.TIME, None) if self.time is Time.PLAYED_OUT else None

    def turns(self) -> tuple[Turn | None, ...]:
        return (Turn(),)

    def lying(self) -> frozenset[Card]:
        return frozenset()

    def gap(self) -> Self:
        self._check_not_over()
        return self

    def recount(self, *counts: int) -> Self:
        raise IllegalMoveError(N_("This game has no cards to count. Show the next card."))

    def examples(self) -> Iterator[Example]:
        yield Example(
            N_("Lay the cards out face up. Hold up the one that is asked for, or lay it under the camera."),
            [[Card(Rank.SIX, Suit.HEARTS)]],
        )

    def _check(self, cards: Cards) -> None:
        """The deck limits what is asked for, and any card may be shown."""
        Game._check(replace(self, rules=HouseRules()), cards)

    def _play(self, cards: Cards) -> tuple[Call, Self]:
        (card,), wish = cards, self.wish
        assert card
        assert wish
        found = wish.is_met_by(card)
        moves_on = found or self.tries + 1 == TRIES
        game = replace(
            self,
            stocks=(self.stocks[0] + found,),
            asked=self.asked + moves_on,
            tries=0 if moves_on else self.tries + 1,
            time=self._time_after_round(),
        )
        return (game._call(cards, Verdict.WIN, 0, taken=1) if found else game._call(cards, Verdict.NO_MATCH)), game
