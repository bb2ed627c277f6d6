"""Plays a source into the session from a thread of its own."""

import threading
import time
from collections.abc import Callable

from companion.camera.sources import Source
from companion.pictures import Frame

_LATE = 0.5
"""Seconds. A film's frame that is this far behind the wall clock moves the clock instead of being hurried."""


class Feed:
    def __init__(
        self,
        source: Source,
        scan: Callable[[Frame], object],
        report: Callable[[Exception], None],
        ended: Callable[[], None],
    ) -> None:
        """`report` is told of every fault, and `ended` that a film has played to its end."""
        self.source, self._scan, self._report, self._ended = source, scan, report, ended
        self._stopping = threading.Event()
        self._thread = threading.Thread(target=self._play, name="feed", daemon=True)
        self._thread.start()

    def stop(self) -> None:
        self._stopping.set()
        self.source.stop()
        self._thread.join()

    def _play(self) -> None:
        started = time.monotonic()
        try:
            for frame in self.source.frames(self._report):
                started = max(started, time.monotonic() - frame.t - _LATE)
                if self._stopping.wait(0 if self.source.is_live else started + frame.t - time.monotonic()):
                    return
                try:
                    self._scan(frame)
                except Exception as error:  # One frame's fault must not end the game.
                    self._report(error)
        except Exception as error:
            if not self._stopping.is_set():
                self._report(error)
        else:
            self._ended()
