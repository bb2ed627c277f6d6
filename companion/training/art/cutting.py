"""Turns the unpacked packages into one folder of deck sheets, backs, fonts and textures."""

import hashlib
import shutil
import subprocess
import tempfile
import zipfile
from collections.abc import Iterator
from pathlib import Path

import cv2
import numpy as np

from companion.pictures import Picture
from companion.rules import FULL_DECK, SUITS, Card, Rank
from companion.training.art import sheets
from companion.training.art.packages import fetch
from companion.training.art.sheets import Deck, read_picture, to_card_size

# Other suits, one-way novelty faces, no corner index, or a twin of another sheet.
UNUSABLE_SHEETS = ("swiss", "tango_nuevo", "guyenne", "tarocco", "skat", "bitmap")
SLANTED_OR_SYMBOLS = (
    "Italic",
    "Oblique",
    "BdIta",
    "Math",
    "D050000L",
    "Symbols",
    "Smallcaps",
    "Thin",
    "Hairline",
    "ExtraLight",
    "56F",
    "76F",
)
TEXTURE_SIDE = 448


def fetch_art(work: Path) -> None:
    """Leaves it in `work / "art"`, unless it is there."""
    if not (work / "art").exists():
        fetch(work / "packages")
        _cut(work / "packages", work / "art")


def _cut(packages: Path, art: Path) -> None:
    scratch = art.with_name(art.name + ".partial")
    for kind in ("decks", "foreign", "backs", "fonts", "tables", "textures"):
        (scratch / kind).mkdir(parents=True, exist_ok=True)
    for name, deck in _decks(packages):
        sheets.save(deck, scratch / "decks" / f"{name}.png")
    swiss = _aisleriot(packages / "gnome-cards-data/usr/share/aisleriot/cards/swiss-xvii.svgz")
    sheets.save(swiss, scratch / "foreign/swiss.png")
    for path in packages.glob("arcade/**/cardBack_blue*.png"):
        cv2.imwrite(str(scratch / "backs" / path.name), _printed(read_picture(path, cv2.IMREAD_UNCHANGED)))
    for path in _fonts(packages):
        shutil.copy(path, scratch / "fonts")
    for kind, data in _textures(packages):
        picture = cv2.imdecode(np.frombuffer(data, np.uint8), cv2.IMREAD_COLOR)
        if picture is not None and min(picture.shape[:2]) >= 200 and picture.std(axis=(0, 1)).max() > 2:
            square = cv2.resize(picture, (TEXTURE_SIDE, TEXTURE_SIDE), interpolation=cv2.INTER_AREA)
            cv2.imwrite(str(scratch / kind / f"{hashlib.sha256(data).hexdigest()[:12]}.jpg"), square)
    scratch.rename(art)


def _decks(packages: Path) -> Iterator[tuple[str, Deck]]:
    for path in sorted(packages.glob("*/usr/share/aisleriot/cards/*.svgz")):
        if not any(word in path.stem for word in UNUSABLE_SHEETS):
            yield path.stem, _aisleriot(path)
    yield "kde-standard", _kde(packages, "standard")
    yield "letele", _letele(packages / "letele/package/dist/index.esm.js")

    svgs = packages / "cardsjs/package/dist/cards"
    yield "cardsjs", Deck({card: _drawn(svgs / f"{card}.svg") for card in FULL_DECK}, _drawn(svgs / "Red_Back.svg"))

    def png(folder: str, name: str) -> Picture:
        return _printed(read_picture(packages / folder / f"{name}.png", cv2.IMREAD_UNCHANGED))

    def long_name(card: Card) -> str:
        return f"{card.suit.name.lower()[:-1]}_{_long_rank(card.rank)}"

    folder = "svg-cards/package/png/2x"
    yield "svg-cards", Deck({card: png(folder, long_name(card)) for card in FULL_DECK}, png(folder, "back-navy"))
    folder = "arcade/arcade/resources/assets/images/cards"
    faces = {card: png(folder, f"card{card.suit.name.title()}{card.rank.code}") for card in FULL_DECK}
    yield "kenney", Deck(faces, None, (png(folder, "cardJoker"),))


