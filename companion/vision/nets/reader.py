"""The classifier: reads the letter and the suit within an outline, or says that it can't."""

from dataclasses import dataclass
from pathlib import Path

import numpy as np

from companion.pictures import Floats, Picture, Points
from companion.rules import SUITS
from companion.sightings import SURE, Probabilities
from companion.vision import outlines
from companion.vision.deck.letters import rank_probabilities
from companion.vision.deck.style import DeckStyle
from companion.vision.nets import crops, runtime
from companion.vision.nets.heads import CORNER_UNIT, OTHER_SUIT, READER_OUTPUTS, Kind

BEYOND_DOUBT = 0.99
"""A first reading this sure gets no second one."""
BOTH_ENDS = 1.25
"""What two ends of a card are worth, against one. They share their light and blur, so it is far less than twice."""
_WELL_OUTLINED = 10


@dataclass(frozen=True, eq=False)
class CardReading:
    """The reader's outputs for one card, as probabilities in the orders that `heads` gives."""

    corners: Points
    """The outline as the reader would correct it. It runs anticlockwise if the card was read through a mirror."""
    kinds: Floats
    letters: Floats
    suits: Floats
    figure: Floats
    mirrored: float
    """The probability that the picture is a mirror image."""
    shown: float
    correction: float
    """How far the worst corner was off, in the crop's units."""

    @property
    def outline(self) -> Points:
        return outlines.clockwise(self.corners)

    @property
    def kind(self) -> Kind:
        return Kind(int(self.kinds.argmax()))

    @property
    def confidence(self) -> float:
        """In what is printed, whichever rank the letter stands for."""
        if self.kind in (Kind.NOTHING, Kind.SIDEWAYS):
            return 0
        legible = self.letters[:-1].max() * self.suits[:OTHER_SUIT].max() if self.kind is Kind.FACE else 1
        return float(self.kinds.max() * legible)

    @property
    def strangeness(self) -> float:
        """The probability that a face is of no deck that the reader knows. One with no index passes for a back."""
        return float(self.kinds[Kind.BACK] + self.kinds[Kind.FACE] * max(self.letters[-1], self.suits[OTHER_SUIT]))

    @property
    def shows_its_letter(self) -> bool:
        """Whether it speaks for the deck's letters. Guesses at a known letter would only confirm one another."""
        return self.kind is Kind.FACE and bool(self.letters.max() >= SURE or self.letters[-1] > 0.5)

    def probabilities(self, style: DeckStyle) -> Probabilities:
        """Whatever may be no face of a known deck is that much less surely any one card."""
        ranks = rank_probabilities(self.letters, self.figure, style.letter_sets)
        ranks = self.kinds[Kind.FACE] * ranks + (1 - self.kinds[Kind.FACE]) / len(ranks)
        suits = self.suits[:OTHER_SUIT] + style.other_suit_odds * self.suits[OTHER_SUIT] / len(SUITS)
        return Probabilities(tuple(ranks.tolist()), tuple((suits / suits.sum()).tolist()))


class Reader:
    """The classifier network."""

    def __init__(self, model: Path) -> None:
        self._session = runtime.load(model)

    def read(self, picture: Picture, corners: Points, *, expects_mirror: bool = False) -> CardReading:
        """Reads a card, trying it a quarter-turn round, flipped, and with a corrected outline where that may help."""
        upright = outlines.short_side_first(corners)
        upright = outlines.mirrored(upright) if expects_mirror else upright
        reading = self.classify(picture, upright)
        # From a low camera a card's long side can look the shorter.
        if reading.confidence < 0.5:
            turned = self.classify(picture, outlines.quarter_turned(upright))
            reading = max(reading, turned, key=evidence)
        # The reader sees best with the index at the top left, and each glyph the right way round.
        if reading.kind is Kind.FACE and _flip_may_help(reading):
            flipped = self.classify(picture, outlines.mirrored(reading.corners))
            mirrored = (reading.mirrored + flipped.mirrored) / 2
            reading = max(reading, flipped, key=lambda each: mirrored if _is_flipped(each) else 1 - mirrored)
        for _ in range(2):
            if reading.confidence == 0 or (reading.confidence >= BEYOND_DOUBT and reading.correction < _WELL_OUTLINED):
                break
            reading = self.classify(picture, reading.corners)
            if reading.correction < _WELL_OUTLINED / 3:
                break
        return reading

    def tighten(self, picture: Picture, corners: Points) -> Points:
        corners = outlines.short_side_first(corners)
        for _ in range(3):
            corners = self.classify(picture, corners).corners
        return corners

    def classify(self, picture: Picture, corners: Points) -> CardReading:
        """One run of the network, on the crop at these corners."""
        halves = crops.halves(crops.cut(picture, corners))
        kinds, *named, shown, offsets = self._session.run(list(READER_OUTPUTS), {"halves": halves})
        kinds = _softmax(kinds)
        # A hidden half says "nothing", and must not outvote the half that shows.
        weights = 1 - kinds[:, Kind.NOTHING] + 1e-3
        letter, suit, figure, backwards = (
            BOTH_ENDS ** weights.min() * (weights @ logits) / weights.sum() for logits in named
        )
        moves = offsets.reshape(2, 2, 2) * CORNER_UNIT
        corrected = crops.to_picture(corners, crops.CARD_CORNERS + np.vstack([moves[0], -moves[1]]))
        return CardReading(
            corners=corrected if outlines.is_plausible(outlines.clockwise(corrected)) else corners,
            kinds=weights @ kinds / weights.sum(),
            letters=_softmax(letter),
            suits=_softmax(suit),
            figure=_softmax(figure),
            mirrored=float(_sigmoid(backwards[0] * np.sign(outlines.area(corners)))),
            shown=float(_sigmoid(shown).mean()),
            correction=float(np.abs(moves).max()),
        )


def evidence(reading: CardReading) -> float:
    """Which of two cuts of one card to go by: the more legible, or else the one that is more surely a strange face."""
    return max(reading.confidence, 0.3 * reading.strangeness)


def _is_flipped(reading: CardReading) -> bool:
    return outlines.area(reading.corners) < 0


def _flip_may_help(reading: CardReading) -> bool:
    looks_backwards = 1 - reading.mirrored if _is_flipped(reading) else reading.mirrored
    return looks_backwards > (0.5 if reading.confidence >= BEYOND_DOUBT else 0.1)


def _sigmoid(logits: Floats) -> Floats:
    return np.asarray(1 / (1 + np.exp(-logits)))


def _softmax(logits: Floats) -> Floats:
    raised = np.exp(logits - logits.max(axis=-1, keepdims=True), dtype=np.float64)
    return np.asarray(raised / raised.sum(axis=-1, keepdims=True))
