"""The event log, in SQLite."""

import errno
import os
import sqlite3
import threading
import time
from collections.abc import Iterable, Iterator, Mapping
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from typing import NamedTuple

from companion import files
from companion.errors import N_, CompanionError, reason_of
from companion.match import Event, Match, Setup
from companion.store.schema import COLUMNS, MIGRATIONS, SIGNS_OF_DAMAGE, VERSION, Row

FILE_NAME = "games.sqlite"
_PAGES_TO_A_STEP = 256
"""Of a copy: a megabyte, after which writers get their turn."""
_INSERT = f"INSERT INTO events ({COLUMNS}) VALUES ({', '.join('?' * len(Row._fields))})"


class StoreError(CompanionError):
    """The log could not be read or written."""


class DamagedError(StoreError):
    """The log is damaged: its structure is broken, or a row is one that no release writes."""


class Resumed(NamedTuple):
    match: Match
    played: float


class StoredSetup(NamedTuple):
    start: int
    started: str
    setup: Setup


class StoredSummary(NamedTuple):
    """Two JSON texts that were worked out from a game's events."""

    line: str
    answers: str


class Store:
    """The games' events, in one SQLite file. Any thread may use it, and none waits while a game is replayed."""

    def __init__(self, path: Path | None) -> None:
        """Opens or makes the log at a path. With no path it is in memory."""
        self._path = path
        self._lock = threading.RLock()
        self._setups: dict[Row, StoredSetup | None] = {}
        """Decoding a thousand of them for each list would take longer than the rest of it."""
        try:
            if path:
                files.make_private(path)
            self._db = sqlite3.connect(path or ":memory:", check_same_thread=False)
        except (sqlite3.Error, OSError) as error:
            raise self._unusable(error) from error
        try:
            self._migrate()
        except CompanionError:
            self.close()
            raise

    def close(self) -> None:
        with self._lock:
            self._db.close()

    def check(self) -> None:
        """Raises unless every event is intact, the newest game can be replayed, and the file can be written to."""
        self._check_contents()
        with self._using():
            self._db.execute("BEGIN IMMEDIATE")
            self._db.execute("DELETE FROM summaries WHERE match < 0")
            self._db.rollback()

    def next_number(self) -> int:
        """The number for the next event. None is used twice, even if its game was deleted."""
        with self._using():
            row = self._db.execute("SELECT seq FROM sqlite_sequence WHERE name = 'events'").fetchone()
            return int(row[0]) + 1 if row else 1

    def append(
        self, number: int, event: Event, played: float, request: str | None = None, stored_at: str | None = None
    ) -> None:
        """Adds an event to the newest match, or starts one. It is on the disk when this returns."""
        start = number if isinstance(event, Setup) else self.start_of(number)
        assert start, "an event needs a match"
        row = Row.of(number, start, event, played, request, stored_at)
        with self._using(), self._db:
            self._db.execute(_INSERT, row)

    def load(self, rows: Iterable[Row], last_number: int) -> None:
        """Fills an empty log with another's rows, and goes on numbering after the last that the other has used."""
        with self._using(), self._db:
            self._db.execute("INSERT INTO sqlite_sequence VALUES ('events', ?)", (last_number,))
            self._db.executemany(_INSERT, (row.with_checksum() for row in rows))

    def start_of(self, number: int) -> int | None:
        """The number of the first event of the match that this event, or the last one before it, belongs to."""
        with self._using():
            newest = "SELECT match FROM events WHERE number <= ? ORDER BY number DESC LIMIT 1"
            row = self._db.execute(newest, (number,)).fetchone()
            return int(row[0]) if row else None

    def stored_by(self, request: str) -> tuple[int, Event] | None:
        """The event of the newest match that a request with this id has stored already, and its number."""
        with self._using():
            rows = self._rows("match = ? AND request = ?", self.start_of(self.next_number()), request)
            return next(((row.number, row.event()) for row in rows), None)

    def events_after(self, number: int, limit: int) -> list[tuple[int, Event]]:
        """The next events, of whichever match, with their numbers."""
        with self._using():
            return [(row.number, row.event()) for row in self._rows("number > ?", number, limit=limit)]

    def resume(self, until: int | None = None) -> Resumed | None:
        """The match as it stood after an event, by default the newest."""
        until = until or self.next_number()
        resumed = None
        with self._using():
            rows = self._rows("match = ? AND number <= ?", self.start_of(until), until)
        with self._translating_errors():
            for row in rows:
                event = row.event()
                if isinstance(event, Setup):
                    resumed = Resumed(Match.begun(event, row.number), row.played)
                elif resumed:
                    resumed = Resumed(resumed.match.after(event, row.number), row.played)
        return resumed

    def past(self, start: int) -> Match | None:
        """The match that began with this event."""
        with self._using():
            (until,) = self._db.execute("SELECT max(number) FROM events WHERE match = ?", (start,)).fetchone()
        resumed = self.resume(until) if until else None
        return resumed.match if resumed else None

    def setups(self) -> list[StoredSetup]:
        """How each game that can be read began, newest first."""
        with self._using():
            rows = list(map(Row._make, self._db.execute(f"SELECT {COLUMNS} FROM events WHERE kind = 'start'")))
        known = self._setups
        self._setups = known = {row: known.get(row) or _setup_in(row) for row in rows}
        return sorted(filter(None, known.values()), key=lambda stored: -stored.start)

    def started(self, start: int) -> str:
        """When a game began; empty if it has been deleted."""
        with self._using():
            return next((row.stored_at for row in self._rows("number = ?", start)), "")

    def summaries(self, made_by: str) -> dict[int, StoredSummary]:
        """By game, the summaries that this code has made, and that take in every event."""
        with self._using():
            rows = self._db.execute(
                """SELECT match, line, answers FROM summaries
                WHERE made_by = ? AND until = (SELECT max(number) FROM events WHERE events.match = summaries.match)""",
                (made_by,),
            )
            return {start: StoredSummary(line, answers) for start, line, answers in rows}

    def keep_summary(self, match: Match, made_by: str, summary: StoredSummary) -> None:
        """Does nothing if the game has been deleted meanwhile."""
        with self._using(), self._db:
            self._db.execute(
                "INSERT OR REPLACE INTO summaries SELECT match, ?, ?, ?, ? FROM events WHERE number = ?",
                (match.number, made_by, *summary, match.start),
            )

    def replace_setups(self, setups: Mapping[int, Setup]) -> None:
        """Rewrites how these games began, as when a player is renamed."""
        with self._using(), self._db:
            for start, setup in setups.items():
                for old in self._rows("number = ? AND kind = 'start'", start):
                    self._db.execute("DELETE FROM events WHERE number = ?", (start,))
                    self._db.execute(_INSERT, Row.of(start, start, setup, old.played, old.request, old.stored_at))
        self._erased()

    def delete(self, *starts: int) -> None:
        """Deletes the games that began with these events."""
        with self._using(), self._db:
            for start in starts:
                self._db.execute("DELETE FROM events WHERE match = ?", (start,))
                self._db.execute("DELETE FROM summaries WHERE match = ?", (start,))
        self._erased()

    def compact(self) -> None:
        """Writes the file anew. SQLite zeroes a deleted row, but not the copies that it left when it moved the row."""
        with self._using():
            self._db.execute("VACUUM")
        self._erased()

    def back_up(self) -> None:
        """Brings the backup up to date, if there is one."""

    def copy_to(self, path: Path) -> None:
        """Replaces a file with a copy of the log, atomically, if the copy passes SQLite's check."""
        with self._translating_errors(), files.replacing(path) as scratch, closing(sqlite3.connect(scratch)) as copy:
            copy.execute("PRAGMA journal_mode = OFF")
            with self._lock:
                self._db.backup(copy, pages=_PAGES_TO_A_STEP, progress=self._let_writers_in)
            copy.execute("PRAGMA application_id = 0")
            if copy.execute("PRAGMA quick_check(1)").fetchone() != ("ok",):
                raise self._damaged()

    def _let_writers_in(self, *_: int) -> None:
        """SQLite adds what they write to the copy that is under way."""
        self._lock.release()
        time.sleep(0.001)
        self._lock.acquire()

    def _erased(self) -> None:
        """Called when data has left the log that must leave its copies too."""

    def _rows(self, condition: str, *values: object, limit: int = -1) -> list[Row]:
        query = f"SELECT {COLUMNS} FROM events WHERE {condition} ORDER BY number LIMIT {limit}"
        rows = list(map(Row._make, self._db.execute(query, values)))
        if not all(map(Row.is_intact, rows)):
            raise self._damaged()
        return rows

    def _check_contents(self) -> None:
        with self._using():
            if self._db.execute("PRAGMA integrity_check(1)").fetchone() != ("ok",):
                raise self._damaged()
            next_number = self.next_number()
            for row in map(Row._make, self._db.execute(f"SELECT {COLUMNS} FROM events")):
                if not row.is_intact() or row.number >= next_number:
                    raise self._damaged()
        self.resume()

    def _migrate(self) -> None:
        with self._using():
            (version,) = self._db.execute("PRAGMA user_version").fetchone()
            if version > VERSION:
                raise files.from_a_newer_release(self._path)
            self._db.execute("PRAGMA synchronous = FULL")
            self._db.execute("PRAGMA secure_delete = ON")
            self._db.execute("PRAGMA temp_store = MEMORY")  # Or compacting would copy the names to another folder.
            if version < VERSION:
                with self._db:  # Checked before the commit, so that a damaged file is left as it was found.
                    self._db.executescript(f"BEGIN; {''.join(MIGRATIONS[version:])} PRAGMA user_version = {VERSION};")
                    self._check_contents()

    @contextmanager
    def _using(self) -> Iterator[None]:
        with self._lock, self._translating_errors():
            yield

    @contextmanager
    def _translating_errors(self) -> Iterator[None]:
        """Turns SQLite's errors, and those of a row that makes no sense, into a `StoreError`."""
        try:
            yield
        except (sqlite3.OperationalError, OSError) as error:
            # SQLITE_ERROR means that a table or a column is missing; an error with no code, that a text is not UTF-8.
            code = getattr(error, "sqlite_errorcode", sqlite3.SQLITE_ERROR)
            is_damage = isinstance(error, sqlite3.Error) and code == sqlite3.SQLITE_ERROR
            raise (self._damaged() if is_damage else self._unusable(error)) from error
        except (sqlite3.DatabaseError, *SIGNS_OF_DAMAGE) as error:
            raise self._damaged() from error

    def _unusable(self, error: Exception) -> StoreError:
        if self._path and isinstance(error, sqlite3.Error) and not os.path.exists(self._path):
            message = N_("{path} was removed while the program was running. Start the program again.")
            return StoreError(message, path=self._path)
        message = N_("Can't use {path}: {reason}. Check that the disk has room and the folder can be written to.")
        return StoreError(message, path=self._path, reason=reason_of(_as_system_error(error)))

    def _damaged(self) -> DamagedError:
        message = N_("{path} is damaged. Start the program again, and it will save what it can.")
        return DamagedError(message, path=self._path)


def _setup_in(row: Row) -> StoredSetup | None:
    with suppress(*SIGNS_OF_DAMAGE):
        if row.is_intact() and isinstance(setup := row.event(), Setup):
            return StoredSetup(row.number, row.stored_at, setup)
    return None


def _as_system_error(error: Exception) -> OSError:
    """SQLite's commonest failures as the system's, which can be translated."""
    if isinstance(error, OSError):
        return error
    codes = {sqlite3.SQLITE_FULL: errno.ENOSPC, sqlite3.SQLITE_IOERR: errno.EIO, sqlite3.SQLITE_READONLY: errno.EACCES}
    return OSError(codes.get(getattr(error, "sqlite_errorcode", 0) & 0xFF), str(error))
