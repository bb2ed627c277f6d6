"""Decodes video with PyAV, which brings its own FFmpeg. Some of OpenCV's wheels have none."""

from collections.abc import Iterator
from contextlib import suppress
from typing import Any

import cv2
import numpy as np

from companion.camera.ffmpeg import VideoReformatter, av
from companion.pictures import Picture

_TURNS = {90: cv2.ROTATE_90_COUNTERCLOCKWISE, 180: cv2.ROTATE_180, 270: cv2.ROTATE_90_CLOCKWISE}


class Decoder:
    def __init__(self, stream: av.VideoStream, threads: int) -> None:
        """With 0 threads it takes one for each core. Each thread beyond the first holds a frame back."""
        self._stream = stream
        stream.codec_context.thread_count, stream.codec_context.thread_type = threads, "AUTO"
        # Setting a converter up costs as much as using it.
        self._converter = VideoReformatter()

    def frames_of(self, packet: "av.Packet[Any]") -> Iterator[av.VideoFrame]:
        """A damaged packet gives none, and the picture comes back with the next whole frame."""
        with suppress(av.FFmpegError):
            yield from self._stream.decode(packet)

    def picture(self, frame: av.VideoFrame) -> Picture:
        """Upright, as a phone that films on its side asks for."""
        picture = self._converter.reformat(frame, format="bgr24").to_ndarray()
        turn = _TURNS.get(frame.rotation % 360)
        return np.ascontiguousarray(picture) if turn is None else cv2.rotate(picture, turn)


def pixels_of(stream: av.VideoStream) -> int:
    return stream.codec_context.width * stream.codec_context.height
