"""What a room's light and a cheap camera do to a picture."""

from functools import cache

import cv2
import numpy as np

from companion.pictures import Picture, decode_jpeg, encode_jpeg
from companion.training.art import ink
from companion.training.chance import Chance

_FIELD = 24


def relit(picture: Picture, chance: Chance) -> Picture:
    """Uneven light of some colour, with now and then a shadow's edge or a lamp's glare."""
    size = picture.shape[1], picture.shape[0]
    field = 1 - chance.uniform(0, 0.45) * ink.clouds(chance, _FIELD, _FIELD, 3, 3).astype(np.float32) / 255
    if chance.happens(0.25):
        shadow = ink.clouds(chance, _FIELD, _FIELD, 3, 3) > chance.uniform(110, 190)
        field *= 1 - chance.uniform(0.2, 0.6) * shadow
    strength = chance.choice([0.3, 0.3, 1, 1, 2])
    warmth, tint = chance.gauss(0.04, 0.12) * strength, chance.gauss(0, 0.04) * strength
    cast = np.exp([-1.2 * warmth, tint, 0.8 * warmth])
    exposure = chance.scale(0.28, 0.7) if chance.happens(0.13) else chance.uniform(0.75, 1.25)
    gain = np.clip(field[..., None] / field.max() * cast / cast.max() * exposure * 128, 0, 255).astype(np.uint8)
    picture = cv2.multiply(picture, cv2.resize(gain, size), scale=1 / 128)
    if chance.happens(0.2):
        spot = np.zeros((_FIELD, _FIELD), np.uint8)
        middle = chance.randrange(_FIELD), chance.randrange(_FIELD)
        radii = chance.randint(1, 9), chance.randint(1, 6)
        cv2.ellipse(spot, middle, radii, chance.uniform(0, 180), 0, 360, chance.randint(50, 200), -1)
        picture = ink.printed(picture, cv2.resize(cv2.blur(spot, (4, 4)), size), (255, 255, 255))
    saturation = chance.uniform(0.6, 1.3)
    picture = cv2.transform(picture, saturation * np.eye(3) + (1 - saturation) / 3)
    haze = chance.uniform(0, 45) * min(exposure, 1) if chance.happens(0.4) else 0
    curve = haze + (255 - haze) * (np.arange(256) / 255) ** chance.scale(0.7, 1.4)
    return cv2.LUT(picture, curve.astype(np.uint8))


def filmed(picture: Picture, chance: Chance, blur: float) -> Picture:
    """Blur of up to `blur` pixels, noise, sharpening and JPEG."""
    if chance.happens(0.6):
        picture = cv2.GaussianBlur(picture, (0, 0), max(blur * chance.scale(0.2, 1), 0.3))
    if chance.happens(0.15):
        picture = smeared(picture, blur * chance.uniform(1.5, 5), chance.uniform(0, np.pi))
    if chance.happens(0.25):
        amount = chance.uniform(0.3, 1.2)
        picture = cv2.addWeighted(picture, 1 + amount, cv2.blur(picture, (3, 3)), -amount, 0)
    if chance.happens(0.7):
        picture = noisy(picture, chance, chance.scale(1, 9))
    if chance.happens(0.6):
        picture = decode_jpeg(encode_jpeg(picture, chance.randint(30, 92)))
    return picture


def miscoloured(picture: Picture, chance: Chance, burnt: float = 0.2) -> Picture:
    """Now and then burnt out, tinted or grey, so that a network has to go by shapes."""
    if chance.happens(burnt):
        picture = burnt_out(picture, chance)
    if chance.happens(0.35):
        return greyed(picture, chance)
    return tinted(picture, chance) if chance.happens(0.06) else picture


def burnt_out(picture: Picture, chance: Chance) -> Picture:
    """Exposed so long that paper is beyond white, and with it thin strokes and a pale table."""
    paper = max(float(np.percentile(picture[::4, ::4], 96)), 60)
    return cv2.convertScaleAbs(picture, alpha=255 / paper * chance.scale(1.05, 1.55))


def greyed(picture: Picture, chance: Chance) -> Picture:
    """A camera without its infrared filter shows red ink paler than others do."""
    red = chance.triangular(0.2, 0.6, 0.3)
    return cv2.transform(picture, np.tile([0.16 * (1 - red), 0.84 * (1 - red), red], (3, 1)))


def tinted(picture: Picture, chance: Chance) -> Picture:
    return cv2.transform(picture, np.diag(chance.sample([chance.uniform(0.4, 0.8), chance.uniform(0.7, 1), 1.1], 3)))


def smeared(picture: Picture, length: float, angle: float) -> Picture:
    reach = int(length / 2) + 1
    end = np.array([np.cos(angle), np.sin(angle)]) * length / 2
    kernel = np.zeros((2 * reach + 1, 2 * reach + 1), np.float32)
    cv2.line(kernel, np.rint(reach - end).astype(int).tolist(), np.rint(reach + end).astype(int).tolist(), 1)
    return cv2.filter2D(picture, -1, kernel / kernel.sum())


def noisy(picture: Picture, chance: Chance, spread: float) -> Picture:
    height, width = picture.shape[:2]
    top, left = chance.randrange(64), chance.randrange(64)
    grain = _grain(max(height, width) // 512 + 1)[top : top + height, left : left + width]
    return cv2.addWeighted(picture, 1, grain, spread / 32, -4 * spread)


@cache
def _grain(blocks: int) -> Picture:
    side = 512 * blocks + 64
    random = np.random.default_rng(0)
    grain = random.normal(128, 26, (side, side, 1)) + random.normal(0, 18, (side, side, 3))
    return np.asarray(grain.clip(0, 255), np.uint8)
