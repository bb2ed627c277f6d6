"""What a game tells its players, and its rules in pictures. The texts are translated when they are said or shown."""

from dataclasses import dataclass
from enum import StrEnum

from companion.errors import N_
from companion.rules.cards import Card


class Skill(StrEnum):
    """What a child can be asked about cards."""

    COMPARING = "higher"
    MATCHING = "suits"
    ADDING = "sum"
    COLOURS = "colour"
    SUITS = "suit"
    RANKS = "rank"


@dataclass(frozen=True, slots=True)
class Words:
    """The defaults are those of a game in which each turns one card into the middle."""

    start: str = N_("Turn your top cards!")
    turn: str = N_("Turn your next cards.")
    call: str = N_("{name} takes it!")
    war: str = N_("{down}, one up!")
    open_war: str = N_("One more card each!")
    """For a war with no cards face down."""
    question: str = N_("{name}, whose card is higher?")
    numbers: str = N_("{number} is more than {of_number}.")
    """Why one number card takes another."""
    ranks: str = N_("{rank} is higher than {of_rank}.")

    # The talk-through
    first_turn: str = N_("Good. Now each turn your top card, and lay it face up in the middle.")
    your_turn: str = N_("I see a card. Everyone turns one.")
    take: str = N_("{name}, take the cards, and put them face down under your stock.")
    tie: str = N_("Nobody takes equal cards. Start face down, on top of your own card.")
    last_turn: str = N_("Now turn a card face up on top.")
    decides: str = N_("The higher card takes.")


Pile = list[Card | None]
"""From the bottom up; `None` is a card that lies face down."""


@dataclass(frozen=True)
class Example:
    """One rule, shown on the table."""

    words: str
    piles: list[Pile]
    """By seat."""
    winner: int | None = None
