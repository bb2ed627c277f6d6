"""What the table has to say besides reveals: why cards can't be called, and slips of the players."""

from dataclasses import dataclass, field
from enum import StrEnum

from companion.rules import Card
from companion.sightings import Point


class Trouble(StrEnum):
    UNREADABLE = "unreadable"
    JOKER = "joker"
    COVERED = "covered"
    DARK = "dark"
    BRIGHT = "bright"
    FAR = "far"
    ASIDE = "aside"
    WHOSE = "whose"
    NOT_IN_DECK = "not-in-deck"
    UNSEEN = "unseen"
    OUT_OF_STEP = "out-of-step"
    NO_PICTURE = "no-picture"


@dataclass(frozen=True, slots=True)
class Question:
    """What a person needs to name the card in doubt."""

    known: tuple[Card | None, ...]
    """By seat, the reveal's cards that were read."""
    likely: tuple[Card, ...]
    corners: tuple[Point, ...]


@dataclass(frozen=True, slots=True)
class Doubt:
    trouble: Trouble
    seat: int | None = None
    question: Question | None = field(default=None, compare=False)


class Slip(StrEnum):
    SKIPPED_FACE_DOWN = "skipped-face-down"
    RACED_PAST = "raced-past"
    WRONG_WAY = "wrong-way"


@dataclass(frozen=True, slots=True)
class Hint:
    """The call stands, but the players have a card or a pile to move."""

    slip: Slip
    seat: int
    """Who slipped; for cards taken the wrong way, whose they are."""
