"""The tables of `games.sqlite`, and an event as a row of them."""

from __future__ import annotations

import zlib
from datetime import UTC, datetime
from typing import Any, NamedTuple

import msgspec

from companion.errors import InputError
from companion.match import Event, events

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
    """
    CREATE TABLE summaries (     -- made from the events when first asked for, so any row may be deleted
        match INTEGER PRIMARY KEY,
        until INTEGER NOT NULL,  -- the last event that it takes in
        summary TEXT NOT NULL    -- JSON
    );
    CREATE INDEX events_that_start ON events (number) WHERE kind = 'start';
    """,
    # Version 3 also has kinds of event that an older release would take for damage.
    """
    ALTER TABLE events ADD COLUMN checksum INTEGER;  -- NULL in rows from before version 3
    DROP INDEX events_that_start;
    -- A second copy of each start, on another page: without it, none of a game's moves can be salvaged.
    CREATE INDEX events_that_start ON events (number, match, kind, fields, played, request, stored_at, checksum)
        WHERE kind = 'start';
    DELETE FROM summaries;
    """,
    # So has version 4.
    """
    DROP TABLE summaries;
    CREATE TABLE summaries (     -- made from the events, so any row may be deleted; it holds no names
        match INTEGER PRIMARY KEY,
        until INTEGER NOT NULL,  -- the last event that it takes in
        made_by TEXT NOT NULL,   -- a digest of the code that made it
        line TEXT NOT NULL,      -- JSON: the game's line in a list
        answers TEXT NOT NULL    -- JSON: what its learners answered
    );
    """,
)
VERSION = len(MIGRATIONS)
SIGNS_OF_DAMAGE = (ValueError, LookupError, TypeError, AttributeError, RecursionError, msgspec.DecodeError, InputError)
"""What decoding or replaying a row may raise."""
_FIELDS = msgspec.json.Decoder(dict[str, Any])


class Row(NamedTuple):
    number: int
    match: int
    kind: str
    fields: str
    played: float
    request: str | None
    stored_at: str
    checksum: int | None = None

    @staticmethod
    def of(
        number: int, match: int, event: Event, played: float, request: str | None = None, stored_at: str | None = None
    ) -> Row:
        kind, fields = events.to_json(event)
        stored_at = stored_at or datetime.now(UTC).isoformat(timespec="milliseconds").replace("+00:00", "Z")
        return Row(
            number, match, kind, msgspec.json.encode(fields).decode(), played, request, stored_at
        ).with_checksum()

    def event(self) -> Event:
        return events.from_json(self.kind, _FIELDS.decode(self.fields))

    def with_checksum(self) -> Row:
        return self._replace(checksum=self._crc())

    def is_intact(self) -> bool:
        """SQLite can't tell that a flipped bit has turned one card into another. The checksum can, if there is one."""
        return self.checksum is None or self.checksum == self._crc()

    def _crc(self) -> int:
        number, match, kind, fields, played, request, stored_at, _ = self
        return zlib.crc32(f"{number} {match} {kind} {fields} {played + 0.0} {request} {stored_at}".encode())


COLUMNS = ", ".join(Row._fields)
