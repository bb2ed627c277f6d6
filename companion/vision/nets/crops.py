"""Cuts a card out of a picture for the reader. Training cuts with the same code."""

import cv2
import numpy as np

from companion.pictures import Picture, Points

WIDTH, HEIGHT = 112, 148
DETAIL = 2
HALF_HEIGHT = 80
# A court card differs from the next only by its index, which is too small in the half for the network's first stride.
LOUPE_WIDTH = 48
INDEX_BOX = (3, 4, 30, 49)
# The margin keeps the index in the crop when the outline is a little off.
MARGIN = 9
CARD_CORNERS = np.array(
    [[MARGIN, MARGIN], [WIDTH - MARGIN, MARGIN], [WIDTH - MARGIN, HEIGHT - MARGIN], [MARGIN, HEIGHT - MARGIN]],
    np.float32,
)
CORNERS_IN_CUT = CARD_CORNERS * DETAIL
OUT_OF_FRAME = (114, 114, 114)
_MOST_TINT, _BLACK = 3, 20
_CROP_CORNERS = np.array([[0, 0], [WIDTH, 0], [WIDTH, HEIGHT], [0, HEIGHT]], np.float32)


def to_picture(corners: Points, in_crop: Points) -> Points:
    """Where points of the crop that was cut at `corners` lie in the picture."""
    warp = cv2.getPerspectiveTransform(CARD_CORNERS, corners.astype(np.float32))
    return cv2.perspectiveTransform(in_crop.astype(np.float32)[None], warp).reshape(-1, 2)


def to_crop(corners: Points, in_picture: Points) -> Points:
    warp = cv2.getPerspectiveTransform(corners.astype(np.float32), CARD_CORNERS)
    return cv2.perspectiveTransform(in_picture.astype(np.float32)[None], warp).reshape(-1, 2)


def trimmed(side: int, share: float) -> Points:
    """The card's corners in the crop, with one side moved inwards."""
    corners = CARD_CORNERS.copy()
    corners[[side - 1, side]] += (CARD_CORNERS[side - 2] - CARD_CORNERS[side - 1]) * share
    return corners


def cut(picture: Picture, corners: Points) -> Picture:
    """The card upright, `DETAIL` pixels to a unit, given its corners clockwise from the left end of a short side."""
    area = to_picture(corners, _CROP_CORNERS)
    shrink = float(np.sqrt(cv2.contourArea(area) / (WIDTH * HEIGHT))) / DETAIL
    left, top = np.maximum(area.min(axis=0), 0).astype(int)
    right, bottom = np.maximum(area.max(axis=0) + 1, 0).astype(int)
    window = picture[top:bottom, left:right]
    if shrink > 1.4 and min(window.shape[:2]) > 2 * shrink:
        # Warping alone would skip pixels, and with them the thin strokes of an index.
        picture = cv2.resize(window, None, fx=1 / shrink, fy=1 / shrink, interpolation=cv2.INTER_AREA)
        area = (area - (left, top)) / shrink
    warp = cv2.getPerspectiveTransform(area.astype(np.float32) - 0.5, _CROP_CORNERS * DETAIL - 0.5)
    return cv2.warpPerspective(picture, warp, (WIDTH * DETAIL, HEIGHT * DETAIL), borderValue=OUT_OF_FRAME)


def halves(crop: Picture) -> Picture:
    """Both ends of a crop, the second turned round, each with its index corner magnified beside it."""
    rows = HALF_HEIGHT * DETAIL
    ends = white_balanced(np.vstack([_with_loupe(crop[:rows]), _with_loupe(cv2.flip(crop[-rows:], -1))]))
    return ends.reshape(2, HALF_HEIGHT, -1, 3)


def white_balanced(picture: Picture, least_white: int = 0) -> Picture:
    """Takes out a tint, on the ground that the brightest thing near cards is their paper. It may brighten too."""
    whites = np.array([cv2.minMaxLoc(channel)[1] for channel in cv2.split(cv2.blur(picture, (3, 3)))]) + 1
    gains = np.minimum(whites.max() / whites, _MOST_TINT) * max(least_white / max(whites.max(), _BLACK), 1)
    return cv2.transform(picture, np.diag(gains))


def _with_loupe(end: Picture) -> Picture:
    left, top, right, bottom = (DETAIL * edge for edge in INDEX_BOX)
    whole = cv2.resize(end, (WIDTH, HALF_HEIGHT), interpolation=cv2.INTER_AREA)
    return np.hstack([whole, cv2.resize(end[top:bottom, left:right], (LOUPE_WIDTH, HALF_HEIGHT))])
