"""Writes JPEGs into an AVI film as they are, which costs no more than copying them."""

from fractions import Fraction
from pathlib import Path

from companion.camera.ffmpeg import av
from companion.pictures import decode_jpeg, size_of

_RATE = 15


class JpegFilm:
    def __init__(self, path: Path) -> None:
        self._container = av.open(str(path.resolve()), "w", format="avi")
        self._stream: av.VideoStream | None = None
        self._last = -1

    def add(self, t: float, jpeg: bytes) -> None:
        """A picture that is due within a fifteenth of a second of the last is left out."""
        if (number := round(t * _RATE)) <= self._last:
            return
        if self._stream is None:
            self._stream = self._container.add_stream("mjpeg", _RATE)
            self._stream.width, self._stream.height = size_of(decode_jpeg(jpeg))
            self._stream.pix_fmt = "yuvj420p"
        packet = av.Packet(jpeg)
        packet.stream, packet.time_base, packet.is_keyframe = self._stream, Fraction(1, _RATE), True
        packet.pts = packet.dts = self._last = number
        self._container.mux(packet)

    def close(self) -> None:
        self._container.close()
