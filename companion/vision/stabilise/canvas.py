"""Draws frames onto one small picture of the table, in an even light, and tells what has moved."""

import math
from typing import NamedTuple

import cv2
import numpy as np

from companion.pictures import Floats, Frame, Picture, Points, Size, size_of
from companion.sightings import CLIPPED
from companion.vision.stabilise import homographies, lighting
from companion.vision.stabilise.homographies import corners_of, pulled, resizing
from companion.vision.stabilise.pose import CameraPose

THUMBNAIL_SIZE = 160
MARGIN = 8
"""Pixels of the canvas around the picture, for the camera to sway in."""
CHANGED_PIXEL = 0.07
"""As a share of the picture's white: more than a webcam's noise, less than a pip."""
EDGE_TOLERANCE = 0.2
"""The share of an edge's contrast by which it may change besides, as it does with focus, blur and a pose's error."""
MOST_HIDDEN = 0.4
"""The share of a picture, or of its edges, that arms may change."""
LIGHT_MEMORY, MOST_GAIN = 2.0, 1.4
"""When the light has differed by this factor for some seconds, a new canvas takes it for the usual light."""
_OTHER_LIGHT = 0.12
"""The gain is estimated again when this share of the table's rows or columns is mostly off. Arms are off in fewer."""
_NEIGHBOURS = np.ones((3, 3), np.uint8)


class Thumbnails(NamedTuple):
    """A frame in small, and in grey."""

    picture_size: Size
    small: Picture
    double: Picture
    """Twice as large. Warping this one leaves edges equally sharp at every shift."""

    @staticmethod
    def of(frame: Frame) -> "Thumbnails":
        width, height = (max(round(side * THUMBNAIL_SIZE / max(frame.size)), 1) for side in frame.size)
        double = frame.luma((2 * width, 2 * height))
        return Thumbnails(frame.size, cv2.resize(double, (width, height)), double)


