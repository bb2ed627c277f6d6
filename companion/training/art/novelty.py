"""A children's deck that no general reader could know: a creature for each rank, a toy for each suit, no index."""

import cv2
import numpy as np

from companion.pictures import Picture
from companion.rules import FULL_DECK, RANKS, SUITS
from companion.training.art import ink
from companion.training.art.sheets import HEIGHT, WIDTH, Deck
from companion.training.chance import Chance


def novelty_deck(chance: Chance) -> Deck:
    paper, sky = chance.paper(), chance.colour((0.05, 0.3), (0.9, 1))
    creatures = {rank: _creature(chance, paper, sky) for rank in RANKS}
    colours = chance.sample([(40, 40, 210), (200, 110, 20), (50, 150, 40), (20, 160, 235)], 4)
    faces = {}
    for card in FULL_DECK:
        # The four cards of a rank differ only by this small mark.
        suit, face = SUITS.index(card.suit), creatures[card.rank].copy()
        mark = cv2.ellipse2Poly((30, 32), (16, 16), -90, 0, 360, (120, 90, 72, 10)[suit])
        for points in (np.array(mark), (WIDTH, HEIGHT) - np.array(mark)):
            cv2.fillPoly(face, [points], colours[suit], cv2.LINE_AA)
        faces[card] = face
    return Deck(faces)


def _creature(chance: Chance, paper: tuple[int, int, int], sky: tuple[int, int, int]) -> Picture:
    face, fur = ink.filled(WIDTH, HEIGHT, paper), chance.colour((0.3, 0.9), (0.4, 0.95))
    cv2.rectangle(face, (10, 10), (WIDTH - 11, HEIGHT - 11), sky, -1)
    head = chance.randint(65, 115), chance.randint(75, 100)
    limbs = [
        ((chance.randint(45, 135), chance.randint(60, 195)), (chance.randint(6, 12), chance.randint(14, 32)))
        for _ in range(5)
    ]
    for middle, radii in [
        *limbs,
        ((90, 150), (chance.randint(28, 55), chance.randint(28, 50))),
        (head, (chance.randint(20, 36),) * 2),
    ]:
        angle = chance.uniform(0, 180)
        cv2.ellipse(
            face, middle, radii, angle, 0, 360, fur if chance.happens(0.7) else chance.colour(), -1, cv2.LINE_AA
        )
        cv2.ellipse(face, middle, radii, angle, 0, 360, (40, 40, 40), 2, cv2.LINE_AA)
    for side in (-10, 10):
        cv2.circle(face, (head[0] + side, head[1] - 4), 7, (255, 255, 255), -1, cv2.LINE_AA)
        cv2.circle(face, (head[0] + side, head[1] - 3), 3, (20, 20, 20), -1, cv2.LINE_AA)
    return face
