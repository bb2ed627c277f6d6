"""Invented card backs and table tops."""

import cv2
import numpy as np

from companion.pictures import Picture
from companion.training.art import ink
from companion.training.art.library import Library
from companion.training.art.sheets import HEIGHT, WIDTH, to_card_size
from companion.training.chance import Chance, Colour

TABLE_SIDE = 448


def back(library: Library, chance: Chance) -> Picture:
    if chance.happens(0.3):
        drawn = chance.choice(library.backs)
        return ink.recoloured(to_card_size(drawn[12:-12, 12:-12]) if chance.happens(0.25) else drawn, chance)
    paper, colour = chance.paper(), chance.colour((0.3, 1), (0.25, 0.95))
    style = chance.random()
    if style < 0.3:
        picture = _plaid(chance, paper, colour)
    elif style < 0.5:
        picture = _plaid(chance, colour, paper)
    elif style < 0.75:
        lace = ink.clouds(chance, WIDTH // 2, HEIGHT // 2, chance.randint(8, 50), chance.randint(10, 70))
        lace = cv2.copyMakeBorder(lace, 0, HEIGHT // 2, 0, WIDTH // 2, cv2.BORDER_REFLECT)
        picture = ink.printed(
            ink.filled(WIDTH, HEIGHT, colour), cv2.inRange(lace, 100, chance.randint(120, 190)), paper
        )
    elif style < 0.87:
        picture = to_card_size(chance.choice(library.textures))
    else:
        picture = ink.filled(HEIGHT, WIDTH, colour)
        ink.scribble(picture, chance, paper, chance.randint(1, 4))
        picture = cv2.rotate(picture, cv2.ROTATE_90_CLOCKWISE)
    if chance.happens(0.3):
        radii = chance.randint(15, 55), chance.randint(15, 70)
        cv2.ellipse(picture, (WIDTH // 2, HEIGHT // 2), radii, 0, 0, 360, chance.colour(), chance.choice([-1, 4, 9]))
    # A photo with no border round it is a patch of table, not a back.
    if chance.happens(0.75) or 0.75 <= style < 0.87:
        cv2.rectangle(picture, (0, 0), (WIDTH - 1, HEIGHT - 1), paper, chance.randint(10, 28))
    return picture


def table(library: Library, chance: Chance) -> Picture:
    style = chance.random()
    if style < 0.5:
        texture = chance.choice(library.tables if style < 0.33 else library.textures)
        return ink.recoloured(texture, chance) if chance.happens(0.25) else texture
    if style < 0.54:
        blots = cv2.inRange(
            ink.clouds(chance, TABLE_SIDE, TABLE_SIDE, chance.randint(8, 70), chance.randint(8, 70)), 0, 120
        )
        return ink.printed(cloth(chance, chance.paper()), blots, chance.colour())
    if style < 0.63:
        return wood(chance, parquet=chance.happens(0.45))
    pale = chance.happens(0.4)
    colour = chance.colour((0, 0.15), (0.75, 1)) if pale else chance.colour(value=(0.03, 0.8))
    picture = cloth(chance, colour)
    if style < 0.8:
        return picture
    if style < 0.87:
        motif = cv2.inRange(ink.clouds(chance, 32, 32, chance.randint(4, 12), chance.randint(4, 12)), 90, 150)
        repeat = cv2.copyMakeBorder(motif, 0, TABLE_SIDE - 32, 0, TABLE_SIDE - 32, cv2.BORDER_REFLECT)
        return ink.printed(picture, cv2.convertScaleAbs(repeat, alpha=chance.uniform(0.1, 0.8)), chance.colour())
    if style < 0.97:
        step, stripes = chance.randint(14, 90), np.zeros((TABLE_SIDE, TABLE_SIDE), np.uint8)
        lines = np.arange(TABLE_SIDE) % step < max(step * chance.choice([0.03, 0.1, 0.5]), 1)
        stripes[lines] += 120
        stripes[:, lines] += chance.choice([0, 120, 120])
        return ink.printed(picture, stripes, chance.colour())
    ink.scribble(picture, chance, chance.colour(), chance.randint(5, 30))
    return picture


def cloth(chance: Chance, colour: Colour) -> Picture:
    picture = ink.filled(TABLE_SIDE, TABLE_SIDE, colour)
    for bumps in (chance.randint(3, 12), chance.randint(100, 400)):
        shade = ink.clouds(chance, TABLE_SIDE, TABLE_SIDE, bumps, bumps)
        picture = ink.printed(picture, cv2.convertScaleAbs(shade, alpha=chance.uniform(0, 0.16)), (0, 0, 0))
    return picture


def wood(chance: Chance, side: int = TABLE_SIDE, *, parquet: bool) -> Picture:
    tone = chance.uniform(0.3, 1)
    colour = int(tone * chance.uniform(80, 180)), int(tone * chance.uniform(170, 205)), int(tone * 240)
    picture = ink.filled(side, side, colour)
    for across, down in ((3, 25), (6, 120), (30, side)):
        grain = cv2.convertScaleAbs(ink.clouds(chance, side, side, across, down), alpha=chance.uniform(0.08, 0.3))
        picture = ink.printed(picture, grain, (10, 25, 55))
    if parquet:
        # Blocks the shape of a card's back.
        length, breadth = chance.randint(50, 150), chance.randint(18, 70)
        length = breadth if chance.happens(0.4) else length
        for top in range(0, side, breadth):
            for left in range(-chance.randrange(length), side, length):
                block = picture[top : top + breadth - 1, max(left, 0) : max(left + length - 1, 1)]
                block[:] = cv2.convertScaleAbs(block, alpha=chance.uniform(0.85, 1.35))
                if block.shape[0] == block.shape[1] and chance.happens(0.5):
                    block[:] = block.transpose(1, 0, 2).copy()
    return picture


def _plaid(chance: Chance, ground: Colour, thread: Colour) -> Picture:
    picture = ink.filled(WIDTH, HEIGHT, ground)
    step, slant = chance.randint(5, 26), chance.choice([0, 130, 180, 252])
    for _ in range(chance.randint(1, 3)):
        plate = np.zeros((HEIGHT, WIDTH), np.uint8)
        thickness = chance.randint(1, max(step // 4, 1))
        for x in range(-HEIGHT + chance.randrange(step), WIDTH + HEIGHT, step):
            cv2.line(plate, (x, 0), (x + slant, HEIGHT), 255, thickness)
            cv2.line(plate, *(((x, 0), (x - slant, HEIGHT)) if slant else ((0, x), (WIDTH, x))), 255, thickness)
        picture = ink.printed(picture, cv2.convertScaleAbs(plate, alpha=chance.uniform(0.3, 1)), thread)
        thread = chance.colour() if chance.happens(0.4) else thread
    return picture
