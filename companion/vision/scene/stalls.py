"""Tells a picture that was frozen, as on poor Wi-Fi, from a table on which nothing moved."""

import math

import cv2

from companion.vision.stabilise.stabiliser import TableView

LEAST_STALL = 0.45
"""Seconds. Nothing is played in less."""
STILL, JUMP, LARGE_JUMP = 0.0005, 0.005, 0.02
"""Shares of the picture that move."""
_SLOWING = 1.5
"""A movement that has just begun does not shrink by this factor from its first frame to its second."""


class StallDetector:
    """A stall ends in a jump. A compressed picture of a still table repeats too, so repeats alone prove nothing."""

    def __init__(self) -> None:
        self._t = self._moved_at = math.inf
        self._repeated = 0.0
        self._jump = self._stood = 0.0

    def frozen_before(self, t: float, view: TableView) -> float:
        """Seconds for which the picture was frozen. A jump shows only in the frame after it, and is told then."""
        share = cv2.countNonZero(view.moved) / max(cv2.countNonZero(view.canvas.in_view), 1)
        frozen = self._stood if self._jump - _SLOWING * share > JUMP else 0
        last, self._t, self._jump = min(self._t, t), t, 0
        self._moved_at = min(self._moved_at, t)
        if share < STILL:
            self._repeated += (t - last) * view.is_repeat
            return frozen
        # At a few frames a second every movement jumps, and only the repeats tell.
        if self._repeated >= LEAST_STALL and share > LARGE_JUMP:
            frozen = t - self._moved_at
        elif last - self._moved_at >= LEAST_STALL:
            self._jump, self._stood = share, t - self._moved_at
        self._moved_at, self._repeated = t, 0
        return frozen
