"""Follows a film or a camera, and looks only where the picture has changed and come to rest."""

from dataclasses import dataclass, replace
from itertools import cycle

import cv2
import numpy as np

from companion.pictures import Picture, Points
from companion.sightings import Showing, Sighting
from companion.vision import outlines
from companion.vision.eye import Eye, distinct
from companion.vision.finder import Found, shrunk
from companion.vision.outlines import corners_of, sighting_at

FINDER_SIZE = 352
"""Finds cards from a tenth of the picture's width up, at a quarter of the cost of the usual 640."""
CLOSE_UP_SIZE = 192
SECOND_SIZES = (224, 448)
"""A card that is overlooked at one size is mostly found at another, so each change gets a second look."""
SECOND_LOOK_GAP = 0.45
THUMBNAIL_SIZE = 160
CHANGED_PIXEL = 0.07
"""As a share of the picture's white: more than a webcam's noise, less than a pip."""
MOVING_SHARE = 0.06
"""A card is moving when this share of it differs from the frame before."""
CHANGED_SHARE = 0.012
"""A card is read again when this share of it differs from when it was read."""
LEAST_DETAIL = 6
"""Grey levels by which the edge of a card stands out, even in a dark room."""
LEAST_GAP = 0.05
"""Seconds. Between frames closer than this, a slow hand seems still."""
LONGEST_GAP = 0.3
"""Seconds. Frames further apart than this say nothing about movement, and each is read as a photo."""
LOOK_GAP = 0.12
"""Seconds between runs of the finder, at least."""
RETRY_GAP = 0.25
"""Seconds until an unsure card is read again. Other noise may bring it out; each try doubles the wait."""


@dataclass(frozen=True)
class _Memory:
    """One reading, kept until its part of the picture changes."""

    found: Found
    sighting: Sighting | None
    thumbnail: Picture
    retry_at: float
    tries: int


