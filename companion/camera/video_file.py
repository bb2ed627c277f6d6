"""Decodes a video file, and tells one that is cut or damaged from one that was trimmed."""

import math
from collections.abc import Generator, Iterator
from contextlib import suppress
from pathlib import Path

from companion.camera.decoding import DecodedFrame, Decoder, pixels_of
from companion.camera.ffmpeg import av
from companion.camera.frames import CameraError
from companion.errors import N_
from companion.pictures import Frame

MOST_FILM_PIXELS = 8192 * 4320
LEAST_INTERVAL = 0.045
"""Seconds. A faster film's other frames are passed over."""
_ONE_THREAD_PIXELS = 1280 * 960
"""Threads that decode a smaller film mostly wait for each other, at a price."""
_NO_FILM = N_("{path} is not a film, or it is damaged. Save it again as an MP4.")


class VideoFile:
    def __init__(self, path: Path) -> None:
        self._path = path
        try:
            self._container = av.open(str(path.resolve()), metadata_errors="ignore")
        except av.FFmpegError as error:
            raise CameraError(_NO_FILM, path=path) from error
        video = self._container.streams.best("video")
        # FFmpeg plays a text file as a film of a terminal.
        if not isinstance(video, av.VideoStream) or not video.codec_context or self._container.format.name == "tty":
            self._container.close()
            raise CameraError(_NO_FILM, path=path)
        if pixels_of(video) > MOST_FILM_PIXELS:
            self._container.close()
            raise CameraError(N_("{path} is larger than 8K. Save it again at a smaller size."), path=path)
        self._video = video
        self._decoder = Decoder(video, threads=1 if pixels_of(video) <= _ONE_THREAD_PIXELS else 0)
        self._read_up_to: dict[int, float] = {}
        """By track, the time of its last packet."""
        self.length = self._length()

    def frames(self) -> Generator[Frame, None, None]:
        """Gives at least one frame, or raises. After the last it raises if the file was not whole."""
        interval = 1 / float(self._video.guessed_rate or 25)
        start, t, given = None, -interval, -math.inf
        with self._container:
            for frame in self._decoded():
                stamp = frame.time or 0
                start = stamp if start is None else start
                t = stamp - start if stamp - start > t else t + interval
                if t - given >= LEAST_INTERVAL:
                    yield DecodedFrame(given := t, frame, self._decoder)
            last_packet = self._read_up_to.get(self._video.index, 0)
        if start is None:
            raise CameraError(_NO_FILM, path=self._path)
        # The length is that of the longest track, which may be the sound.
        is_cut = _falls_short(max(self._read_up_to.values(), default=t), self.length or 0)
        if t < interval or is_cut or _falls_short(t, last_packet - start):
            message = N_("{path} breaks off after {seconds} s: it is one picture, or damaged. Copy the film again.")
            raise CameraError(message, path=self._path, seconds=round(t))

    def _decoded(self) -> Iterator[av.VideoFrame]:
        """As far as the file can be read."""
        with suppress(av.FFmpegError, IndexError):  # PyAV raises the second for a track that appears in mid-file.
            for packet in self._container.demux():
                if (stamp := packet.pts or packet.dts) and packet.time_base:
                    self._read_up_to[packet.stream.index] = float(stamp * packet.time_base)
                if packet.stream is self._video:
                    yield from self._decoder.frames_of(packet)

    def _length(self) -> float | None:
        """In seconds, as the file's header gives it."""
        if self._container.format.name == "avi" and self._video.frames and self._video.time_base:
            # FFmpeg scales the duration of a cut AVI to what is left.
            return float(self._video.frames * self._video.time_base)
        return self._container.duration / 10**6 if self._container.duration else None


def _falls_short(reached: float, promised: float) -> bool:
    return reached < 0.9 * promised - 1
