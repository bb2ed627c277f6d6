"""Makes a new log from what a damaged, missing or outdated one and its backup still hold."""

import os
import sqlite3
from contextlib import closing, suppress
from pathlib import Path
from typing import NamedTuple

import msgspec

from companion import files
from companion.errors import N_, CompanionError
from companion.store import pages
from companion.store.backup import BACKUP_NAME, BackedUpStore, is_final, last_number_in
from companion.store.log import FILE_NAME, DamagedError, Store
from companion.store.replay import Replayed, replay
from companion.store.schema import VERSION, Row


class Recovered(NamedTuple):
    """What can still be read in a file, damaged or not."""

    rows: dict[int, Row]
    last_number: int | None
    """The highest event number that has been used, if the file still records it."""


def open_or_salvage(folder: Path) -> tuple[Store, CompanionError | None]:
    """The log in a folder, salvaged if need be, and then a notice of what was kept and lost."""
    path, backup = folder / FILE_NAME, folder / BACKUP_NAME
    with suppress(DamagedError):
        if store := _open(path, backup):
            return store, None
    data, saved = _read(path), _read(backup)
    for file, contents in (path, data), (backup, saved):
        if (pages.user_version(contents) or 0) > VERSION:
            raise files.from_a_newer_release(file)
    in_backup = recover(saved)
    recovered, complete_until = _merged(recover(data), in_backup, backup)
    # If nothing says where the log ended, one more event is taken for lost, so that the score is marked as uncertain.
    last_number = max(0, *recovered.rows, complete_until, recovered.last_number or 0) + (recovered.last_number is None)
    replayed = replay(recovered.rows.values(), last_number, complete_until)
    # The damaged file keeps its name until the new one is whole, so that a stop on the way only means starting over.
    damaged = files.unused_name_for_damaged(path) if os.path.exists(path) else None
    if damaged:
        files.write_privately(damaged, data)
    if in_backup.rows and not complete_until:  # The backup is damaged too, or another log's.
        files.write_privately(files.unused_name_for_damaged(backup), saved)
    with closing(Store(None)) as salvaged:
        salvaged.load(replayed.rows, last_number)
        path.with_name(f"{path.name}-journal").unlink(missing_ok=True)
        salvaged.copy_to(path)
    store = BackedUpStore(path, backup)
    store.trust()
    return store, _notice(damaged, replayed, end_is_known=recovered.last_number is not None)


def recover(data: bytes) -> Recovered:
    rows, last_number = {}, None
    for rowid, values in pages.records(data):
        if values[:1] == ("events",) and len(values) == 2 and isinstance(values[1], int):
            last_number = values[1]
        # A table's record leaves its key out. The index of starts has every column, and then the key again.
        with suppress(msgspec.ValidationError):
            row = msgspec.convert(values[:-1] if rowid is None else (rowid, *values[1:]), Row)
            if row.is_intact() and (row.number not in rows or rowid is None):
                rows[row.number] = row
    return Recovered(rows, last_number)


def _open(path: Path, backup: Path) -> BackedUpStore | None:
    """The checked log. `None` for what SQLite accepts: a file that is gone, empty, marked read-only, or an old copy."""
    _roll_back_journal(path)
    header = _read(path, 100)
    if not pages.is_writable_format(header) and (header or backup.exists()):
        return None
    store = BackedUpStore(path, backup)
    try:
        store.check()
        is_outdated = last_number_in(backup) >= store.next_number()
    except CompanionError:
        store.close()
        raise
    if is_outdated:
        store.close()
        return None
    store.trust()
    return store


def _roll_back_journal(path: Path) -> None:
    """Lets SQLite undo a write that a crash broke off. It can mend the header, and no new log gets the journal."""
    if os.path.exists(path):
        with suppress(sqlite3.Error), closing(sqlite3.connect(path)) as db:
            db.execute("PRAGMA user_version")


def _merged(damaged: Recovered, saved: Recovered, backup: Path) -> tuple[Recovered, int]:
    """Both files' rows, and the number up to which the backup has every event that was not deleted."""
    pairs = ((damaged.rows[number], saved.rows[number]) for number in damaged.rows.keys() & saved.rows.keys())
    if any(one.checksum != other.checksum and one.stored_at != other.stored_at for one, other in pairs):
        return damaged, 0  # The log was replaced by another since.
    complete_until = 0
    with suppress(CompanionError):
        if saved.rows or saved.last_number:
            with closing(Store(backup)) as store:
                store.check()
                complete_until = store.next_number() - 1
    last_number = damaged.last_number
    if (last_number or 0) < complete_until or last_number is None:
        last_number = complete_until if is_final(backup) else None
    return Recovered(damaged.rows | saved.rows, last_number), complete_until


def _notice(damaged: Path | None, replayed: Replayed, *, end_is_known: bool) -> CompanionError:
    if damaged is None:
        cause = CompanionError(N_("The list of games was missing, and is restored from its backup."))
    else:
        cause = CompanionError(
            N_("The list of games was damaged or outdated, and is set aside in {path}."), path=damaged
        )
    if not end_is_known:
        message = N_("{cause} Events kept: {kept}. The last ones may be lost: count the cards.")
    elif replayed.lost:
        message = N_("{cause} Events kept: {kept}; lost: {lost}. Check the score.")
    else:
        message = N_("{cause} Events kept: {kept}; none was lost.")
    return CompanionError(message, cause=cause, kept=replayed.kept, lost=replayed.lost)


def _read(path: Path, size: int = -1) -> bytes:
    """A file's bytes, or none if there is no such file."""
    try:
        with path.open("rb") as file:
            return file.read(size)
    except FileNotFoundError:
        return b""
    except OSError as error:
        raise files.unwritable(path.parent, error) from error
