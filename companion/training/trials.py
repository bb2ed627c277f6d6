"""Staged photos from art that was kept out of training, and how the reading of each card turned out."""

import math
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from companion.pictures import Picture, Points
from companion.rules import Card
from companion.sightings import Showing, Sighting
from companion.training.chance import Chance
from companion.training.staging.layouts import Layout
from companion.training.staging.scene import Place, View
from companion.training.staging.supply import Pool, Printed, Supply
from companion.vision import outlines
from companion.vision.outlines import corners_of
from companion.vision.recognizer import Recognizer

WIDTH, HEIGHT = 1280, 960
_SPACING = 2.15
_UNCOVERED = 0.97


@dataclass(frozen=True)
class Condition:
    deck: Callable[[], Pool[Printed]]
    """Gives the faces for one photo."""
    tilt: Callable[[], float]
    piles: float = 1 / 3
    hidden: float = 1 / 5
    fault: Callable[[Picture, Chance], Picture] | None = None
    """What the camera does to every photo, besides the usual."""


class Staged(NamedTuple):
    """A card that was laid to be read."""

    card: Card | None
    corners: Points
    uncovered: bool
    on_pile: bool


class Photo(NamedTuple):
    picture: Picture
    staged: list[Staged]
    everything: list[tuple[Card | None, Points]]
    """Buried cards too: naming one of them in its place is no error."""
    tilt: float


class Result(NamedTuple):
    staged: Staged
    read: bool
    top: Card | None
    """What would be taken for the card on top at this place."""


class Claim(NamedTuple):
    """A face that was seen, sure or not."""

    sighting: Sighting
    right: bool


def stage(supply: Supply, condition: Condition) -> Photo:
    """Up to twenty cards, the farthest a tenth of the picture's width long."""
    chance, tilt = supply.chance, condition.tilt()
    view = View(WIDTH, HEIGHT, chance.scale(95, 190), tilt, chance.gauss(0, 0.1), chance.uniform(9, 20))
    layout = Layout(supply, view)
    layout.faces, laid = condition.deck(), []
    for place in _places(view, supply):
        if on_pile := chance.happens(condition.piles):
            layout.pile_under(place)
        laid.append((layout.card(layout.faces.new(), place), on_pile))
        if chance.happens(condition.hidden):
            layout.cover(place, with_hands=False)
    if condition.hidden and chance.happens(0.4):
        layout.hand(layout.anywhere())
    scene = layout.scene
    staged = [
        Staged(one.printed.card, view.project(one.outline), scene.shown(one.layer, one.outline) >= _UNCOVERED, on_pile)
        for one, on_pile in laid
    ]
    everything = [(one.printed.card, view.project(one.outline)) for one in layout.laid]
    picture = layout.photograph(blur=1.4)
    return Photo(condition.fault(picture, chance) if condition.fault else picture, staged, everything, tilt)


def _places(view: View, supply: Supply) -> list[Place]:
    chance, places = supply.chance, []
    for column, row in np.ndindex(9, 9):
        place = Place((column - 4) * _SPACING, (row - 4) * _SPACING, chance.uniform(0, math.tau))
        outline = Place(place.x, place.y).rectangle(1.4, 1.4)
        if view.sees_whole(outline):
            corners = view.project(outline)
            in_frame = (corners > 0).all() and (corners < (WIDTH, HEIGHT)).all()
            if in_frame and math.dist(corners[0], corners[1]) >= WIDTH / 10:
                places.append(place)
    return chance.sample(places, min(len(places), 20))


def judge(recognizer: Recognizer, photo: Photo) -> tuple[list[Result], list[Claim]]:
    faces = [seen for seen in recognizer.read(photo.picture) if seen.showing is Showing.FACE]
    claims = [
        Claim(
            seen,
            any(card == seen.probabilities.likeliest and _at(seen, corners, 0.4) for card, corners in photo.everything),
        )
        for seen in faces
    ]
    return list(_results(photo, faces)), claims


def _results(photo: Photo, faces: list[Sighting]) -> Iterator[Result]:
    for staged in photo.staged:
        here = [seen for seen in faces if seen.card and _at(seen, staged.corners, 0.4)]
        top = max((seen for seen in here if seen.on_top), key=lambda seen: seen.shown, default=None)
        yield Result(staged, any(seen.card == staged.card for seen in here), top.card if top else None)


def _at(seen: Sighting, corners: Points, least_overlap: float) -> bool:
    return outlines.overlap(corners_of(seen), corners) > least_overlap
