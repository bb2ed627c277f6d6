"""What one family does: its places and its pace, and how far its arms and places tell whose a card is."""

from __future__ import annotations

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cache, cached_property
from statistics import median_low
from typing import NamedTuple

from companion.match import Side
from companion.sightings import BEARINGS, PileTouch, Point, Sighting


class Example(NamedTuple):
    """A played card, with the cues for its seat: each from -1 to 1."""

    seat: int | None
    """`None` if the players have changed seats since."""
    middle: Point
    width: float
    arm: float
    place: float
    side: float
    stock: float
    closeness: float
    """From 0 to 1: how near it lay to where cards had been played."""


class Closeness(NamedTuple):
    """Of a place to those where cards have been played, from 0 to 1."""

    area: float
    """To within a few cards."""
    places: float
    by_seat: list[float]
    size: float
    """The logarithm of the card's size against that of the nearest."""


@dataclass(frozen=True, eq=False)
class Habits:
    """Learnt from the latest reveals of one hypothesis."""

    sides: tuple[Side, ...]
    examples: tuple[Example, ...] = ()
    pauses: tuple[float, ...] = ()
    """Seconds from a whole reveal to the next card."""
    lags: tuple[float, ...] = ()
    """The longest that each reveal has had to wait for a card."""

    def with_reveal(self, examples: Sequence[Example], pause: float, lag: float, memory: int) -> Habits:
        pauses, lags = (
            (*old, *filter(math.isfinite, [new]))[-memory:] for old, new in ((self.pauses, pause), (self.lags, lag))
        )
        return Habits(self.sides, (*self.examples, *examples)[-memory * len(self.sides) :], pauses, lags)

    def reseated(self, sides: tuple[Side, ...]) -> Habits:
        """Forgets who laid what, and keeps the places and the pace."""
        return replace(
            self,
            sides=sides,
            examples=tuple(
                Example(None, each.middle, each.width, 1, 0, 0, 0, each.closeness) for each in self.examples
            ),
        )

    @property
    def directions(self) -> list[Point]:
        return _directions(self.sides)

    @cached_property
    def pause(self) -> float | None:
        return median_low(self.pauses) if self.pauses else None

    @cached_property
    def lag(self) -> float | None:
        """Four reveals in five wait less."""
        return sorted(self.lags)[len(self.lags) * 4 // 5] if self.lags else None

    @cached_property
    def helped(self) -> float:
        """From 0 to 1: how much of the laying has lately been done by one arm for all."""
        return self._misled([each.arm for each in self._latest])

    @cached_property
    def draw_in_view(self) -> float:
        """From 0 to 1: how far the piles in view have lately been those that cards were drawn from."""
        return 1 - self._misled([each.stock for each in self._latest])

    @cached_property
    def tidy(self) -> float:
        """From 0 to about 1: how near the latest cards have come to the places of earlier ones."""
        return len(self.sides) * sum(each.closeness for each in self._latest) / (len(self._latest) + len(self.sides))

    @cached_property
    def keep_places(self) -> float:
        """How well the latest cards' places have told whose they were."""
        return sum(each.place for each in self._latest) / (len(self._latest) + 1)

    @cached_property
    def keep_sides(self) -> float:
        """How well their lying nearer to one player has."""
        sides = [each.side for each in self._latest if each.side]
        return sum(sides) / (len(sides) + 1)

    def trails(self, came_from: Sequence[float] | None) -> list[float]:
        """By seat, the fullest trail from that player's part of the picture's edge."""
        return [max(came_from[each] for each in own) if came_from else 0 for own in _bearings(self.sides)]

    def stocks(self, piles: Sequence[PileTouch]) -> list[PileTouch | None]:
        """By seat, the oldest pile on that player's side."""
        return [next((each for each in piles if each.bearing in own), None) for own in _bearings(self.sides)]

    def closeness(self, sighting: Sighting) -> Closeness:
        if not self.examples:
            return Closeness(1, 1, [0] * len(self.sides), 0)
        by_seat: list[list[float]] = [[] for _ in self.sides]
        distances = [math.dist(sighting.middle, each.middle) / sighting.width for each in self.examples]
        near = [nearness(each) for each in distances]
        for example, value in zip(self._latest, near[len(near) - len(self._latest) :], strict=True):
            if example.seat is not None:
                by_seat[example.seat].append(value)
        area = sum([nearness(each / 3) for each in distances]) / len(near)
        size = math.log(sighting.width / self.examples[distances.index(min(distances))].width)
        return Closeness(area, sum(near) / len(near), [sum(each) / len(each) if each else 0 for each in by_seat], size)

    def _misled(self, cues: list[float]) -> float:
        misled = sum(min(each, 0) ** 2 for each in cues)
        return math.tanh(4 * len(self.sides) * misled / (len(cues) + len(self.sides)))

    @cached_property
    def _latest(self) -> tuple[Example, ...]:
        """Habits change, so whose a place is goes by half of the memory."""
        return self.examples[-max(len(self.examples) // 2, 2 * len(self.sides)) :]


def nearness(widths: float) -> float:
    """1 at no distance and a quarter at one card's width. It falls slowly, so that no place is ruled out."""
    return 1 / (1 + widths * widths) ** 2


def advantage(values: Sequence[float], seat: int) -> float:
    """From -1 to 1: how far one seat's value is above the best of the others."""
    own, other = values[seat], max(value for each, value in enumerate(values) if each != seat)
    return (own - other) / (own + other) if own + other else 0


@cache
def _directions(sides: tuple[Side, ...]) -> list[Point]:
    return [side.direction for side in sides]


@cache
def _bearings(sides: tuple[Side, ...]) -> list[list[int]]:
    """By seat, the bearings that are nearer to it than to any other."""
    distances = [[round(math.dist(bearing, side.direction), 6) for side in sides] for bearing in BEARINGS]
    return [[number for number, each in enumerate(distances) if each[seat] == min(each)] for seat in range(len(sides))]
