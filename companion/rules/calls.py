"""What a referee says: the call on a reveal, and how a game ended."""

from dataclasses import dataclass
from enum import StrEnum

from companion.rules.cards import Card

Cards = tuple[Card | None, ...]
"""One reveal, seat after seat, with `Game.face_up` places for each. Those of a player who is out hold `None`."""
Hand = tuple[Card, ...]
"""What one player shows in a reveal. It is empty for a player who is out."""
Counts = tuple[int, ...]


def hands_of(cards: Cards, players: int) -> tuple[Hand, ...]:
    """A reveal's cards by seat."""
    each = len(cards) // players
    return tuple(tuple(filter(None, cards[seat * each : (seat + 1) * each])) for seat in range(players))


class Verdict(StrEnum):
    WIN = "win"
    WAR = "war"
    DOUBLE_WAR = "double-war"
    NO_MATCH = "no-match"
    DRAW = "draw"


class Ending(StrEnum):
    ALL_CARDS = "all-cards"
    TIME = "time"
    DEADLOCK = "deadlock"
    """A war that nobody has the cards to fight."""
    ROUNDS = "rounds"
    """A player has won the agreed number of rounds."""


@dataclass(frozen=True, slots=True)
class Outcome:
    ending: Ending
    winner: int | None
    """`None` in a draw."""


@dataclass(frozen=True, slots=True)
class Call:
    cards: Cards
    verdict: Verdict
    winner: int | None
    score: Counts
    over: bool
    uncertain: bool
    taken: int = 0
    """How many cards the winner picks up."""
    unfought: bool = False
    """The cards tied, but the others were too short to fight."""
    shuffle: bool = False
    """The game has come round to the same position: each is to shuffle stock and pile together."""
    guessed: tuple[int, ...] = ()
    """The places in `cards` whose card is only the likeliest one."""
    found: bool = False
    """The order of the cards has shown what the score is, where it was uncertain or wrong."""

    @property
    def hands(self) -> tuple[Hand, ...]:
        return hands_of(self.cards, len(self.score))


@dataclass(frozen=True, slots=True)
class Turn:
    """What one player is to lay for the next reveal."""

    face_down: int = 0
    standing: Card | None = None
    """The card that is on the table already and counts again, for want of another."""
    face_up: int = 1
    turns_pile_over: bool = False
    """The stock has run out, so the player's own pile first becomes the new one."""
