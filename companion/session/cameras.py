"""Scans the frames of one camera at a time, and puts them on one clock."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from companion.errors import N_
from companion.pictures import Frame, Picture
from companion.session.camera_status import CAMERA_SILENCE, Camera, CameraWatchdog
from companion.session.errors import ConflictError
from companion.sightings import Point, Seen, Sighting
from companion.vision.config import DEFAULT_CONFIG
from companion.vision.nets import crops
from companion.vision.picture_check import PictureFault
from companion.vision.pipeline import Scanner
from companion.vision.recognizer import Recognizer
from companion.vision.stabilise.pose import CameraPose
from companion.vision.stabilise.stabiliser import TableView

_FRAMES_AVERAGED = 20


@dataclass(frozen=True, eq=False)
class ScannedFrame:
    number: int
    t: float
    picture: Picture
    sightings: list[Sighting] | None
    """In the table's coordinates; `None` if the lens is covered."""
    seen: Seen
    """The same, as the referee takes it."""
    view: TableView | None
    """`None` until the first frame in which the lens is not covered."""
    fault: PictureFault | None
    camera: object
    arrived: float

    @property
    def pose(self) -> CameraPose:
        return self.view.pose if self.view else CameraPose()

    @property
    def in_picture(self) -> list[Sighting]:
        """The sightings in the pixels of this frame."""
        return [self.pose.in_picture(sighting) for sighting in self.sightings or []]

    def crop(self, corners: tuple[Point, ...]) -> Picture:
        """The card that has these corners on the table, upright."""
        return crops.cut(self.picture, self.pose.outline_in_picture(np.array(corners)))


class ActiveCamera:
    """The camera that has the table. One thread at a time may change it; any may read."""

    def __init__(self, recognizer: Recognizer, now: Callable[[], float], first_number: int) -> None:
        self._now = now
        self._scanner = Scanner(recognizer)
        self.deck = self._scanner.deck
        self._number = first_number
        self._newest: ScannedFrame | None = None
        self._watchdog = CameraWatchdog()
        self._offset = self._t = self._cost = 0.0

    @property
    def frame(self) -> ScannedFrame | None:
        """The newest frame, while they keep coming."""
        newest = self._newest
        return newest if newest and self._now() - newest.arrived < CAMERA_SILENCE else None

    @property
    def status(self) -> Camera:
        return self._watchdog.status(self._now())

    @property
    def is_too_slow(self) -> bool:
        """Whether scanning drops so many frames that a moving card can't be told from a still one."""
        return self._cost > DEFAULT_CONFIG.longest_gap * 0.7 and self.frame is not None

    def scan(self, picture: Picture, camera: object, t: float | None) -> ScannedFrame:
        """`t` is on the camera's own clock, if it has one."""
        began = self._now()
        t, has_a_clock = began if t is None else t, t is not None
        if (live := self.frame) and live.camera != camera:
            raise ConflictError(N_("Another camera is watching the table. Turn it off to use this one."))
        watchdog = self._watchdog
        if not self._newest or self._newest.camera != camera:
            self._offset, watchdog = self._t + CAMERA_SILENCE - t, CameraWatchdog()
        if not has_a_clock:  # An upload is always looked at, however soon it follows the last.
            self._offset = max(self._offset, self._t + 1.01 * DEFAULT_CONFIG.least_gap - t)
        self._t, self._number = max(t + self._offset, self._t), self._number + 1
        scan = self._scanner.scan(Frame(self._t, picture))
        self._cost += (self._now() - began - self._cost) / _FRAMES_AVERAGED
        self._newest = ScannedFrame(
            self._number, self._t, picture, scan.sightings, scan.seen, scan.view, scan.fault, camera, self._now()
        )
        watchdog.note_frame(self._now(), is_clear=scan.sightings is not None)
        self._watchdog = watchdog
        return self._newest

    def anchor(self) -> None:
        """From the next frame on, the table's coordinates are the pixels of the newest one, as the page shows it."""
        self._scanner.anchor()

    def forget(self) -> None:
        """The camera was turned off, so it is not missed."""
        self._newest, self._watchdog = None, CameraWatchdog()
