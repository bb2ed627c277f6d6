"""`watch --overlay`: writes the film again, with what each stage saw drawn on it."""

from collections.abc import Iterator
from contextlib import contextmanager
from fractions import Fraction
from pathlib import Path

import cv2
import numpy as np

from companion.camera.ffmpeg import av
from companion.errors import N_, CompanionError, reason_of
from companion.pictures import Picture
from companion.vision.nets.finder import shrunk

LARGEST = 1280
_MILLISECOND = Fraction(1, 1000)


class OverlayFilm:
    """A new MP4, whose frames keep their times and take the size of the first."""

    def __init__(self, path: Path) -> None:
        self._path, self._stamp = path, -1
        with self._writing():
            path.touch(mode=0o600, exist_ok=False)
            self._container = av.open(str(path.resolve()), "w", format="mp4")
        self._stream = self._container.add_stream("libx264", options={"preset": "ultrafast", "crf": "26"})
        self._stream.time_base = self._stream.codec_context.time_base = _MILLISECOND

    def add(self, t: float, picture: Picture) -> None:
        stream = self._stream
        if self._stamp < 0:
            height, width = shrunk(picture, min(LARGEST, max(picture.shape))).shape[:2]
            stream.width, stream.height = width + width % 2, height + height % 2
        fitted = np.asarray(cv2.resize(picture, (stream.width, stream.height)), np.uint8)
        frame = av.VideoFrame.from_ndarray(fitted, "bgr24")
        self._stamp = max(round(t / _MILLISECOND), self._stamp + 1)
        frame.pts, frame.time_base = self._stamp, _MILLISECOND
        with self._writing():
            self._container.mux(stream.encode(frame))

    def close(self) -> None:
        with self._writing(), self._container:
            if self._stamp >= 0:
                self._container.mux(self._stream.encode())

    @contextmanager
    def _writing(self) -> Iterator[None]:
        try:
            yield
        except OSError as error:
            message = N_("Can't write {path}: {reason}. Give --overlay another name.")
            raise CompanionError(message, path=self._path, reason=reason_of(error)) from error
