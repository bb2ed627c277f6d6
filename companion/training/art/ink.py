"""Letters and shapes as masks, and printing them on a picture."""

from functools import cache
from pathlib import Path

import cv2
import numpy as np
from PIL import Image, ImageDraw, ImageFont

from companion.pictures import Picture
from companion.training.chance import Chance, Colour


@cache
def lettering(font: Path, text: str, bolder: int = 0) -> Picture:
    sheet = Image.new("L", (70 * len(text) + 30, 110))
    ImageDraw.Draw(sheet).text((12, 8), text, 255, ImageFont.truetype(font, 64), stroke_width=bolder)
    return np.asarray(sheet.crop(sheet.getbbox()))


def resized(mask: Picture, width: float, height: float) -> Picture:
    return cv2.resize(mask, (max(round(width), 1), max(round(height), 1)), interpolation=cv2.INTER_AREA)


def stamp(plate: Picture, mask: Picture, x: float, y: float) -> None:
    """Adds a mask to a printing plate, centred on a point and moved inside the plate if it would stick out."""
    mask = mask[: plate.shape[0], : plate.shape[1]]
    height, width = mask.shape
    left = min(max(round(x - width / 2), 0), plate.shape[1] - width)
    top = min(max(round(y - height / 2), 0), plate.shape[0] - height)
    window = plate[top : top + height, left : left + width]
    np.maximum(window, mask, out=window)


def filled(width: int, height: int, colour: Colour) -> Picture:
    picture = np.empty((height, width, 3), np.uint8)
    cv2.rectangle(picture, (0, 0), (width, height), colour, -1)
    return picture


def printed(picture: Picture, plate: Picture, colour: Colour) -> Picture:
    weight = plate.astype(np.float32) / 255
    return cv2.blendLinear(filled(picture.shape[1], picture.shape[0], colour), picture, weight, 1 - weight)


def scribble(picture: Picture, chance: Chance, colour: Colour, lines: int) -> None:
    """Lines of nonsense, as on a note, a box or a newspaper."""
    height, width = picture.shape[:2]
    size = min(height / lines / 36, 1.6)
    font = chance.choice([cv2.FONT_HERSHEY_SIMPLEX, cv2.FONT_HERSHEY_COMPLEX, cv2.FONT_HERSHEY_SCRIPT_SIMPLEX])
    for line in range(lines):
        words = "".join(chance.choices("aeioustnrlmkdAKQJBTD0123456789    ", k=chance.randint(4, 30)))
        start = (int(width * chance.uniform(0.04, 0.2)), int(height * (line + 0.8) / (lines + 0.4)))
        cv2.putText(picture, words, start, font, size, colour, 1 + int(size * 2), cv2.LINE_AA)


def clouds(chance: Chance, width: int, height: int, across: int, down: int) -> Picture:
    """Smooth noise from 0 to 255, with about so many bumps each way."""
    coarse = np.frombuffer(chance.randbytes(across * down), np.uint8).reshape(down, across)
    return cv2.resize(coarse, (width, height), interpolation=cv2.INTER_CUBIC)


def recoloured(picture: Picture, chance: Chance) -> Picture:
    order = chance.sample(range(3), 3)
    mix = chance.uniform(0.3, 1)
    return cv2.transform(picture, np.eye(3)[order] * mix + np.eye(3) * (1 - mix))
