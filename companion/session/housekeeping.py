"""The slow work on the log that nobody should wait for."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager

from companion.session.session import Session
from companion.store import Store

_IDLE_SECONDS, _BUSY_SECONDS = 1.0, 0.02


@contextmanager
def housekeeping(session: Session, store: Store) -> Iterator[None]:
    """Renews the backup, and makes the summaries that an upgrade has left missing."""
    stopping = threading.Event()

    def work() -> None:
        is_busy = False
        while not stopping.wait(_BUSY_SECONDS if is_busy else _IDLE_SECONDS):
            is_busy = False
            with session.reporting("housekeeping"):
                store.back_up()
                state = session.state()
                # A replay is pure Python, so it would slow the thread that reads a game's frames.
                is_busy = not (state.clock_running and state.sight) and session.history.summarize_one()

    thread = threading.Thread(target=work, name="housekeeping", daemon=True)
    thread.start()
    try:
        yield
    finally:
        stopping.set()
        thread.join()