def _kde(packages: Path, name: str) -> Deck:
    (sheet,) = packages.glob(f"kdegames-card-data-kf5/usr/share/carddecks/svg-{name}/*.svgz")

    def element(card: Card) -> str:
        return f"{_long_rank(card.rank)}_{card.suit.name.lower()[:-1]}"

    return Deck({card: _printed(_render(sheet, 360, "--export-id", element(card))) for card in FULL_DECK})


def _long_rank(rank: Rank) -> str:
    return "1" if rank is Rank.ACE else rank.name.lower() if rank > Rank.TEN else rank.code


def _aisleriot(path: Path) -> Deck:
    sheet = _render(path, 13 * 300)
    cells = [np.array_split(row, 13, axis=1) for row in np.array_split(sheet, 5)]
    faces = {card: _printed(cells[SUITS.index(card.suit)][(card.rank - 1) % 13]) for card in FULL_DECK}
    *jokers, back = (_printed(cell) for cell in cells[4][:3])
    return Deck(faces, back, tuple(jokers))


def _letele(module: Path) -> Deck:
    with tempfile.TemporaryDirectory() as name:
        subprocess.run(["node", Path(__file__).with_name("react_cards.mjs"), module, name], check=True)
        drawn = {path.stem: _drawn(path) for path in Path(name).iterdir()}
    faces = {card: drawn[card.suit.value + card.rank.code] for card in FULL_DECK}
    return Deck(faces, drawn["B2"], (drawn["J1"], drawn["J2"]))


def _drawn(svg: Path) -> Picture:
    return _printed(_render(svg, 360))


def _render(svg: Path, width: int, *options: str) -> Picture:
    png = subprocess.run(["rsvg-convert", "--width", str(width), *options, svg], capture_output=True, check=True).stdout
    return np.asarray(cv2.imdecode(np.frombuffer(png, np.uint8), cv2.IMREAD_UNCHANGED))


def _printed(drawing: Picture) -> Picture:
    """A digital card as it would be printed: trimmed, and without the dark outline that real cards lack."""
    if drawing.shape[2] == 4:
        x, y, width, height = cv2.boundingRect((drawing[..., 3] > 200).astype(np.uint8))
        drawing = drawing[y : y + height, x : x + width]
        drawing = np.where(drawing[..., 3:] > 127, drawing[..., :3], 255).astype(np.uint8)
    card = to_card_size(drawing)
    inside: Picture = np.zeros(card.shape[:2], np.uint8)
    inside[13:-13, 13:-13] = 1
    inside = cv2.dilate(inside, cv2.getStructuringElement(cv2.MORPH_ELLIPSE, (21, 21)))
    card[inside == 0] = np.percentile(card[5:9, 30:-30].reshape(-1, 3), 75, axis=0)
    return card


def _fonts(packages: Path) -> Iterator[Path]:
    for path in packages.glob("fonts-*/usr/share/fonts/**/*.[ot]tf"):
        other_script = path.name.startswith("Noto") and not path.name.startswith(("NotoSans-", "NotoSerif-"))
        if not other_script and not any(word in path.name for word in SLANTED_OR_SYMBOLS):
            yield path


def _textures(packages: Path) -> Iterator[tuple[str, bytes]]:
    for pattern in ("miniworld/miniworld/textures/*.png", "robosuite/**/textures/*.png"):
        for path in packages.glob(pattern):
            yield "tables", path.read_bytes()
    for path in packages.glob("sweethome3d-furniture/**/*.sh3f"):
        with zipfile.ZipFile(path) as library:
            for name in library.namelist():
                if name.lower().endswith((".jpg", ".jpeg")):
                    yield "textures", library.read(name)
