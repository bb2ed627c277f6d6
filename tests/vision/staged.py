"""Small still scenes from the CC0 deck."""

import math
from functools import cache

import cv2
import numpy as np

from companion.rules import Card
from companion.training.art import patterns, sheets
from companion.training.chance import Chance
from companion.training.staging.scene import Place, Scene, Shadow, View
from companion.training.staging.sprite import card_sprite
from tests.helpers import FIXTURES


@cache
def deck():
    return sheets.load(FIXTURES / "deck.webp")


def lettered(code, letter, figure=None):
    """A card of the CC0 deck with another letter, and maybe with its figure painted over."""
    card = Card.parse(code)
    face, colour = deck().faces[card].copy(), (30, 30, 220) if card.suit.is_red else (20, 20, 20)
    if figure is not None:
        face[60:-60, 36:-36] = face[36:-36, 70:-70] = figure
    glyph = np.full((90, 90, 3), 255, np.uint8)
    cv2.putText(glyph, letter, (10, 70), cv2.FONT_HERSHEY_DUPLEX, 2, colour, 5, cv2.LINE_AA)
    left, top, width, height = cv2.boundingRect((glyph.min(axis=2) < 200).astype(np.uint8))
    for end in (face, face[::-1, ::-1]):
        end[:38, :28] = 255
        end[10:35, 8:25] = cv2.resize(
            glyph[top : top + height, left : left + width], (17, 25), None, 0, 0, cv2.INTER_AREA
        )
    return face


def staged(*laid, card_width=110, tilt=15, seed=0, faces=None):
    """A picture of (code, x, y, angle) laid in order, and each one's corners.

    A code may be "back", "joker", or a key of `faces`, whose pictures take the place of the deck's.
    """
    view = View(960, 540, card_width, math.radians(tilt))
    scene = Scene.on_table(view, patterns.wood(Chance(seed), parquet=False), Place(0, 0), 960 / card_width)
    corners = []
    for code, *place in laid:
        side = {"back": deck().back, "joker": deck().jokers[0], **(faces or {})}.get(code)
        outline = Place(*place).rectangle(1, 1.4)
        scene.lay(card_sprite(deck().faces[Card.parse(code)] if side is None else side), outline, Shadow())
        corners.append(view.project(outline))
    return scene.picture, corners
