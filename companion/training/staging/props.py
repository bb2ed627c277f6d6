"""Hands, and the things on a family's table that are no cards."""

import math

import cv2
import numpy as np

from companion.pictures import Picture
from companion.training.art import ink
from companion.training.chance import Chance
from companion.training.staging.sprite import Sprite, rounded

HAND_WIDTH, HAND_LENGTH = 200, 640
FINGERTIPS = 0.04
"""How far down a hand's sprite its longest finger ends."""


def hand(chance: Chance) -> Sprite:
    """A hand and forearm from above, fingers up."""
    limbs: Picture = np.zeros((HAND_LENGTH, HAND_WIDTH), np.uint8)
    cv2.ellipse(limbs, (100, 178), (50, 66), 0, 0, 360, 255, -1)
    cv2.fillConvexPoly(limbs, np.array([[64, 215], [136, 215], [156, 640], [44, 640]]), 255)
    relief = _relief(limbs, 30)
    spread, thickness, pointing = chance.uniform(0, 0.2), chance.randint(20, 26), chance.happens(0.2)
    digits = [((64 + 24 * n, 140), (n - 1.5) * spread, length) for n, length in enumerate((92, 104, 96, 72))]
    digits.append(((66, 200), -chance.uniform(0.3, 0.7), 84))
    nails = np.zeros_like(limbs)
    for number, (root, angle, full_length) in enumerate(digits):
        length = full_length * (0.35 if pointing and number > 0 else chance.uniform(0.85, 1))
        tip = int(root[0] + length * math.sin(angle)), int(root[1] - length * math.cos(angle))
        finger = cv2.line(np.zeros_like(limbs), root, tip, 255, thickness, cv2.LINE_AA)
        relief, limbs = cv2.max(relief, _relief(finger, 11)), cv2.max(limbs, finger)
        cv2.ellipse(nails, tip, (6, 8), math.degrees(angle), 0, 360, chance.randint(40, 120), -1)

    tone = chance.uniform(0.35, 1)
    skin = int(tone**1.5 * chance.uniform(140, 200)), int(tone**1.25 * chance.uniform(172, 200)), int(tone * 242)
    picture = ink.printed(ink.filled(HAND_WIDTH, HAND_LENGTH, skin), nails, (205, 205, 240))
    if chance.happens(0.5):
        cuff = chance.randint(250, 450)
        picture[cuff:] = chance.colour()
        limbs[cuff:] = cv2.dilate(limbs[cuff:], np.ones((1, 17), np.uint8))
    mottle = ink.clouds(chance, HAND_WIDTH, HAND_LENGTH, 14, 40) / 255
    shade = 1 - chance.uniform(0.25, 0.55) * (1 - cv2.blur(relief, (5, 5))) - 0.08 * mottle
    picture = (picture * shade[..., None]).astype(np.uint8)
    return Sprite(cv2.flip(picture, 1), cv2.flip(limbs, 1)) if chance.happens(0.5) else Sprite(picture, limbs)


def prop(textures: list[Picture], chance: Chance) -> tuple[Sprite, float]:
    """Some household thing, and its width in card widths."""
    kind = chance.choice(["note", "note", "phone", "box", "round", "round", "toy", "cable"])
    width, height = 128, int(128 * chance.scale(0.8, 2.2))
    if kind == "note":
        picture = ink.filled(
            width, height, chance.paper() if chance.happens(0.7) else chance.colour((0.1, 0.5), (0.9, 1))
        )
        if chance.happens(0.75):
            ink.scribble(picture, chance, chance.colour(value=(0, 0.6)), chance.randint(2, 14))
        return Sprite(picture, rounded(width, height, 1)), chance.scale(0.7, 3.5)
    if kind == "phone":
        picture = ink.filled(width, 260, chance.colour(value=(0, 0.3)))
        picture[12:-12, 6:-6] = cv2.resize(chance.choice(textures), (width - 12, 236)) * chance.choice([0.05, 0.15, 1])
        return Sprite(picture, rounded(width, 260, 16)), chance.uniform(1, 1.4)
    if kind == "box":
        height = int(128 * chance.choice([1, 1, 2.2, 3, 5]))
        picture = cv2.resize(chance.choice(textures), (width, height))
        return Sprite(picture, rounded(width, height, 2)), chance.scale(0.25, 1.8)
    if kind == "round":
        return _round_thing(chance), chance.scale(0.4, 2)
    if kind == "cable":
        mask = np.zeros((height, width), np.uint8)
        turn = np.linspace(0, chance.uniform(3, 9), 60)
        path = np.stack([np.sin(turn * chance.uniform(0.5, 1.5)) * width, np.cos(turn) * height], axis=1)
        cv2.polylines(mask, [(0.45 * path + (width / 2, height / 2)).astype(np.int32)], False, 255, 3, cv2.LINE_AA)
        return Sprite(ink.filled(width, height, chance.colour((0, 0.3))), mask), chance.uniform(1.5, 3)
    return toy(chance, width, height), chance.scale(0.6, 2)


def toy(chance: Chance, width: int = 128, height: int = 128) -> Sprite:
    picture, mask = ink.filled(width, height, chance.colour()), np.zeros((height, width), np.uint8)
    for _ in range(chance.randint(3, 9)):
        middle = chance.randint(35, width - 35), chance.randint(35, height - 35)
        radii, angle = (chance.randint(8, 34), chance.randint(8, 34)), chance.uniform(0, 180)
        cv2.ellipse(picture, middle, radii, angle, 0, 360, chance.colour(), -1)
        cv2.ellipse(mask, middle, radii, angle, 0, 360, 255, -1)
    return Sprite(picture, mask)


def _round_thing(chance: Chance) -> Sprite:
    """A chip, a coaster, a plate or a mug."""
    picture = ink.filled(128, 128, chance.paper() if chance.happens(0.5) else chance.colour())
    cv2.circle(picture, (64, 64), chance.randint(25, 56), chance.colour(), chance.choice([-1, -1, 4]), cv2.LINE_AA)
    if chance.happens(0.5):
        colour = chance.colour()
        for angle in range(0, 360, 60):
            cv2.ellipse(picture, (64, 64), (57, 57), angle, 0, 20, colour, 12)
    return Sprite(picture, rounded(128, 128, 63))


def _relief(mask: Picture, radius: float) -> Picture:
    depth = np.minimum(cv2.distanceTransform(mask, cv2.DIST_L2, 3) / radius, 1)
    return np.asarray(np.sqrt(depth * (2 - depth)), np.float32)
