"""Where each player's animal stands on the live picture, and which seats a place stands for."""

import math
from collections.abc import Sequence
from itertools import permutations

import numpy as np

from companion.match import Reseated, Side
from companion.pictures import Floats
from companion.session.cameras import ScannedFrame
from companion.session.seating import stocks_among
from companion.session.state import State
from companion.sightings import Point

TOWARDS_THE_EDGE = 0.42
"""Of the picture, from its middle: where an animal stands whose stock is not in view."""
BESIDE_THE_STOCK = 0.15
"""Of the picture's width, so that the animal does not hide its stock."""
MOST_STOCKS = 6


class StockMemory:
    """Where the stocks last lay, all of them in view. So no animal runs off when a hand hides one."""

    def __init__(self) -> None:
        self._kept: tuple[object, list[Point]] = (None, [])

    def stocks(self, frame: ScannedFrame, state: State) -> list[Point]:
        """In shares of the picture. Once play has begun they stay, since a war's face-down cards look the same."""
        if not state.match:
            return []
        view = (state.demo, state.match.start, frame.seen.anchor)
        on_table = self._kept[1] if self._kept[0] == view else []
        in_view = stocks_among(frame.sightings or [])[:MOST_STOCKS]
        if len(in_view) >= state.match.game.players and (state.seating or not on_table):
            self._kept = (view, on_table := in_view)
        height, width = frame.picture.shape[:2]
        return (
            [(x / width, y / height) for x, y in frame.pose.to_picture(np.array(on_table)).tolist()] if on_table else []
        )


def places_of(seats: Sequence[Side], seen: Sequence[Point], frame: ScannedFrame) -> list[Point]:
    """By seat, in shares of the picture's width and height."""
    ways = [_way_in_picture(side, frame) for side in seats]
    if (stocks := _stocks_by_seat(ways, seen)) is None:
        return [(0.5 + TOWARDS_THE_EDGE * x, 0.5 + TOWARDS_THE_EDGE * y) for x, y in ways]
    height, width = frame.picture.shape[:2]
    step = BESIDE_THE_STOCK * np.array([1, width / height])
    return [_beside(stock, [other for other in stocks if other != stock], step) for stock in stocks]


def seats_as_shown(seats: Sequence[Side], seen: Sequence[Point], frame: ScannedFrame) -> tuple[Side, ...]:
    """The sides at which the animals stand, each beside its stock. With too few stocks in view they stay."""
    if (stocks := _stocks_by_seat([_way_in_picture(side, frame) for side in seats], seen)) is None:
        return tuple(seats)
    shown = list[Side]()
    for x, y in stocks:
        shown.append(_nearest_side((x - 0.5, y - 0.5), [side for side in Side if side not in shown], frame))
    return tuple(shown)


def moved(seats: Sequence[Side], seat: int, place: Point, seen: Sequence[Point], frame: ScannedFrame) -> Reseated:
    """An animal was dropped on this place. If that is another's, the two have sat the other way round all along."""
    places, order = places_of(seats, seen, frame), list(range(len(seats)))
    other = min(order, key=lambda each: math.dist(places[each], place))
    if other != seat and math.dist(places[other], place) < TOWARDS_THE_EDGE * 0.7:
        order[seat], order[other] = other, seat
        return Reseated(tuple(seats[each] for each in order), tuple(order))
    free = [side for side in Side if side not in seats or side is seats[seat]]
    side = _nearest_side((place[0] - 0.5, place[1] - 0.5), free, frame)
    return Reseated((*seats[:seat], side, *seats[seat + 1 :]))


def _beside(stock: Point, others: Sequence[Point], step: Floats) -> Point:
    """Of the places around a stock that are well in view, the one that is farthest from the other stocks."""

    def merit(place: Point) -> tuple[float, float]:
        outside = max(abs(place[0] - 0.5), abs(place[1] - 0.5), TOWARDS_THE_EDGE)
        return -outside, min((math.dist(place, other) for other in others), default=0)

    around = (stock + step * side.direction for side in Side)
    return max(((float(x), float(y)) for x, y in around), key=merit)


def _stocks_by_seat(ways: Sequence[Point], stocks: Sequence[Point]) -> Sequence[Point] | None:
    return max(permutations(stocks, len(ways)), key=lambda chosen: float(np.vdot(chosen, ways)), default=None)


def _nearest_side(way: Point, sides: Sequence[Side], frame: ScannedFrame) -> Side:
    return max(sides, key=lambda side: float(np.dot(way, _way_in_picture(side, frame))))


def _way_in_picture(side: Side, frame: ScannedFrame) -> Point:
    """Seats are sides of the table as it was anchored, and the camera may have turned since."""
    middle = frame.pose.to_table(np.array([frame.picture.shape[1::-1]]) / 2)[0]
    start, end = frame.pose.to_picture(np.array([middle, middle + side.direction]))
    return _unit(*(end - start))


def _unit(x: float, y: float) -> Point:
    length = math.hypot(x, y) or 1
    return float(x / length), float(y / length)
