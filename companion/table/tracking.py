"""Follows each face while it rests, and turns frames into observations. It knows nothing of games or seats."""

import math
from collections import deque
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import count
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from companion.rules import Card
from companion.sightings import SURE, PileTouch, Showing, Sighting
from companion.table.parameters import Parameters

Vector = NDArray[np.float64]
"""A number for each card of `FULL_DECK`, or for each seat."""


class PooledReading(NamedTuple):
    """Views of one card. They err alike, so their logs are averaged, the surer ones weighing more."""

    logs: Vector
    weight: float
    sure: frozenset[Card]
    """The cards that the reader was sure of, in any one view."""

    @staticmethod
    def of(sighting: Sighting) -> "PooledReading":
        read = sighting.probabilities
        logs = np.log(np.maximum(np.outer(read.ranks, read.suits).ravel(), np.finfo(np.float32).tiny))
        return PooledReading(logs * read.confidence**2, read.confidence**2, frozenset(filter(None, [sighting.card])))

    def joined(self, other: "PooledReading") -> "PooledReading":
        return PooledReading(self.logs + other.logs, self.weight + other.weight, self.sure | other.sure)

    def likelihoods(self, parameters: Parameters) -> Vector:
        likelihoods = np.exp((self.logs - self.logs.max()) * parameters.sharpness / self.weight)
        return np.asarray(likelihoods / likelihoods.sum() + parameters.misread / len(likelihoods))


class Earlier(NamedTuple):
    """A card that had been seen before another arrived."""

    track: int
    t: float
    sighting: Sighting
    likelihoods: Vector
    likeliest: int
    hidden: float
    """For how long it had been out of sight."""
    buried: float
    """For how long it had not been on top."""
    is_taken: bool


@dataclass(frozen=True, eq=False)
class Arrived:
    """A face has come to rest. When it is read better, it is given again with the same `track`."""

    track: int
    t: float
    sighting: Sighting
    """The one in which most of it showed."""
    came_from: Sequence[float] | None
    piles: Sequence[PileTouch]
    reading: PooledReading = field(repr=False)
    likelihoods: Vector = field(repr=False)
    earlier: tuple[Earlier, ...] = field(repr=False)
    blind_spells: tuple[tuple[float, float], ...]
    """When each of the latest times without a picture ended, and how long it was."""
    unseen: float
    """If it was there when the picture came back: for how long that had been lost."""
    is_brief: bool = False
    is_first: bool = True

    @cached_property
    def likeliest(self) -> int:
        return int(self.likelihoods.argmax())

    def blind_since(self, t: float) -> float:
        return max((seconds for end, seconds in self.blind_spells if end > t), default=0)


class Left(NamedTuple):
    """The table is bare where a card lay."""

    t: float
    arrival: Arrived
    went_to: Sequence[float] | None
    was_blind: bool
    """Whether the picture was lost while it lay there, or until it came."""


Observation = Arrived | Left


@dataclass(eq=False)
class _Track:
    arrival: Arrived
    sighting: Sighting
    seen: float
    on_top: float = -math.inf
    missing: float = 0
    """For how long it has been out of sight while there was a picture."""
    told: Arrived | None = None
    is_taken: bool = False

    def as_of(self, t: float) -> Earlier:
        arrival = self.arrival
        read = arrival.likelihoods, arrival.likeliest
        return Earlier(arrival.track, arrival.t, self.sighting, *read, t - self.seen, t - self.on_top, self.is_taken)


