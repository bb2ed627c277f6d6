"""Stocks, cards and hands on a table, and the small acts that any hand may do to any card."""

import math
from collections.abc import Sequence

from companion.match import Side
from companion.rules import Card
from companion.training.chance import Chance
from companion.training.staging.paths import Flight, Path, Pose, Role
from companion.training.staging.scene import Place

# Half the width and half the depth of the table that is in view, in card widths.
REACH = 4.6, 2.6
FINGER = 0.42
"""How far from a card's middle the finger that holds it ends."""
_SHOULDER = 3
"""Card widths from the picture's edge to a player's shoulder."""


class Stage:
    """Hands are numbered as the seats, and a bystander's comes last. Each act gives the time at which it ends."""

    def __init__(self, seats: Sequence[Side], chance: Chance, *, has_bystander: bool = False) -> None:
        self.chance = chance
        self.pace = 0.5
        """Seconds that one movement of a hand takes."""
        apart = min(Side, key=lambda side: max(_closeness(side, seat) for seat in seats))
        self.sides = [*seats, *[apart] * has_bystander]
        self.flights: list[Flight] = []
        self.stocks = [self._stock(side) for side in seats]
        self._shoulders = [self._shoulder(side) for side in self.sides]
        self.hands = [Path([0], [self._resting(hand)]) for hand in range(len(self.sides))]

    def free_at(self, hand: int, t: float) -> float:
        return max(t, self.hands[hand].times[-1])

    def take(self, hand: int, seat: int, card: Card, t: float, role: Role | None = None) -> tuple[Flight, float]:
        """The top card of a stock."""
        end = t + self.pace * 0.6
        self.reach(hand, t, end, self.stocks[seat])
        self.flights.append(Flight(card, Path([end], [Pose(self.stocks[seat], -1)]), hand=hand, role=role))
        return self.flights[-1], end

    def pick_up(self, hand: int, flight: Flight, t: float) -> tuple[Flight, float]:
        """A card from the table. It goes on as a new flight, which lies on top of the others."""
        flight.until = t + self.pace
        self.reach(hand, t, flight.until, flight.place)
        role = flight.role and flight.role._replace(is_laid=False)
        self.flights.append(Flight(flight.card, Path([flight.until], [flight.path.last]), hand=hand, role=role))
        return self.flights[-1], flight.until

    def move(self, hand: int, flight: Flight, t: float, pose: Pose, let_go: float = FINGER) -> float:
        """Carries a card, and turns or lifts it as the pose has it. The hand stops short by `let_go`."""
        self.reach(hand, t, t + self.pace, pose.place, let_go)
        flight.path.move(t, t + self.pace, pose)
        return t + self.pace

    def show(self, hand: int, flight: Flight, t: float, place: Place, size: float, seconds: float) -> float:
        """Holds a card face up in the air."""
        return self.move(hand, flight, t, Pose(place, size=size), let_go=size / 2) + seconds

    def put_away(self, hand: int, flight: Flight, seat: int, t: float) -> float:
        """Puts a card back on a stock, or hands it over."""
        flight.until = self.move(hand, flight, t, Pose(self.stocks[seat], -1), let_go=0)
        return self.withdraw(hand, flight.until)

    def cover(self, hand: int, place: Place, t: float, seconds: float) -> float:
        self.reach(hand, t, t + self.pace, place, short_by=-0.3)
        return self.withdraw(hand, t + self.pace + seconds)

    def reach(self, hand: int, start: float, end: float, place: Place, short_by: float = 0) -> None:
        self.hands[hand].move(start, end, Pose(self._pointing(hand, place.x, place.y).moved(0, short_by)))

    def withdraw(self, hand: int, t: float) -> float:
        self.hands[hand].move(t, t + self.pace * 0.7, self._resting(hand))
        return t + self.pace * 0.7

    def _pointing(self, hand: int, x: float, y: float) -> Place:
        """Fingertips at a point, with "down" along the arm to the shoulder."""
        side_x, side_y = self.sides[hand].direction
        facing, (shoulder_x, shoulder_y) = math.atan2(-side_x, side_y), self._shoulders[hand]
        return Place(x, y, facing + math.remainder(math.atan2(x - shoulder_x, shoulder_y - y) - facing, math.tau))

    def _shoulder(self, side: Side) -> tuple[float, float]:
        (x, y), aside = side.direction, self.chance.uniform(-1.2, 1.2)
        return x * (REACH[0] + _SHOULDER) + aside * y, y * (REACH[1] + _SHOULDER) - aside * x

    def _resting(self, hand: int) -> Pose:
        x, y = self.sides[hand].direction
        return Pose(self._pointing(hand, x * REACH[0] * 0.95, y * REACH[1]))

    def _stock(self, side: Side) -> Place:
        x, y = side.direction
        place = Place(x * REACH[0] * 0.76, y * REACH[1] * 0.65, math.atan2(-x, y))
        return place.moved(0.3 if x else 2.6, 0)._replace(angle=self.chance.gauss(0, 0.2))


def _closeness(side: Side, other: Side) -> float:
    return side.direction[0] * other.direction[0] + side.direction[1] * other.direction[1]
