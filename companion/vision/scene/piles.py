"""Follows the face-down piles, so that each new face can be put down to one that a hand has just been at."""

from dataclasses import dataclass, replace
from itertools import count

import cv2
import numpy as np

from companion.sightings import BEARINGS, PileTouch, Showing, Sighting
from companion.vision.config import VisionConfig
from companion.vision.outlines import corners_of
from companion.vision.scene.background import Changes
from companion.vision.scene.motion import AWAITED
from companion.vision.scene.regions import Region


@dataclass(eq=False)
class Pile:
    """Backs that lie in one place: a stock, a heap, or a war's hidden cards. It outlasts the tracks of its tops."""

    id: int
    top: Sighting
    region: Region
    seen_at: float
    touched_at: float
    touched_from: tuple[float, ...] | None = None


class PileTracker:
    """Keeps the piles on one canvas, oldest first."""

    def __init__(self, config: VisionConfig) -> None:
        self._config, self._ids = config, count(1)
        self.piles: list[Pile] = []
        self._faces: dict[int, Sighting] = {}
        """By track, as they were given out."""

    def follow(self, changes: Changes, traced: list[Sighting]) -> list[Sighting]:
        """The sightings, with `piles` on each face: how those had been touched when it was first sighted."""
        for back in (each for each in traced if each.showing is Showing.BACK and each.on_top):
            self._note(changes, back)
        self.piles = [pile for pile in self.piles if changes.t - pile.seen_at < AWAITED]
        for pile in self.piles:
            if pile.region.share_of(changes.moving) > self._config.moving_share:
                pile.touched_at, pile.touched_from = changes.t, None
        faces = (each for each in traced if each.showing is Showing.FACE)
        self._faces = {face.track: self._with_touches(changes, face) for face in faces}
        return [self._faces[each.track] if each.showing is Showing.FACE else each for each in traced]

    def _note(self, changes: Changes, back: Sighting) -> None:
        pile = next((each for each in self.piles if back is each.top or back.widths_from(each.top) < 1), None)
        if pile is None or back is not pile.top:
            region = Region(changes.view.canvas, corners_of(back))
            if pile is None:
                self.piles.append(pile := Pile(next(self._ids), back, region, changes.t, changes.t))
            pile.top, pile.region = back, region
            pile.touched_from = back.came_from if any(back.came_from or ()) else pile.touched_from
        pile.seen_at = changes.t

    def _with_touches(self, changes: Changes, face: Sighting) -> Sighting:
        if not (known := self._faces.get(face.track)):
            return replace(face, piles=tuple(_touch(changes, pile) for pile in self.piles))
        return known if known.probabilities is face.probabilities else replace(face, piles=known.piles)


def _touch(changes: Changes, pile: Pile) -> PileTouch:
    left, top, width, height = cv2.boundingRect(changes.view.canvas.in_view)
    from_middle = (pile.region.pixels.mean(axis=0) - (left, top)) / (width, height) - 1 / 2
    bearing = int(np.argmax(np.array(BEARINGS) @ from_middle))
    return PileTouch(pile.id, bearing, round(changes.t - pile.touched_at, 2), pile.touched_from)
