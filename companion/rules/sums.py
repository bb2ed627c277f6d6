"""Sums: War for two in which each turns up two cards and adds them."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import ClassVar, Self

from companion.errors import N_
from companion.rules.calls import Call, Cards
from companion.rules.cards import Rank
from companion.rules.game import Game, sole_highest
from companion.rules.war import War


@dataclass(frozen=True, slots=True)
class Sums(War):
    name: ClassVar[str] = "sums"
    title: ClassVar[str] = N_("Sums")
    face_up: ClassVar[int] = 2
    house_rules: ClassVar[tuple[str, ...]] = (*Game.house_rules, "war-cards")
    own_defaults: ClassVar[Mapping[str, str]] = {"deck": "numbers"}
    refused_rules: ClassVar[Mapping[str, str]] = {"short-war": "last-card", "low-beats-ace": "yes"}

    def value(self, rank: Rank) -> int:
        return 1 if rank is Rank.ACE else min(int(rank), 10)

    def recount(self, *counts: int) -> Self:
        game = War.recount(self, *counts)
        if min(counts) >= self.face_up:
            return game
        winner = sole_highest(dict(enumerate(counts)))
        if winner is None:
            return replace(game, deadlocked=True)
        stocks = tuple(sum(game.stocks) * (seat == winner) for seat in range(self.players))
        return replace(game, stocks=stocks, out=frozenset(range(self.players)) - {winner})

    def _taken_by(self, winner: int, cards: Cards, *, unfought: bool = False) -> tuple[Call, Self]:
        """A loser who is left with too few cards for the next reveal loses those too."""
        forfeits = [
            stock if seat != winner and stock < self.face_up and not self.uncertain else 0
            for seat, stock in enumerate(self.stocks)
        ]
        return War._taken_by(self._laying(forfeits), winner, cards, unfought=unfought)
