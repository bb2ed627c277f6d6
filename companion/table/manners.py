"""Notices slips that don't stop a call, but would leave the players' cards at odds with the score."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

from companion.sightings import Point, Showing, Sighting
from companion.table import limits
from companion.table.doubts import Hint, Slip
from companion.table.expectation import Expectation
from companion.table.seating import Seated, Seating
from companion.table.tracks import Track


@dataclass
class _Trail:
    """The winner's card on its way off the table."""

    t: float
    place: Point


class Manners:
    """Watches the cards of one called reveal, until the next."""

    def __init__(self, t: float, called: Seated) -> None:
        self._called = called
        self._uncovered_at = dict.fromkeys(called, t)
        self._covered_by_a_back: set[int] = set()
        self._trail: _Trail | None = None
        self._trail_ended = False

    def watch(self, t: float, sightings: Sequence[Sighting], expectation: Expectation, seating: Seating) -> Hint | None:
        for seat, track in self._called.items():
            if track.seen == t and track.sighting.shown >= limits.UNCOVERED:
                self._uncovered_at[seat] = t
            if any(seen.showing is Showing.BACK and track.widths_from(seen.middle) < limits.PILE for seen in sightings):
                self._covered_by_a_back.add(seat)
        winner = expectation.winner
        if winner is None or winner not in self._called or expectation.suits_matter or self._trail_ended:
            return None
        return self._follow_the_winnings(t, sightings, winner, seating)

    def at_next_reveal(self, seated: Seated, expectation: Expectation) -> Hint | None:
        for seat, track in seated.items():
            turn, below = expectation.turns[seat], self._called.get(seat)
            if not turn or not below or not self._came_straight_onto(track, below, seat):
                continue
            if turn.face_down and seat not in self._covered_by_a_back:
                return Hint(Slip.SKIPPED_FACE_DOWN, seat)
            if expectation.suits_matter and expectation.winner not in (None, seat):
                return Hint(Slip.RACED_PAST, seat)
        return None

    def _came_straight_onto(self, track: Track, below: Track, seat: int) -> bool:
        return (
            track.widths_from(below.place) < limits.PILE and track.since - self._uncovered_at[seat] < limits.STRAIGHT_ON
        )

    def _follow_the_winnings(
        self, t: float, sightings: Sequence[Sighting], winner: int, seating: Seating
    ) -> Hint | None:
        card = self._called[winner]
        self._trail = trail = self._trail or _Trail(t, card.place)
        faces = (
            seen.middle for seen in sightings if seen.showing is Showing.MOVING or seen.card == card.odds.likeliest
        )
        nearest = min(faces, key=lambda place: math.dist(place, trail.place), default=None)
        is_near = nearest is not None and math.dist(nearest, trail.place) < limits.DRAG_STEP * card.width
        if nearest and is_near and nearest != trail.place:
            self._trail = _Trail(t, nearest)
        elif t - trail.t > limits.GONE and card.widths_from(trail.place) > limits.SAME_PLACE:
            self._trail_ended = True
            return Hint(Slip.WRONG_WAY, winner) if seating.is_with_another(trail.place, winner) else None
        return None
