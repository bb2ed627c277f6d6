"""How the present picture relates to the table.

The table's coordinates are the pixels of the picture to which they were anchored. They stay with the table when the
camera shakes, zooms, turns or flips.
"""

from dataclasses import dataclass, field, replace
from functools import cached_property

import numpy as np

from companion.pictures import Floats, Points
from companion.sightings import Sighting
from companion.vision.stabilise.homographies import mapped, zoom


@dataclass(frozen=True, eq=False)
class CameraPose:
    """The homography that takes the table's coordinates to the picture's."""

    matrix: Floats = field(default_factory=lambda: np.eye(3))

    @cached_property
    def inverse(self) -> "CameraPose":
        return CameraPose(np.linalg.inv(self.matrix))

    @cached_property
    def is_mirrored(self) -> bool:
        return bool(np.linalg.det(self.matrix) < 0)

    def to_picture(self, points: Points) -> Points:
        return mapped(self.matrix, points)

    def to_table(self, points: Points) -> Points:
        return self.inverse.to_picture(points)

    def zoom_at(self, point: Points) -> float:
        """Pixels of the picture to a unit of the table, there."""
        return zoom(self.matrix, point)

    def outline_in_picture(self, corners: Points) -> Points:
        """An outline in the picture's pixels. It stays clockwise, and starts along the same side."""
        return self.to_picture(corners)[[1, 0, 3, 2] if self.is_mirrored else slice(None)]

    def outline_on_table(self, corners: Points) -> Points:
        return self.inverse.outline_in_picture(corners)

    def in_picture(self, sighting: Sighting) -> Sighting:
        corners = self.outline_in_picture(np.array(sighting.corners))
        return replace(sighting, corners=tuple((x, y) for x, y in corners.tolist()))

    def on_table(self, sighting: Sighting) -> Sighting:
        return self.inverse.in_picture(sighting)
