"""Decodes video with PyAV, which brings its own FFmpeg. Some of OpenCV's wheels have none."""

from collections.abc import Iterator
from contextlib import suppress
from functools import cached_property
from typing import Any

import cv2
import numpy as np

from companion.camera.ffmpeg import VideoReformatter, av
from companion.pictures import Frame, Picture, Size, reduced

_TURNS = {90: cv2.ROTATE_90_COUNTERCLOCKWISE, 180: cv2.ROTATE_180, 270: cv2.ROTATE_90_CLOCKWISE}
_BLACK, _WHITE = 16, 235
"""The usual range of luma in video."""
_FULL_RANGE = 2
"""FFmpeg's name for the other is `AVCOL_RANGE_JPEG`."""


class Decoder:
    def __init__(self, stream: av.VideoStream, threads: int) -> None:
        """With 0 threads it takes one for each core. Each thread beyond the first holds a frame back."""
        self._stream = stream
        stream.codec_context.thread_count, stream.codec_context.thread_type = threads, "AUTO"
        # Setting a converter up costs as much as using it.
        self._converter, self._reducer = VideoReformatter(), VideoReformatter()

    def frames_of(self, packet: "av.Packet[Any]") -> Iterator[av.VideoFrame]:
        """A damaged packet gives none, and the picture comes back with the next whole frame."""
        with suppress(av.FFmpegError):
            yield from self._stream.decode(packet)

    def picture(self, frame: av.VideoFrame) -> Picture:
        """Upright, as a phone that films on its side asks for."""
        return _upright(self._converter.reformat(frame, format="bgr24").to_ndarray(), frame)

    def luma(self, frame: av.VideoFrame, size: Size) -> Picture:
        """The same in small and in grey. Converting a whole frame would take three times as long."""
        is_usual = frame.format.name == "yuv420p" and frame.color_range != _FULL_RANGE
        usual = frame if is_usual else self._reducer.reformat(frame, format="yuv420p", dst_color_range="MPEG")
        plane = usual.planes[0]
        whole = np.frombuffer(memoryview(plane), np.uint8).reshape(-1, plane.line_size)[: plane.height, : plane.width]
        small, gain = reduced(whole, _turned(size, frame)), 255 / (_WHITE - _BLACK)
        return _upright(cv2.addWeighted(small, gain, small, 0, -gain * _BLACK), frame)


class DecodedFrame(Frame):
    """Its whole picture is worked out when it is first asked for, which must be in the decoder's thread."""

    def __init__(self, t: float, decoded: av.VideoFrame, decoder: Decoder) -> None:
        self.t, self._decoded, self._decoder = t, decoded, decoder

    @cached_property
    def picture(self) -> Picture:
        return self._decoder.picture(self._decoded)

    @property
    def size(self) -> Size:
        return _turned((self._decoded.width, self._decoded.height), self._decoded)

    def luma(self, size: Size) -> Picture:
        return self._decoder.luma(self._decoded, size)


def _turned(size: Size, frame: av.VideoFrame) -> Size:
    return (size[1], size[0]) if frame.rotation % 180 == 90 else size


def _upright(picture: Picture, frame: av.VideoFrame) -> Picture:
    turn = _TURNS.get(frame.rotation % 360)
    return np.ascontiguousarray(picture) if turn is None else cv2.rotate(picture, turn)


def pixels_of(stream: av.VideoStream) -> int:
    return stream.codec_context.width * stream.codec_context.height
