"""What the reader and the motion tracer really gave on staged art, for the simulator to draw its errors from."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np

from companion import resources
from companion.match import Side
from companion.rules import FULL_DECK, RANKS, Card
from companion.sightings import BEARINGS, Probabilities, nearest_bearing
from companion.training.chance import Chance

SHIPPED_NOISE = resources.DEMO_FILM.parents[1] / "noise.npz"
BEARING_OF = {side: nearest_bearing(side.direction) for side in Side}


class SampledReading(NamedTuple):
    card: Card
    is_uncovered: bool
    shown: float
    """As the reader saw it; 0 if it overlooked the card."""
    probabilities: Probabilities


class Trail(NamedTuple):
    """How fully motion joined a card to its player's side, and to the side of the likeliest other player."""

    own: float
    other: float


class Noise:
    def __init__(self, readings: Sequence[SampledReading], trails: Sequence[Trail]) -> None:
        self.readings, self.trails = readings, trails
        self._of_card: dict[tuple[Card, bool], list[SampledReading]] = defaultdict(list)
        for each in readings:
            self._of_card[each.card, each.is_uncovered].append(each)

    @staticmethod
    def load(path: Path = SHIPPED_NOISE) -> "Noise":
        with np.load(path) as arrays:
            return Noise(
                list(_readings(arrays["readings"].tolist())), [Trail(*row) for row in arrays["trails"].tolist()]
            )

    def save(self, path: Path) -> None:
        rows = [
            (FULL_DECK.index(card), is_uncovered, shown, *np.log(np.maximum([*each.ranks, *each.suits], 1e-12)))
            for card, is_uncovered, shown, each in self.readings
        ]
        np.savez_compressed(path, readings=np.array(rows, np.float16), trails=np.array(self.trails, np.float16))

    def reading(self, card: Card, chance: Chance, *, is_uncovered: bool) -> SampledReading:
        return chance.choice(self._of_card[card, is_uncovered] or self._of_card[card, True])

    def came_from(self, sides: Sequence[Side], seat: int, chance: Chance) -> tuple[float, ...]:
        trail, came_from = chance.choice(self.trails), [0.0] * len(BEARINGS)
        other = chance.choice([each for each in range(len(sides)) if each != seat])
        for each, fullness in (seat, trail.own), (other, trail.other):
            came_from[BEARING_OF[sides[each]]] = fullness
        return tuple(came_from)


def _readings(rows: list[list[float]]) -> Iterator[SampledReading]:
    for number, is_uncovered, shown, *logs in rows:
        chances = np.exp(logs).tolist()
        probabilities = Probabilities(tuple(chances[: len(RANKS)]), tuple(chances[len(RANKS) :]))
        yield SampledReading(FULL_DECK[int(number)], bool(is_uncovered), shown, probabilities)
