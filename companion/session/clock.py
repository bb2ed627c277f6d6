"""A match's playing time."""

from collections.abc import Callable


class PlayClock:
    """Stands still until it is started. A resumed match goes on from the time that it had used."""

    def __init__(self, now: Callable[[], float], played: float = 0) -> None:
        self._now = now
        self._played = played
        self._started: float | None = None

    @property
    def running(self) -> bool:
        return self._started is not None

    @property
    def played(self) -> float:
        return self._played + (0 if self._started is None else self._now() - self._started)

    def start(self) -> None:
        self._played, self._started = self.played, self._now()

    def stop(self) -> None:
        self._played, self._started = self.played, None
