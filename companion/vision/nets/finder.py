"""Finds where cards lie, without naming them."""

from pathlib import Path
from typing import NamedTuple

import cv2
import numpy as np

from companion.pictures import Floats, Picture, Points
from companion.vision import outlines
from companion.vision.nets import crops, runtime
from companion.vision.nets.heads import CORNER_ORDERS, FINDER_CLASSES

LEAST_SCORE = 0.2
LIKELY_SCORE = 0.5
"""An outline that scores less counts only if a card can be read in it."""
_RIVALS = 0.55
"""Of two proposals that overlap by more than this, only the better is kept."""
STRIDE = 32
"""The input is padded to a multiple of this, so a window may as well be that large."""
_DARK = 180
_CLOSE_UP = 192
_MOST_PROPOSALS = 600


class Detection(NamedTuple):
    """An outline in which the finder sees a card."""

    corners: Points
    score: float
    is_back: bool


class Finder:
    """The detector network."""

    def __init__(self, model: Path) -> None:
        self._session = runtime.load(model)

    def find(self, picture: Picture, size: int) -> list[Detection]:
        """The cards in a picture when its longer side is scaled to `size`, likeliest first."""
        small = crops.white_balanced(shrunk(picture, size), least_white=_DARK)
        height, width = small.shape[:2]
        padded = cv2.copyMakeBorder(
            small, 0, -height % STRIDE, 0, -width % STRIDE, cv2.BORDER_CONSTANT, value=crops.OUT_OF_FRAME
        )
        (output,) = self._session.run(None, {"pictures": cv2.dnn.blobFromImage(padded, 1 / 255, swapRB=True)})
        scale = np.array([picture.shape[1] / width, picture.shape[0] / height], np.float32)
        return [found._replace(corners=found.corners * scale) for found in _merged(_proposals(output[0].T))]

    def find_near(self, picture: Picture, corners: Points) -> Detection | None:
        """Finds one card again, in a close-up."""
        middle = corners.mean(axis=0)
        reach = 1.5 * float(np.linalg.norm(corners - middle, axis=1).max())
        left, top = np.maximum(middle - reach, 0).astype(int)
        right, bottom = np.maximum(middle + reach, 0).astype(int)
        window = picture[top:bottom, left:right]
        if min(window.shape[:2]) < 16:
            return None
        near = (
            found._replace(corners=found.corners + np.array([left, top], np.float32))
            for found in self.find(window, _CLOSE_UP)
        )
        return next((found for found in near if outlines.overlap(found.corners, corners) > 0.4), None)


def shrunk(picture: Picture, size: int) -> Picture:
    scale = size / max(picture.shape[:2])
    width, height = max(round(picture.shape[1] * scale), 1), max(round(picture.shape[0] * scale), 1)
    if scale < 0.5:
        # Averaging areas is slow but for a factor of exactly two.
        between = cv2.INTER_LINEAR if scale >= 0.25 else cv2.INTER_AREA
        picture = cv2.resize(picture, (2 * width, 2 * height), interpolation=between)
    return cv2.resize(picture, (width, height), interpolation=cv2.INTER_AREA if scale < 1 else cv2.INTER_LINEAR)


def _proposals(rows: Floats) -> list[Detection]:
    """A row holds a box, a score for each class, and x, y and trust for each corner in each order."""
    classes = rows[:, 4 : 4 + len(FINDER_CLASSES)]
    scores = classes.max(axis=1)
    proposals = []
    for row in np.argsort(-scores)[: min(int((scores >= LEAST_SCORE).sum()), _MOST_PROPOSALS)]:
        orders = rows[row, 4 + len(FINDER_CLASSES) :].reshape(len(CORNER_ORDERS), 4, 3)
        corners = orders[orders[..., 2].sum(axis=1).argmax(), :, :2]
        if outlines.is_plausible(corners):
            proposals.append(Detection(corners, float(scores[row]), FINDER_CLASSES[classes[row].argmax()] == "back"))
    return proposals


def _merged(proposals: list[Detection]) -> list[Detection]:
    """Several cells propose each card. The mean of those that agree is closer than the best one alone."""
    cards = []
    while proposals:
        best = proposals[0]
        overlaps = [1.0] + [outlines.overlap(best.corners, other.corners) for other in proposals[1:]]
        close = [other for other, overlap in zip(proposals, overlaps, strict=True) if overlap > 0.8]
        corners = np.average(
            [outlines.aligned(other.corners, best.corners) for other in close], 0, [other.score for other in close]
        )
        cards.append(best._replace(corners=corners.astype(np.float32)))
        proposals = [other for other, overlap in zip(proposals, overlaps, strict=True) if overlap <= _RIVALS]
    return cards
