"""A table seen by a camera. Places on the table are in card widths, from the point that the camera looks at."""

import math
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import cv2
import numpy as np

from companion.pictures import Floats, Picture, Points
from companion.training.staging.sprite import Sprite

_UNIT_SQUARE = np.array([[-0.5, -0.5], [0.5, -0.5], [0.5, 0.5], [-0.5, 0.5]])


class Place(NamedTuple):
    x: float
    y: float
    angle: float = 0

    def moved(self, across: float, down: float, turn: float = 0) -> "Place":
        """Moved along its own axes."""
        cos, sin = math.cos(self.angle), math.sin(self.angle)
        return Place(self.x + across * cos - down * sin, self.y + across * sin + down * cos, self.angle + turn)

    def rectangle(self, width: float, height: float) -> Points:
        cos, sin = math.cos(self.angle), math.sin(self.angle)
        return np.asarray(_UNIT_SQUARE * (width, height) @ np.array([[cos, sin], [-sin, cos]]) + (self.x, self.y))


@dataclass(frozen=True)
class View:
    width: int
    height: int
    card_width: float
    """In pixels, at the middle of the picture."""
    tilt: float = 0
    """Radians off the vertical."""
    roll: float = 0
    distance: float = 10

    @cached_property
    def homography(self) -> Floats:
        # Far enough away to keep the horizon out of the picture.
        reach = math.hypot(self.width, self.height) / 2 / self.card_width
        distance = max(self.distance, 1.6 * reach * math.tan(self.tilt))
        tilted = np.array([[1, 0, 0], [0, math.cos(self.tilt), 0], [0, -math.sin(self.tilt) / distance, 1]])
        cos, sin = self.card_width * math.cos(self.roll), self.card_width * math.sin(self.roll)
        return np.asarray([[cos, -sin, self.width / 2], [sin, cos, self.height / 2], [0, 0, 1]] @ tilted)

    def project(self, on_table: Points) -> Points:
        return cv2.perspectiveTransform(on_table[None], self.homography).reshape(-1, 2).astype(np.float32)

    def under(self, across: float, down: float) -> tuple[float, float]:
        """The point of the table at these fractions of the picture."""
        x, y, w = np.linalg.solve(self.homography, (across * self.width, down * self.height, 1))
        return x / w, y / w

    def sees_whole(self, on_table: Points) -> bool:
        """Whether these points are well in front of the camera, so that they can be drawn."""
        return bool((on_table @ self.homography[2, :2] + 1 > 0.25).all())


@dataclass(frozen=True)
class Shadow:
    darkness: float = 0.3
    across: float = 0.01
    down: float = 0.015
    blur: float = 0.02

    def of_height(self, times: float) -> "Shadow":
        return Shadow(self.darkness, self.across * times, self.down * times, self.blur * times)


class Scene:
    """Things are laid one over another. `layers` holds, for each pixel, the number of the thing on top."""

    def __init__(self, view: View, picture: Picture) -> None:
        self.view = view
        self.picture = picture
        self.layers = np.zeros(picture.shape[:2], np.uint8)
        self._count = 0

    @classmethod
    def on_table(cls, view: View, texture: Picture, place: Place, width: float) -> "Scene":
        """A bare table, tiled with a texture that is `width` card widths across."""
        rows, columns = texture.shape[:2]
        to_table = _warp(columns, rows, place.rectangle(width, width * rows / columns) + 0.5)
        size = view.width, view.height
        return cls(view, cv2.warpPerspective(texture, view.homography @ to_table, size, borderMode=cv2.BORDER_REFLECT))

    def lay(self, sprite: Sprite, outline: Points, shadow: Shadow | None = None, tint: Floats | None = None) -> int:
        """Draws a sprite with its corners at these points of the table, and gives its layer's number."""
        self._count += 1
        if not self.view.sees_whole(outline):
            return self._count
        corners = self.view.project(outline)
        scale = self.view.card_width
        reach = 2 + (scale * (abs(shadow.across) + abs(shadow.down) + shadow.blur) if shadow else 0)
        left, top = np.maximum(corners.min(axis=0) - reach, 0).astype(int)
        right, bottom = np.minimum(corners.max(axis=0) + reach, (self.view.width, self.view.height)).astype(int)
        if right <= left or bottom <= top:
            return self._count
        source = sprite.at_least(float(np.linalg.norm(corners[1] - corners[0])))
        size = int(right - left), int(bottom - top)
        drawn = cv2.warpPerspective(source, _warp(source.shape[1], source.shape[0], corners - (left, top)), size)
        alpha = cover = cv2.extractChannel(drawn, 3)
        if shadow:
            shift = np.array([[1, 0, shadow.across * scale], [0, 1, shadow.down * scale]])
            softness = 2 * int(shadow.blur * scale / 2 + 0.8) + 1
            cast = cv2.blur(cv2.warpAffine(alpha, shift, size), (softness, softness))
            cover = cv2.add(alpha, cv2.multiply(cast, cv2.bitwise_not(alpha), scale=shadow.darkness / 255))
        window = self.picture[top:bottom, left:right]
        behind = cv2.multiply(window, cv2.cvtColor(cv2.bitwise_not(cover), cv2.COLOR_GRAY2BGR), scale=1 / 255)
        colours = cv2.cvtColor(drawn, cv2.COLOR_BGRA2BGR)
        window[:] = cv2.add(behind, colours if tint is None else cv2.transform(colours, np.diag(tint)))
        self.layers[top:bottom, left:right][alpha > 127] = self._count
        return self._count

    def inlay(self, surface: Picture, outline: Points) -> None:
        """Shows another picture of the same size within an outline on the table."""
        mask = cv2.fillConvexPoly(np.zeros_like(self.layers), self.view.project(outline).astype(np.int32), 1)
        cv2.copyTo(surface, mask, self.picture)

    def shown(self, layer: int, outline: Points) -> float:
        """The share of this part of the table in which the layer is on top and in the picture."""
        if not self.view.sees_whole(outline):
            return 0
        warp = _warp(10, 14, self.view.project(outline))
        grid = cv2.warpPerspective(self.layers, warp, (10, 14), flags=cv2.INTER_NEAREST | cv2.WARP_INVERSE_MAP)
        return float((grid == layer).mean())


def _warp(width: int, height: int, corners: Points) -> Floats:
    source = ((_UNIT_SQUARE + 0.5) * (width, height)).astype(np.float32)
    return cv2.getPerspectiveTransform(source - 0.5, corners.astype(np.float32) - 0.5)
