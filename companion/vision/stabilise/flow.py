"""Fits the camera's motion to the small moves of a picture's features."""

import cv2
import numpy as np

from companion.pictures import Floats, Picture, Points, size_of
from companion.vision.stabilise.homographies import scaling, shift

INLIER = 0.45
"""Pixels of the thumbnail by which a feature may miss the place that the camera's motion gives it."""
STILL = 0.08
"""A smaller move is noise. Leaving it out keeps a fixed camera's pose exactly as it is."""
_STIFFNESS = np.diag([1e-6] * 4 + [0.03] * 4)
"""Holds shear and perspective back where the features are too few to show them."""


class FlowModel:
    """A homography near the identity, as a linear model of where the features go.

    A feature on the grain of wood shows a move across the grain far better than one along it, and counts so.
    """

    def __init__(self, texture: Picture, points: Points, window: tuple[int, int]) -> None:
        self._points = points
        width, height = size_of(texture)
        self._unit = max(width, height) / 2
        self._to_unit = scaling(1 / self._unit) @ shift(-width / 2, -height / 2)
        self._from_unit = np.linalg.inv(self._to_unit)
        self._weights = _weights(texture, points, window)
        x, y = (points - (width / 2, height / 2)).T / self._unit
        one, zero = np.ones_like(x), np.zeros_like(x)
        terms = [[one, zero, x, -y, x, y, -x * x, -y * x], [zero, one, y, x, -y, x, -x * y, -y * y]]
        self._terms = self._weights @ np.transpose(terms, (2, 0, 1))

    def fit(self, found: Points, usable: Floats) -> tuple[Floats | None, Floats]:
        """The homography on which most usable features agree, or `None` if they lie still; and which agree."""
        moves = (self._weights @ (found - self._points)[..., None])[..., 0]
        lengths = np.where(usable, np.hypot(*moves.T), np.inf)
        agree, count = lengths < INLIER, np.count_nonzero(usable)
        if count < 3 or 2 * np.count_nonzero(lengths < STILL) > count:
            return None, agree
        if np.count_nonzero(agree) < 0.7 * count:
            agree = max(agree, self._moving_together(found, usable), key=self._extent)
        for reach in (1.5 * INLIER, INLIER):
            terms = self._terms[agree].reshape(-1, 8)
            solution = np.linalg.solve(terms.T @ terms + _STIFFNESS, terms.T @ moves[agree].ravel())
            expected = self._terms @ solution
            agree = usable & (np.hypot(*(expected - moves).T) < reach)
        support = int(np.count_nonzero(agree))
        if support < 3 or np.square(expected[agree]).sum() < support * STILL**2:
            return None, agree
        dx, dy, grow, turn, stretch, shear, px, py = (solution / self._unit).tolist()
        fit = [[1 + grow + stretch, shear - turn, dx], [shear + turn, 1 + grow - stretch, dy], [px, py, 1]]
        return self._from_unit @ fit @ self._to_unit, agree

    def _moving_together(self, found: Points, usable: Floats) -> Floats:
        together = np.zeros_like(usable)
        before, after = self._points[usable], found[usable]
        inliers = cv2.estimateAffinePartial2D(before, after, ransacReprojThreshold=0.6, maxIters=100, refineIters=0)[1]
        together[usable] = inliers.ravel() > 0
        return together

    def _extent(self, chosen: Floats) -> float:
        """Grows with the number of features and with their spread: an arm moves as one too, but in one place."""
        points = self._points[chosen]
        return len(points) * cv2.minEnclosingCircle(points)[1] if len(points) else 0


def _weights(texture: Picture, points: Points, window: tuple[int, int]) -> Floats:
    """For each feature, the square root of its structure tensor, scaled so that its best direction counts as 1."""
    across, down = (cv2.Sobel(texture, cv2.CV_32F, *order) for order in ((1, 0), (0, 1)))
    columns, rows = points.astype(int).T
    xx, xy, yy = (cv2.blur(each, window)[rows, columns] for each in (across * across, across * down, down * down))
    strengths, axes = np.linalg.eigh(np.transpose([[xx, xy], [xy, yy]], (2, 0, 1)))
    shares = np.sqrt(np.maximum(strengths, 0) / np.maximum(strengths[:, 1:], 1e-6))
    return np.asarray(shares[..., None] * axes.transpose(0, 2, 1))
