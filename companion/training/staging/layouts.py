"""Random arrangements of cards and clutter, with the truth about each card."""

import math
from typing import NamedTuple

import cv2
import numpy as np

from companion.pictures import Floats, Picture, Points
from companion.training.staging import lens, props
from companion.training.staging.scene import Place, Scene, Shadow, View
from companion.training.staging.supply import Printed, Supply
from companion.vision.nets.heads import Kind


class Laid(NamedTuple):
    printed: Printed
    layer: int
    outline: Points


def random_tilt(supply: Supply, steep: float = 0.2) -> float:
    chance = supply.chance
    return math.radians(chance.uniform(45, 71) if chance.happens(steep) else chance.uniform(0, 45) * chance.random())


class Layout:
    """A table that is being dealt on, with cards of one shape under one lamp."""

    def __init__(self, supply: Supply, view: View, *, is_pale: bool = False) -> None:
        """A pale table is about as light as the cards."""
        self._supply = supply
        self._chance = chance = supply.chance
        # The texture is drawn near its own resolution, whatever the cards' size.
        texture_width = 448 * chance.scale(0.7, 2.5) / view.card_width
        texture = supply.tables.take()
        if is_pale:
            contrast = chance.uniform(0.1, 0.4)
            texture = cv2.addWeighted(texture, contrast, texture, 0, (1 - contrast) * chance.uniform(225, 255))
        self.scene = Scene.on_table(view, texture, self.anywhere(view), texture_width)
        self.laid: list[Laid] = []
        self.card_length = chance.triangular(1.33, 1.68, 1.42)
        self.faces = supply.faces
        self._back = supply.backs.take()
        self._paper = np.array(chance.paper()) * 0.96 if chance.happens(0.8) else None
        self._shadow = Shadow(chance.scale(0.06, 0.55), chance.gauss(0, 0.012), chance.gauss(0, 0.012), 0.025)

    def anywhere(self, view: View | None = None, margin: float = 0.08) -> Place:
        chance = self._chance
        x, y = (view or self.scene.view).under(chance.uniform(margin, 1 - margin), chance.uniform(margin, 1 - margin))
        square_on = chance.randrange(4) * math.pi / 2 + chance.gauss(0, 0.08)
        return Place(x, y, square_on if chance.happens(0.3) else chance.uniform(0, math.tau))

    def any_side(self, backs: float = 0.2) -> Printed:
        return self._back if self._chance.happens(backs) else self.faces.take()

    def card(self, printed: Printed, place: Place) -> Laid:
        chance = self._chance
        # No card lies quite flat.
        bend = np.array([chance.gauss(0, 0.008) for _ in range(8)]).reshape(4, 2)
        outline = place.rectangle(1, self.card_length) + bend
        layer = self.scene.lay(printed.sprite, outline, self._shadow, self._tint(printed))
        self.laid.append(Laid(printed, layer, outline))
        return self.laid[-1]

    def _tint(self, printed: Printed) -> Floats:
        """The cards of one deck share their paper, which leaves a pile's edges all but invisible."""
        if self._paper is None or printed.kind is Kind.BACK:
            return np.full(3, self._chance.uniform(0.94, 1.02))
        return np.asarray(self._paper / printed.sprite.paper * self._chance.uniform(0.985, 1.015))

    def pile_under(self, place: Place) -> None:
        """What lies under the top card of a war or of a pile."""
        chance = self._chance
        spread, turn, backs = chance.scale(0.06, 0.35), chance.scale(0.1, 1), chance.choice([0, 0, 0.5])
        for _ in range(chance.choice([1, 1, 2, 3, 4, 5, 8])):
            moved = place.moved(chance.gauss(0, spread), chance.gauss(0, spread), chance.gauss(0, turn))
            self.card(self.any_side(backs), moved)

    def stock(self, place: Place) -> None:
        across, down = self._chance.gauss(0, 0.025), self._chance.gauss(0, 0.025)
        for level in range(self._chance.randint(1, 4)):
            self.card(self._back, place.moved(level * across, level * down, self._chance.gauss(0, 0.03)))

    def fan(self, place: Place) -> None:
        chance = self._chance
        sideways = chance.happens(0.6)
        step = (chance.uniform(0.2, 0.95), chance.gauss(0, 0.15)) if sideways else (0, chance.uniform(0.2, 0.6))
        turn = chance.uniform(0, 0.4) if sideways else 0
        for _ in range(chance.randint(2, 4)):
            self.card(self.any_side(0.15), place)
            place = place.moved(step[0], step[1], turn + chance.gauss(0, 0.03))

    def grid(self, place: Place) -> None:
        chance = self._chance
        gap, columns, rows = chance.scale(0.01, 0.4), chance.randint(2, 5), chance.choice([1, 1, 2, 3])
        for column, row in np.ndindex(columns, rows):
            across, down = (column - columns // 2) * (1 + gap), (row - rows // 2) * (self.card_length + gap)
            self.card(self.any_side(0.08), place.moved(across, down + chance.gauss(0, 0.04), chance.gauss(0, gap / 4)))

    def mat(self) -> None:
        """A second surface: a mat, a sheet, or the floor beyond the table's edge."""
        view, chance = self.scene.view, self._chance
        other = Scene.on_table(view, self._supply.tables.take(), self.anywhere(), 448 / view.card_width)
        across = max(view.width / view.card_width * chance.uniform(0.4, 1.2), 2.5)
        outline = self.anywhere().rectangle(across, across * chance.scale(0.7, 2))
        if view.sees_whole(outline):
            self.scene.inlay(other.picture, outline)

    def lettering(self) -> None:
        """A word printed on the cloth, in letters about as large as cards."""
        sprite, height = self._supply.words.take(), self._chance.scale(0.3, 1.5)
        outline = self.anywhere().rectangle(height / sprite.aspect, height)
        if self.scene.view.sees_whole(outline):
            self.scene.lay(sprite, outline)

    def prop(self, place: Place) -> None:
        sprite, width = self._supply.props.take()
        self.scene.lay(sprite, place.rectangle(width, width * sprite.aspect), self._shadow.of_height(3))

    def lookalike(self, place: Place, width: float) -> Points:
        sprite, length = self._supply.lookalikes.take()
        outline = place.rectangle(width, width * length)
        self.scene.lay(sprite, outline, self._shadow)
        return outline

    def hand(self, fingertips: Place) -> None:
        sprite, width = self._supply.hands.take(), self._chance.uniform(1.5, 2.7)
        length = width * sprite.aspect
        outline = fingertips.moved(0, length * (0.5 - props.FINGERTIPS)).rectangle(width, length)
        self.scene.lay(sprite, outline, self._shadow.of_height(self._chance.uniform(2, 9)))

    def cover(self, place: Place, *, with_hands: bool) -> None:
        """Hides part of the card at a place."""
        chance = self._chance
        direction = Place(place.x, place.y, chance.uniform(0, math.tau))
        if with_hands and chance.happens(0.45):
            self.hand(direction.moved(0, chance.uniform(-0.5, 0.6)))
        elif chance.happens(0.82):
            x, y, _ = direction.moved(0, chance.uniform(0.5, 1.3))
            self.card(self.any_side(), Place(x, y, place.angle + chance.gauss(0, chance.choice([0.05, 0.4, 1]))))
        else:
            self.prop(direction.moved(0, chance.uniform(0.6, 1.4)))

    def photograph(self, blur: float) -> Picture:
        return lens.filmed(lens.relit(self.scene.picture, self._chance), self._chance, blur)


def table_scene(supply: Supply, width: int, height: int, card_width: float, *, is_pale: bool = False) -> Layout:
    """A whole table: lone cards, piles, stocks, fans and rows, among clutter and hands."""
    chance = supply.chance
    roll = chance.uniform(0, math.tau) if chance.happens(0.25) else chance.gauss(0, 0.1)
    view = View(width, height, card_width, random_tilt(supply), roll, width / card_width * chance.uniform(0.8, 2))
    layout = Layout(supply, view, is_pale=is_pale)
    if chance.happens(0.3):
        layout.mat()
    for _ in range(chance.randint(1, 4) if chance.happens(0.1) else 0):
        layout.lettering()
    if chance.happens(0.07):
        layout.faces = supply.placards
    elif chance.happens(0.1):
        layout.faces = supply.strange_faces
    for _ in range(chance.choice([0, 0, 0, 1, 2])):
        layout.lookalike(layout.anywhere(), chance.scale(0.8, 1.8))
    for _ in range(chance.choice([0, 0, 1, 2, 4])):
        layout.prop(layout.anywhere())
    room = width * height / card_width**2 / math.cos(view.tilt)
    groups = 0 if chance.happens(0.03) else min(1 + int(room * chance.uniform(0.04, 0.16)), 9)
    places: list[Place] = []
    for _ in range(groups):
        tries = [layout.anywhere(margin=min(0.5 * card_width / height, 0.4)) for _ in range(3)]
        place = max(tries, key=lambda place: min((math.dist(place[:2], used[:2]) for used in places), default=0))
        places.append(place)
        (arrange,) = chance.choices(["lone", "pile", "stock", "fan", "grid"], [20, 54, 10, 10, 6])
        if arrange == "pile":
            layout.pile_under(place)
        if arrange in ("lone", "pile"):
            layout.card(layout.any_side(0.15), place)
        else:
            {"stock": layout.stock, "fan": layout.fan, "grid": layout.grid}[arrange](place)
    for _ in range(chance.choice([0, 0, 0, 1, 1, 2])):
        near = chance.choice(places) if places and chance.happens(0.6) else layout.anywhere()
        layout.hand(Place(near.x, near.y, chance.uniform(0, math.tau)).moved(0, chance.uniform(-0.3, 1)))
    return layout
