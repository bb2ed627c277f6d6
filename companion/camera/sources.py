"""Opens a film, a webcam or a network camera by its name."""

import math
import os
from collections.abc import Callable, Iterator
from contextlib import closing
from itertools import chain
from pathlib import Path

from companion.camera import webcam
from companion.camera.address import is_camera_url
from companion.camera.frames import (
    CameraError,
    CameraRefusedError,
    CameraStoppedError,
    Shots,
    Source,
)
from companion.camera.live import Live
from companion.camera.webcam import webcams
from companion.errors import N_, InputError
from companion.pictures import Frame

__all__ = [
    "CameraError",
    "CameraStoppedError",
    "Film",
    "Live",
    "Source",
    "open_source",
    "open_stream",
    "reopen_stream",
    "webcams",
]

PATIENCE = 20.0
"""Seconds for which a camera that has dropped is tried again."""


class Film(Source):
    """Up to twenty frames to a second of film, as fast as they are asked for, on the file's own clock."""

    def __init__(self, path: Path) -> None:
        if not os.path.isfile(path):
            message = N_("There is no file {path}. Give a film, a camera's number such as 0, or a stream's URL.")
            raise CameraError(message, path=path)
        from companion.camera.video_file import VideoFile

        file = VideoFile(path)
        self.length, self._rest = file.length, file.frames()
        self._first = next(self._rest)

    def frames(self, on_fault: Callable[[CameraError], None] | None = None) -> Iterator[Frame]:
        with closing(self._rest):
            yield from chain([self._first], self._rest)


def open_source(name: str, patience: float = PATIENCE) -> Source:
    """A webcam's number or name, a stream's URL or a film's path. macOS asks for permission only on the main thread."""
    if name.isascii() and name.isdigit() and len(name) < 4:
        return Live(lambda: webcam.shots(int(name)), patience)
    if "://" in name:
        return Live(lambda: _network_shots(name), patience, _kind_of(name))
    if not os.path.lexists(name) and not Path(name).suffix and webcam.number_of(name) is not None:
        return Live(lambda: webcam.shots(name), patience)
    return Film(Path(name))


def open_stream(url: str) -> Source:
    """A network camera that answers now. It is tried again for as long as it is followed."""
    if not is_camera_url(url):
        raise InputError(N_("That is no stream's URL. It starts with http:// or rtsp://, and has no spaces."))
    return Live(lambda: _network_shots(url), math.inf, _kind_of(url))


def reopen_stream(stored_url: str) -> Source:
    """The network camera of an earlier run. Nothing is waited for or raised until its frames are asked for."""

    def connect() -> Shots:
        if not is_camera_url(stored_url):
            message = N_("The network camera's address in the settings is no URL. Connect the camera again.")
            raise CameraRefusedError(message)
        yield from _network_shots(stored_url)

    return Live(connect, math.inf, _kind_of(stored_url), must_answer=False)


def _kind_of(url: str) -> str:
    return f"{url.partition(':')[0].lower()} camera" if is_camera_url(url) else "stream"


def _network_shots(url: str) -> Shots:
    from companion.camera import network

    return network.shots(url)
