"""The pixels of a canvas that lie within an outline on the table."""

from collections.abc import Iterable

import cv2
import numpy as np

from companion.pictures import Picture, Points
from companion.vision.stabilise.canvas import Canvas


class Region:
    """An outline on the table, and its pixels on one canvas. It may lie partly or wholly outside that."""

    def __init__(self, canvas: Canvas, corners: Points) -> None:
        self._canvas, self.corners = canvas, corners
        self.pixels = np.asarray(canvas.to_pixels(corners).round(), np.int32)
        (left, top), (right, bottom) = np.maximum([self.pixels.min(axis=0), self.pixels.max(axis=0) + 1], 0)
        self._box = slice(top, bottom), slice(left, right)
        self._mask = np.zeros_like(canvas.grey[self._box])
        if self._mask.size:
            cv2.fillConvexPoly(self._mask, self.pixels - (left, top), 255)

    def share_of(self, mask: Picture) -> float:
        """The share of it that is set in a mask."""
        return cv2.mean(mask[self._box], self._mask)[0] / 255 if self._mask.size else 0

    def change(self, first: Picture, second: Picture) -> float:
        """The share of it in which two pictures of its canvas differ."""
        if not self._mask.size:
            return 0
        differs = cv2.absdiff(first[self._box], second[self._box]) > self._canvas.tolerance[self._box]
        return cv2.mean(differs.view(np.uint8), self._mask)[0]

    def paper_level(self, grey: Picture) -> float:
        """The grey that only a fifth of it exceeds. On a card that is bare paper."""
        values = np.sort(grey[self._box][self._mask > 0])
        return float(values[len(values) * 4 // 5]) if len(values) else 0

    def mask(self, like: Picture) -> Picture:
        return cv2.fillConvexPoly(np.zeros_like(like), self.pixels, 255)


def without(mask: Picture, regions: Iterable[Region]) -> Picture:
    """Clears the regions in a mask."""
    for region in regions:
        cv2.fillConvexPoly(mask, region.pixels, 0)
    return mask
