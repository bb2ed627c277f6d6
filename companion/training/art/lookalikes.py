"""Things with a card's shape that are no playing cards: hard negatives for both networks."""

import cv2
import numpy as np

from companion.pictures import Picture
from companion.training.art import ink, patterns
from companion.training.art.library import Library
from companion.training.art.sheets import HEIGHT, WIDTH
from companion.training.chance import Chance, Colour

_CHARACTERS = "aaeeiioustnrlmkdhgpcwAMSTDRB0123456789@.      "


def lookalike(library: Library, chance: Chance) -> tuple[Picture, int, float]:
    """A picture of one, the radius of its corners, and its length as a multiple of its width."""
    kind = chance.choice(
        ["business card"] * 4 + ["phone"] * 3 + ["paper", "drawing"] * 2 + ["book", "box", "coaster", "tile"]
    )
    if kind == "business card":
        return _business_card(library, chance), chance.choice([1, 1, 1, 8]), chance.uniform(1.5, 1.85)
    if kind == "phone":
        return _phone(library, chance), chance.randint(12, 32), chance.uniform(1.7, 2.15)
    if kind in ("book", "box"):
        return _cover(library, chance), 1, chance.uniform(1.2, 1.8)
    if kind == "drawing":
        return _drawing(chance), 1, chance.uniform(1.2, 1.5)
    if kind == "paper":
        picture = ink.filled(
            WIDTH, HEIGHT, chance.paper() if chance.happens(0.6) else chance.colour((0.1, 0.6), (0.8, 1))
        )
        if chance.happens(0.6):
            _text(picture[15:-15, 12:-12], library, chance, chance.colour(value=(0, 0.5)), chance.randint(2, 20))
        return picture, 1, chance.uniform(1, 1.6)
    surface = cv2.resize(patterns.table(library, chance), (WIDTH, HEIGHT), interpolation=cv2.INTER_AREA)
    return surface, 1 if kind == "tile" else chance.randint(10, 40), chance.uniform(1, 1.15)


def trading_card(library: Library, chance: Chance) -> Picture:
    """A face of another game: a title, a picture and a box of small print, in a dark or bright border."""
    border = chance.choice([(18, 16, 16)] * 3 + [chance.paper(), chance.colour()])
    picture, rim = ink.filled(WIDTH, HEIGHT, border), chance.randint(6, 12)
    frame = picture[rim:-rim, rim:-rim]
    ground = _any_picture(library, chance, frame)
    frame[:] = cv2.addWeighted(ground, 0.4, ink.filled(frame.shape[1], len(frame), chance.colour((0.1, 0.7))), 0.6, 0)
    art_end, side = chance.randint(115, 145), chance.randint(3, 10)
    art = frame[22:art_end, side:-side]
    art[:] = _any_picture(library, chance, art)
    for box, lines in ((frame[5:19], 1), (frame[art_end + 2 : art_end + 14], 1), (frame[art_end + 17 : -12], 6)):
        if lines > 1 or chance.happens(0.6):
            box[:, side:-side] = chance.colour((0, 0.25), (0.7, 1))
        _text(box[:, side + 3 : -side - 3], library, chance, (25, 25, 25), lines)
    return picture


def _business_card(library: Library, chance: Chance) -> Picture:
    is_pale = chance.happens(0.6)
    picture = ink.filled(HEIGHT, WIDTH, chance.paper() if is_pale else chance.colour(value=(0.05, 0.9)))
    colour = chance.colour(value=(0, 0.5)) if is_pale else chance.paper()
    for _ in range(chance.choice([0, 1, 1, 2])):
        # A band or a sweep of colour along one side.
        middle = chance.choice([(0, chance.randrange(WIDTH)), (chance.randrange(HEIGHT), chance.choice([0, WIDTH]))])
        radii = chance.choice([(chance.randint(25, 110), 400), (500, chance.randint(12, 70)), (110, 70)])
        cv2.ellipse(picture, middle, radii, chance.gauss(0, 8), 0, 360, chance.colour(), -1, cv2.LINE_AA)
    if chance.happens(0.8):
        size, left, top = chance.randint(25, 75), chance.randint(8, 165), chance.randint(8, 60)
        logo = picture[top : top + size, left : left + size]
        if chance.happens(0.4):
            logo[:] = _any_picture(library, chance, logo)
        else:
            logo[:] = ink.printed(logo, cv2.inRange(ink.clouds(chance, size, size, 5, 5), 130, 255), chance.colour())
    left, top = chance.randint(10, 100), chance.randint(12, 70)
    _text(picture[top : top + chance.randint(16, 36), left:-12], library, chance, colour, 1)
    _text(picture[top + 42 : -10, chance.randint(10, 110) : -12], library, chance, colour, chance.randint(3, 7))
    return cv2.rotate(picture, cv2.ROTATE_90_CLOCKWISE)


