"""Films, webcams and streams."""

import os
import sys
import threading
import time
from abc import ABC, abstractmethod
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

import cv2

from companion.errors import N_, CompanionError
from companion.pictures import Picture

# OpenCV and FFmpeg would print their own complaints beside ours.
os.environ.setdefault("OPENCV_FFMPEG_LOGLEVEL", "-8")
cv2.utils.logging.setLogLevel(cv2.utils.logging.LOG_LEVEL_SILENT)

STREAM_TIMEOUT_MS = 8000


class CameraError(CompanionError):
    """No frames can be had."""


class Frame(NamedTuple):
    t: float
    """Seconds since the source began."""
    picture: Picture


class Source(ABC):
    length: float | None = None
    """In seconds, if it is known."""

    @abstractmethod
    def frames(self) -> Iterator[Frame]:
        """Gives the frames once, and lets the source go when the iterator ends or is closed."""


def open_source(name: str) -> Source:
    """A camera's number, a stream's URL or a film's path. macOS asks for permission only on the main thread."""
    if name.isascii() and name.isdigit() and len(name) < 4:
        return Live(_webcam(int(name)))
    if "://" in name:
        return Live(_stream(name))
    return Film(Path(name))


class Film(Source):
    """Every frame, as fast as it is asked for, on the file's own clock."""

    def __init__(self, path: Path) -> None:
        if not os.path.isfile(path):
            message = N_("There is no file {path}. Give a film, a camera's number such as 0, or a stream's URL.")
            raise CameraError(message, path=path)
        self._path = path
        self._capture = cv2.VideoCapture(str(path.resolve()), cv2.CAP_FFMPEG)
        # FFmpeg plays a text file as a film of a terminal.
        if not self._capture.grab() or self._capture.get(cv2.CAP_PROP_FOURCC) == int.from_bytes(b"ansi", "little"):
            raise CameraError(N_("{path} is not a film, or it is damaged. Save it again as an MP4."), path=path)
        rate, count = self._capture.get(cv2.CAP_PROP_FPS), self._capture.get(cv2.CAP_PROP_FRAME_COUNT)
        self._interval = 1 / rate if rate > 0 else 1 / 25
        self.length = count * self._interval if count > 0 else None

    def frames(self) -> Iterator[Frame]:
        t = -self._interval
        try:
            while True:
                stamp = self._capture.get(cv2.CAP_PROP_POS_MSEC) / 1000
                t = stamp if stamp > t else t + self._interval
                decoded, picture = self._capture.retrieve()
                if decoded:
                    yield Frame(t, picture)
                if not self._capture.grab():
                    break
            if t < self._interval or t < 0.9 * (self.length or 0) - 1:
                message = N_("{path} breaks off after {seconds} s: it is one picture, or damaged. Copy the film again.")
                raise CameraError(message, path=self._path, seconds=round(t))
        finally:
            self._capture.release()


class Live(Source):
    """Always the newest frame. OpenCV buffers, so a reader that is slower than the camera would see the past."""

    def __init__(self, capture: cv2.VideoCapture) -> None:
        self._capture = capture
        self._arrived = threading.Condition()
        self._newest: Frame | None = None
        self._running = True

    def frames(self) -> Iterator[Frame]:
        reader = threading.Thread(target=self._read, name="camera", daemon=True)
        reader.start()
        try:
            while True:
                with self._arrived:
                    self._arrived.wait_for(lambda: self._newest or not self._running)
                    frame, self._newest = self._newest, None
                if frame is None:
                    raise CameraError(N_("The camera has stopped sending pictures. Check it, and start again."))
                yield frame
        finally:
            self._running = False
            reader.join(STREAM_TIMEOUT_MS / 1000)

    def _read(self) -> None:
        started = time.monotonic()
        while self._running:
            delivered, picture = self._capture.read()
            with self._arrived:
                if delivered:
                    self._newest = Frame(time.monotonic() - started, picture)
                else:
                    self._running = False
                self._arrived.notify()
        self._capture.release()


def _webcam(number: int) -> cv2.VideoCapture:
    # Windows' default back end can take many seconds to open a camera.
    capture = cv2.VideoCapture(number, cv2.CAP_DSHOW if sys.platform == "win32" else cv2.CAP_ANY)
    capture.set(cv2.CAP_PROP_FRAME_WIDTH, 1280)
    capture.set(cv2.CAP_PROP_FRAME_HEIGHT, 720)
    # Many webcams give 720p at their full rate only as MJPG.
    capture.set(cv2.CAP_PROP_FOURCC, cv2.VideoWriter.fourcc(*"MJPG"))
    if not capture.grab():
        message = N_(
            "Camera {number} is missing or busy. Plug it in, close other programs that use it, or try another."
        )
        raise CameraError(message, number=number)
    return capture


def _stream(url: str) -> cv2.VideoCapture:
    limits = [cv2.CAP_PROP_OPEN_TIMEOUT_MSEC, STREAM_TIMEOUT_MS, cv2.CAP_PROP_READ_TIMEOUT_MSEC, STREAM_TIMEOUT_MS]
    capture = cv2.VideoCapture(url, cv2.CAP_FFMPEG, limits)
    if not capture.grab():
        # The URL may hold a password, so it is not repeated.
        raise CameraError(N_("The stream does not answer. Check its URL, and that the camera is on."))
    return capture
