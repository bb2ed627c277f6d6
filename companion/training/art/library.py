"""The art in memory, split into what is trained on and what is kept out to measure with."""

import zlib
from dataclasses import dataclass
from pathlib import Path

import cv2
import numpy as np

from companion.pictures import Picture
from companion.rules import Card
from companion.training.art import sheets
from companion.training.art.sheets import Deck, read_picture, to_card_size

# These share their court art with no other deck.
HELD_OUT_DECKS = ("slavic_costumes", "rheinland", "tigullio")


@dataclass(frozen=True)
class Library:
    drawn: dict[str, Deck]
    photographed: dict[str, Deck]
    backs: list[Picture]
    fonts: list[Path]
    tables: list[Picture]
    textures: list[Picture]


def load(art: Path, photos: Path | None = None, *, held_out: bool = False) -> Library:
    """Loads either the training share or the held-out one: three decks, and an eighth of the fonts and textures."""

    def share(kind: str) -> list[Path]:
        return [
            path for path in sorted((art / kind).iterdir()) if (zlib.crc32(path.name.encode()) % 8 == 0) == held_out
        ]

    drawn = {
        path.stem: sheets.load(path)
        for path in sorted((art / "decks").iterdir())
        if (path.stem in HELD_OUT_DECKS) == held_out
    }
    backs = [deck.back for deck in drawn.values() if deck.back is not None] + list(map(read_picture, share("backs")))
    tables = list(map(read_picture, share("tables")))
    photographed = {}
    if photos and not held_out:
        photographed = {folder.name: _photographed(folder) for folder in sorted(photos.glob("faces/*/"))}
        tables += [cv2.resize(read_picture(path), (768, 512)) for path in sorted(photos.glob("empty/*.jpg"))]
    return Library(drawn, photographed, backs, share("fonts"), tables, list(map(read_picture, share("textures"))))


def _photographed(folder: Path) -> Deck:
    return Deck({Card.parse(path.stem): _whitened(to_card_size(read_picture(path))) for path in folder.glob("*.jpg")})


def _whitened(face: Picture) -> Picture:
    """Takes out the light that the photo was shot in, since a scene adds its own. A black deck is left alone."""
    paper = np.percentile(face.reshape(-1, 3), 85, axis=0)
    if np.median(face[3:10]) < 90:
        return face
    return np.asarray(np.clip(face * (240 / paper), 0, 255), np.uint8)
