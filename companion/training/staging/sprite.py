"""A flat thing that can be laid on a table."""

from functools import cache

import cv2
import numpy as np

from companion.pictures import Picture


class Sprite:
    """A picture with a transparent surround, kept at every half size so that it can be drawn small without aliasing."""

    def __init__(self, picture: Picture, mask: Picture) -> None:
        self.aspect = picture.shape[0] / picture.shape[1]
        self.paper = np.maximum(np.percentile(picture[::6, ::6].reshape(-1, 3), 80, axis=0), 170)
        opaque = cv2.cvtColor(picture, cv2.COLOR_BGR2BGRA)
        self._sizes = [cv2.multiply(opaque, cv2.merge([mask] * 4), scale=1 / 255)]

    def at_least(self, width: float) -> Picture:
        """The smallest copy that is about this wide or wider, its colours multiplied by its alpha."""
        level = max(int(np.log2(1.25 * self._sizes[0].shape[1] / max(width, 8))), 0)
        while len(self._sizes) <= level:
            self._sizes.append(cv2.resize(self._sizes[-1], None, fx=0.5, fy=0.5, interpolation=cv2.INTER_AREA))
        return self._sizes[level]


@cache
def rounded(width: int, height: int, radius: int) -> Picture:
    mask = np.zeros((height, width), np.uint8)
    for x in (radius, width - 1 - radius):
        for y in (radius, height - 1 - radius):
            cv2.circle(mask, (x, y), radius, 255, -1, cv2.LINE_AA)
    mask[radius : height - radius] = mask[:, radius : width - radius] = 255
    return mask


def card_sprite(picture: Picture, corner_radius: int = 10) -> Sprite:
    return Sprite(picture, rounded(picture.shape[1], picture.shape[0], corner_radius))
