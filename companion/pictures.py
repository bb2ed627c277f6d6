"""The types that pictures and outlines travel in."""

from typing import Any, TypeAlias

import cv2
import numpy as np
from numpy.typing import NDArray

# OpenCV's stubs don't keep element types, so neither do these.
Picture: TypeAlias = NDArray[Any]
"""Rows, columns and blue-green-red bytes, as OpenCV holds them."""
Points: TypeAlias = NDArray[Any]
"""Rows of x and y."""
Floats: TypeAlias = NDArray[Any]
Size: TypeAlias = tuple[int, int]
"""Width and height."""


def size_of(picture: Picture) -> Size:
    return picture.shape[1], picture.shape[0]


def encode_jpeg(picture: Picture, quality: int = 90) -> bytes:
    return cv2.imencode(".jpg", picture, [cv2.IMWRITE_JPEG_QUALITY, quality])[1].tobytes()


def decode_jpeg(jpeg: bytes) -> Picture:
    """For this program's own JPEGs. Those from elsewhere go through `camera.stills`."""
    return np.asarray(cv2.imdecode(np.frombuffer(jpeg, np.uint8), cv2.IMREAD_COLOR))


def reduced(picture: Picture, size: Size) -> Picture:
    """The picture at another size. Most pixels count, or a card's back would shimmer as the camera moves."""
    width, height = size
    small = picture[::2] if picture.shape[0] >= 4 * height else picture
    while small.shape[1] >= 2 * width:  # Halving is the quick way to average.
        small = cv2.resize(small, (small.shape[1] // 2, max(small.shape[0] // 2, height)))
    return cv2.resize(small, size)


class Frame:
    """A picture from a camera or a film. Most are only looked at in small, so a decoder may put the whole one off."""

    def __init__(self, t: float, picture: Picture) -> None:
        """`t` is in seconds since the source began."""
        self.t, self._picture = t, picture

    @property
    def picture(self) -> Picture:
        return self._picture

    @property
    def size(self) -> Size:
        return size_of(self._picture)

    def luma(self, size: Size) -> Picture:
        """A small picture in grey."""
        return cv2.cvtColor(reduced(self._picture, size), cv2.COLOR_BGR2GRAY)
