"""A match's playing time."""

from collections.abc import Callable
from typing import Literal

from companion.session.camera_status import Camera

Hold = Literal["deal", "pause", "camera", "demo", "over"]
"""What the clock waits for: the deal, the end of a pause or a demo, a picture, or an undo of the game's end."""


class PlayClock:
    """Runs while nothing holds it. A new one waits for the deal."""

    def __init__(self, now: Callable[[], float], played: float = 0) -> None:
        self._now = now
        self._played, self._since = played, now()
        self.holds: frozenset[Hold] = frozenset(["deal"])

    @property
    def running(self) -> bool:
        return not self.holds

    @property
    def played(self) -> float:
        return self._played + (self._now() - self._since if self.running else 0)

    def hold(self, reason: Hold) -> None:
        self._played, self._since = self.played, self._now()
        self.holds |= {reason}

    def release(self, *reasons: Hold) -> None:
        self._played, self._since = self.played, self._now()
        self.holds -= set(reasons)

    def follow_camera(self, before: Camera, now: Camera) -> None:
        """It waits for a picture that has gone, but not for one that the family has chosen to play without."""
        if now is Camera.ON:
            self.release("camera")
        elif before is Camera.ON:
            self.hold("camera")

    def leave_out(self, seconds: float) -> None:
        """Takes back time that was no playing time."""
        self._played, self._since = max(self.played - seconds, 0), self._now()
