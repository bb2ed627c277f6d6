"""House rules: what families settle differently."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Literal

from companion.errors import N_, quoted
from companion.rules.cards import FULL_DECK, Card, Rank
from companion.rules.errors import UnknownRuleError

CHOICES: dict[str, dict[str, Any]] = {
    "deck": {"52": 52, "36": 36},
    "low-beats-ace": {"no": False, "yes": True},
    "war-cards": {str(count): count for count in range(6)},
    "short-war": {"out": "out", "last-card": "last-card"},
    "tie": {"any": "any", "highest": "highest"},
    "pasha-pile": {"stay": "stay", "take": "take"},
}
"""Each rule's name and values as they are typed, with what a value stands for."""


@dataclass(frozen=True, slots=True)
class HouseRules:
    deck: Literal[52, 36] = 52
    low_beats_ace: bool = False
    war_cards: int = 1
    short_war: Literal["out", "last-card"] = "out"
    tie: Literal["any", "highest"] = "any"
    pasha_pile: Literal["stay", "take"] = "stay"

    def __post_init__(self) -> None:
        for name, choices in CHOICES.items():
            if self._value(name) not in choices.values():
                raise _no_such_value(name, self._value(name))

    @staticmethod
    def parse(typed: Mapping[str, str]) -> HouseRules:
        """The rules from their typed names and values, such as `{"war-cards": "3"}`."""
        values = {}
        for name, value in typed.items():
            if name not in CHOICES:
                message = N_("There is no house rule {name}. Choose from: {choices}.")
                raise UnknownRuleError(message, name=quoted(name), choices=", ".join(CHOICES))
            if value not in CHOICES[name]:
                raise _no_such_value(name, value)
            values[name.replace("-", "_")] = CHOICES[name][value]
        return HouseRules(**values)

    def typed(self) -> dict[str, str]:
        """The reverse of `parse`."""
        return {
            name: text
            for name, choices in CHOICES.items()
            for text, value in choices.items()
            if value == self._value(name)
        }

    @property
    def lowest(self) -> Rank:
        return Rank.SIX if self.deck == 36 else Rank.TWO

    @property
    def cards(self) -> tuple[Card, ...]:
        return FULL_DECK[-self.deck :]

    def strengths(self, cards: Sequence[Card | None]) -> dict[int, int]:
        """By seat, how high each card of one reveal counts."""
        ranks = {seat: int(card.rank) for seat, card in enumerate(cards) if card}
        if self.low_beats_ace and Rank.ACE in ranks.values():
            return {seat: Rank.ACE + 1 if rank == self.lowest else rank for seat, rank in ranks.items()}
        return ranks

    def _value(self, name: str) -> object:
        return getattr(self, name.replace("-", "_"))


def _no_such_value(name: str, value: object) -> UnknownRuleError:
    message = N_("The house rule {name} can't be {value}. Choose from: {choices}.")
    return UnknownRuleError(message, name=name, value=quoted(value), choices=", ".join(CHOICES[name]))
