"""Compares two crops of cards, whatever the light and however loosely each was outlined."""

from functools import cached_property, lru_cache
from typing import NamedTuple

import cv2
import numpy as np

from companion.pictures import Floats, Picture, Points, decode_jpeg, encode_jpeg
from companion.rules import Card
from companion.vision.nets import crops

_SIZE = (84, 111)
_COARSE_SIZE = (21, 28)
_QUALITY = 95
_EDGE = 10
"""The crop's margin and the card's rim, which show the table, are left out."""
_GREY = 4
"""Levels by which the channels of a black and white picture differ, once it has been compressed."""
_ALIGNING = (cv2.TERM_CRITERIA_COUNT | cv2.TERM_CRITERIA_EPS, 12, 1e-3)


class Template:
    """A crop as `crops.cut` gives it, either end up. What a comparison needs is worked out when it is first needed."""

    def __init__(self, crop: Picture, jpeg: bytes = b"") -> None:
        """`jpeg` is the same crop, if it was stored."""
        self.jpeg = jpeg or encode_jpeg(crop, _QUALITY)
        """A long game keeps a hundred crops, which would take 20 MB as they are."""
        self.is_grey = bool(np.ptp(cv2.resize(crop, _COARSE_SIZE), axis=2).max() <= _GREY)

    @property
    def crop(self) -> Picture:
        return decode_jpeg(self.jpeg)

    @cached_property
    def _without_colour(self) -> "Template":
        return Template(cv2.cvtColor(cv2.cvtColor(self.crop, cv2.COLOR_BGR2GRAY), cv2.COLOR_GRAY2BGR))

    def _as_shown_beside(self, seen: "Template") -> "Template":
        """With its colour, a heart would be less like a grey heart than a spade is."""
        return self._without_colour if seen.is_grey else self

    @cached_property
    def coarse(self) -> Floats:
        """Two unit vectors: as it is, and turned round."""
        small = _unit(cv2.resize(_inner(_features(self)), _COARSE_SIZE, interpolation=cv2.INTER_AREA))
        return np.stack([small.ravel(), small[::-1, ::-1].ravel()])

    def rough_correlations(self, seen: "Template") -> Floats:
        """Without aligning the two, for each way up."""
        return np.asarray(self._as_shown_beside(seen).coarse @ seen.coarse[0])

    def fit(self, seen: "Template", *, turned: bool) -> "TemplateFit":
        features, theirs = _features(self._as_shown_beside(seen)), _features(seen)
        features = cv2.flip(features, -1) if turned else features
        warp = _alignment(features, theirs)
        flags = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP
        moved = cv2.warpAffine(features, warp, _SIZE, flags=flags, borderMode=cv2.BORDER_REPLICATE)
        return TemplateFit(_inner(theirs), _inner(moved), warp)

    def best_fit(self, seen: "Template") -> "TemplateFit":
        return max((self.fit(seen, turned=turned) for turned in (False, True)), key=lambda fit: fit.correlation)


class Exemplar(NamedTuple):
    """The picture of a card that was taught or played."""

    card: Card
    template: Template
    taken_for: Card | None = None
    """If a parent had to name it in play: the reader's likeliest card."""


class TemplateFit(NamedTuple):
    """A template, moved onto the crop that was seen."""

    seen: Floats
    template: Floats
    warp: Floats

    @property
    def correlation(self) -> float:
        return float((self.seen * self.template).sum())

    @property
    def worst_misfit(self) -> float:
        """From 0 to about 1.5, at the spot where they differ most. One other letter shows here, if nowhere else."""
        energy = _blurred(np.square(self.seen) + np.square(self.template))
        return float((_blurred(np.square(self.seen - self.template)) / (energy + 0.5 * energy.mean() + 1e-12)).max())

    @property
    def corners(self) -> Points:
        """Where the card's corners really lie in the crop that was seen."""
        scale = _SIZE[0] / crops.WIDTH
        moved = cv2.transform(crops.CARD_CORNERS[None] * scale, cv2.invertAffineTransform(self.warp))
        return np.asarray(moved[0] / scale)

    def odds_against(self, best: "TemplateFit") -> float:
        """Judged only where the two templates differ, since two cards may share all but a small mark."""
        where = np.square(_blurred(np.square(best.template - self.template)))[..., None]
        theirs, mine = (float((where * np.square(self.seen - each.template)).sum()) + 1e-20 for each in (best, self))
        return float(min(theirs / mine, 2) ** 5)


@lru_cache(maxsize=20)  # A taught card is compared with nearly so many, several times over.
def _features(template: Template) -> Floats:
    """Detail and hue, without the lamp: in logarithms a shadow is a slow wave of grey, and a cast a constant."""
    small = cv2.resize(template.crop, _SIZE, interpolation=cv2.INTER_AREA).astype(np.float32)
    light = cv2.GaussianBlur(small, (0, 0), 0.9)
    blue, green, red = cv2.split(np.log(light + 0.25 * float(light.max()) + 1))
    grey = (blue + green + red) / 3
    card = np.zeros_like(grey)
    rim = crops.MARGIN * _SIZE[0] // crops.WIDTH + 2
    card[rim:-rim, rim:-rim] = 1
    surroundings = cv2.GaussianBlur(grey * card, (0, 0), 6) / (cv2.GaussianBlur(card, (0, 0), 6) + 1e-3)
    return np.dstack([grey - surroundings, 0.5 * (red - green), 0.5 * (blue - (red + green) / 2)])


def _blurred(channels: Floats) -> Floats:
    return np.asarray(cv2.GaussianBlur(channels.sum(axis=2), (0, 0), 2))


def _inner(features: Floats) -> Floats:
    return _unit(features[_EDGE:-_EDGE, _EDGE:-_EDGE])


def _unit(features: Floats) -> Floats:
    centred = features - features.mean(axis=(0, 1))
    return np.asarray(centred / (np.linalg.norm(centred) + 1e-6))


def _alignment(template: Floats, seen: Floats) -> Floats:
    """The warp from a crop's pixels to a template's: no two outlines of a card are quite the same."""
    start = np.array([[1, 0, _EDGE], [0, 1, _EDGE]], np.float32)
    inner, whole = np.ascontiguousarray(seen[_EDGE:-_EDGE, _EDGE:-_EDGE, 0]), np.ascontiguousarray(template[..., 0])
    try:
        warp = np.array(cv2.findTransformECC(inner, whole, start.copy(), cv2.MOTION_AFFINE, _ALIGNING)[1], np.float32)
    except cv2.error:
        warp = start
    warp[:, 2] -= warp[:, :2].sum(axis=1) * _EDGE
    return warp
