"""Turns each frame into a view of the table, and decides when the table is lost."""

from dataclasses import dataclass

import cv2
import numpy as np

from companion.pictures import Picture
from companion.vision.config import VisionConfig
from companion.vision.stabilise import homographies
from companion.vision.stabilise.canvas import MOST_HIDDEN, Canvas, Thumbnails, edges_changed
from companion.vision.stabilise.pose import CameraPose
from companion.vision.stabilise.registration import Registration, Tracking

LEAST_DETAIL = 6
"""Grey levels by which the edge of a card stands out, even in a dark room."""
LONGEST_SEARCH = 2.5
"""Seconds of frames in which the table is looked for, before the picture is taken for another table."""
MOST_ZOOM = 2.5
"""A camera that has come this many times nearer, or gone as much further, in any corner, shows another table."""
LOST_EDGES = 0.6
"""If a smaller share of the strongest edges has changed, the camera has not moved, however few features match.
Another table changes about three quarters."""
LEAST_NOISE = 0.025
"""Grey levels, in the mean over a thumbnail. Encoding one picture again and again changes it by less."""


@dataclass(frozen=True, eq=False)
class TableView:
    """One frame as a small picture of the table, with the camera's motion and the light's changes taken out."""

    canvas: Canvas
    """Another one when the camera has moved far, or the light for good. Only views on one canvas can be compared."""
    grey: Picture
    moved: Picture
    """255 where the table differs from the frame before."""
    pose: CameraPose
    anchor: int
    """Counts the times that the coordinates were set anew. Places from before a change mean nothing after it."""
    is_searching: bool
    """The table was not recognised in this frame, so its places can't be trusted. It ends within a few seconds of a
    steady picture: either the table is found again, or `anchor` changes."""
    is_repeat: bool
    """The frame differs from the one before by less than a sensor's noise."""


class Stabiliser:
    """Keeps the table's coordinates, and the canvas that frames are drawn on."""

    _canvas: Canvas
    _learnt: Picture | None
    """The canvas as it was when the keyframe was last updated; `None` if it or the picture's shape is newer."""

    def __init__(self, config: VisionConfig) -> None:
        self._config = config
        self._registration: Registration | None = None
        self._thumbnail: Picture | None = None
        self._anchors = 0
        self._t = self._searched = 0.0

    def anchor(self) -> None:
        """Makes the next picture's pixels the table's coordinates."""
        self._registration = None

    def advance(self, t: float, frame: Thumbnails) -> TableView | None:
        """The view of the next frame, or `None` if the lens is covered."""
        if _is_covered(frame.small, self._thumbnail):
            return None
        if self._thumbnail is None or self._thumbnail.shape != frame.small.shape:
            self._learnt = None
        is_repeat = _repeats(frame.small, self._thumbnail)
        seconds, self._t, self._thumbnail = t - self._t, t, frame.small
        pose = self._followed(self._registration, frame, seconds) if self._registration else None
        if pose is None:
            self._registration, self._searched = Registration(t, frame), 0
            self._anchors += 1
            self._canvas, self._learnt = Canvas(frame, pose := self._registration.pose), None
        canvas = self._canvas
        return TableView(canvas, canvas.grey, canvas.moved, pose, self._anchors, self._searched > 0, is_repeat)

    def _followed(self, registration: Registration, frame: Thumbnails, seconds: float) -> CameraPose | None:
        """Draws the frame where it belongs, and gives its pose; `None` if the table is lost for good."""
        is_update_due = registration.is_update_due(self._t)
        if not self._searched and not is_update_due and self._canvas.shows(frame):
            self._canvas.keep(seconds)
            return registration.pose
        stands = not self._searched and registration.stands(self._t, frame)
        tracking = Tracking.MATCHED if stands else registration.follow(self._t, frame)
        pose = registration.pose
        if tracking is Tracking.MATCHED:
            self._searched = 0
        if self._searched >= LONGEST_SEARCH:
            return None
        if self._canvas.suits(frame, pose):
            self._canvas.draw(frame, pose, seconds)
        elif _is_plausible(pose, frame):
            self._canvas, self._learnt = Canvas(frame, pose), None
        else:
            return None
        if tracking is not Tracking.MATCHED and (self._searched or self._has_left(tracking)):
            self._searched += min(seconds, self._config.longest_gap)
        elif is_update_due:
            registration.learn(self._t)
            self._learnt = self._canvas.grey
        return pose

    def _has_left(self, tracking: Tracking) -> bool:
        """Whether the picture bears out that the table is lost."""
        canvas, learnt = self._canvas, self._learnt
        if tracking is Tracking.UNMATCHED and (learnt is None or edges_changed(learnt, canvas.grey) > LOST_EDGES):
            return True
        return cv2.mean(canvas.moved, canvas.in_view)[0] > 255 * MOST_HIDDEN


def _is_plausible(pose: CameraPose, frame: Thumbnails) -> bool:
    corners = homographies.corners_of(frame.picture_size)
    return all(1 / MOST_ZOOM < homographies.zoom(pose.inverse.matrix, corner) < MOST_ZOOM for corner in corners)


def _repeats(thumbnail: Picture, last: Picture | None) -> bool:
    if last is None or last.shape != thumbnail.shape:
        return False
    return cv2.norm(thumbnail, last, cv2.NORM_L1) < LEAST_NOISE * thumbnail.size


def _is_covered(thumbnail: Picture, last_clear: Picture | None) -> bool:
    """No detail at all, and either black or nothing like the table: a bare cloth has no detail either."""
    if cv2.norm(thumbnail, cv2.blur(thumbnail, (5, 5)), cv2.NORM_INF) > LEAST_DETAIL:
        return False
    if thumbnail.mean() < 2 * LEAST_DETAIL:
        return True
    return last_clear is not None and bool(abs(np.median(thumbnail) - np.median(last_clear)) > 2 * LEAST_DETAIL)
