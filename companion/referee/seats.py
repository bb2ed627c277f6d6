"""Checks who sits where: by asking the players to show it, and by who takes the cards."""

from collections import deque
from collections.abc import Sequence
from itertools import permutations

import numpy as np

from companion.match import Match, Reseated, Side
from companion.referee.queries import Query, Topic
from companion.rules import Call
from companion.sightings import BEARINGS, Showing, Sighting

# Preferences
CONTRADICTIONS = 3
"""So many takings that suit other seats bring the question."""
UNANSWERED = 12
"""Reveals after which a family that plays on is no longer asked."""
QUIET, LONGEST_TOUCH = 0.8, 3
"""Seconds with no other hand before and after a touch, and for which one may go on."""
_SHARPNESS = 12
"""The power of a trail's fullness by which its bearings are averaged."""


class SeatCheck:
    def __init__(self) -> None:
        self.query: Query | None = None
        self._takings: deque[tuple[int, int]] = deque(maxlen=2 * CONTRADICTIONS)
        self._touches: list[tuple[float, Side | None]] = []
        """The latest. `None` stands for a face that came or left."""
        self._shown: list[Side] = []
        """By seat, the answers so far."""
        self._traced: Sequence[Sighting] = ()
        self._asked_at = 0
        """After how many reveals the question was put."""

    def ask(self) -> None:
        self.query, self._shown, self._touches = Query(Topic.SHOW_SEAT, 0), [], []

    def decline(self) -> None:
        self.query = None

    def follow(self, match: Match, *, is_own: bool) -> None:
        """The seats were set. If the referee had to keep them through a move of the camera, they may be wrong."""
        self._takings.clear()
        if not is_own:
            self.query = None
        elif match.last_reveal:
            self._ask_if_swapped(match)

    def note_call(self, match: Match, call: Call) -> None:
        """Children who go by their cards never contradict wrong seats, so seats that nobody showed are asked about."""
        topic = self.query and self.query.topic
        if call.winner is not None and topic is Topic.SHOW_SEAT:
            self._ask_if_swapped(match)
        elif topic is Topic.SWAPPED and match.last and match.last.reveals > self._asked_at + UNANSWERED:
            self.query = None

    def note_taking(self, match: Match, winner: int, taker: int) -> bool:
        """Whether this is a lone slip. Takings that keep suiting other seats bring the question instead."""
        self._takings.append((winner, taker))
        orders = permutations(range(len(match.setup.seats)))
        fits = {order: sum(order[winner] == taker for winner, taker in self._takings) for order in orders}
        best = max(fits, key=fits.__getitem__)
        # One child who takes for both suits no seating.
        is_one_arm = (
            len({taker for _, taker in self._takings}) == 1 and len({winner for winner, _ in self._takings}) > 1
        )
        if fits[best] - next(iter(fits.values())) >= CONTRADICTIONS and not is_one_arm:
            self._ask_if_swapped(match, best, hand_over=True)
            self._takings.clear()
        slips = sum(winner != taker for winner, taker in list(self._takings)[-2:])
        return winner != taker and slips == 1 and not self.query

    def shown(self, t: float, sightings: Sequence[Sighting], match: Match, *, is_play: bool) -> Reseated | None:
        """The seats, once the touches bear them out. `is_play` says that a face has just come or left.

        A touch that suits the seats confirms its player's. One that does not may be anybody's, so the seats change only
        when every player has answered from a side of their own.
        """
        if not self.query or (seat := self.query.seat) is None or not (side := self._touched(t, sightings, is_play)):
            return None
        seats, direction = match.setup.seats, side.direction
        nearest = max(seats, key=lambda other: np.dot(direction, other.direction))
        side = nearest if np.dot(side.direction, nearest.direction) > 0.5 else side
        if side in self._shown:
            self.ask()
            return None
        self._shown.append(side)
        is_as_set = self._shown == list(seats[: seat + 1])
        if seat + 1 + is_as_set < len(seats):
            self.query = Query(Topic.SHOW_SEAT, seat + 1)
            return None
        self.query = None
        return None if is_as_set else Reseated(tuple(self._shown))

    def _touched(self, t: float, sightings: Sequence[Sighting], is_play: bool) -> Side | None:
        """The side of a hand that has touched a stock and done nothing else, with no other hand before or since."""
        for each in sightings:
            is_new = not any(each is other for other in self._traced)
            if is_new and each.showing is Showing.BACK and each.came_from and max(each.came_from) > 0.5:
                bearing = np.array(each.came_from) ** _SHARPNESS @ np.array(BEARINGS)
                self._touches.append((t, max(Side, key=lambda side: float(bearing @ side.direction))))
        self._touches += [(t, None)] * is_play
        self._traced, self._touches[1:-UNANSWERED] = sightings, []
        if not self._touches or t - self._touches[-1][0] < QUIET * (1 if self._touches[-1][1] else 2):
            return None
        touches, self._touches = self._touches, []
        (first, side), (last, _) = touches[0], touches[-1]
        is_one_hand = side and all(other and np.dot(side.direction, other.direction) > 0.5 for _, other in touches)
        return side if is_one_hand and last - first <= LONGEST_TOUCH else None

    def _ask_if_swapped(self, match: Match, order: tuple[int, ...] = (), *, hand_over: bool = False) -> None:
        seats = match.setup.seats
        order = order or tuple(reversed(range(len(seats))))
        self.query = Query(Topic.SWAPPED, None, Reseated(tuple(seats[seat] for seat in order), order, hand_over))
        self._asked_at = match.last.reveals if match.last else 0
