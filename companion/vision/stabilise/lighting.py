"""Estimates the gain that undoes a change of exposure, or a lamp's rolling bands."""

import cv2
import numpy as np

from companion.pictures import Floats, Picture
from companion.sightings import CLIPPED

_DARKEST = 8
_LOOSE = 0.1
"""A line whose pixels agree on their gain no better than this takes the whole picture's."""


def gain_between(thumbnail: Picture, wanted: Picture) -> Floats:
    """The factors that give a thumbnail the light of another: a column with one for each row, or a row.

    A rolling shutter lays its bands along the sensor's rows, which are the picture's columns in an upright phone.
    Black pixels of `wanted` are left out.
    """
    usable = cv2.bitwise_and(*(cv2.inRange(each, _DARKEST, CLIPPED) for each in (thumbnail, wanted)))
    if not cv2.countNonZero(usable):
        return np.ones((1, 1), np.float32)
    ratios = cv2.divide(wanted, thumbnail, dtype=cv2.CV_32F)
    ratios[usable == 0] = np.nan
    whole = _median(ratios[usable > 0][::7])
    (rows, row_spreads), (columns, column_spreads) = (
        _modes(each, whole) for each in (ratios[:, ::3], ratios.T[:, ::2])
    )
    if _median(row_spreads) <= _median(column_spreads):
        return _smoothed(rows, row_spreads, whole).reshape(-1, 1)
    return _smoothed(columns, column_spreads, whole).reshape(1, -1)


def _median(values: Floats) -> float:
    """NumPy's takes ten times as long."""
    return float(np.sort(values)[len(values) // 2])


def _modes(lines: Floats, usual: float) -> tuple[Floats, Floats]:
    """The middle and the relative width of the narrowest range that holds a third of each line.

    An arm can take up most of a row, so the median would follow it.
    """
    ordered, third = np.sort(lines, axis=1), max(lines.shape[1] // 3, 1) if lines.shape[1] > 1 else 0
    ratios = np.fmin(ordered[:, third:] / ordered[:, : ordered.shape[1] - third], 2)
    line, start = np.arange(len(lines)), ratios.argmin(axis=1)
    spreads = ratios[line, start] - 1
    return np.where(spreads < 1, ordered[line, start + third // 2], usual), spreads


def _smoothed(gains: Floats, spreads: Floats, usual: float) -> Floats:
    weights = (spreads + 0.02) ** -4
    total, weight = cv2.GaussianBlur(np.array([gains * weights, weights], np.float32), (5, 1), 0.7)
    return np.asarray((total + usual * _LOOSE**-4) / (weight + _LOOSE**-4), np.float32)
