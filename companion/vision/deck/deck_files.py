"""A taught deck on disk: a zip of labelled crops, which outlives the model that it was taught beside.

A name of `None` stands for the examples of an ordinary deck that were kept from play.
"""

import io
import os
import re
import unicodedata
import zipfile
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import Annotated

import msgspec

from companion import files
from companion.errors import N_, CompanionError, InputError, quoted
from companion.pictures import decode_jpeg
from companion.rules import SUITS, Card, HouseRules
from companion.rules.house import CHOICES
from companion.vision.deck.templates import Exemplar, Template
from companion.vision.nets import crops

VERSION = 1
_SUFFIX = ".deck.zip"
_LARGEST_UNPACKED = 64 * 2**20


class _Versioned(msgspec.Struct):
    version: int


class _Crop(msgspec.Struct):
    card: str
    file: str


class _Contents(_Versioned):
    crops: Annotated[list[_Crop], msgspec.Meta(min_length=1, max_length=1000)]


class DamagedDeckError(CompanionError):
    """A deck's file can't be read."""

    def __init__(self, path: Path) -> None:
        super().__init__(N_("{path} is damaged. Delete it, or teach the deck again under the same name."), path=path)


def plain_name(name: str) -> str:
    if not re.fullmatch(r"\w[\w '’&!,()-]{0,39}", plain := unicodedata.normalize("NFC", name).strip()):
        message = N_("{name} won't do as a deck's name. Use up to 40 letters, digits, spaces, dashes and apostrophes.")
        raise InputError(message, name=quoted(name))
    if os.name == "nt" and re.fullmatch(r"con|prn|aux|nul|(com|lpt)\d", plain.lower()):  # Devices, whatever follows.
        raise InputError(N_("Windows keeps the name {name} for itself. Choose another."), name=quoted(name))
    return plain


def stored_name(data: Path, name: str) -> str:
    """A deck's name as it was typed when it was taught. Capitals don't tell two decks apart, as on most disks."""
    plain = plain_name(name)
    return next((each for each in names(data) if unicodedata.normalize("NFC", each).lower() == plain.lower()), plain)


def path_of(data: Path, name: str | None) -> Path:
    return data / "decks" / ("ordinary.cards.zip" if name is None else stored_name(data, name) + _SUFFIX)


def names(data: Path) -> list[str]:
    return sorted(path.name.removesuffix(_SUFFIX) for path in data.glob(f"decks/*{_SUFFIX}"))


def is_taken(data: Path, name: str) -> bool:
    """Whether teaching under this name would lose a deck. A damaged one is lost already."""
    try:
        return path_of(data, name).exists() and bool(load(data, name))
    except DamagedDeckError:
        return False


def migrate_named_cards(data: Path) -> None:
    """Earlier releases kept the cards that a parent named as a deck called `usual`, which may also be a taught one."""
    old, new = path_of(data, "usual"), path_of(data, None)
    if old.exists() and not new.exists():
        with suppress(CompanionError, OSError):  # It then stays in the list, and choosing it says what is wrong.
            cards = [example.card for example in load(data, "usual")]
            decks = (HouseRules(deck=deck).cards for deck in CHOICES["deck"].values())
            lessons = (sorted(deck, key=lambda card: (SUITS.index(card.suit), card.rank)) for deck in decks)
            if not any(cards[: len(lesson)] == lesson for lesson in lessons):
                old.rename(new)


def save(data: Path, name: str | None, examples: Sequence[Exemplar]) -> Path:
    path = path_of(data, name)
    listed = [_Crop(str(each.card), f"{number}-{each.card}.jpg") for number, each in enumerate(examples)]
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        archive.writestr("deck.json", msgspec.json.encode(_Contents(VERSION, listed)))
        for entry, example in zip(listed, examples, strict=True):
            archive.writestr(entry.file, example.template.jpeg)
    files.write_privately(path, packed.getvalue())
    return path


def delete(data: Path, name: str | None) -> None:
    try:
        path_of(data, name).unlink(missing_ok=True)
    except OSError as error:
        raise files.unwritable(data, error) from error


def load(data: Path, name: str | None) -> list[Exemplar]:
    path = path_of(data, name)
    if not path.exists():
        if name is None:
            return []
        message = N_("No deck is called {name} (taught so far: {names}). Teach it with `companion teach`.")
        raise InputError(message, name=quoted(name), names=", ".join(names(data)) or "—")
    try:
        with zipfile.ZipFile(path) as archive:
            if sum(entry.file_size for entry in archive.infolist()) > _LARGEST_UNPACKED:
                raise ValueError("too large")
            listing = archive.read("deck.json")
            if msgspec.json.decode(listing, type=_Versioned).version <= VERSION:
                contents = msgspec.json.decode(listing, type=_Contents)
                return [_example(entry.card, archive.read(entry.file)) for entry in contents.crops]
    except Exception as error:  # A damaged zip or picture can make its decoder raise almost anything.
        raise DamagedDeckError(path) from error
    raise files.from_a_newer_release(path)


def _example(code: str, jpeg: bytes) -> Exemplar:
    crop = decode_jpeg(jpeg)
    if crop.shape[:2] != (crops.HEIGHT * crops.DETAIL, crops.WIDTH * crops.DETAIL):
        raise ValueError("not a crop")
    return Exemplar(Card.parse(code), Template(crop, jpeg))
