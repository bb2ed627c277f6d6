"""Follows the face-down piles, so that a card that comes or goes can be put down to one that a hand was at."""

from dataclasses import dataclass, replace
from itertools import count

import cv2

from companion.sightings import PileTouch, Showing, Sighting, nearest_bearing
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

    def __init__(self) -> None:
        self._ids = count(1)
        self.piles: list[Pile] = []
        self._faces: dict[int, Sighting] = {}
        """By track, as they were given out."""

    def follow(self, changes: Changes, traced: list[Sighting]) -> list[Sighting]:
        """The sightings, with how the piles had been touched when each face was first sighted, or taken."""
        for back in (each for each in traced if each.showing is Showing.BACK and each.on_top):
            self._note(changes, back)
        self.piles = [pile for pile in self.piles if changes.t - pile.seen_at < AWAITED]
        for pile in self.piles:
            if changes.is_moving(pile.region):
                pile.touched_at, pile.touched_from = changes.t, None
        told = [self._with_touches(changes, each) for each in traced]
        self._faces = {each.track: each for each in told if each.showing is Showing.FACE}
        return told

    def _note(self, changes: Changes, back: Sighting) -> None:
        pile = next((each for each in self.piles if back is each.top or back.widths_from(each.top) < 1), None)
        if pile is None or back is not pile.top:
            region = Region(changes.view.canvas, corners_of(back))
            if pile is None:
                self.piles.append(pile := Pile(next(self._ids), back, region, changes.t, changes.t))
            pile.top, pile.region = back, region
            pile.touched_from = back.came_from if any(back.came_from or ()) else pile.touched_from
        pile.seen_at = changes.t

    def _with_touches(self, changes: Changes, card: Sighting) -> Sighting:
        if card.showing is Showing.FACE and (known := self._faces.get(card.track)):
            return known if known.probabilities is card.probabilities else replace(card, piles=known.piles)
        return replace(card, piles=self._touches(changes)) if card.showing in (Showing.FACE, Showing.TAKEN) else card

    def _touches(self, changes: Changes) -> tuple[PileTouch, ...]:
        left, top, width, height = cv2.boundingRect(changes.view.canvas.in_view)
        places = ((pile.region.pixels.mean(axis=0) - (left, top)) / (width, height) - 1 / 2 for pile in self.piles)
        return tuple(
            PileTouch(pile.id, nearest_bearing(place), round(changes.t - pile.touched_at, 2), pile.touched_from)
            for pile, place in zip(self.piles, places, strict=True)
        )
