"""A beam search over what each observation means."""

import math

from companion.table.cues import Arrival
from companion.table.hypotheses import Hypothesis, Reveal
from companion.table.moves import after_arrival, after_leaving
from companion.table.position import Position
from companion.table.tracking import Arrived, Left, Observation

Beam = list[Hypothesis]


class Decoder:
    """Keeps the beam after each of the latest observations, so that a better reading is decoded again from there."""

    def __init__(self, position: Position) -> None:
        self._parameters = position.parameters
        self._observations: list[Observation] = []
        self._beams: list[Beam] = [[Hypothesis(0, Reveal(position))]]
        """Before the first observation, and after each that has been decoded."""

    @property
    def beam(self) -> Beam:
        """Likeliest first."""
        for observation in self._observations[len(self._beams) - 1 :]:
            self._beams.append(self._extended(self._beams[-1], observation))
        del self._beams[: -2 * self._parameters.memory - 1], self._observations[: -2 * self._parameters.memory]
        return self._beams[-1]

    def add(self, observation: Observation) -> None:
        if isinstance(observation, Left):
            self._observations.append(observation)
        elif observation.is_first:  # A card that showed only briefly is told of late.
            later = [each.t > observation.t for each in self._observations]
            self._observations.insert(place := [*later, True].index(True), observation)
            del self._beams[place + 1 :]
        elif observation.track in (known := [isinstance(each, Arrived) and each.track for each in self._observations]):
            self._observations[place := known.index(observation.track)] = observation
            del self._beams[place + 1 :]

    def restart(self, position: Position, tracks: frozenset[int] = frozenset()) -> None:
        """Makes a position the past of every hypothesis. Observations are kept from the first of these tracks on."""
        kept = [isinstance(each, Arrived) and each.track in tracks for each in self._observations]
        del self._observations[: kept.index(True) if any(kept) else None]
        self._beams = [[Hypothesis(0, Reveal(position))]]

    def _extended(self, beam: Beam, observation: Observation) -> Beam:
        if isinstance(observation, Left):
            extended = [new for each in beam for new in after_leaving(each, observation)]
        else:
            arrival = Arrival(observation, beam[0].reveal.position)
            extended = [new for each in beam for new in after_arrival(each, arrival, self._least(each, beam))]
        return [each.explaining(observation) for each in self._pruned(extended)]

    def _least(self, hypothesis: Hypothesis, beam: Beam) -> float:
        """The score below which a hypothesis is not followed up."""
        return beam[0].score + math.log(self._parameters.negligible)

    def _pruned(self, beam: Beam) -> Beam:
        least = max(each.score for each in beam) + math.log(self._parameters.negligible)
        return merged([each for each in beam if each.score > least])[: self._parameters.beam]


def merged(beam: Beam) -> Beam:
    """The best of each set of hypotheses that tell of the same cards and rounds, likeliest first."""
    best: dict[object, Hypothesis] = {}
    for each in sorted(beam, key=lambda each: -each.score):
        best.setdefault((each.reveal.seating, len(each.turned_up), *(past.summary for past in each.rounds)), each)
    return list(best.values())
