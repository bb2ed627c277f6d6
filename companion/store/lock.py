"""Keeps a second program out of a data folder."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from filelock import FileLock, Timeout

from companion import files
from companion.errors import N_, CompanionError


class AlreadyRunningError(CompanionError):
    """Another server has the data folder."""


@contextmanager
def locked(data: Path) -> Iterator[None]:
    lock = FileLock(data / "serve.lock", timeout=0, mode=0o600)
    try:
        data.mkdir(parents=True, exist_ok=True, mode=0o700)
        lock.acquire()
    except Timeout as error:
        message = N_("The program is already running on {path}. Use its page, or stop it first.")
        raise AlreadyRunningError(message, path=data) from error
    except OSError as error:
        raise files.unwritable(data, error) from error
    try:
        yield
    finally:
        lock.release()
