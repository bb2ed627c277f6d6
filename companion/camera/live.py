"""Follows a camera that sends at its own pace, and connects again when it drops."""

import threading
import time
from collections.abc import Callable, Iterator
from contextlib import closing

from companion.camera.frames import CameraError, CameraRefusedError, CameraStoppedError, Shot, Shots, Source
from companion.pictures import Frame

REOPEN_GAP = 0.5
FROZEN, FROZEN_FOR_GOOD = 2.5, 10.0
"""Seconds with no sign of life after which a camera's frames are left out, and after which it is opened again."""
_LETTING_GO = 1.0
"""Seconds to wait for the camera to be closed. A silent network takes longer, and is not waited for."""


class FreezeTimer:
    """A camera is alive while its time stamps advance, or, if it sends none, while its sensor's noise shows.

    H.264 codes a still table as skipped blocks, so its pictures may repeat exactly from one key frame to the next.
    """

    def __init__(self) -> None:
        self._sign: int | bytes | None = None
        self._since = 0.0

    def frozen_for(self, t: float, shot: Shot) -> float:
        sign = shot.picture[::16, ::16].tobytes() if shot.stamp is None else shot.stamp
        if sign != self._sign:
            self._sign, self._since = sign, t
        return t - self._since


class Live(Source):
    """Always the newest frame. Cameras buffer, so a reader that is slower than the camera would see the past."""

    is_live = True

    def __init__(
        self, connect: Callable[[], Shots], patience: float, kind: str = "webcam", *, must_answer: bool = True
    ) -> None:
        """`patience` is for how many seconds a camera that has dropped is tried again."""
        self._connect, self._patience, self.kind = connect, patience, kind
        self._connection = connect()
        first = next(self._connection, None) if must_answer else None
        self._newest = None if first is None else Frame(0, first.picture)
        self._arrived = threading.Condition()
        self._running = True
        self._end: CameraError = CameraStoppedError()

    def frames(self, on_fault: Callable[[CameraError], None] | None = None) -> Iterator[Frame]:
        reader = threading.Thread(target=self._read, args=[on_fault], name="camera", daemon=True)
        reader.start()
        try:
            while True:
                with self._arrived:
                    while self._running and self._newest is None:
                        self._arrived.wait(0.25)  # An endless wait can sleep through Ctrl-C.
                    frame, self._newest = self._newest, None
                if frame is None:
                    raise self._end
                yield frame
        finally:
            self._running = False
            reader.join(_LETTING_GO)

    def stop(self) -> None:
        with self._arrived:
            self._running = False
            self._arrived.notify()

    def _read(self, on_fault: Callable[[CameraError], None] | None) -> None:
        started = last_heard = time.monotonic()
        freeze, told = FreezeTimer(), ""
        try:
            while self._running:
                try:
                    for frame in self._fresh_frames(started, freeze):
                        last_heard, told = time.monotonic(), ""
                        with self._arrived:
                            self._newest = frame
                            self._arrived.notify()
                except CameraRefusedError as refusal:
                    self._end = refusal
                    return
                except CameraError as fault:
                    if on_fault and self._running and str(fault) != told:
                        on_fault(fault)
                    told = str(fault)
                if not self._running or time.monotonic() - last_heard >= self._patience:
                    return
                time.sleep(REOPEN_GAP)
                self._connection = self._connect()
        finally:
            self._connection.close()
            self.stop()

    def _fresh_frames(self, started: float, freeze: FreezeTimer) -> Iterator[Frame]:
        with closing(self._connection):
            for shot in self._connection:
                frozen = freeze.frozen_for(t := time.monotonic() - started, shot)
                if not self._running or frozen > FROZEN_FOR_GOOD:
                    return
                if frozen < FROZEN:
                    yield Frame(t, shot.picture)
