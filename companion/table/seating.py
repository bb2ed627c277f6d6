"""Says whose card is whose."""

from collections.abc import Sequence
from itertools import combinations, permutations

from companion.match import Side
from companion.sightings import Point
from companion.table import limits
from companion.table.tracks import Track

Seated = dict[int, Track]


class Seating:
    """Cards are told apart by how they lie to each other, so it doesn't matter where the picture's middle is."""

    def __init__(self, sides: Sequence[Side]) -> None:
        self._directions = [side.direction for side in sides]
        self._spots: dict[int, Point] = {}

    def seat(self, tracks: Sequence[Track], seats: Sequence[int]) -> Seated | None:
        """One card for each of these seats; `None` if it would be a guess."""
        if any(one.widths_from(other.place) < limits.APART for one, other in combinations(tracks, 2)):
            return None
        ways = [dict(zip(seats, order, strict=True)) for order in permutations(tracks)]
        best, *others = sorted(ways, key=self._fit, reverse=True)
        margin = limits.SEAT_MARGIN * tracks[0].width
        return best if all(self._fit(best) - self._fit(other) >= margin for other in others) else None

    def in_play(self, track: Track) -> bool:
        return not self._spots or any(track.widths_from(spot) < limits.PLAY_AREA for spot in self._spots.values())

    def learn(self, seated: Seated) -> None:
        for seat, track in seated.items():
            (old_x, old_y), (x, y) = self._spots.get(seat, track.place), track.place
            keep = limits.SPOT_MEMORY if self.in_play(track) else 0
            self._spots[seat] = x + keep * (old_x - x), y + keep * (old_y - y)

    def _fit(self, seated: Seated) -> float:
        return sum(
            track.place[0] * self._directions[seat][0] + track.place[1] * self._directions[seat][1]
            for seat, track in seated.items()
        )
