"""Finds from which side each card was laid, touched or taken.

An arm, or a thrown card, leaves a trail of motion from the picture's edge to the card. The trail is read just before
the card's place came to look as it does now. Where arms cross, the card's own last movement tells them apart. Nothing
here depends on what a hand looks like.
"""

import math
from collections import deque
from dataclasses import replace
from typing import NamedTuple

import cv2
import numpy as np

from companion.pictures import Floats, Picture
from companion.sightings import BEARINGS, Showing, Sighting
from companion.vision.outlines import corners_of
from companion.vision.scene.background import Changes
from companion.vision.scene.regions import Region
from companion.vision.stabilise.stabiliser import TableView

KEPT = 1.5
"""Seconds of frames. A card is sighted within a second of landing."""
FADE = 0.3
"""Seconds in which a trail falls to a third."""
LEAD = 0.14
"""Seconds before a change at which the trail is read. Two arms that meet over the table still have a gap then."""
BREAK = 0.03
"""What a point with no trail counts for. Points are multiplied, so that a break in a trail weighs heavily."""
AGAINST_FLIGHT = 0.35
"""What a trail loses if the card flew in from the opposite side."""
LEAST_FLIGHT = 0.3
"""Card widths. A card that is followed back over less says less about its direction."""
SAME_LOOKS = 0.6
"""The correlation from which a patch of an earlier frame is taken for the card."""
AWAITED = 4.0
"""Seconds for which the place of a card that has gone out of sight is watched for the bare table."""
LEAST_CHANGE = 0.05
"""A place of which a smaller share has changed was not touched."""
BARE_ENOUGH = 0.25
"""A place is bare once it differs from the bare table by this share of what it differs from the card."""
_RAYS_A_BEARING, _SAMPLES = 3, 24
_THICKENING = np.ones((3, 3), np.uint8)
_ANGLES = (np.arange(len(BEARINGS) * _RAYS_A_BEARING) - 1) * math.tau / len(BEARINGS) / _RAYS_A_BEARING
_RAYS = np.stack([np.cos(_ANGLES), np.sin(_ANGLES)], axis=1)
_EDGE_OF_A_SQUARE = _RAYS / np.abs(_RAYS).max(axis=1, keepdims=True)


class _Frame(NamedTuple):
    t: float
    grey: Picture
    trail: Picture


class _Lying(NamedTuple):
    """A card as the tracker gave it, and with its way."""

    given: Sighting
    traced: Sighting
    region: Region
    is_touched: bool


class _Hidden(NamedTuple):
    """A face that has gone out of sight, and how the table looked while it showed."""

    t: float
    card: _Lying
    grey: Picture


