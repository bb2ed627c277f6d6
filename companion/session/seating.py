"""Before the first card of a game: waits for the deal, and then for each player to show their stock."""

import math
from collections.abc import Sequence
from typing import Literal

from companion.sightings import Point, Showing, Sighting

SeatingStep = Literal["deal", "seats", "by-hand"]
"""Once a grown-up moves the animals by hand, it is for them to say when that is done."""
QUIET_SECONDS = 3.0
"""A child who deals slowly lays the next card sooner than this."""
LEAST_SHIFT = 0.08
"""Card widths. A card that is dealt onto a pile moves its outline by more."""
APART = 1.5
"""Card widths between two piles' middles."""


def stocks_among(sightings: Sequence[Sighting]) -> list[Point]:
    """The middle of each face-down pile."""
    backs = _backs(sightings)
    return [
        back.middle
        for number, back in enumerate(backs)
        if all(math.dist(back.middle, other.middle) > APART * back.width for other in backs[:number])
    ]


class Deal:
    """The deal is over when each player has a pile, and nothing has touched the cards for a while."""

    def __init__(self, players: int) -> None:
        self._players = players
        self._backs: list[Sighting] = []
        self._since = math.inf

    def is_over(self, t: float, sightings: Sequence[Sighting]) -> bool:
        """Takes each frame in turn."""
        backs = _backs(sightings)
        is_still = len(backs) == len(self._backs) and all(
            any(back.shift_from(old) < LEAST_SHIFT and back.came_from == old.came_from for old in self._backs)
            for back in backs
        )
        if not is_still or any(seen.showing is Showing.MOVING for seen in sightings):
            self._backs, self._since = backs, t
        return len(stocks_among(backs)) >= self._players and t - self._since >= QUIET_SECONDS


def _backs(sightings: Sequence[Sighting]) -> list[Sighting]:
    return [seen for seen in sightings if seen.showing is Showing.BACK and seen.on_top]
