"""Takes frames from uploads, from a source that this computer reads, or from the demo's film, and scans them."""

import threading
from collections.abc import Callable
from contextlib import suppress
from typing import Protocol

from companion.camera.sources import Source
from companion.errors import N_, CompanionError
from companion.pictures import Frame, Picture
from companion.session.camera_status import Camera
from companion.session.cameras import ActiveCamera, ScannedFrame
from companion.session.errors import ConflictError, as_fault
from companion.session.feed import Feed
from companion.vision.recognizer import Recognizer


class Listener(Protocol):
    def see(self, frame: ScannedFrame) -> None: ...
    def tick(self) -> None: ...
    def report(self, topic: str, fault: CompanionError | None) -> None: ...


class CameraInput:
    """Scanning is slow, so it has locks of its own. The listener may be called under them, and never takes them."""

    def __init__(self, recognizer: Recognizer, now: Callable[[], float], first_number: int, listener: Listener) -> None:
        self._listener = listener
        self._active = ActiveCamera(recognizer, now, first_number)
        self.deck = self._active.deck
        self._scanning = threading.Lock()
        self._switching = threading.Lock()
        self._arrived = threading.Condition()
        self._followed: Feed | None = None
        self._demo: Feed | None = None
        self._demo_film: Source | None = None
        self._closed = False

    @property
    def status(self) -> Camera:
        return self._active.status

    @property
    def is_too_slow(self) -> bool:
        return self._active.is_too_slow

    def sight(self, seen: int | None = None, timeout: float = 0) -> ScannedFrame | None:
        """The newest frame, as soon as it is not the one seen; `None` when no camera is sending."""

        def is_news() -> bool:
            return self._closed or bool((frame := self._active.frame) and frame.number != seen)

        with self._arrived:
            self._arrived.wait_for(is_news, timeout)
            return self._active.frame

    def look(self, picture: Picture, camera: object, t: float | None = None) -> ScannedFrame:
        """Scans one frame and has it refereed. `t` is on the camera's own clock, if it has one."""
        with self._scanning:
            if self._demo_film not in (None, camera):
                raise ConflictError(N_("The demo has the table. End it to use the camera."))
            frame = self._active.scan(picture, camera, t)
            self._listener.see(frame)
        with self._arrived:
            self._arrived.notify_all()
        return frame

    def anchor(self) -> None:
        """Seats name sides of the picture as it is shown now."""
        with self._scanning:
            self._active.anchor()

    def turn_off(self, camera: object) -> None:
        """Forgets this camera, or one that has stopped sending, so that it is not missed."""
        with self._scanning:
            if not (frame := self._active.frame) or frame.camera == camera:
                self._active.forget()
        self._listener.tick()

    def follow(self, source: Source | None) -> None:
        """Referees a webcam, a stream or a film that this computer reads itself; or stops doing so."""
        with self._switching:
            if self._followed:
                self._followed.stop()
                self.turn_off(self._followed.source)
            self._listener.report("camera", None)
            self._followed = self._feed(source) if source else None

    def play_demo(self, film: Source | None, switch_games: Callable[[], None]) -> None:
        """Gives the table to a film, or back to the cameras. `switch_games` runs between two frames."""
        with self._switching:
            if self._demo:
                self._demo.stop()
            elif not film:
                return
            with self._scanning:
                self._demo_film = film
                self._active.forget()
                self._active.anchor()
                switch_games()
            self._demo = self._feed(film) if film else None

    def close(self) -> None:
        self.follow(None)
        with self._arrived:
            self._closed = True
            self._arrived.notify_all()

    def _feed(self, source: Source) -> Feed:
        def look(frame: Frame) -> None:
            with suppress(ConflictError):  # The demo, or another camera, has the table for now.
                self.look(frame.picture, source, frame.t)

        def report(error: Exception) -> None:
            self._listener.report("camera", as_fault(error))

        return Feed(source, look, report, ended=lambda: self.turn_off(source))
