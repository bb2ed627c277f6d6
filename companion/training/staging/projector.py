"""Draws a choreography, frame by frame."""

import math
from bisect import bisect_right
from collections.abc import Iterator

import cv2
import numpy as np

from companion.pictures import Picture
from companion.rules import Card
from companion.training.art.sheets import Deck
from companion.training.chance import Chance
from companion.training.staging import lens, props
from companion.training.staging.choreography import Choreography
from companion.training.staging.paths import Flight, Pose
from companion.training.staging.scene import Place, Scene, Shadow, View
from companion.training.staging.sprite import card_sprite
from companion.training.staging.stage import REACH

FRAMES_A_SECOND = 15
_HAND_WIDTH, _ARM_LENGTH = 1.7, 7
_SHADOW = Shadow(0.4, 0.012, 0.018, 0.03)


class Projector:
    def __init__(self, play: Choreography, deck: Deck, table: Picture, width: int, chance: Chance) -> None:
        assert deck.back is not None
        self._play, self._chance = play, chance
        tilt = math.radians(chance.uniform(10, 25))
        self._view = View(width, width * 9 // 32 * 2, width / 2 / REACH[0], tilt, 0, 14)
        self._faces = {card: card_sprite(face) for card, face in deck.faces.items()}
        self._back = card_sprite(deck.back)
        self._hands = [props.hand(chance) for _ in play.stage.hands]
        self._toy = props.toy(chance)
        self._bare = Scene.on_table(self._view, table, Place(0, 0), 2.4 * REACH[0])
        for stock in play.stage.stocks:
            for level in range(4):
                self._draw(self._bare, Card.parse("AS"), Pose(stock.moved(-0.012 * level, -0.018 * level), -1))
        self._shifts = [(0, 0)] + [(chance.gauss(0, width / 50), chance.gauss(0, width / 80)) for _ in play.bumps]
        x, y = np.meshgrid(np.linspace(-1, 1, self._view.width), np.linspace(-1, 1, self._view.height))
        self._lamp = cv2.cvtColor((245 - 35 * (x * x + y * y)).astype(np.uint8), cv2.COLOR_GRAY2BGR)

    def frames(self) -> Iterator[Picture]:
        coming = sorted(self._play.stage.flights, key=lambda flight: -flight.path.times[0])
        order = {id(flight): number for number, flight in enumerate(self._play.stage.flights)}
        flying: list[Flight] = []
        drawn, picture = None, self._bare.picture
        for number in range(math.ceil((self._play.t + 0.5) * FRAMES_A_SECOND)):
            t = number / FRAMES_A_SECOND
            while coming and coming[-1].path.times[0] <= t:
                flying.append(coming.pop())
            flying = sorted((flight for flight in flying if t < flight.until), key=lambda flight: order[id(flight)])
            poses = (
                [(flight.card, flight.path.at(t)) for flight in flying],
                [hand.at(t) for hand in self._play.stage.hands],
            )
            if poses != drawn:
                drawn, picture = poses, self._table(*poses)
            yield self._filmed(picture, t)

    def _table(self, things: list[tuple[Card | None, Pose]], hands: list[Pose]) -> Picture:
        scene = Scene(self._view, self._bare.picture.copy())
        for card, pose in things:
            self._draw(scene, card, pose)
        for hand, pose in zip(self._hands, hands, strict=True):
            middle = pose.place.moved(0, _ARM_LENGTH * (0.5 - props.FINGERTIPS))
            scene.lay(hand, middle.rectangle(_HAND_WIDTH, _ARM_LENGTH), _SHADOW.of_height(7))
        return scene.picture

    def _draw(self, scene: Scene, card: Card | None, pose: Pose) -> None:
        sprite = self._toy if card is None else self._faces[card] if pose.face_up > 0 else self._back
        scene.lay(
            sprite, pose.place.rectangle(pose.size * max(abs(pose.face_up), 0.05), pose.size * sprite.aspect), _SHADOW
        )

    def _filmed(self, picture: Picture, t: float) -> Picture:
        across, down = self._shifts[bisect_right(self._play.bumps, t)]
        if across:
            shift = np.array([[1, 0, across], [0, 1, down]])
            picture = cv2.warpAffine(picture, shift, picture.shape[1::-1], borderMode=cv2.BORDER_REPLICATE)
        light = 0.45 if bisect_right(self._play.lamp_switches, t) % 2 else 1
        return lens.noisy(cv2.multiply(picture, self._lamp, scale=light / 255), self._chance, 2)
