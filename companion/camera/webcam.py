"""Reads a camera that is plugged into this computer."""

import sys

import cv2

from companion.camera.frames import CameraError, Shot, Shots
from companion.errors import N_

# OpenCV would print its own complaints beside ours. Up to 4.12 the function stands at its top level.
getattr(cv2.utils, "logging", cv2).setLogLevel(0)

# Windows' default back end can take many seconds to open a camera.
_BACK_END = {"win32": cv2.CAP_DSHOW, "darwin": cv2.CAP_AVFOUNDATION}.get(sys.platform, cv2.CAP_V4L2)
_MISSING = N_("Camera {number} is missing or busy. Plug it in, close other programs that use it, or try another.")
# The first time, macOS shows its question and refuses the camera without waiting for the answer.
_MISSING_ON_MACOS = N_(
    "Camera {number} does not open. If macOS asks, allow the camera and start again. If it does not ask, allow "
    "Terminal under Privacy, Camera in the system's settings, or check that the camera is plugged in and free."
)


def webcams() -> dict[int, str]:
    """Each webcam's name, by its number."""
    from cv2_enumerate_cameras import enumerate_cameras

    return {camera.index: camera.name for camera in enumerate_cameras(_BACK_END)}


def number_of(name: str) -> int | None:
    return next((number for number, known in webcams().items() if known.casefold() == name.casefold()), None)


def shots(webcam: int | str) -> Shots:
    """On macOS the numbers change when an iPhone comes near, so a name is looked up at each opening."""
    number = webcam if isinstance(webcam, int) else number_of(webcam)
    capture = cv2.VideoCapture() if number is None else cv2.VideoCapture(number, _BACK_END)
    try:
        capture.set(cv2.CAP_PROP_FRAME_WIDTH, 1280)
        capture.set(cv2.CAP_PROP_FRAME_HEIGHT, 720)
        # Many webcams give 720p at their full rate only as MJPG.
        capture.set(cv2.CAP_PROP_FOURCC, cv2.VideoWriter.fourcc(*"MJPG"))
        while (result := capture.read())[0]:
            yield Shot(result[1])
        raise CameraError(_MISSING_ON_MACOS if sys.platform == "darwin" else _MISSING, number=webcam)
    finally:
        capture.release()
