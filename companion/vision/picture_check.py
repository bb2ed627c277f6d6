"""Finds the one thing that a parent should change about the picture. Where the referee can cope, there is none."""

import math
from collections import deque
from enum import Enum, auto
from statistics import median
from typing import NamedTuple

import cv2
import numpy as np

from companion.pictures import Frame, Picture, reduced, size_of
from companion.sightings import CLIPPED, DARK, FEWEST_PIXELS, Showing, Sighting
from companion.vision.config import VisionConfig
from companion.vision.stabilise.canvas import Thumbnails
from companion.vision.stabilise.homographies import corners_of
from companion.vision.stabilise.stabiliser import TableView

WINDOW, LEAST_FRAMES = 3.0, 5
"""Shake, flicker and the frame rate are judged over this many seconds, and no fewer frames."""
MOST_SPEED = 0.25
"""Picture widths a second. In a thirtieth of a second, a card's index is then smeared over most of its width."""
MOST_FLICKER = 0.45
"""The share by which the light may change from one frame to the next."""
TRUSTED = 15.0
"""Seconds after a card was read in which the camera's place is taken to be good."""
MOST_TILT = math.radians(65)
GLARE_ON_A_CARD, GLARE_ON_THE_TABLE = 0.9, 0.04
"""Shares that are as bright as the camera can show. The print on a card takes up more than a tenth of it."""
BURNT_OUT = 0.2
"""The share of the picture that is so bright when the exposure is too long, and not just a lamp in the way."""


class PictureFault(Enum):
    """What is wrong with a picture."""

    DARK = auto()
    COVERED = auto()
    FEW_FRAMES = auto()
    SHAKY = auto()
    FLICKER = auto()
    FAR = auto()
    STEEP = auto()
    BRIGHT = auto()
    GLARE = auto()
    MIRRORED = auto()


class _Step(NamedTuple):
    """From one frame to the next."""

    t: float
    seconds: float
    speed: float
    flicker: float


class PictureCheck:
    """Judges the frames of the last few seconds."""

    def __init__(self, config: VisionConfig) -> None:
        self._config = config
        self._steps: deque[_Step] = deque()
        self._view: TableView | None = None
        self._t = self._read_at = self._burnt_at = -math.inf

    @property
    def is_burnt_out(self) -> bool:
        """In any of those frames, since an arm may hide much of the white."""
        return self._t - self._burnt_at < WINDOW

    def covered(self, whole: Frame, frame: Thumbnails) -> PictureFault:
        """Why a frame shows nothing at all."""
        return PictureFault.DARK if _is_dark(whole, frame) else PictureFault.COVERED

    def fault(
        self, whole: Frame, frame: Thumbnails, view: TableView, sightings: list[Sighting], *, is_mirrored: bool
    ) -> PictureFault | None:
        """Takes each frame in turn, with the cards in it."""
        if _is_dark(whole, frame):
            return PictureFault.DARK
        self._add_step(t := whole.t, frame, view)
        if cv2.mean(_white(frame))[0] > 255 * BURNT_OUT:
            self._burnt_at = t
        if any(each.card for each in sightings):
            self._read_at = t
        cards = [each for each in sightings if each.on_top and each.showing is not Showing.MOVING]
        is_legible = t - self._read_at < TRUSTED and not _unread(cards)
        if (fault := self._unsteadiness()) or is_legible:
            return fault
        if self.is_burnt_out:
            return PictureFault.BRIGHT
        return _illegibility(frame, [view.pose.in_picture(each) for each in cards], is_mirrored=is_mirrored)

    def _add_step(self, t: float, frame: Thumbnails, view: TableView) -> None:
        if self._view and self._view.pose is view.pose and not view.is_searching:
            self._steps.append(_Step(t, t - self._t, 0, view.canvas.flicker))
        elif self._view and self._view.anchor == view.anchor:
            corners = corners_of(frame.picture_size)
            moves = np.linalg.norm(self._view.pose.to_picture(view.pose.to_table(corners)) - corners, axis=1)
            speed = math.inf if view.is_searching else float(moves.mean()) / max(frame.picture_size) / (t - self._t)
            self._steps.append(_Step(t, t - self._t, speed, view.canvas.flicker))
        while len(self._steps) > LEAST_FRAMES and t - self._steps[0].t > WINDOW:
            self._steps.popleft()
        self._t, self._view = t, view

    def _unsteadiness(self) -> PictureFault | None:
        if len(self._steps) < LEAST_FRAMES:
            return None
        if median(step.seconds for step in self._steps) > self._config.longest_gap:
            return PictureFault.FEW_FRAMES
        if median(step.flicker for step in self._steps) > MOST_FLICKER:
            return PictureFault.FLICKER
        return PictureFault.SHAKY if median(step.speed for step in self._steps) > MOST_SPEED else None


def _is_dark(whole: Frame, frame: Thumbnails) -> bool:
    """A navy cloth is dark in grey, so its colours are asked too."""

    def is_dark(picture: Picture) -> bool:
        return bool(np.count_nonzero(picture > int(255 * DARK)) < 0.005 * picture.size)

    return is_dark(frame.small) and is_dark(reduced(whole.picture, size_of(frame.small)))


def _white(frame: Thumbnails) -> Picture:
    return cv2.threshold(frame.small, CLIPPED, 255, cv2.THRESH_BINARY)[1]


def _unread(cards: list[Sighting]) -> list[Sighting]:
    return [each for each in cards if each.showing is Showing.FACE and not each.card]


def _illegibility(frame: Thumbnails, cards: list[Sighting], *, is_mirrored: bool) -> PictureFault | None:
    unread = _unread(cards)
    if cards and max(each.width for each in unread or cards) < FEWEST_PIXELS:
        return PictureFault.FAR
    if cards and min(map(_tilt, unread or cards)) > MOST_TILT:
        return PictureFault.STEEP
    if _has_glare(frame, cards, unread):
        return PictureFault.GLARE
    return PictureFault.MIRRORED if unread and is_mirrored else None


def _has_glare(frame: Thumbnails, cards: list[Sighting], unread: list[Sighting]) -> bool:
    """On a card that can't be read; or, with no such card, anywhere on the table."""
    white = _white(frame)
    if unread:
        return any(cv2.mean(white, _mask(frame, [each]))[0] > 255 * GLARE_ON_A_CARD for each in unread)
    return cv2.countNonZero(cv2.subtract(white, _mask(frame, cards))) > GLARE_ON_THE_TABLE * white.size


def _mask(frame: Thumbnails, cards: list[Sighting]) -> Picture:
    mask, scale = np.zeros_like(frame.small), max(frame.small.shape) / max(frame.picture_size)
    for card in cards:
        cv2.fillConvexPoly(mask, np.rint(np.multiply(card.corners, scale)).astype(np.int32), 255)
    return mask


def _tilt(card: Sighting) -> float:
    """The least angle off the vertical from which a card would look so, whichever of its sides is the long one."""
    first, second, third, fourth = np.array(card.corners)
    sides = np.array([second - first + third - fourth, fourth - first + third - second])
    stretches = (np.linalg.svd(sides / lengths, compute_uv=False) for lengths in ([[1], [1.4]], [[1.4], [1]]))
    return math.acos(max(least / most for most, least in stretches))
