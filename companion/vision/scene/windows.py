"""Runs the finder on only that part of a picture in which something has happened."""

import math
from typing import NamedTuple

import numpy as np

from companion.pictures import Picture, Points
from companion.vision.nets.finder import STRIDE, Detection, Finder

_CUT_OFF = 3
"""Pixels of the finder's input. An outline this near to a window's edge may be part of a card."""


class SearchWindow(NamedTuple):
    """A part of a picture, in its pixels, and the scale at which the finder is to see it."""

    left: int
    top: int
    right: int
    bottom: int
    scale: float
    """Pixels of the finder's input to one of the picture."""

    @staticmethod
    def whole(picture: Picture, size: int) -> "SearchWindow":
        return SearchWindow(0, 0, picture.shape[1], picture.shape[0], size / max(picture.shape[:2]))

    @staticmethod
    def around(points: Points, margin: float, picture: Picture, size: int) -> "SearchWindow":
        """At the scale at which the whole picture's longer side would be `size`."""
        scale = size / max(picture.shape[:2])

        def span(low: float, high: float, limit: int) -> tuple[int, int]:
            length = min(int(math.ceil((high - low + 2 * margin) * scale / STRIDE) * STRIDE / scale), limit)
            start = min(max(round((low + high - length) / 2), 0), limit - length)
            return start, start + length

        (left, right), (top, bottom) = map(span, points.min(axis=0), points.max(axis=0), picture.shape[1::-1])
        return SearchWindow(left, top, right, bottom, scale)

    def inner(self, picture: Picture, margin: float) -> Points:
        """Its corners, moved inwards on the sides that are not the picture's."""
        height, width = picture.shape[:2]
        left, top = (edge + margin if edge else -width / 4 for edge in (self.left, self.top))
        right = self.right - margin if self.right < width else 1.25 * width
        bottom = self.bottom - margin if self.bottom < height else 1.25 * height
        return np.array([[left, top], [right, top], [right, bottom], [left, bottom]], np.float32)

    def holds(self, picture: Picture, corners: Points) -> bool:
        low, _, high, _ = self.inner(picture, _CUT_OFF / self.scale)
        return bool((corners > low).all() and (corners < high).all())

    def find(self, finder: Finder, picture: Picture) -> list[Detection]:
        """The cards that lie wholly within it, in the picture's pixels."""
        part = picture[self.top : self.bottom, self.left : self.right]
        corner = np.array([self.left, self.top], np.float32)
        proposals = finder.find(part, max(round(max(part.shape[:2]) * self.scale), 1))
        moved = (found._replace(corners=found.corners + corner) for found in proposals)
        return [found for found in moved if self.holds(picture, found.corners)]
