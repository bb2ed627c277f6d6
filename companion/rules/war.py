"""War, for two, three and four players."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import chain
from typing import ClassVar, Self

from companion.errors import N_
from companion.rules.calls import Call, Cards, Turn, Verdict, hands_of
from companion.rules.cards import SUITS, Card, Rank
from companion.rules.game import Game, sole_highest
from companion.rules.words import Example, Pile


@dataclass(frozen=True, slots=True)
class War(Game):
    name: ClassVar[str] = "war"
    title: ClassVar[str] = N_("War")
    players: ClassVar[int] = 2
    house_rules: ClassVar[tuple[str, ...]] = (*Game.house_rules, "low-beats-ace", "war-cards", "short-war")
    has_double_wars: ClassVar[bool] = False

    face_down: int = 0
    """How many cards the open war has each lay face down."""
    double_war_fought: bool = False

    @property
    def any_tie_is_war(self) -> bool:
        """Whether two equal cards start a war even below a higher one."""
        return False

    def turns(self) -> tuple[Turn | None, ...]:
        return tuple(None if seat in self.out else self._turn(seat) for seat in range(self.players))

    def lying(self) -> frozenset[Card]:
        return frozenset(chain(*self.faces)) - self.guesses

    def gap(self) -> Self:
        self._check_not_over()
        # A player who was too short for the dropped war has their cards back.
        out = frozenset(seat for seat in self.out if not self.score[seat])
        return self._cleared(self.score, out=out, uncertain=True)

    def examples(self) -> Iterator[Example]:
        high, middle, low, lowest = ranks = self._example_ranks

        def reveal(*by_seat: Rank) -> list[Pile]:
            return [[Card(rank, suit)] for rank, suit in zip(by_seat[: self.players], SUITS, strict=False)]

        yield Example(N_("Deal evenly, face down. Each turns their top card."), [[None]] * self.players)
        yield Example(self.words.decides, reveal(*ranks), 0)
        if self.any_tie_is_war:
            yield Example(N_("Any two equal cards: all three go to war."), tie := reveal(low, low, middle))
        elif self.players > 2:
            yield Example(
                N_("A tie for the best card: everyone goes to war."), tie := reveal(middle, middle, lowest, low)
            )
        else:
            yield Example(N_("Equal cards start a war."), tie := reveal(middle, middle))
        yield self._war_example(tie, reveal(lowest, high, low, middle))
        if self.has_double_wars and self.rules.war_cards:
            yield Example(N_("Three equal cards: twice as many go face down."), reveal(middle, middle, middle))
        yield from self._beaten_ace()

    def _war_example(self, tie: list[Pile], deciding: list[Pile]) -> Example:
        """The second seat is to have the stronger hand."""
        piles = [[*first, *[None] * self.rules.war_cards, *last] for first, last in zip(tie, deciding, strict=True)]
        if self.rules.war_cards:
            return Example(N_("Lay face down, then face up. The new cards decide who takes all."), piles, 1)
        return Example(N_("Turn up again. The new cards decide who takes all."), piles, 1)

    def _turn(self, seat: int) -> Turn:
        if self.uncertain:
            return Turn(self.face_down, face_up=self.face_up)
        if not self.stocks[seat]:
            return Turn(standing=self.faces[seat][-1])
        return Turn(min(self.face_down, self.stocks[seat] - self.face_up), face_up=self.face_up)

    def _play(self, cards: Cards) -> tuple[Call, Self]:
        hands = hands_of(cards, self.players)
        faces = tuple(seen if hand == seen[-1:] else seen + hand for seen, hand in zip(self.faces, hands, strict=True))
        game = self._laying([self.face_down + len(hand) if hand else 0 for hand in hands], faces=faces)
        strengths = self.strengths(cards)
        values = list(strengths.values())
        counted = values if self.any_tie_is_war else [max(values)]
        tied = [seat for seat, value in strengths.items() if value in counted and values.count(value) > 1]
        if not tied:
            return game._taken_by(max(strengths, key=strengths.__getitem__), cards)
        return game._go_to_war(cards, tied)

    def _go_to_war(self, cards: Cards, tied: list[int]) -> tuple[Call, Self]:
        double = self.has_double_wars and len(tied) == 3 and not self.double_war_fought
        face_down = self.rules.war_cards * (2 if double else 1)
        game = replace(self, face_down=face_down, double_war_fought=self.double_war_fought or double)
        if not self.uncertain:
            stocks = {seat: stock for seat, stock in enumerate(self.stocks) if seat not in self.out}
            if self.rules.short_war == "out":
                short = {seat for seat, stock in stocks.items() if stock < face_down + self.face_up}
                if len(stocks) - len(short) < 2:
                    return self._unfought(cards, sole_highest(stocks))
                forfeits = [stock if seat in short else 0 for seat, stock in enumerate(self.stocks)]
                game = game._laying(forfeits, out=self.out | short)
            elif not any(stocks[seat] for seat in tied) and sum(map(bool, stocks.values())) < 2:
                return self._unfought(cards, sole_highest(stocks))
        return game._call(cards, Verdict.DOUBLE_WAR if double else Verdict.WAR), game

    def _unfought(self, cards: Cards, winner: int | None) -> tuple[Call, Self]:
        if winner is None:
            game = replace(self, deadlocked=True)
            return game._call(cards, Verdict.DRAW), game
        forfeits = [0 if seat == winner else stock for seat, stock in enumerate(self.stocks)]
        return self._laying(forfeits)._taken_by(winner, cards, unfought=True)


@dataclass(frozen=True, slots=True)
class ThreePlayerWar(War):
    name: ClassVar[str] = "war3"
    title: ClassVar[str] = N_("War for three")
    players: ClassVar[int] = 3
    house_rules: ClassVar[tuple[str, ...]] = (*War.house_rules, "tie")
    has_double_wars: ClassVar[bool] = True

    @property
    def any_tie_is_war(self) -> bool:
        return self.rules.tie == "any"


@dataclass(frozen=True, slots=True)
class FourPlayerWar(War):
    name: ClassVar[str] = "war4"
    title: ClassVar[str] = N_("War for four")
    players: ClassVar[int] = 4
