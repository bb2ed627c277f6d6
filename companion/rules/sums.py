"""Sums: War for two in which each turns up two cards and adds them."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from typing import ClassVar, Self

from companion.errors import N_
from companion.rules.calls import Call, Cards
from companion.rules.cards import SUITS, Card, Rank
from companion.rules.game import Game, sole_highest
from companion.rules.war import War
from companion.rules.words import Example, Pile, Skill, Words


@dataclass(frozen=True, slots=True)
class Sums(War):
    name: ClassVar[str] = "sums"
    title: ClassVar[str] = N_("Sums")
    face_up: ClassVar[int] = 2
    skill: ClassVar[Skill] = Skill.ADDING
    house_rules: ClassVar[tuple[str, ...]] = (*Game.house_rules, "war-cards")
    own_defaults: ClassVar[Mapping[str, str]] = {"deck": "numbers"}
    refused_rules: ClassVar[Mapping[str, str]] = {"short-war": "last-card", "low-beats-ace": "yes"}

    @property
    def words(self) -> Words:
        return Words(
            start=N_("Turn two cards each!"),
            turn=N_("Turn two more cards each."),
            war=N_("{down}, two up!"),
            open_war=N_("Two more cards each!"),
            question=N_("{name}, what do your two cards make?"),
            first_turn=N_("Good. Now each turn two cards, lay them side by side, and add them."),
            your_turn=N_("I see a card. Everyone turns two."),
            tie=N_("Nobody takes equal sums. Start face down, on top of your own cards."),
            last_turn=N_("Now turn two cards face up."),
            decides=N_("The greater sum takes.") if self.rules.wins == "highest" else N_("The smaller sum takes."),
        )

    def examples(self) -> Iterator[Example]:
        numbers = [rank for rank in self.ranking if rank <= Rank.TEN]

        def reveal(*places: int) -> list[Pile]:
            cards = [Card(numbers[place], suit) for place, suit in zip(places, SUITS, strict=True)]
            return [list(cards[:2]), list(cards[2:])]

        yield Example(N_("Deal evenly, face down. Each turns two cards and adds them."), [[None]] * self.players)
        yield Example(self.words.decides, reveal(0, 1, 2, 4), 0)
        yield Example(N_("Equal sums start a war."), tie := reveal(0, 3, 1, 2))
        yield self._war_example(tie, reveal(4, 4, 0, 1))
        if self.rules.highest is Rank.ACE:
            ace, king = Card(Rank.ACE, SUITS[0]), Card(Rank.KING, SUITS[1])
            yield Example(N_("A picture counts as ten, and an ace as one."), [[king], [ace]])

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
