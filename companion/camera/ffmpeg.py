"""Loads PyAV without the warnings that it causes on a Mac.

OpenCV's wheel and PyAV's each bring an FFmpeg, and when the second is loaded the Objective-C runtime prints "Class
AVFFrameReceiver is implemented in both…". The classes are those of libavdevice/avfoundation.m, FFmpeg's own webcam
input, which nothing here uses.
"""

import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext

import cv2  # noqa: F401 - loaded first, so that the warnings come with PyAV

_STDERR = 2


@contextmanager
def _without_native_warnings() -> Iterator[None]:
    kept = os.dup(_STDERR)
    try:
        with open(os.devnull, "wb") as nowhere:
            os.dup2(nowhere.fileno(), _STDERR)
        yield
    finally:
        os.dup2(kept, _STDERR)
        os.close(kept)


with _without_native_warnings() if sys.platform == "darwin" else nullcontext():
    import av
    from av.video.reformatter import VideoReformatter

__all__ = ["VideoReformatter", "av"]
