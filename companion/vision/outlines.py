"""Geometry of the four-cornered outlines of cards."""

import cv2
import numpy as np

from companion.pictures import Points
from companion.sightings import Probabilities, Showing, Sighting

WHOLE = 0.9
"""A card of which more shows is uncovered."""
SAME_OUTLINE, SAME_CARD = 0.85, 0.7
"""Overlaps from which two outlines would be read alike, and from which they are of one card."""
MOST = 0.6
"""An outline lies within another if it shares this much of its area."""


def area(corners: Points) -> float:
    """Negative when the corners run anticlockwise."""
    return cv2.contourArea(corners.astype(np.float32), oriented=True)


def is_plausible(corners: Points) -> bool:
    return area(corners) > 30 and cv2.isContourConvex(corners.astype(np.float32))


def shared_area(first: Points, second: Points) -> float:
    return float(cv2.intersectConvexConvex(first.astype(np.float32), second.astype(np.float32))[0])


def overlap(first: Points, second: Points) -> float:
    """Intersection over union."""
    shared = shared_area(first, second)
    return shared / max(area(first) + area(second) - shared, 1e-6)


def aligned(corners: Points, like: Points) -> Points:
    """The same outline, starting from the corner that the other starts from."""
    turns = corners[(np.arange(4) + np.arange(4)[:, None]) % 4]
    return np.asarray(turns[np.square(turns - like).sum(axis=(1, 2)).argmin()])


def short_side_first(corners: Points) -> Points:
    sides = np.linalg.norm(corners - np.roll(corners, -1, axis=0), axis=1)
    return corners if sides[0] + sides[2] <= sides[1] + sides[3] else quarter_turned(corners)


def quarter_turned(corners: Points) -> Points:
    return np.roll(corners, 1, axis=0)


def mirrored(corners: Points) -> Points:
    """The same outline the other way round, so that a crop cut at it is flipped left to right."""
    return corners[[1, 0, 3, 2]]


def clockwise(corners: Points) -> Points:
    return corners if area(corners) >= 0 else mirrored(corners)


def corners_of(sighting: Sighting) -> Points:
    return np.array(sighting.corners, np.float32)


def sighting_at(
    corners: Points, showing: Showing, probabilities: Probabilities | None = None, shown: float = 1
) -> Sighting:
    return Sighting(
        tuple((x, y) for x, y in clockwise(corners).tolist()), showing, probabilities or Probabilities(), shown
    )
