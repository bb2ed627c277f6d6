"""What gives frames."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Generator, Iterator
from typing import NamedTuple

from companion.errors import N_, CompanionError
from companion.pictures import Frame, Picture


class Shot(NamedTuple):
    """A picture as a live camera sends it."""

    picture: Picture
    stamp: int | None = None
    """Its time on the camera's own clock, in any unit, if the stream has one."""


Shots = Generator[Shot, None, None]
"""One connection to a camera. It ends or raises `CameraError` when the camera does, and closing it lets go."""


class CameraError(CompanionError):
    """No frames can be had."""


class CameraRefusedError(CameraError):
    """Trying again won't help until the address is changed, and may make the camera lock its account."""


class CameraStoppedError(CameraError):
    def __init__(self) -> None:
        super().__init__(N_("The camera has stopped sending pictures. Check it, and start again."))


class Source(ABC):
    kind = "film"
    """For the log."""
    length: float | None = None
    """In seconds, if it is known."""
    is_live = False
    """Whether its frames come at their own pace. A film's come as fast as they are asked for."""

    @abstractmethod
    def frames(self, on_fault: Callable[[CameraError], None] | None = None) -> Iterator[Frame]:
        """Gives the frames once, and lets the source go when the iterator ends or is closed.

        `on_fault` is told, from another thread, why a camera that is being tried again gives none.
        """

    def stop(self) -> None:  # noqa: B027 - a film never keeps anyone waiting
        """From another thread, ends the wait for a frame that does not come."""
