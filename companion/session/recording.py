"""What the referee saw and was told, kept on request, so that a fault can be replayed with no pictures of a home."""

from collections.abc import Generator, Iterable, Iterator, Sequence
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Annotated, Any, Literal, NamedTuple

import msgspec
from msgspec import UNSET, Meta, UnsetType

from companion.camera.jpeg_film import JpegFilm
from companion.errors import N_, CompanionError, InputError
from companion.match import Change, Setup
from companion.match.events import from_json, to_json
from companion.pictures import Frame, encode_jpeg
from companion.rules import RANKS, SUITS
from companion.sightings import BEARINGS, CLIPPED, PileTouch, Probabilities, Seen, Showing, Sighting

VERSION = 3
SUFFIX = ".jsonl"

Control = Literal["pause", "resume", "begin", "overlook", "find-seats", "decline"]
"""What people tell the referee, besides the events of the log."""


class Action(NamedTuple):
    """Something that a person or the clock did between two frames."""

    t: float
    what: Change | Control
    names: Change | None = None
    """The earlier event whose number it gives. A replay may number its events otherwise."""


Entry = Seen | Action


class Recording(NamedTuple):
    entries: Iterable[Entry]
    setup: Setup | None = None
    earlier: Sequence[Change] = ()
    """The game's events before the first entry. The set-up is event 1."""
    deck: str = ""
    """The name of the taught deck that the cards were read with."""


_Number = Annotated[float, Meta(gt=-1e9, lt=1e9)]
_Share = Annotated[float, Meta(ge=0, le=1)]
_Seconds = Annotated[float, Meta(ge=0, lt=1e9)]
_Way = Annotated[tuple[_Share, ...], Meta(min_length=len(BEARINGS), max_length=len(BEARINGS))]
_Event = tuple[str, dict[str, Any]]


class _Version(msgspec.Struct):
    version: int


class _Header(_Version):
    format: str = "sightings"
    setup: dict[str, Any] | None = None
    deck: str = ""
    earlier: list[_Event] = []


class _Odds(msgspec.Struct):
    ranks: Annotated[tuple[_Share, ...], Meta(min_length=len(RANKS), max_length=len(RANKS))]
    suits: Annotated[tuple[_Share, ...], Meta(min_length=len(SUITS), max_length=len(SUITS))]


class _Sighting(msgspec.Struct, omit_defaults=True):
    corners: Annotated[tuple[tuple[_Number, _Number], ...], Meta(min_length=4, max_length=4)]
    showing: Showing
    shown: _Number
    light: _Number
    odds: _Odds | None = None
    came_from: _Way | None = None
    piles: tuple[tuple[int, Annotated[int, Meta(ge=0, lt=len(BEARINGS))], _Seconds, _Way | None], ...] = ()


class _Line(msgspec.Struct, omit_defaults=True):
    t: _Number
    sightings: list[_Sighting | int] | UnsetType | None = UNSET
    """Left out if they are those of the frame before. A number stands for that one of the frame before."""
    anchor: int = 0
    frozen: _Seconds = 0
    burnt_out: bool = False
    action: _Event | Control | None = None
    names: _Event | None = None


def written(recording: Recording, path: Path) -> Iterator[Entry]:
    """Passes each entry on, and writes a line for it."""
    setup, earlier = recording.setup.to_json() if recording.setup else None, list(map(to_json, recording.earlier))
    with _writing(path), path.open("xb", buffering=0) as file:
        file.write(msgspec.json.encode(_Header(VERSION, setup=setup, deck=recording.deck, earlier=earlier)) + b"\n")
        last: list[Sighting] | None = None
        for entry in recording.entries:
            if isinstance(entry, Action):
                action = entry.what if isinstance(entry.what, str) else to_json(entry.what)
                line = _Line(entry.t, action=action, names=to_json(entry.names) if entry.names else None)
            else:
                known = {id(each): number for number, each in enumerate(last or ())}
                listed = [known[id(each)] if id(each) in known else _stored(each) for each in entry.sightings or ()]
                changed = UNSET if entry.sightings == last else None if entry.sightings is None else listed
                line = _Line(entry.t, changed, entry.anchor, entry.frozen, entry.is_burnt_out)
                last = entry.sightings
            file.write(msgspec.json.encode(line) + b"\n")
            yield entry


