"""A deck as one picture: a row for each suit, two to ace, then a row with a back and the jokers."""

from dataclasses import dataclass
from pathlib import Path

import cv2
import numpy as np

from companion.pictures import Picture
from companion.rules import FULL_DECK, RANKS, SUITS, Card

WIDTH, HEIGHT = 180, 252


@dataclass(frozen=True)
class Deck:
    faces: dict[Card, Picture]
    back: Picture | None = None
    jokers: tuple[Picture, ...] = ()


def to_card_size(picture: Picture) -> Picture:
    return cv2.resize(picture, (WIDTH, HEIGHT), interpolation=cv2.INTER_AREA)


def save(deck: Deck, path: Path) -> None:
    sheet = np.zeros((5 * HEIGHT, 13 * WIDTH, 3), np.uint8)
    for card, face in deck.faces.items():
        _cell(sheet, SUITS.index(card.suit), RANKS.index(card.rank))[:] = face
    for column, extra in enumerate((deck.back, *deck.jokers)):
        if extra is not None:
            _cell(sheet, 4, column)[:] = extra
    cv2.imencode(path.suffix, sheet)[1].tofile(path)


def load(path: Path) -> Deck:
    sheet = read_picture(path)
    faces = {card: _cell(sheet, SUITS.index(card.suit), RANKS.index(card.rank)).copy() for card in FULL_DECK}
    back, *jokers = (_cell(sheet, 4, column).copy() for column in range(3))
    return Deck(faces, back if back.max() > 16 else None, tuple(joker for joker in jokers if joker.max() > 16))


def read_picture(path: Path, flags: int = cv2.IMREAD_COLOR) -> Picture:
    picture = cv2.imdecode(np.fromfile(path, np.uint8), flags)
    if picture is None:
        raise ValueError(f"{path} is no picture")
    return picture


def _cell(sheet: Picture, row: int, column: int) -> Picture:
    return sheet[row * HEIGHT : (row + 1) * HEIGHT, column * WIDTH : (column + 1) * WIDTH]
