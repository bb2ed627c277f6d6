"""The program's own log: a small, rotating file that may be sent to strangers.

Nothing that a person typed may be logged. Errors go through `anonymous`, and a traceback loses its message and folders.
"""

import logging
import traceback
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from io import TextIOWrapper
from logging.handlers import RotatingFileHandler
from pathlib import Path

from companion import files
from companion.errors import CompanionError

FILE_NAME = "companion.log"
MOST_BYTES = 128 * 2**10
"""Of the file, and of the one before it."""


def anonymous(error: CompanionError) -> str:
    """The message in English, with its numbers but with no name, path or address."""
    values = {
        name: anonymous(value)
        if isinstance(value, CompanionError)
        else value
        if isinstance(value, int | float)
        else "…"
        for name, value in error.values.items()
    }
    return error.template.format(**values) if values else error.template


@contextmanager
def logging_to(data: Path) -> Iterator[None]:
    """Errors still reach the console too, in full."""
    file, console = _PrivateFile(data / FILE_NAME, "a", MOST_BYTES, 1, "utf-8", delay=True), logging.StreamHandler()
    file.setFormatter(_Formatter())
    console.setLevel(logging.ERROR)
    logger = logging.getLogger("companion")
    logger.setLevel(logging.INFO)
    logger.addHandler(file)
    logger.addHandler(console)
    try:
        yield
    finally:
        logger.removeHandler(console)
        logger.removeHandler(file)
        with suppress(OSError):
            file.close()


def files_in(data: Path) -> list[Path]:
    """Oldest first."""
    return sorted(data.glob(f"{FILE_NAME}*"), reverse=True)


def clear(data: Path) -> None:
    """Empties the files, since Windows does not delete one that is open."""
    for path in files_in(data):
        path.write_bytes(b"")


class _PrivateFile(RotatingFileHandler):
    _last = ""

    def emit(self, record: logging.LogRecord) -> None:
        """Leaves repeats out, so that a refusal of every frame does not push all else from the log."""
        line = record.getMessage() + "".join(_anonymous_traceback(record))
        if line != self._last:
            self._last = line
            super().emit(record)

    def _open(self) -> TextIOWrapper:
        files.make_private(Path(self.baseFilename))
        return super()._open()

    def handleError(self, record: logging.LogRecord) -> None:  # noqa: N802 - the base's name
        """A full disk is reported where a game can't be stored, and not again for each line."""


class _Formatter(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        """Not the base's, which shares a traceback's text with the other handlers."""
        line = f"{self.formatTime(record)} {record.levelname} {record.getMessage()}"
        return "\n".join([line, *_anonymous_traceback(record)])


def _anonymous_traceback(record: logging.LogRecord) -> Iterator[str]:
    error = record.exc_info[1] if record.exc_info else None
    while error:
        yield f"  {type(error).__name__}"
        for frame in traceback.extract_tb(error.__traceback__):
            yield f"    {'/'.join(Path(frame.filename).parts[-2:])}:{frame.lineno} in {frame.name}"
        error = error.__cause__
