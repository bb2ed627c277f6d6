"""A staged film of a child who holds cards up to a laptop, with a hand that is never still."""

import math
import random
from collections.abc import Iterator, Mapping, Sequence

import cv2
import numpy as np

from companion.pictures import Picture
from companion.rules import Card
from companion.sightings import Point

WIDTH, HEIGHT, RATE = 640, 480, 15
RISING, HELD, AWAY = 0.4, 1.6, 0.6
"""Seconds for which a card comes up (and goes down), is held, and is out of sight."""
EVERY = 2 * RISING + HELD + AWAY
SKIN = (120, 150, 205)


def shown_at(number: int) -> float:
    """When a card has come up, in seconds."""
    return AWAY + RISING + number * EVERY


def frames(cards: Sequence[Card], faces: Mapping[Card, Picture], seed: int) -> Iterator[tuple[float, Picture]]:
    """Each frame's time and picture. Every card comes at another distance, place and angle."""
    chance = random.Random(seed)
    room = cv2.resize(
        np.random.default_rng(seed).integers(70, 200, (6, 8, 3), np.uint8), (WIDTH, HEIGHT), interpolation=0
    )
    room = cv2.GaussianBlur(room, (0, 0), 2)
    for number, card in enumerate(cards):
        height, x, tilt = chance.uniform(150, 340), chance.uniform(230, 410), chance.uniform(-20, 20)
        for frame in range(round(EVERY * RATE)):
            t, since = (number * round(EVERY * RATE) + frame) / RATE, frame / RATE - AWAY
            picture = room.copy()
            cv2.ellipse(picture, (round(320 + 15 * math.sin(t)), 470), (170, 200), 0, 0, 360, (150, 90, 50), -1)
            cv2.ellipse(picture, (round(320 + 22 * math.sin(t)), 190), (75, 95), 0, 0, 360, SKIN, -1)
            if since > 0:
                risen = min(since / RISING, 1, (2 * RISING + HELD - since) / RISING)
                middle = x + 9 * math.sin(5 * t), 230 + 450 * (1 - risen) ** 2 + 7 * math.sin(7.3 * t)
                _hold(picture, faces[card], middle, height, tilt + 3 * math.sin(4 * t))
            yield t, cv2.GaussianBlur(picture, (0, 0), 0.8)


def _hold(picture: Picture, face: Picture, middle: Point, height: float, tilt: float) -> None:
    rows, columns = face.shape[:2]
    move = cv2.getRotationMatrix2D((columns / 2, rows / 2), tilt, height / rows)
    move[:, 2] += np.subtract(middle, (columns / 2, rows / 2))
    wrist, thumb = (
        tuple((move @ (columns * x, rows * y, 1)).round().astype(int).tolist()) for x, y in ((0.6, 1.15), (0.5, 0.9))
    )
    cv2.line(picture, wrist, (wrist[0] + 40, HEIGHT + 200), SKIN, round(height / 3))
    cv2.warpAffine((face * 0.85).astype(np.uint8), move, (WIDTH, HEIGHT), picture, borderMode=cv2.BORDER_TRANSPARENT)
    cv2.line(picture, wrist, thumb, SKIN, round(height / 8))
