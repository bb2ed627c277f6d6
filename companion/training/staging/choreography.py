"""Turns a played game into the movements of cards and hands."""

import math
from bisect import bisect_right
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from companion.match import Side
from companion.rules import Call, Card
from companion.training.chance import Chance
from companion.training.dealer import Played
from companion.training.staging.scene import Place

# Half the width and half the depth of the table that is in view, in card widths.
REACH = 4.6, 2.6


class Pose(NamedTuple):
    place: Place
    face_up: float = 1
    """From -1 (face down) through 0 (on edge) to 1."""


@dataclass
class Path:
    """Poses at moments, with eased movement between them."""

    times: list[float] = field(default_factory=list)
    poses: list[Pose] = field(default_factory=list)

    def add(self, t: float, pose: Pose) -> None:
        self.times.append(max([t, *self.times[-1:]]))
        self.poses.append(pose)

    def move(self, start: float, end: float, pose: Pose) -> None:
        self.add(start, self.poses[-1])
        self.add(end, pose)

    def at(self, t: float) -> Pose:
        after = bisect_right(self.times, t)
        if after in (0, len(self.times)):
            return self.poses[max(after - 1, 0)]
        first, second = self.poses[after - 1], self.poses[after]
        share = (t - self.times[after - 1]) / (self.times[after] - self.times[after - 1])
        eased = share * share * (3 - 2 * share)
        x, y, angle, face_up = (
            one + eased * (other - one)
            for one, other in zip((*first.place, first.face_up), (*second.place, second.face_up), strict=True)
        )
        return Pose(Place(x, y, angle), face_up)


@dataclass
class Flight:
    """One card's time on the table."""

    card: Card
    path: Path
    until: float = math.inf


class Truth(NamedTuple):
    t: float
    """From when the cards lie still and uncovered."""
    until: float
    call: Call


@dataclass(frozen=True)
class Manner:
    """How the players behave. Times are in seconds, and distances in card widths."""

    rest: tuple[float, float] = (1.2, 1.8)
    move: float = 0.5
    scatter: float = 0.1


CALM = Manner()


class Choreography:
    def __init__(self, sides: Sequence[Side], chance: Chance, manner: Manner = CALM) -> None:
        self._chance, self._manner = chance, manner
        self._sides = sides
        self.t = 1.0
        self.flights: list[Flight] = []
        self.truth: list[Truth] = []
        self.stocks = [self._stock(seat) for seat in range(len(sides))]
        self.hands = [Path([0], [self._resting(seat)]) for seat in range(len(sides))]
        self._piles: list[list[Flight]] = [[] for _ in sides]

    def act(self, played: Played) -> None:
        for seat, turned in enumerate(played.turned_over):
            if turned:
                self._collect([seat], seat)
        start = self.t
        for seat, card in enumerate(played.new):
            t = start + self._chance.uniform(0, 0.5)
            for under in played.face_down[seat]:
                t = self._lay(seat, under, t, face_up=-1)
            if card:
                self.t = max(self.t, self._withdraw(seat, self._lay(seat, card, t, face_up=1)))
        rest = self._chance.uniform(*self._manner.rest)
        self.truth.append(Truth(self.t - self._manner.move / 3, self.t + rest, played.call))
        self.t += rest
        cleared = [seat for seat, count in enumerate(played.game.laid) if not count and self._piles[seat]]
        if played.call.winner is not None:
            self._collect(cleared, played.call.winner)
        elif played.call.shuffle:
            for seat in cleared:
                self._collect([seat], seat)

    def _lay(self, seat: int, card: Card, t: float, face_up: float) -> float:
        chance, move = self._chance, self._manner.move
        x, y = self._sides[seat].direction
        spread = self._manner.scatter
        place = Place(
            x * 1.1 + chance.gauss(0, spread),
            y * (1 if len(self._sides) == 2 else 1.2) + (0.4 if len(self._sides) == 3 else 0) + chance.gauss(0, spread),
            self.stocks[seat].angle + chance.gauss(0, 0.4),
        )
        self._reach(seat, t, t + move * 0.6, self.stocks[seat])
        t += move * 0.6
        self._reach(seat, t, t + move, place)
        flight = Flight(card, Path([t, t + move], [Pose(self.stocks[seat], -1), Pose(place, face_up)]))
        self.flights.append(flight)
        self._piles[seat].append(flight)
        return t + move

    def _collect(self, seats: list[int], winner: int) -> None:
        move = self._manner.move
        flights = [flight for seat in seats for flight in self._piles[seat]]
        if not flights:
            return
        tops = [self._piles[seat][-1].path.poses[-1].place for seat in seats if self._piles[seat]]
        stock = self.stocks[winner]
        self._reach(winner, self.t, self.t + move, max(tops, key=lambda top: math.dist(top[:2], stock[:2])))
        self.t += move
        self._reach(winner, self.t, self.t + 1.4 * move, stock)
        for flight in flights:
            last = flight.path.poses[-1]
            flight.path.move(self.t, self.t + 1.4 * move, Pose(stock._replace(angle=last.place.angle), last.face_up))
            flight.until = self.t + 1.4 * move
        for seat in seats:
            self._piles[seat] = []
        self.t = self._withdraw(winner, self.t + 1.4 * move)

    def _reach(self, seat: int, start: float, end: float, place: Place) -> None:
        self.hands[seat].move(start, end, Pose(Place(place.x, place.y, self._facing(seat)).moved(0, -0.1)))

    def _withdraw(self, seat: int, t: float) -> float:
        self.hands[seat].move(t, t + self._manner.move * 0.7, self._resting(seat))
        return t + self._manner.move * 0.7

    def _facing(self, seat: int) -> float:
        """The angle at which "down" points from the middle of the table to a player."""
        x, y = self._sides[seat].direction
        return math.atan2(-x, y)

    def _resting(self, seat: int) -> Pose:
        x, y = self._sides[seat].direction
        return Pose(Place(x * REACH[0] * 0.95, y * REACH[1], self._facing(seat)))

    def _stock(self, seat: int) -> Place:
        x, y = self._sides[seat].direction
        place = Place(x * REACH[0] * 0.72, y * REACH[1] * 0.65, self._facing(seat))
        beside = place.moved(0.3 if x else 2.2, 0)
        return beside._replace(angle=self._chance.gauss(0, 0.2))
