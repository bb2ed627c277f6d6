"""Draws a choreography, frame by frame."""

import math
from collections.abc import Iterator

import cv2
import numpy as np

from companion.pictures import Picture
from companion.training.art.sheets import Deck
from companion.training.chance import Chance
from companion.training.staging import lens, props
from companion.training.staging.choreography import REACH, Choreography
from companion.training.staging.scene import Place, Scene, Shadow, View
from companion.training.staging.sprite import card_sprite

FRAMES_A_SECOND = 15
_CARD_LENGTH = 1.4
_HAND_WIDTH = 1.9
_SHADOW = Shadow(0.4, 0.012, 0.018, 0.03)


def frames(play: Choreography, deck: Deck, table: Picture, width: int, chance: Chance) -> Iterator[Picture]:
    assert deck.back is not None
    view = View(width, width * 9 // 32 * 2, width / 2 / REACH[0], math.radians(chance.uniform(10, 25)), 0, 14)
    faces, back = {card: card_sprite(face) for card, face in deck.faces.items()}, card_sprite(deck.back)
    hands = [props.hand(chance) for _ in play.hands]
    bare = Scene.on_table(view, table, Place(0, 0), 2.4 * REACH[0])
    for stock in play.stocks:
        for level in range(4):
            bare.lay(back, stock.moved(-0.012 * level, -0.018 * level).rectangle(1, _CARD_LENGTH), _SHADOW)
    lamp = _vignette(view)

    for number in range(math.ceil((play.t + 0.5) * FRAMES_A_SECOND)):
        t, scene = number / FRAMES_A_SECOND, Scene(view, bare.picture.copy())
        for flight in play.flights:
            if flight.path.times[0] <= t < flight.until:
                place, face_up = flight.path.at(t)
                outline = place.rectangle(max(abs(face_up), 0.05), _CARD_LENGTH)
                scene.lay(faces[flight.card] if face_up > 0 else back, outline, _SHADOW)
        for hand, path in zip(hands, play.hands, strict=True):
            length = _HAND_WIDTH * hand.aspect
            middle = path.at(t).place.moved(0, length * (0.5 - props.FINGERTIPS))
            scene.lay(hand, middle.rectangle(_HAND_WIDTH, length), _SHADOW.of_height(7))
        yield lens.noisy(cv2.multiply(scene.picture, lamp, scale=1 / 255), chance, 1.5)


def _vignette(view: View) -> Picture:
    x, y = np.meshgrid(np.linspace(-1, 1, view.width), np.linspace(-1, 1, view.height))
    return cv2.cvtColor((245 - 35 * (x * x + y * y)).astype(np.uint8), cv2.COLOR_GRAY2BGR)
