"""Builds and measures the 3×3 matrices that map one plane to another."""

import math

import cv2
import numpy as np

from companion.pictures import Floats, Picture, Points, Size


def corners_of(size: Size) -> Points:
    width, height = size
    return np.array([[0, 0], [width, 0], [width, height], [0, height]], np.float32)


def mapped(matrix: Floats, points: Points) -> Points:
    flat = np.asarray(points, np.float32).reshape(1, -1, 2)
    return cv2.perspectiveTransform(flat, matrix).reshape(np.shape(points))


def shift(x: float, y: float) -> Floats:
    return np.array([[1, 0, x], [0, 1, y], [0, 0, 1]], np.float64)


def scaling(by: float) -> Floats:
    return np.diag([by, by, 1.0])


def resizing(before: Size, after: Size) -> Floats:
    """Where `cv2.resize` takes a pixel's middle."""
    stretch = np.diag([after[0] / before[0], after[1] / before[1], 1])
    return np.asarray(shift(-0.5, -0.5) @ stretch @ shift(0.5, 0.5))


def turns(before: Size, after: Size) -> list[Floats]:
    """The eight quarter turns and flips that take one picture's middle to another's, no turn first."""
    into, out_of = shift((after[0] - 1) / 2, (after[1] - 1) / 2), shift((1 - before[0]) / 2, (1 - before[1]) / 2)
    flips = [np.diag([x, y, 1.0]) for x, y in ((1, 1), (-1, -1), (-1, 1), (1, -1))]
    return [into @ each @ out_of for each in (*flips, *(flip[[1, 0, 2]] for flip in flips))]


def zoom(matrix: Floats, point: Points) -> float:
    """How many times a length near a point grows."""
    depth = float(matrix[2] @ (*point, 1))
    return math.sqrt(abs(np.linalg.det(matrix) / depth**3))


def pulled(picture: Picture, to_picture: Floats, size: Size, outside: float | None = None) -> Picture:
    """A picture of `size` whose pixels are taken from where `to_picture` sends them. By default edges are repeated."""
    border = cv2.BORDER_REPLICATE if outside is None else cv2.BORDER_CONSTANT
    flags = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP
    return cv2.warpPerspective(picture, to_picture, size, flags=flags, borderMode=border, borderValue=outside or 0)
