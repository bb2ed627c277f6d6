"""Tells whether a camera is sending pictures."""

from enum import StrEnum

CAMERA_SILENCE = 3.0
"""Seconds without a clear frame after which a camera counts as lost, and another may take its place."""


class Camera(StrEnum):
    OFF = "off"
    ON = "on"
    LOST = "lost"


class CameraWatchdog:
    """Follows one camera from its first frame, clear or not."""

    def __init__(self) -> None:
        self._clear_at: float | None = None

    def note_frame(self, t: float, *, is_clear: bool) -> None:
        if is_clear or self._clear_at is None:
            self._clear_at = t

    def status(self, t: float) -> Camera:
        if self._clear_at is None:
            return Camera.OFF
        return Camera.ON if t - self._clear_at < CAMERA_SILENCE else Camera.LOST