def _phone(library: Library, chance: Chance) -> Picture:
    body = chance.choice([chance.colour((0, 0.2), (0.03, 0.2))] * 2 + [chance.paper(), chance.colour()])
    picture = ink.filled(WIDTH, HEIGHT, body)
    if chance.happens(0.7):
        chin, side = chance.randint(5, 36), chance.randint(5, 14)
        screen = picture[chin:-chin, side:-side]
        glass = ink.filled(screen.shape[1], len(screen), chance.colour((0, 0.3), (0.02, 0.25)))
        screen[:] = cv2.addWeighted(glass, 1, _any_picture(library, chance, screen), chance.choice([0, 0, 0.15, 1]), 0)
        cv2.ellipse(picture, (WIDTH // 2, HEIGHT - chin // 2), (chin // 2, chin // 3), 0, 0, 360, (120,) * 3, 1)
    else:
        cv2.ellipse(picture, (chance.choice([35, 90]), 28), (16, 11), 0, 0, 360, (15, 15, 15), -1, cv2.LINE_AA)
    return cv2.rectangle(picture, (0, 0), (WIDTH - 1, HEIGHT - 1), (chance.randint(10, 200),) * 3, chance.randint(1, 6))


def _drawing(chance: Chance) -> Picture:
    """A child's lines and blots on a sheet."""
    picture = ink.filled(WIDTH, HEIGHT, chance.paper())
    for _ in range(chance.randint(2, 9)):
        steps = np.array([(chance.gauss(0, 22), chance.gauss(0, 22)) for _ in range(chance.randint(3, 14))])
        line = (steps.cumsum(axis=0) + np.array([chance.randrange(WIDTH), chance.randrange(HEIGHT)])).astype(np.int32)
        if chance.happens(0.25):
            cv2.fillPoly(picture, [line], chance.colour(), cv2.LINE_AA)
        else:
            cv2.polylines(picture, [line], chance.happens(0.5), chance.colour(), chance.randint(1, 4), cv2.LINE_AA)
    return picture


def _cover(library: Library, chance: Chance) -> Picture:
    picture = ink.filled(WIDTH, HEIGHT, chance.colour())
    art = picture[chance.choice([0, 70, 100]) : chance.choice([190, HEIGHT])]
    art[:] = _any_picture(library, chance, art)
    _text(picture[12 : chance.randint(50, 100), 12:-12], library, chance, chance.colour(), chance.randint(1, 3))
    _text(picture[-45:-10, 20:-20], library, chance, chance.colour(), chance.randint(1, 4))
    return picture


def _any_picture(library: Library, chance: Chance, like: Picture) -> Picture:
    height, width = like.shape[:2]
    if chance.happens(0.6):
        return cv2.resize(chance.choice(library.textures), (width, height))
    bumps = chance.randint(3, 14)
    grey = ink.clouds(chance, width, height, 2 * bumps, 2 * bumps)
    return cv2.merge(
        [cv2.addWeighted(grey, 0.5, ink.clouds(chance, width, height, bumps, bumps), 0.5, -20) for _ in "bgr"]
    )


def _text(window: Picture, library: Library, chance: Chance, colour: Colour, lines: int) -> None:
    height, width = window.shape[:2]
    plate, font, pitch = np.zeros((height, width), np.uint8), chance.choice(library.fonts), height / lines
    for line in range(lines):
        # Few different lines, since each is set once and kept.
        words = "M" + "".join(Chance(chance.randrange(12)).choices(_CHARACTERS, k=26))
        mask = ink.lettering(font, words)
        mask = ink.resized(mask, mask.shape[1] * pitch * 0.75 / len(mask), pitch * 0.75)
        ink.stamp(plate, mask[:, : round(width * chance.uniform(0.5, 1))], 0, pitch * (line + 0.5))
    window[:] = ink.printed(window, plate, colour)
