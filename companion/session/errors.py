"""Why the session refuses a request, and what to say of an exception that nobody expected."""

import logging

from companion.errors import N_, CompanionError, is_out_of_memory


class NoGameError(CompanionError):
    def __init__(self, template: str | None = None) -> None:
        super().__init__(template or N_("No game has been started. Start one first."))


class ConflictError(CompanionError):
    """The request was made for a state of things that no longer holds."""


def moved_on() -> ConflictError:
    return ConflictError(N_("The game has moved on since this was sent. Look at it, and try again."))


def as_fault(error: Exception) -> CompanionError:
    """The error as it is shown to people. A bug's traceback goes to the console and the log."""
    if is_out_of_memory(error):
        return CompanionError(N_("The computer has run out of memory. Close other programs; the game is stored."))
    if isinstance(error, CompanionError):
        return error
    logging.getLogger(__name__).error("Unexpected error", exc_info=error)
    return CompanionError(N_("Something went wrong in the program. The game is stored: start the program again."))
