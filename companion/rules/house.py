"""House rules: what families settle differently."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, Literal, NamedTuple

from companion.errors import N_, quoted
from companion.rules.cards import FULL_DECK, RANKS, Card, Rank
from companion.rules.errors import UnknownRuleError

Deck = Literal[52, 36, 20, "numbers"]
"""A deck's name. It is not always its size: use `len(rules.cards)`."""
_RANKS: dict[Deck, tuple[Rank, ...]] = {
    52: RANKS,
    36: tuple(rank for rank in RANKS if rank >= Rank.SIX),
    20: tuple(rank for rank in RANKS if rank <= Rank.SIX),
    "numbers": tuple(rank for rank in RANKS if rank <= Rank.TEN),
}
_CARDS = {deck: tuple(card for card in FULL_DECK if card.rank in ranks) for deck, ranks in _RANKS.items()}


class Option(NamedTuple):
    value: Any
    title: str


class Rule(NamedTuple):
    title: str
    options: dict[str, Option]
    """By their typed names."""


RULES = {
    "deck": Rule(
        N_("Deck"),
        {
            "52": Option(52, N_("52 cards")),
            "36": Option(36, N_("36 cards")),
            "20": Option(20, N_("A first game: 2 to 6")),
            "numbers": Option("numbers", N_("Numbers only: 2 to 10")),
        },
    ),
    "low-beats-ace": Rule(
        N_("The lowest card beats the ace"), {"no": Option(False, N_("No")), "yes": Option(True, N_("Yes"))}
    ),
    "war-cards": Rule(N_("Cards face down in a war"), {str(count): Option(count, str(count)) for count in range(6)}),
    "short-war": Rule(
        N_("Too few cards for a war"),
        {"out": Option("out", N_("The player is out")), "last-card": Option("last-card", N_("The last card fights"))},
    ),
    "tie": Rule(
        N_("A war starts on"),
        {"any": Option("any", N_("Any two equal cards")), "highest": Option("highest", N_("Equal highest cards"))},
    ),
    "pasha-pile": Rule(
        N_("The winner's own pile"),
        {"stay": Option("stay", N_("Stays on the table")), "take": Option("take", N_("Goes under the stock"))},
    ),
    "wins": Rule(
        N_("Who takes the cards"),
        {"highest": Option("highest", N_("The highest")), "lowest": Option("lowest", N_("The lowest"))},
    ),
    "first-to": Rule(
        N_("Rounds that win the game"),
        {"no": Option(None, N_("No limit")), **{str(count): Option(count, str(count)) for count in (5, 10, 20)}},
    ),
}
"""By their typed names. Titles are translated when they are shown."""
CHOICES = {name: {text: option.value for text, option in rule.options.items()} for name, rule in RULES.items()}
"""Each rule's name and values as they are typed, with what a value stands for."""


@dataclass(frozen=True, slots=True)
class HouseRules:
    deck: Deck = 52
    low_beats_ace: bool = False
    war_cards: int = 1
    short_war: Literal["out", "last-card"] = "out"
    tie: Literal["any", "highest"] = "any"
    pasha_pile: Literal["stay", "take"] = "stay"
    first_to: Literal[5, 10, 20] | None = None
    wins: Literal["highest", "lowest"] = "highest"

    def __post_init__(self) -> None:
        for name, choices in CHOICES.items():
            given = self._value(name)
            if given not in choices.values():
                raise _no_such_value(name, given)
            # 3.0 equals 3, but would make fractions of the counts.
            object.__setattr__(self, _field(name), next(value for value in choices.values() if value == given))
        if self.low_beats_ace and self.wins == "lowest":
            raise UnknownRuleError(N_("wins=lowest and low-beats-ace=yes don't go together. Leave one of them out."))

    @staticmethod
    def parse(typed: Mapping[str, str]) -> HouseRules:
        """The rules from their typed names and values, such as `{"war-cards": "3"}`."""
        values = {}
        for name, value in typed.items():
            if name not in CHOICES:
                message = N_("There is no house rule {name}. Choose from: {choices}.")
                raise UnknownRuleError(message, name=quoted(name), choices=", ".join(CHOICES))
            if str(value) not in CHOICES[name]:
                raise _no_such_value(name, value)
            values[_field(name)] = CHOICES[name][str(value)]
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
    def ranks(self) -> tuple[Rank, ...]:
        """The deck's ranks, from the lowest up."""
        return _RANKS[self.deck]

    @property
    def lowest(self) -> Rank:
        return self.ranks[0]

    @property
    def highest(self) -> Rank:
        return self.ranks[-1]

    @property
    def cards(self) -> tuple[Card, ...]:
        return _CARDS[self.deck]

    def _value(self, name: str) -> object:
        return getattr(self, _field(name))


def _field(name: str) -> str:
    return name.replace("-", "_")


def _no_such_value(name: str, value: object) -> UnknownRuleError:
    message = N_("The house rule {name} can't be {value}. Choose from: {choices}.")
    return UnknownRuleError(message, name=name, value=quoted(value), choices=", ".join(CHOICES[name]))
