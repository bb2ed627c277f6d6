"""Letter shapes beyond the fonts: restyled ones, and those of no known set."""

from collections.abc import Callable

import cv2
import numpy as np

from companion.pictures import Picture
from companion.training.art import ink
from companion.training.art.library import Split
from companion.training.chance import Chance

HELD_OUT_LETTERS = {Split.VALIDATION: "Єgbß", Split.TEST: "GFSU"}
"""A jack, a queen, a king and an ace. Training prints none of these, nor any made-up letter that is like one."""
_OTHER_LETTERS = (*"CLMNPXYZÆÞaehmnrtyБГЖИЙЛПУФЦЧШЩЪЫЬЭЮЯ?&#%@£¥", "11", "12", "13")
_KNOWN = "JQKABДTVDRHWE23456789"
_SIDE = 48


def restyled(letter: Picture, chance: Chance) -> Picture:
    """With its waist at another height, and maybe heavier stems or bars, so that no font is learnt by heart."""
    # A bold letter would close up.
    if letter.mean() < 110:
        stems, bars = chance.choice([1, 1, 3, 5]), chance.choice([1, 1, 1, 3])
        letter = cv2.dilate(np.pad(letter, ((bars // 2,), (stems // 2,))), np.ones((bars, stems), np.uint8))
    height, width = letter.shape
    waist = height * chance.triangular(0.38, 0.62)
    top, bottom = letter[: height // 2], letter[height // 2 :]
    return np.vstack([ink.resized(top, width, waist), ink.resized(bottom, width, height - waist)])


def unknown_letter(lettering: Callable[[str], Picture], chance: Chance) -> Picture:
    """A letter of some other alphabet, or one that is made up. `lettering` draws a text as a mask, in one font."""
    while chance.happens(0.6):
        if _is_new(glyph := _made_up(lettering, chance), lettering):
            return ink.resized(glyph, _SIDE * chance.uniform(0.65, 0.95), _SIDE)
    return lettering(chance.choice(_OTHER_LETTERS))


def _made_up(lettering: Callable[[str], Picture], chance: Chance) -> Picture:
    """A letter upside down, or the top or the left of one joined to the rest of another."""
    first, second = (ink.resized(lettering(chance.choice([*_KNOWN, *"CLOPZЦПЭ"])), _SIDE, _SIDE) for _ in range(2))
    if chance.happens(0.3):
        return cv2.flip(first, chance.choice([-1, 0]))
    cut = round(_SIDE * chance.uniform(0.35, 0.68))
    if chance.happens(0.7):
        return np.vstack([first[:cut], second[cut:]])
    return np.hstack([first[:, :cut], second[:, cut:]])


def _is_new(glyph: Picture, lettering: Callable[[str], Picture]) -> bool:
    def blurred(mask: Picture) -> Picture:
        return cv2.blur(ink.resized(mask, 16, 16), (3, 3)).ravel()

    letters = [blurred(lettering(each)) for each in _KNOWN + "".join(HELD_OUT_LETTERS.values())]
    return bool(np.corrcoef([blurred(glyph), *letters])[0, 1:].max() < 0.85)