class Scanner:
    def __init__(self, eye: Eye) -> None:
        self._eye = eye
        self._t = self._looked_at = -np.inf
        self._previous: Picture | None = None
        self._looked: Picture | None = None
        self._memories: list[_Memory] = []
        self._sightings: list[Sighting] = []
        self._unread: list[Points] = []
        """Where a card moved or was disturbed. Each place is looked at again once it is still."""
        self._card_width = 0.0
        """Of the narrowest card last read, as a share of the picture."""
        self._second_look_at = np.inf
        self._sizes_in_turn = cycle(SECOND_SIZES)
        self._scale = 1.0
        self._threshold = 0.0

    def scan(self, t: float, picture: Picture) -> list[Sighting] | None:
        """The cards in a frame, or `None` if the lens is covered."""
        if t - self._t < LEAST_GAP:
            return self._sightings
        thumbnail = cv2.cvtColor(shrunk(picture, THUMBNAIL_SIZE), cv2.COLOR_BGR2GRAY)
        if self._previous is None or self._previous.shape != thumbnail.shape:
            self._previous, self._looked, self._memories = thumbnail, None, []
        if _is_covered(thumbnail, self._previous):
            return None
        if t - self._t > LONGEST_GAP:
            self._previous, self._looked = thumbnail, None
        self._scale = thumbnail.shape[1] / picture.shape[1]
        self._threshold = max(CHANGED_PIXEL * float(thumbnail.max()), 5)
        moving, self._previous, self._t = self._differing(thumbnail, self._previous), thumbnail, t

        if t - self._looked_at >= LOOK_GAP and self._worth_a_look(t, thumbnail, moving):
            self._look(t, picture, thumbnail, moving)
        else:
            self._sightings = distinct(
                [seen for memory in self._memories if (seen := self._recalled(memory, thumbnail))]
            )
        return self._sightings

    def _worth_a_look(self, t: float, thumbnail: Picture, moving: Picture) -> bool:
        if self._looked is None or t >= self._second_look_at or any(t >= memory.retry_at for memory in self._memories):
            return True
        if any(self._share(moving, corners) <= MOVING_SHARE for corners in self._unread):
            return True
        changed_and_still = cv2.subtract(
            self._differing(thumbnail, self._looked), cv2.dilate(moving, np.ones((5, 5), np.uint8))
        )
        return cv2.countNonZero(changed_and_still) >= 6

    def _look(self, t: float, picture: Picture, thumbnail: Picture, moving: Picture) -> None:
        proposals = self._find(t, picture)
        memories, in_motion = [], []
        for found in proposals:
            memory = self._memory_of(found, thumbnail)
            if memory and t < memory.retry_at:
                memories.append(memory)
            elif found.is_back and found.score > 0.7 and not self._eye.taught:
                memories.append(_Memory(found, sighting_at(found.corners, Showing.BACK), thumbnail, np.inf, 0))
            elif self._share(moving, found.corners) > MOVING_SHARE:
                in_motion.append(sighting_at(found.corners, Showing.MOVING))
            else:
                sighting, tries = self._eye.examine(picture, found), memory.tries + 1 if memory else 0
                sighting = sighting and replace(sighting, light=self._light(thumbnail, found.corners))
                unsure = sighting and sighting.showing is Showing.FACE and not sighting.card
                memories.append(
                    _Memory(found, sighting, thumbnail, t + RETRY_GAP * 2**tries if unsure else np.inf, tries)
                )
        # A card that has not changed is still there, even if the finder has overlooked it this time.
        memories += [
            replace(memory, retry_at=np.inf)
            for memory in self._memories
            if memory.sighting
            and memory.sighting.showing is Showing.FACE
            and self._holds(memory, thumbnail)
            and all(outlines.overlap(memory.found.corners, other.found.corners) < 0.7 for other in memories)
        ]
        self._memories, self._unread = memories, list(map(corners_of, in_motion))
        self._looked, self._looked_at = thumbnail, t
        self._sightings = distinct([memory.sighting for memory in memories if memory.sighting] + in_motion)
        widths = [seen.width / max(picture.shape[:2]) for seen in self._sightings if seen.card]
        self._card_width = min(widths, default=self._card_width)

    def _find(self, t: float, picture: Picture) -> list[Found]:
        if t >= self._second_look_at:
            self._second_look_at = np.inf
            suited = min(SECOND_SIZES) if self._card_width > 0.09 else max(SECOND_SIZES)
            return self._eye.finder.find(picture, suited if self._card_width else next(self._sizes_in_turn))
        self._second_look_at = min(self._second_look_at, t + SECOND_LOOK_GAP)
        return self._eye.finder.find(picture, FINDER_SIZE) or self._eye.finder.find(picture, CLOSE_UP_SIZE)

    def _memory_of(self, found: Found, thumbnail: Picture) -> _Memory | None:
        for memory in self._memories:
            if outlines.overlap(memory.found.corners, found.corners) > 0.8 and self._holds(memory, thumbnail):
                return memory
        return None

    def _recalled(self, memory: _Memory, thumbnail: Picture) -> Sighting | None:
        if not memory.sighting or memory.sighting.showing is Showing.BACK or self._holds(memory, thumbnail):
            return memory.sighting
        if not any(memory.found.corners is corners for corners in self._unread):
            self._unread.append(memory.found.corners)
        return sighting_at(memory.found.corners, Showing.MOVING)

    def _holds(self, memory: _Memory, thumbnail: Picture) -> bool:
        corners = corners_of(memory.sighting) if memory.sighting else memory.found.corners
        return self._share(self._differing(thumbnail, memory.thumbnail), corners) <= CHANGED_SHARE

    def _differing(self, first: Picture, second: Picture) -> Picture:
        return cv2.threshold(cv2.absdiff(first, second), self._threshold, 255, cv2.THRESH_BINARY)[1]

    def _share(self, mask: Picture, corners: Points) -> float:
        return cv2.mean(mask, self._inside(mask, corners))[0] / 255

    def _light(self, thumbnail: Picture, corners: Points) -> float:
        return cv2.minMaxLoc(thumbnail, self._inside(thumbnail, corners))[1] / 255

    def _inside(self, thumbnail: Picture, corners: Points) -> Picture:
        return cv2.fillConvexPoly(np.zeros_like(thumbnail), (corners * self._scale).astype(np.int32), 255)


def _is_covered(thumbnail: Picture, last_clear: Picture) -> bool:
    """No detail at all, and either black or nothing like the table: a bare cloth has no detail either."""
    if cv2.absdiff(thumbnail, cv2.blur(thumbnail, (5, 5))).max() > LEAST_DETAIL:
        return False
    return bool(thumbnail.mean() < 2 * LEAST_DETAIL or np.median(cv2.absdiff(thumbnail, last_clear)) > 2 * LEAST_DETAIL)
