"""The kinds of card that a child can be asked to show."""

from collections.abc import Sequence
from dataclasses import dataclass

from companion.rules.cards import RANKS, SUITS, Card, Rank
from companion.rules.words import Skill


@dataclass(frozen=True, slots=True)
class Wish:
    skill: Skill
    value: int
    """0 for red and 1 for black; a suit's place in `SUITS`; a rank; or, in comparing, the rank to be outdone."""

    def __post_init__(self) -> None:
        if self.value not in _values(RANKS).get(self.skill, ()):
            raise ValueError(f"no card is {self.skill} {self.value}")

    def is_met_by(self, card: Card) -> bool:
        if self.skill is Skill.COMPARING:
            return card.rank > self.value
        traits = {Skill.COLOURS: not card.suit.is_red, Skill.SUITS: SUITS.index(card.suit), Skill.RANKS: card.rank}
        return traits[self.skill] == self.value


def wishes_for(ranks: Sequence[Rank]) -> list[Wish]:
    """All that a deck of these ranks can meet, the easiest skill first."""
    return [Wish(skill, int(value)) for skill, values in _values(ranks).items() for value in values]


def _values(ranks: Sequence[Rank]) -> dict[Skill, Sequence[int]]:
    numbers = [rank for rank in ranks[:-1] if rank < Rank.TEN]
    return {Skill.COLOURS: range(2), Skill.SUITS: range(len(SUITS)), Skill.RANKS: ranks, Skill.COMPARING: numbers}
