"""The recordings that a parent has saved: each is a file of sightings, and maybe a film of the same name."""

import threading
from collections import deque
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from dataclasses import replace
from datetime import datetime
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import msgspec

from companion import files
from companion.camera.jpeg_film import JpegFilm
from companion.errors import CompanionError
from companion.match import Setup
from companion.match.players import Player, seats_of, with_player
from companion.session import recording
from companion.session.recent_play import Excerpt
from companion.session.session import Session
from companion.session.state import Status

FOLDER = "recordings"
FILM_SUFFIX = ".avi"
_PICTURES_TO_A_REPORT = 20


class SavingStatus(Status, frozen=True):
    saving: float | None = None
    """How much of a recording has been written, while one is."""


class Recordings:
    def __init__(self, data: Path, session: Session) -> None:
        self._folder, self._session = data / FOLDER, session
        self._lock = threading.Lock()
        self._saved_by: dict[str, Path] = {}

    def save(self, request: str | None, *, with_pictures: bool) -> Path:
        """Saves the last minutes while play goes on. A retry with the same request's id saves nothing more."""
        with self._lock:
            if request in self._saved_by and self._saved_by[request].exists():
                return self._saved_by[request]
            excerpt = self._session.excerpt()
            path = self._folder / (f"{datetime.now():%Y-%m-%d-%H%M%S-%f}"[:-3] + recording.SUFFIX)
            try:
                self._write(excerpt if with_pictures else excerpt._replace(pictures=()), path)
            except CompanionError:
                self._delete(path.stem)
                raise
            finally:
                self._session.publish(SavingStatus())
            if request:
                self._saved_by[request] = path
            return path

    def files(self) -> dict[str, list[Path]]:
        """By the recording's name, newest first."""
        found: dict[str, list[Path]] = {}
        for path in sorted(self._folder.glob("*.*"), reverse=True):
            found.setdefault(path.name.partition(".")[0], []).append(path)
        return found

    def delete(self, name: str) -> None:
        with self._lock:
            self._delete(name)

    def forget(self, player: str) -> None:
        """Deletes each recording of a game of theirs, with its pictures, and any that no longer says whose it is."""
        with self._lock:
            for name in self.files():
                if not (setup := _setup_in(self._path(name))) or seats_of(player, setup):
                    self._delete(name)

    def rename(self, old: str, player: Player) -> None:
        """Keeps the names in step with the games', so that a player's recordings can still be found."""
        with self._lock, self._writing():
            for name in self.files():
                if (setup := _setup_in(self._path(name))) and seats_of(old, setup):
                    renamed = _with_header(self._path(name), setup=with_player(setup, old, player).to_json())
                    files.write_privately(self._path(name), renamed)

    def newest_without_names(self) -> bytes | None:
        """The last minutes of play or, if no camera has seen them, the recording that was saved last."""
        with self._lock, self._writing(), TemporaryDirectory(dir=self._folder.parent) as scratch:
            try:
                live, path = self._session.excerpt().recording, Path(scratch) / "newest"
                deque(recording.written(live._replace(setup=live.setup and _nameless(live.setup)), path), 0)
            except CompanionError:
                path = self._path(next(iter(self.files()), ""))
            setup = _setup_in(path)
            return _with_header(path, setup=_nameless(setup).to_json(), deck="") if setup else None

    def _write(self, excerpt: Excerpt, path: Path) -> None:
        self._session.publish(SavingStatus(0))
        with self._writing():
            self._folder.mkdir(mode=0o700, exist_ok=True)
            deque(recording.written(excerpt.recording, path), 0)
            files.make_private(path)
            if pictures := excerpt.pictures:
                files.make_private(path.with_suffix(FILM_SUFFIX))
                with closing(JpegFilm(path.with_suffix(FILM_SUFFIX))) as film:
                    for number, (t, jpeg) in enumerate(pictures):
                        if number % _PICTURES_TO_A_REPORT == 0:
                            self._session.publish(SavingStatus(round(0.5 + 0.5 * number / len(pictures), 2)))
                        film.add(t - pictures[0][0], jpeg)

    def _path(self, name: str) -> Path:
        return self._folder / (name + recording.SUFFIX)

    def _delete(self, name: str) -> None:
        with self._writing():
            # The film goes first, since only the other file says whose it is.
            for path in sorted(self.files().get(name, ())):
                path.unlink()

    @contextmanager
    def _writing(self) -> Iterator[None]:
        try:
            yield
        except OSError as error:
            raise files.unwritable(self._folder, error) from error
        except CompanionError as error:
            if isinstance(error.__cause__, OSError):
                raise files.unwritable(self._folder, error.__cause__) from error
            raise


def _nameless(setup: Setup) -> Setup:
    numbered = tuple(f"Player {seat + 1}" for seat in range(len(setup.players)))
    return replace(setup, players=numbered, extras=replace(setup.extras, spoken=()))


def _setup_in(path: Path) -> Setup | None:
    with suppress(FileNotFoundError, CompanionError, msgspec.DecodeError, LookupError, ValueError):
        with path.open("rb") as file:
            header = msgspec.json.decode(file.readline(), type=dict[str, Any])
        return Setup.from_json(header["setup"])
    return None


def _with_header(path: Path, **fields: object) -> bytes:
    """A recording of any version, with other values in its first line."""
    first, _, rest = path.read_bytes().partition(b"\n")
    return msgspec.json.encode(msgspec.json.decode(first) | fields) + b"\n" + rest