class Motion:
    """Keeps the trails of the last frames on one canvas."""

    def __init__(self) -> None:
        self._frames: deque[_Frame] = deque()
        self._lying: dict[int, _Lying] = {}
        """By track."""
        self._hidden: list[_Hidden] = []

    def trace(self, changes: Changes, sightings: list[Sighting]) -> list[Sighting]:
        """The cards at rest with `came_from`, and a sighting of `TAKEN` for each face that has left the table bare."""
        t, view, before = changes.t, changes.view, self._lying
        self._add_frame(t, view)
        cards = [each for each in sightings if each.showing is not Showing.MOVING]
        self._lying = {card.track: self._traced(view, card, before.get(card.track)) for card in cards}
        gone = (card for track, card in before.items() if track not in self._lying)
        self._hidden += [_Hidden(t, card, self._frames[-2].grey) for card in gone if card.given.showing is Showing.FACE]
        return [card.traced for card in self._lying.values()] + self._taken(changes, cards)

    def awaited_regions(self) -> list[Region]:
        """Where a face has gone out of sight, and the bare table has not shown yet."""
        return [hidden.card.region for hidden in self._hidden]

    def _add_frame(self, t: float, view: TableView) -> None:
        trail = cv2.dilate(view.moved, _THICKENING)
        if self._frames:
            last = self._frames[-1]
            trail = cv2.max(trail, cv2.convertScaleAbs(last.trail, alpha=math.exp((last.t - t) / FADE)))
        self._frames.append(_Frame(t, view.grey, trail))
        while len(self._frames) > 2 and t - self._frames[0].t > KEPT:
            self._frames.popleft()

    def _traced(self, view: TableView, card: Sighting, before: _Lying | None) -> _Lying:
        before = before if before and before.given == card else None
        region = before.region if before else Region(view.canvas, corners_of(card))
        # A stock stays sighted under a hand, so it is traced anew when the hand has left.
        is_touched = card.showing is Showing.BACK and region.share_of(view.moved) > 0
        if before and (is_touched or not before.is_touched):
            return before._replace(is_touched=is_touched)
        return _Lying(card, self._with_way(view, card, region), region, is_touched)

    def _taken(self, changes: Changes, cards: list[Sighting]) -> list[Sighting]:
        view, taken, awaited = changes.view, [], []
        for hidden in self._hidden:
            card, region = hidden.card.given, hidden.card.region
            if changes.t - hidden.t > AWAITED or any(card.widths_from(each) < 0.5 for each in cards):
                continue
            from_bare, from_card = (region.change(view.grey, each) for each in (changes.background.bare, hidden.grey))
            if from_bare < BARE_ENOUGH * from_card:
                taken.append(self._with_way(view, Sighting(card.corners, Showing.TAKEN, track=card.track), region))
            else:
                awaited.append(hidden)
        self._hidden = awaited
        return taken

    def _with_way(self, view: TableView, sighting: Sighting, region: Region) -> Sighting:
        frames = list(self._frames)
        progress = np.maximum(-np.diff([region.change(frame.grey, view.grey) for frame in frames]), 0)
        if progress.sum() < LEAST_CHANGE:
            return replace(sighting, came_from=(0.0,) * len(BEARINGS))
        times, changed = np.array([frame.t for frame in frames]), np.flatnonzero(progress) + 1
        weights = progress[changed - 1] * np.exp((times[changed] - times[-1]) / KEPT)
        earlier = np.abs(times[changed, None] - LEAD - times).argmin(axis=1)
        rows, columns = _rays(view, sighting)
        trails = np.log(np.array([frames[number].trail[rows, columns] for number in earlier]) / 255 + BREAK)
        in_view = view.canvas.in_view[rows, columns] > 0
        covered = weights @ np.exp((trails * in_view).sum(axis=2) / np.maximum(in_view.sum(axis=1), 1)) / weights.sum()
        covered = np.minimum(covered, 1).reshape(len(BEARINGS), -1).max(axis=1)
        if sighting.showing is Showing.FACE:
            flight = _flight(view, sighting, [frame.grey for frame in frames[:-1]])
            covered *= 1 - AGAINST_FLIGHT * (np.linalg.norm(flight) - np.array(BEARINGS) @ flight) / 2
        return replace(sighting, came_from=tuple(covered.round(2).tolist()))


def _flight(view: TableView, sighting: Sighting, earlier: list[Picture]) -> Floats:
    """Follows a card's looks back in time. Gives the direction that it came from, shorter if it hardly moved."""
    width, rest = sighting.width * view.canvas.scale, view.canvas.to_pixels(np.array(sighting.middle))
    side, reach, at = 2 * max(int(width / 2), 3) + 1, math.ceil(1.2 * width), rest
    looks = cv2.getRectSubPix(view.grey, (side, side), rest.tolist())
    for grey in reversed(earlier):
        around = cv2.getRectSubPix(grey, (side + 2 * reach,) * 2, at.tolist())
        _, likeness, _, place = cv2.minMaxLoc(cv2.matchTemplate(around, looks, cv2.TM_CCOEFF_NORMED))
        if likeness > SAME_LOOKS:
            at = at + place - reach
        elif math.dist(at, rest) > LEAST_FLIGHT * width / 2:
            break
    return np.asarray((at - rest) / max(math.dist(at, rest), LEAST_FLIGHT * width))


def _rays(view: TableView, sighting: Sighting) -> tuple[Floats, Floats]:
    """The rows and columns of pixels along lines from a card's rim to points all round the picture's edge."""
    left, top, width, height = cv2.boundingRect(view.canvas.in_view)
    half = np.array([width - 1, height - 1]) / 2
    middle = view.canvas.to_pixels(np.array(sighting.middle))
    lines = (left, top) + half * (1 + _EDGE_OF_A_SQUARE) - middle
    rims = np.minimum(0.8 * sighting.width * view.canvas.scale / np.maximum(np.linalg.norm(lines, axis=1), 1), 0.9)
    points = middle + np.linspace(rims, 1, _SAMPLES).T[..., None] * lines[:, None]
    columns, rows = np.clip(points.round().astype(int), 0, np.array(view.grey.shape[::-1]) - 1).transpose(2, 0, 1)
    return rows, columns