class Canvas:
    """The part of the table that the camera sees, at a thumbnail's scale. `draw` makes new arrays."""

    def __init__(self, frame: Thumbnails, pose: CameraPose) -> None:
        seen = pose.to_table(corners_of(frame.picture_size))
        self.scale = _scale(frame, pose)
        left, top = (seen.min(axis=0) - MARGIN / self.scale).tolist()
        width, height = (np.rint(np.ptp(seen, axis=0) * self.scale).astype(int) + 2 * MARGIN).tolist()
        self.origin, self.size = (left, top), (width, height)
        middles = homographies.shift(0.5, 0.5)
        self._to_table = homographies.shift(left - 0.5, top - 0.5) @ homographies.scaling(1 / self.scale) @ middles
        self._aim(frame, pose)
        self._drawn = frame
        self.grey = self._raw(frame)
        self.tolerance = _tolerance(self.grey)
        self.moved = np.zeros_like(self.grey)
        self.gain: Floats = np.ones(self.grey.shape, np.float32)
        self.flicker = 0.0
        """The largest share by which the light on some part of the table has changed since the frame before."""
        self._level = 1.0
        self._usual_level = 0.0
        """The logarithm of the mean gain over some seconds."""
        self._reference = cv2.bitwise_and(self.grey, self.in_view)
        """The table in the usual light; black where it was never seen. Only changed pixels are replaced, so the
        gain does not drift."""

    def to_pixels(self, on_table: Points) -> Points:
        return np.asarray((on_table - self.origin) * self.scale)

    def to_table(self, pixels: Points) -> Points:
        return np.asarray(pixels / self.scale + self.origin, np.float32)

    def suits(self, frame: Thumbnails, pose: CameraPose) -> bool:
        """Whether the frame shows about this part of the table, at about this size and in about this light."""
        if abs(self._usual_level) > math.log(MOST_GAIN):
            return False
        if self._is_aimed(frame, pose):
            return True
        seen = self.to_pixels(pose.to_table(corners_of(frame.picture_size)))
        is_inside = (seen > -MARGIN).all() and (seen < np.add(self.size, MARGIN)).all()
        return bool(is_inside and 0.75 < _scale(frame, pose) / self.scale < 1.33)

    def shows(self, frame: Thumbnails) -> bool:
        """Whether a frame differs from the one drawn last by no more than noise, and can be left undrawn."""
        if frame.picture_size != self._picture_size or abs(self._usual_level) > math.log(MOST_GAIN):
            return False
        return cv2.norm(frame.small, self._drawn.small, cv2.NORM_INF) < CHANGED_PIXEL / 2 * int(frame.small.max())

    def keep(self, seconds: float) -> None:
        """Lets time pass with nothing moving."""
        self.moved, self.flicker = np.zeros_like(self.grey), 0
        self._usual_level += (math.log(self._level) - self._usual_level) * min(seconds / LIGHT_MEMORY, 1)

    def draw(self, frame: Thumbnails, pose: CameraPose, seconds: float) -> None:
        """Takes a frame that came so many seconds after the last. What is out of view stays as it was."""
        before, seen_before, gain_before, self._drawn = self.grey, self.in_view, self.gain, frame
        if not self._is_aimed(frame, pose):
            self._aim(frame, pose)
        self.grey = cv2.copyTo(self._evened(frame), self.in_view, before.copy())
        self.keep(seconds)
        if self.gain is not gain_before:
            least, most = cv2.minMaxLoc(cv2.divide(self.gain, gain_before))[:2]
            self.flicker = 1 - min(least, 1 / most)
        self.tolerance = _tolerance(self.grey)
        self.moved = cv2.bitwise_and(self.differs_from(before), seen_before)
        cv2.copyTo(self.grey, cv2.bitwise_and(self.differs_from(self._reference), self.in_view), self._reference)

    def _is_aimed(self, frame: Thumbnails, pose: CameraPose) -> bool:
        return pose is self._pose and frame.picture_size == self._picture_size

    def _aim(self, frame: Thumbnails, pose: CameraPose) -> None:
        self._pose: CameraPose = pose
        self._picture_size: Size = frame.picture_size
        self._small_size = size_of(frame.small)
        self._to_small, self._to_double = (
            resizing(frame.picture_size, size_of(each)) @ pose.matrix @ self._to_table
            for each in (frame.small, frame.double)
        )
        covered = pulled(np.full_like(frame.small, 255), self._to_small, self.size, outside=0)
        self.in_view = cv2.threshold(covered, 250, 255, cv2.THRESH_BINARY)[1]

    def _raw(self, frame: Thumbnails) -> Picture:
        return pulled(cv2.GaussianBlur(frame.double, (3, 3), 0), self._to_double, self.size)

    def _evened(self, frame: Thumbnails) -> Picture:
        raw = self._raw(frame)
        evened = cv2.multiply(raw, self.gain, dtype=cv2.CV_8U)
        slight = cv2.convertScaleAbs(self.tolerance, alpha=0.3)
        is_off = cv2.bitwise_and(cv2.compare(cv2.absdiff(evened, self._reference), slight, cv2.CMP_GT), self.in_view)
        if any(_share_of_lines(is_off, axis) > _OTHER_LIGHT for axis in (0, 1)):
            # Bands lie along the picture's lines, not the table's.
            now, wanted = (
                cv2.warpPerspective(each, self._to_small, self._small_size, flags=cv2.INTER_NEAREST)
                for each in (raw, self._reference)
            )
            lines = lighting.gain_between(now, wanted)
            self.gain = pulled(np.broadcast_to(lines, now.shape).copy(), self._to_small, self.size)
            self._level, evened = float(lines.mean()), cv2.multiply(raw, self.gain, dtype=cv2.CV_8U)
        is_clipped = cv2.threshold(raw, CLIPPED, 255, cv2.THRESH_BINARY)[1]
        return cv2.copyTo(cv2.max(evened, self._reference), is_clipped, evened)

    def differs_from(self, earlier: Picture) -> Picture:
        return cv2.compare(cv2.absdiff(self.grey, earlier), self.tolerance, cv2.CMP_GT)


def _share_of_lines(mask: Picture, axis: int) -> float:
    """Those of which more than half is set."""
    lines = cv2.reduce(mask, axis, cv2.REDUCE_AVG)
    return np.count_nonzero(lines > 127) / lines.size


def edges_changed(earlier: Picture, later: Picture) -> float:
    """The share of a picture's strongest edges that are not in a later one."""
    edges = _edges(earlier)
    strongest = cv2.threshold(edges, edges.max() / 4, 255, cv2.THRESH_BINARY)[1]
    changed = cv2.compare(cv2.absdiff(earlier, later), cv2.convertScaleAbs(edges, alpha=EDGE_TOLERANCE), cv2.CMP_GT)
    return cv2.mean(changed, strongest)[0] / 255


def _edges(grey: Picture) -> Picture:
    return cv2.morphologyEx(grey, cv2.MORPH_GRADIENT, _NEIGHBOURS)


def _tolerance(grey: Picture) -> Picture:
    least = max(CHANGED_PIXEL * cv2.minMaxLoc(grey)[1], 5)
    return cv2.convertScaleAbs(_edges(grey), alpha=EDGE_TOLERANCE, beta=least)


def _scale(frame: Thumbnails, pose: CameraPose) -> float:
    size = frame.picture_size
    return THUMBNAIL_SIZE / max(size) / homographies.zoom(pose.inverse.matrix, np.divide(size, 2))
