"""A recent copy of the log, in a file of its own."""

import sqlite3
import threading
from contextlib import closing, suppress
from pathlib import Path

from companion.match import Event, Setup
from companion.store.log import Store, StoreError

BACKUP_NAME = "games.backup.sqlite"
EVENTS_TO_A_BACKUP = 100
"""About seven minutes of play."""
_FINAL = 1
"""The backup's `application_id` from a clean stop until the next start: no event came after its last."""


class BackedUpStore(Store):
    """Copying takes a second for a thousand games, so no write waits for it: call `back_up` from another thread."""

    def __init__(self, path: Path, backup: Path) -> None:
        self._backup = backup
        self._copying = threading.Lock()
        self._changes = 0
        self._copied_at = self._tried_at = self._urgent_at = self._erased_at = 0
        """How many changes there had been at the last of each."""
        self._is_trusted = False
        super().__init__(path)

    def trust(self) -> None:
        """Lets the log replace its backup from now on, once it has been checked against it."""
        self._is_trusted = True
        if not (is_final(self._backup) and last_number_in(self._backup) == self.next_number() - 1 and self._mark(0)):
            self._changed(is_urgent=True)
            self.back_up()

    def append(
        self, number: int, event: Event, played: float, request: str | None = None, stored_at: str | None = None
    ) -> None:
        super().append(number, event, played, request, stored_at)
        self._changed(is_urgent=isinstance(event, Setup))

    def back_up(self) -> None:
        """Renews the backup if a game has started, data was erased, or many events have come.

        The log itself is on the disk, so a failure is no reason to stop a game.
        """
        with self._copying:
            changes, tried = self._changes, self._tried_at
            if not self._is_trusted or (self._urgent_at <= tried and changes - tried < EVENTS_TO_A_BACKUP):
                return
            self._tried_at = changes
            with suppress(StoreError, OSError):
                try:
                    self.copy_to(self._backup)
                except StoreError:
                    if self._erased_at <= self._copied_at:
                        raise
                    self._backup.unlink(
                        missing_ok=True
                    )  # It holds what was erased, and takes the room that is lacking.
                    self.copy_to(self._backup)
                self._copied_at = changes

    def close(self) -> None:
        self._urgent_at, self._tried_at = self._changes, self._copied_at
        self.back_up()
        if self._is_trusted and self._copied_at == self._changes:
            self._mark(_FINAL)
        self._is_trusted = False
        super().close()

    def _erased(self) -> None:
        self._changed(is_urgent=True)
        self._erased_at = self._changes

    def _changed(self, *, is_urgent: bool) -> None:
        with self._lock:
            self._changes += 1
            if is_urgent:
                self._urgent_at = self._changes

    def _mark(self, mark: int) -> bool:
        with suppress(sqlite3.Error, OSError), closing(_connect(self._backup)) as db:
            db.execute(f"PRAGMA application_id = {mark}")
            return True
        return False


def is_final(backup: Path) -> bool:
    return _asked(backup, "PRAGMA application_id") == _FINAL


def last_number_in(backup: Path) -> int:
    """The highest event number that had been used when it was made; 0 if it can't be read."""
    return _asked(backup, "SELECT seq FROM sqlite_sequence WHERE name = 'events'")


def _asked(backup: Path, query: str) -> int:
    with suppress(sqlite3.Error, OSError, ValueError, TypeError), closing(_connect(backup)) as db:
        return int(db.execute(query).fetchone()[0])
    return 0


def _connect(path: Path) -> sqlite3.Connection:
    """Opens a file without making one."""
    path.stat()
    return sqlite3.connect(path)
