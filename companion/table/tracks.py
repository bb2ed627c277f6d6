"""Follows each face-up card while it rests, and adds up what was read of it."""

import math
from collections import deque
from collections.abc import Sequence

from companion.sightings import SURE, Odds, Point, Showing, Sighting
from companion.table import limits

_READINGS_KEPT = 4


class Track:
    """One card, in one place."""

    def __init__(self, t: float, sighting: Sighting) -> None:
        self.since = self.seen = t
        self.place: Point = sighting.middle
        self.width = sighting.width
        self.odds = sighting.odds
        self.shown = sighting.shown
        """The most that has shown of it."""
        self.sighting = sighting
        self.used = False
        """Whether it has had its part in a reveal, called or missed."""
        self._readings = deque([sighting.odds], _READINGS_KEPT)

    @property
    def rested(self) -> float:
        return self.seen - self.since

    @property
    def is_plain(self) -> bool:
        return self.odds.confidence >= SURE

    def may_be(self, other: "Track | Sighting") -> bool:
        """Whether the two readings could be of one card. An unreadable face could be any."""
        return _agreement(self.odds.ranks, other.odds.ranks) * _agreement(self.odds.suits, other.odds.suits) > 0.12

    def widths_from(self, place: Point) -> float:
        return math.dist(self.place, place) / self.width

    def continues_as(self, sighting: Sighting) -> bool:
        # A card that is laid on a called one is another card, however like it or unreadable.
        same = sighting.odds.of(self.odds.likeliest)
        covered = self.used and self.odds.confidence > 0.5 and (same < 0.1 or same < 0.5 < sighting.odds.confidence)
        moved = self.widths_from(sighting.middle) + abs(sighting.width / self.width - 1) / 2
        return moved < limits.SAME_PLACE and self.may_be(sighting) and not covered

    def add(self, t: float, sighting: Sighting) -> None:
        self.seen, self.sighting = t, sighting
        self.shown = max(self.shown, sighting.shown)
        if sighting.odds != self._readings[-1]:
            self._readings.append(sighting.odds)
            ranks, suits = zip(*((odds.ranks, odds.suits) for odds in self._readings), strict=True)
            self.odds = Odds(_pooled(ranks), _pooled(suits))


def follow(tracks: list[Track], t: float, sightings: Sequence[Sighting]) -> list[Track]:
    """The tracks after one more frame. Those in sight have `seen == t`."""
    waiting, followed = list(tracks), []
    for sighting in sightings:
        if sighting.showing is not Showing.FACE:
            continue
        if track := next((track for track in waiting if track.continues_as(sighting)), None):
            waiting.remove(track)
            track.add(t, sighting)
        followed.append(track or Track(t, sighting))
    return followed + [track for track in waiting if t - track.seen < limits.FLICKER]


def _agreement(first: Sequence[float], second: Sequence[float]) -> float:
    return sum(math.sqrt(one * other) for one, other in zip(first, second, strict=True))


def _pooled(readings: Sequence[Sequence[float]]) -> tuple[float, ...]:
    """Adds up the readings' logarithms, the surer ones counting for more."""
    sureness = [max(reading) ** 2 for reading in readings]
    worth = 1 + limits.FURTHER_READING * (len(readings) - 1)
    weights = [worth * each / sum(sureness) for each in sureness]
    products = [
        math.prod((chance + 1e-9) ** weight for weight, chance in zip(weights, column, strict=True))
        for column in zip(*readings, strict=True)
    ]
    total = sum(products)
    return tuple(product / total for product in products)