class Tracker:
    def __init__(self, parameters: Parameters, last_frame: float = math.inf) -> None:
        """With a last frame in the past, the time until the next one counts as a blind spell."""
        self._parameters, self._t, self._numbers = parameters, last_frame, count(1)
        self._live: list[_Track] = []
        self._ended: deque[_Track] = deque(maxlen=parameters.memory)
        self._widths: deque[float] = deque(maxlen=parameters.memory)
        self._blind_spells: deque[tuple[float, float]] = deque(maxlen=parameters.memory)

    def see(self, t: float, sightings: Sequence[Sighting], frozen: float = 0) -> list[Observation]:
        """What one more frame shows that is new."""
        flicker, elapsed, self._t = self._parameters.flicker, max(t - self._t, 0), t
        if elapsed + frozen > flicker / 2:
            self._blind_spells.append((t, elapsed + frozen))
        news: list[Observation] = []
        for track in self._live:
            track.missing += min(elapsed, flicker / 2)
        unmatched, faces = list(self._live), []
        for sighting in sightings:
            if sighting.showing is Showing.TAKEN:
                news += self._take(t, sighting)
            elif sighting.showing in (Showing.FACE, Showing.JOKER):
                if continued := self._continued(unmatched, sighting):
                    unmatched.remove(continued)
                    self._add(continued, t, sighting)
                elif self._is_card_sized(sighting):
                    faces.append(sighting)
        for face in faces:
            self._live.append(self._begin(t, face))
        for track in list(self._live):
            if track.missing > flicker or track.is_taken:
                self._live.remove(track)
                self._ended.append(track)
                news[:0] = [] if track.told else [replace(track.arrival, is_brief=True)]
            elif track.told is not track.arrival and track.seen - track.arrival.t >= self._parameters.settle:
                if not track.told or _differ(track.told, track.arrival, self._parameters):
                    news.append(replace(track.arrival, is_first=False) if track.told else track.arrival)
                track.told = track.arrival
        return news

    def overlook(self) -> None:
        """The faces in sight are not to be told of as new."""
        for track in self._live:
            track.told = track.arrival

    def forget_blind_spells(self) -> None:
        self._t = math.inf
        self._blind_spells.clear()

    def _continued(self, tracks: list[_Track], sighting: Sighting) -> _Track | None:
        if same := [each for each in tracks if each.sighting is sighting]:
            return same[0]
        near = [each for each in tracks if sighting.widths_from(each.sighting) <= self._parameters.same_place]
        if not near:
            return None
        likelihoods = PooledReading.of(sighting).likelihoods(self._parameters)
        alike = (each for each in near if not each.is_taken and self._may_be(each, sighting, likelihoods))
        return max(alike, key=lambda each: each.arrival.likelihoods @ likelihoods, default=None)

    def _may_be(self, track: _Track, sighting: Sighting, theirs: Vector) -> bool:
        mine = track.arrival.likelihoods
        # Laying a card hides the one below. With no such break, an unsure reading is of the same card if it may be.
        is_unmoved = mine.max() < SURE and sighting.shift_from(track.sighting) < self._parameters.same_place / 2
        may_agree = is_unmoved or min(mine.max(), theirs.max()) < 0.5 or mine @ theirs > 2 / len(mine)
        # A whole card in the place of a sliver may have been laid on it.
        is_unbroken = track.missing < 2 * self._parameters.settle and sighting.on_top <= (track.on_top > -math.inf)
        return bool(mine @ theirs > 0.5 or (is_unbroken and may_agree))

    def _add(self, track: _Track, t: float, sighting: Sighting) -> None:
        if sighting is not track.sighting and sighting.probabilities != track.sighting.probabilities:
            best = max(track.arrival.sighting, sighting, key=lambda each: each.shown)
            reading = track.arrival.reading.joined(PooledReading.of(sighting))
            likelihoods = reading.likelihoods(self._parameters)
            track.arrival = replace(track.arrival, sighting=best, reading=reading, likelihoods=likelihoods)
        elif sighting.shown > track.arrival.sighting.shown:
            track.arrival = replace(track.arrival, sighting=sighting)
        track.sighting, track.seen, track.missing = sighting, t, 0
        track.on_top = t if sighting.on_top else track.on_top

    def _is_card_sized(self, face: Sighting) -> bool:
        usual = sorted(self._widths)[len(self._widths) // 3] if self._widths else face.width
        if face.card and face.width not in self._widths:
            self._widths.append(face.width)
        other_size = self._parameters.other_size
        return (0 if face.card else 1 / other_size) <= face.width / usual <= other_size

    def _begin(self, t: float, face: Sighting) -> _Track:
        earlier, spells = tuple(each.as_of(t) for each in (*self._ended, *self._live)), tuple(self._blind_spells)
        reading = PooledReading.of(face)
        likelihoods = reading.likelihoods(self._parameters)
        unseen = max((seconds for end, seconds in spells if end > t - self._parameters.flicker), default=0)
        ways = face.came_from, face.piles
        arrival = Arrived(next(self._numbers), t, face, *ways, reading, likelihoods, earlier, spells, unseen)
        return _Track(arrival, face, t, t if face.on_top else -math.inf)

    def _take(self, t: float, bare: Sighting) -> list[Observation]:
        tracks = [each for each in (*self._ended, *self._live) if each.sighting.corners == bare.corners]
        for track in tracks:
            track.is_taken = True
        flicker = self._parameters.flicker
        back_at = max((end for end, seconds in self._blind_spells if seconds > flicker), default=-math.inf)
        return [Left(t, each.arrival, bare.came_from, back_at > each.arrival.t - flicker) for each in tracks[-1:]]


def _differ(told: Arrived, now: Arrived, parameters: Parameters) -> bool:
    """Whether a new view is worth decoding again."""
    is_settled = (
        told.sighting.on_top
        and min(told.likelihoods.max(), now.likelihoods[told.likeliest]) > 1 - (1 - parameters.sure) / 4
    )
    return not is_settled
