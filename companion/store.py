"""The event log, in SQLite."""

import json
import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

from companion.errors import N_, CompanionError, InputError
from companion.match import Event, Match, Setup, events

FILE_NAME = "games.sqlite"
# The format's version is the number of these that have run. Add to the end; never change one.
MIGRATIONS = (
    """
    CREATE TABLE events (
        number INTEGER PRIMARY KEY AUTOINCREMENT,
        match INTEGER NOT NULL,  -- the number of the match's first event
        kind TEXT NOT NULL,
        fields TEXT NOT NULL,    -- JSON
        played REAL NOT NULL,    -- seconds on the match's clock
        request TEXT,            -- the sender's id, so that a retry counts once
        stored_at TEXT NOT NULL DEFAULT (strftime('%Y-%m-%dT%H:%M:%fZ', 'now'))
    );
    CREATE INDEX events_by_match ON events (match, number);
    CREATE UNIQUE INDEX events_by_request ON events (match, request);
    CREATE TRIGGER events_never_change BEFORE UPDATE ON events
        BEGIN SELECT RAISE(ABORT, 'the log is append-only'); END;
    """,
)


class StoreError(CompanionError):
    """The log could not be read or written."""


class Resumed(NamedTuple):
    match: Match
    played: float


class Store:
    """Not for two threads at once: the session's lock guards it."""

    def __init__(self, path: Path | None) -> None:
        """Opens or makes the log at a path. With no path it is kept in memory."""
        self._path = path
        with self._explaining():
            self._db = sqlite3.connect(path or ":memory:", check_same_thread=False)
        try:
            self._migrate()
        except StoreError:
            self.close()
            raise

    def close(self) -> None:
        self._db.close()

    def next_number(self) -> int:
        with self._explaining():
            row = self._db.execute("SELECT seq FROM sqlite_sequence WHERE name = 'events'").fetchone()
        return int(row[0]) + 1 if row else 1

    def append(self, number: int, event: Event, played: float, request: str | None = None) -> None:
        """Adds an event to the newest match, or starts one. It is on the disk when this returns."""
        kind, fields = events.to_json(event)
        with self._explaining(), self._db:
            match = number if isinstance(event, Setup) else self._match_at(number)
            self._db.execute(
                "INSERT INTO events (number, match, kind, fields, played, request) VALUES (?, ?, ?, ?, ?, ?)",
                (number, match, kind, json.dumps(fields, ensure_ascii=False), played, request),
            )

    def stored_by(self, request: str) -> tuple[int, Event] | None:
        """The event of the newest match that a request with this id has stored already, and its number."""
        with self._explaining():
            row = self._db.execute(
                "SELECT number, kind, fields FROM events WHERE match = ? AND request = ?",
                (self._match_at(self.next_number()), request),
            ).fetchone()
        return (row[0], events.from_json(row[1], json.loads(row[2]))) if row else None

    def resume(self, until: int | None = None) -> Resumed | None:
        """The match as it stood after an event, by default the newest."""
        until = until or self.next_number()
        resumed = None
        with self._explaining(ValueError, LookupError, TypeError, InputError):
            rows = self._db.execute(
                "SELECT number, kind, fields, played FROM events WHERE match = ? AND number <= ? ORDER BY number",
                (self._match_at(until), until),
            )
            for number, kind, fields, played in rows.fetchall():
                event = events.from_json(kind, json.loads(fields))
                if isinstance(event, Setup):
                    resumed = Resumed(Match(event, number=number), played)
                elif resumed:
                    resumed = Resumed(resumed.match.after(event, number), played)
        return resumed

    def _match_at(self, number: int) -> int | None:
        newest = "SELECT match FROM events WHERE number <= ? ORDER BY number DESC LIMIT 1"
        row = self._db.execute(newest, (number,)).fetchone()
        return int(row[0]) if row else None

    def _migrate(self) -> None:
        with self._explaining():
            (version,) = self._db.execute("PRAGMA user_version").fetchone()
            if version > len(MIGRATIONS):
                message = N_("{path} was written by a newer release. Update the program, or choose another --data-dir.")
                raise StoreError(message, path=self._path)
            self._db.execute("PRAGMA synchronous = FULL")
            for next_version, script in enumerate(MIGRATIONS[version:], version + 1):
                self._db.executescript(f"BEGIN; {script} PRAGMA user_version = {next_version}; COMMIT;")

    @contextmanager
    def _explaining(self, *signs_of_damage: type[Exception]) -> Iterator[None]:
        damage: tuple[type[Exception], ...] = (sqlite3.DatabaseError, *signs_of_damage)
        try:
            yield
        except sqlite3.OperationalError as error:
            message = N_("Can't use {path}: {reason}. Check that the disk has room and the folder can be written to.")
            raise StoreError(message, path=self._path, reason=error) from error
        except damage as error:
            message = N_("{path} is damaged. Move it elsewhere, and a new one will be started.")
            raise StoreError(message, path=self._path) from error
