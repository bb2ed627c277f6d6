"""Names the card within an outline, or says that it can't."""

from dataclasses import dataclass
from pathlib import Path

import numpy as np

from companion.pictures import Floats, Picture, Points
from companion.sightings import Odds
from companion.vision import crops, outlines, runtime
from companion.vision.heads import CORNER_UNIT, READER_OUTPUTS, Kind

BEYOND_DOUBT = 0.97
"""A first glance this sure gets no second one."""
_WELL_OUTLINED = 10


@dataclass(frozen=True)
class Reading:
    corners: Points
    """The outline as the reader would correct it."""
    kind: Kind
    kind_confidence: float
    odds: Odds
    shown: float
    correction: float
    """How far the worst corner was off, in the crop's units."""

    @property
    def confidence(self) -> float:
        if self.kind in (Kind.NOTHING, Kind.SIDEWAYS):
            return 0
        return self.odds.confidence if self.kind is Kind.FACE else self.kind_confidence


class Reader:
    def __init__(self, model: Path) -> None:
        self._session = runtime.load(model)

    def read(self, picture: Picture, corners: Points) -> Reading:
        """Reads a card, trying it a quarter-turn round and with a corrected outline where that may help."""
        upright = outlines.short_side_first(corners)
        reading = self.glance(picture, upright)
        # From a low camera a card's long side can look the shorter.
        if reading.kind in (Kind.SIDEWAYS, Kind.NOTHING) or reading.confidence < 0.5:
            turned = self.glance(picture, outlines.quarter_turned(upright))
            reading = max(reading, turned, key=lambda each: each.confidence)
        for _ in range(2):
            if reading.confidence == 0 or (reading.confidence >= BEYOND_DOUBT and reading.correction < _WELL_OUTLINED):
                break
            reading = self.glance(picture, reading.corners)
            if reading.correction < _WELL_OUTLINED / 3:
                break
        return reading

    def tighten(self, picture: Picture, corners: Points) -> Points:
        corners = outlines.short_side_first(corners)
        for _ in range(3):
            corners = self.glance(picture, corners).corners
        return corners

    def glance(self, picture: Picture, corners: Points) -> Reading:
        halves = crops.halves(crops.cut(picture, corners))
        kinds, ranks, suits, shown, offsets = self._session.run(READER_OUTPUTS, {"halves": halves})
        kinds = _softmax(kinds)
        # A hidden half says "nothing", and must not outvote the half that shows.
        say = 1 - kinds[:, Kind.NOTHING] + 1e-3
        kind = np.average(kinds, 0, say)
        # A face that may be something else is that much less surely any one card.
        rank = _softmax(np.average(ranks, 0, say))
        rank = kind[Kind.FACE] * rank + (1 - kind[Kind.FACE]) / len(rank)
        odds = Odds(tuple(rank.tolist()), tuple(_softmax(np.average(suits, 0, say)).tolist()))
        moves = offsets.reshape(2, 2, 2) * CORNER_UNIT
        corrected = crops.to_picture(corners, crops.CARD_CORNERS + np.vstack([moves[0], -moves[1]]))
        corners = corrected if outlines.is_plausible(corrected) else corners
        share = float((1 / (1 + np.exp(-shown))).mean())
        return Reading(corners, Kind(int(kind.argmax())), float(kind.max()), odds, share, float(np.abs(moves).max()))


def _softmax(logits: Floats) -> Floats:
    raised = np.exp(logits - logits.max(axis=-1, keepdims=True))
    return np.asarray(raised / raised.sum(axis=-1, keepdims=True))
