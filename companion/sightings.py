"""What the camera saw, as plain data: `vision` writes it and `table` reads it."""

import math
from dataclasses import dataclass, field
from enum import StrEnum
from functools import cached_property
from typing import NamedTuple

from companion.rules import RANKS, SUITS, Card, Rank

Point = tuple[float, float]
BEARINGS = tuple((math.cos(math.tau * step / 16), math.sin(math.tau * step / 16)) for step in range(16))
"""Directions from the middle of the picture to its edge, as if it were square, with y running down."""
SURE = 0.95
"""A card is reported from this confidence up."""
MOSTLY_SHOWN = 0.72
"""A card of which less shows is under a pile's top, or still in a hand."""
DARK = 0.15
"""Paper that is dimmer, as a share of full white, lies in the dark."""
FEWEST_PIXELS = 60
"""A narrower card has an index of a few pixels."""
CLIPPED = 243
"""A brighter pixel may be brighter still than it shows."""
# With part of a card hidden or burnt out, the pips that are left suggest another rank, and the outline is a guess.
_NEARLY_WHOLE, _SURE_OF_A_PART, _SLIVER = 0.85, 0.97, 0.4


def nearest_bearing(direction: Point) -> int:
    """Its place in `BEARINGS`."""
    return round(math.atan2(direction[1], direction[0]) / math.tau * len(BEARINGS)) % len(BEARINGS)


class Showing(StrEnum):
    FACE = "face"
    BACK = "back"
    JOKER = "joker"
    MOVING = "moving"
    """A face that was not read, because it or something over it is moving."""
    TAKEN = "taken"
    """No card: the table is bare again where a face lay. It is reported in one frame."""


@dataclass(frozen=True)
class Probabilities:
    """How likely each rank and each suit is, in the order of `RANKS` and `SUITS`."""

    ranks: tuple[float, ...] = (1 / len(RANKS),) * len(RANKS)
    suits: tuple[float, ...] = (1 / len(SUITS),) * len(SUITS)

    @cached_property
    def likeliest(self) -> Card:
        return Card(RANKS[self.ranks.index(max(self.ranks))], SUITS[self.suits.index(max(self.suits))])

    @cached_property
    def confidence(self) -> float:
        return max(self.ranks) * max(self.suits)

    def of(self, card: Card) -> float:
        return self.of_rank(card.rank) * self.suits[SUITS.index(card.suit)]

    def of_rank(self, rank: Rank) -> float:
        return self.ranks[rank - RANKS[0]]


class PileTouch(NamedTuple):
    """When a hand had last been at one face-down pile."""

    pile: int
    """Its number. Older piles have lower ones."""
    bearing: int
    """Which of `BEARINGS` it lies on."""
    seconds_ago: float
    came_from: tuple[float, ...] | None
    """The way that the hand came, as for a card; `None` while it is still there."""


@dataclass(frozen=True)
class Sighting:
    corners: tuple[Point, ...]
    """Clockwise, in pixels of the picture."""
    showing: Showing
    probabilities: Probabilities = Probabilities()
    shown: float = 1
    """The share of the card that is uncovered and in the picture."""
    light: float = 0.5
    """How bright its paper is, as a share of full white. Only the scanner measures it."""
    came_from: tuple[float, ...] | None = None
    """For each of `BEARINGS`, from 0 to 1: how fully motion joined it to the picture's edge there, as it was laid,
    touched or taken. `None` if motion was not watched."""
    piles: tuple[PileTouch, ...] = ()
    """The piles in view when a face came or was taken, oldest first."""
    track: int = field(default=0, compare=False)
    """The scanner's number for this reading of the card. It is not recorded."""

    @cached_property
    def card(self) -> Card | None:
        """The card, if the reader is sure of it."""
        needed = SURE if self.shown >= _NEARLY_WHOLE and not self.is_burnt_out else _SURE_OF_A_PART
        is_sure = self.showing is Showing.FACE and self.probabilities.confidence >= needed and self.shown >= _SLIVER
        return self.probabilities.likeliest if is_sure else None

    @property
    def on_top(self) -> bool:
        return self.shown >= MOSTLY_SHOWN

    @property
    def pile(self) -> int | None:
        """The number of the pile that it most likely left or, if it was taken, went to: the one last touched."""
        return min(self.piles, key=lambda each: each.seconds_ago).pile if self.piles else None

    @property
    def is_burnt_out(self) -> bool:
        """Whether its paper is beyond white, so that its edges and thin strokes of ink may be lost."""
        return 255 * self.light > CLIPPED

    @cached_property
    def middle(self) -> Point:
        return sum(x for x, _ in self.corners) / 4, sum(y for _, y in self.corners) / 4

    @cached_property
    def width(self) -> float:
        """The card's width in pixels, judged by its longer diagonal, which a low camera shortens least."""
        first, second, third, fourth = self.corners
        return max(math.dist(first, third), math.dist(second, fourth)) / math.hypot(1, 1.4)

    def shift_from(self, other: "Sighting") -> float:
        """How far the corner that has moved most has moved, in card widths."""
        return max(min(math.dist(corner, each) for each in other.corners) for corner in self.corners) / self.width

    def widths_from(self, other: "Sighting") -> float:
        return math.dist(self.middle, other.middle) / self.width


class Seen(NamedTuple):
    """One frame, as the referee takes it and a recording keeps it."""

    t: float
    sightings: list[Sighting] | None
    """`None` if the table can't be seen."""
    anchor: int = 0
    """Changes when the table's coordinates do, so that earlier places and sides mean nothing."""
    frozen: float = 0
    """For how many seconds the picture had been frozen before this frame."""
    is_burnt_out: bool = False
    """Much of the picture is as bright as the camera can show, and thin strokes of ink may be lost in it."""
