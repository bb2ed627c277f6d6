"""Follows each face-up card while it rests, and adds up what was read of it."""

import math
from collections import deque
from collections.abc import Sequence

from companion.sightings import Odds, Point, Showing, Sighting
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
        self._readings = deque([sighting.odds], _READINGS_KEPT)

    @property
    def rested(self) -> float:
        return self.seen - self.since

    def widths_from(self, place: Point) -> float:
        return math.dist(self.place, place) / self.width

    def continues_as(self, sighting: Sighting) -> bool:
        same_card = _agreement(self.odds.ranks, sighting.odds.ranks) * _agreement(self.odds.suits, sighting.odds.suits)
        return self.widths_from(sighting.middle) < limits.SAME_PLACE and same_card > 0.2

    def add(self, t: float, sighting: Sighting) -> None:
        self.seen = t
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
    """A mean of the logarithms and not their sum: frames of one scene err alike, so ten guesses are still a guess."""
    weights = [max(reading) ** 2 for reading in readings]
    means = [
        math.exp(
            sum(weight * math.log(chance + 1e-9) for weight, chance in zip(weights, column, strict=True)) / sum(weights)
        )
        for column in zip(*readings, strict=True)
    ]
    total = sum(means)
    return tuple(mean / total for mean in means)
