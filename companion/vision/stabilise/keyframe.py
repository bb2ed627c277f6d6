"""A picture of the table's texture, and the matching of later frames to it."""

from typing import NamedTuple

import cv2
import numpy as np

from companion.pictures import Floats, Picture, size_of
from companion.vision.stabilise.flow import FlowModel
from companion.vision.stabilise.homographies import pulled, shift

FLAT = 128
"""The value of texture where there is none."""
MOST_FEATURES = 48
FEATURE_SPACING = 12
_WINDOW = (9, 9)
_LEAST_CONTRAST = 1.2
_MISMATCH = 0.75
"""Two patches are alike if they differ by less than this share of their own contrast."""
_LOGARITHM = (460 * np.log1p(np.arange(256) / 32)).astype(np.int16)


def texture_of(thumbnail: Picture) -> Picture:
    """Fine detail relative to its surroundings, which neither exposure nor bands of light change."""
    detail = cv2.LUT(thumbnail, _LOGARITHM)
    # Once would leave a fifth of a lamp's bands.
    for _ in range(2):
        detail = cv2.subtract(detail, cv2.blur(detail, (7, 7)))
    # The limit keeps the edge of a card from outweighing the table's grain.
    return cv2.convertScaleAbs(detail.clip(-60, 60), beta=FLAT)


class Alignment(NamedTuple):
    """Where a frame lies on the keyframe."""

    to_frame: Floats
    """From the keyframe's pixels to the frame's."""
    support: float
    """How many features agree with it. A strong one counts for more: bands or a codec can drown a faint grain."""


class Keyframe:
    """Only the parts that have changed are ever replaced, so errors in the pose do not add up."""

    def __init__(self, texture: Picture) -> None:
        self.texture, self.size = texture.copy(), size_of(texture)
        self._last_shown = texture
        self._choose_features(np.full_like(texture, 255))
        self.confirmed = 0
        """How many features were still there at the last update. A sensor's noise gives none."""

    @property
    def features(self) -> int:
        return len(self._points)

    def match(self, texture: Picture, guess: Floats) -> Alignment:
        """Refines a guess that is within a few pixels. A guess that is good enough is given back as it is."""
        if not self.features:
            return Alignment(guess, 0)
        found, status, error = cv2.calcOpticalFlowPyrLK(
            self.texture,
            pulled(texture, guess, self.size, FLAT),
            self._points,
            self._points.copy(),
            winSize=_WINDOW,
            maxLevel=1,
            criteria=(cv2.TERM_CRITERIA_COUNT | cv2.TERM_CRITERIA_EPS, 8, 0.03),
        )
        alike = (status.ravel() > 0) & (error.ravel() < _MISMATCH * self._contrasts)
        correction, agree = self._flow.fit(found, alike)
        weights = np.sqrt(self._contrasts)
        return Alignment(guess if correction is None else guess @ correction, float(weights @ agree / weights.mean()))

    def shifted(self, texture: Picture, guess: Floats) -> Floats:
        """A guess, moved by the shift at which the two textures correlate best."""
        mine, theirs = (
            np.fft.rfft2(each.astype(np.float32) - FLAT)
            for each in (self.texture, pulled(texture, guess, self.size, FLAT))
        )
        product = theirs * mine.conj()
        correlation = np.fft.irfft2(product / np.sqrt(np.abs(product) + 1), self.texture.shape)
        peak, size = np.array(cv2.minMaxLoc(correlation)[3]), np.array(self.size)
        return np.asarray(guess @ shift(*((peak + size // 2) % size - size // 2)))

    def update(self, texture: Picture, to_frame: Floats) -> None:
        """Takes in what has changed and has stayed so since the last update, and chooses features among what shows."""
        shown = pulled(texture, to_frame, self.size, FLAT)
        cv2.copyTo(shown, cv2.subtract(_alike(shown, self._last_shown), _alike(shown, self.texture)), self.texture)
        self._last_shown = shown
        self._choose_features(_alike(shown, self.texture))
        self.confirmed = self.features

    def _choose_features(self, among: Picture) -> None:
        contrast = _contrast(self.texture)
        usable = np.zeros_like(among)
        usable[5:-5, 5:-5] = (among * (contrast > _LEAST_CONTRAST))[5:-5, 5:-5]
        points = cv2.goodFeaturesToTrack(self.texture, MOST_FEATURES, 1e-4, FEATURE_SPACING, mask=usable, blockSize=7)
        self._points = np.zeros((0, 2), np.float32) if points is None else points.reshape(-1, 2)
        columns, rows = self._points.astype(int).T
        self._contrasts = contrast[rows, columns]
        self._flow = FlowModel(self.texture, self._points, _WINDOW)


def _contrast(texture: Picture) -> Floats:
    return cv2.boxFilter(cv2.absdiff(texture, np.full_like(texture, FLAT)), cv2.CV_32F, _WINDOW)


def _alike(first: Picture, second: Picture) -> Picture:
    difference = cv2.boxFilter(cv2.absdiff(first, second), cv2.CV_32F, _WINDOW)
    return cv2.compare(difference, _MISMATCH * cv2.max(_contrast(first), _contrast(second)) + 0.5, cv2.CMP_LT)