def filmed(frames: Iterable[Frame], path: Path) -> Generator[Frame, None, None]:
    """Passes the frames on, and writes them as a film."""
    with _writing(path):
        path.touch(exist_ok=False)
    with _writing(path), closing(JpegFilm(path)) as film:
        for frame in frames:
            film.add(frame.t, encode_jpeg(frame.picture))
            yield frame


def opened(path: Path) -> Recording:
    """Reads the header at once, and the entries as they are asked for."""
    lines = _lines(path)
    first = next(lines, "")
    with _reading(path, 1):
        version = msgspec.json.decode(first, type=_Version).version
    if version > VERSION:
        raise InputError(N_("{path} was written by a newer release. Update the program."), path=path)
    with _reading(path, 1):
        header = msgspec.json.decode(first, type=_Header)
        setup = Setup.from_json(header.setup) if header.setup else None
        return Recording(_entries(lines, path, version), setup, list(map(_change, header.earlier)), header.deck)


def _lines(path: Path) -> Iterator[str]:
    try:
        with path.open(encoding="utf-8-sig", errors="replace") as file:
            yield from file
    except OSError as error:
        message = N_("Can't open {path}: {reason}. Check its name.")
        raise InputError(message, path=path, reason=error.strerror) from error


def _entries(lines: Iterator[str], path: Path, version: int) -> Iterator[Entry]:
    decoder = msgspec.json.Decoder(_Line)
    sightings: list[Sighting] | None = None
    for number, text in enumerate(lines, 2):
        with _reading(path, number):
            line = decoder.decode(text)
            if line.sightings is not UNSET:
                last = sightings or []
                listed = [
                    last[each] if isinstance(each, int) else _sighting(each, version) for each in line.sightings or ()
                ]
                sightings = None if line.sightings is None else listed
            action = _change(line.action) if isinstance(line.action, tuple) else line.action
            names = line.names and _change(line.names)
        seen = Seen(line.t, sightings, line.anchor, line.frozen, line.burnt_out)
        yield Action(line.t, action, names or None) if action else seen


def _change(event: _Event) -> Change:
    if isinstance(change := from_json(*event), Setup):
        raise ValueError("a recording holds one game")
    return change


def _sighting(stored: _Sighting, version: int) -> Sighting:
    probabilities = Probabilities(stored.odds.ranks, stored.odds.suits) if stored.odds else Probabilities()
    ways = stored.came_from, tuple(PileTouch(*each) for each in stored.piles)
    # Before version 3, `light` was a card's brightest speck, which does not show that its paper is burnt out.
    light = stored.light if version >= 3 else min(stored.light, (CLIPPED - 1) / 255)
    sighting = Sighting(stored.corners, stored.showing, probabilities, stored.shown, light, *ways)
    if sighting.width < 1 or not probabilities.confidence > 1e-4:
        raise ValueError("not a card")
    return sighting


def _stored(sighting: Sighting) -> _Sighting:
    def short(numbers: Iterable[float]) -> tuple[float, ...]:
        return tuple(float(f"{number:.5g}") for number in numbers)

    read, corners = sighting.probabilities, tuple((round(x, 2), round(y, 2)) for x, y in sighting.corners)
    odds = None if read == Probabilities() else _Odds(short(read.ranks), short(read.suits))
    shown, light = short((sighting.shown, sighting.light))
    return _Sighting(corners, sighting.showing, shown, light, odds, sighting.came_from, sighting.piles)


@contextmanager
def _reading(path: Path, number: int) -> Iterator[None]:
    try:
        yield
    except (msgspec.DecodeError, CompanionError, ValueError, LookupError, RecursionError) as error:
        message = N_("{path} is not a recording, or is damaged at line {number}. Record it again with --record.")
        raise InputError(message, path=path, number=number) from error


@contextmanager
def _writing(path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        message = N_("Can't write {path}: {reason}. Give --record a new name.")
        raise CompanionError(message, path=path, reason=error.strerror) from error
