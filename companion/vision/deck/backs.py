"""Tells the backs of the deck in play from phones, books and coasters."""

from collections import deque
from collections.abc import Iterable
from typing import NamedTuple

import cv2
import numpy as np

from companion.pictures import Floats, Picture, Points
from companion.vision import outlines

_PLACES_KEPT = 16
_ENOUGH_PLACES = 6
_SUPPORT_NEEDED = 2
_ALIKE = 0.35
"""In the units of `_colours`. A warm lamp moves a back by about half of this."""
_PATCH = np.array([[0, 0], [24, 0], [24, 24], [0, 24]], np.float32)


class _SeenBack(NamedTuple):
    corners: Points
    colours: Floats


class Backs:
    """Backs turn up in ever new places, and all look alike. A thing that passes for one lies in one place, alone."""

    def __init__(self) -> None:
        self._places: deque[_SeenBack] = deque(maxlen=_PLACES_KEPT)

    def accepts(self, picture: Picture, corners: Points) -> bool:
        """Notes something that was taken for a back, and says whether it looks like those seen elsewhere."""
        colours = _colours(picture, corners)
        elsewhere = [place for place in self._places if outlines.overlap(place.corners, corners) < outlines.SAME_CARD]
        self._places = deque([*elsewhere, _SeenBack(corners, colours)], _PLACES_KEPT)
        return len(elsewhere) < _ENOUGH_PLACES or _count_alike(elsewhere, colours, _ALIKE) >= _SUPPORT_NEEDED

    def resembles(self, picture: Picture, corners: Points) -> bool:
        """Whether it looks just like a back that was noted, in the same light."""
        return _count_alike(self._places, _colours(picture, corners), _ALIKE / 2) > 0


def _count_alike(places: Iterable[_SeenBack], colours: Floats, within: float) -> int:
    return sum(bool(np.abs(place.colours - colours).max() <= within) for place in places)


def _colours(picture: Picture, corners: Points) -> Floats:
    """The hue of its middle and, at a lower weight since shadows change it, the brightness; all as logarithms."""
    patch = cv2.warpPerspective(picture, cv2.getPerspectiveTransform(corners.astype(np.float32), _PATCH), (24, 24))
    blue, green, red = np.log(np.median(patch[4:-4, 4:-4].reshape(4, 4, 4, 4, 3).mean(axis=(1, 3)), axis=(0, 1)) + 16)
    return np.array([red - green, blue - green, (blue + green + red) / 9])
