"""A camera referee for children's card games. `read` names the cards in a picture, and `watch` referees a video."""

from importlib import import_module
from typing import TYPE_CHECKING

from companion.errors import CompanionError

if TYPE_CHECKING:
    from companion.api.lines import CallLine, CorrectionLine, DoubtLine, EndingLine, EventLine, HintLine, QueryLine
    from companion.api.reading import Reading, SeenCard, read
    from companion.api.watching import watch
else:

    def __getattr__(name):
        """Loads a name when it is first used, so that importing the package does not wait for OpenCV."""
        if name not in __all__:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        module = "lines" if name.endswith("Line") else "watching" if name == "watch" else "reading"
        return getattr(import_module(f"companion.api.{module}"), name)


__all__ = [
    "CallLine",
    "CompanionError",
    "CorrectionLine",
    "DoubtLine",
    "EndingLine",
    "EventLine",
    "HintLine",
    "QueryLine",
    "Reading",
    "SeenCard",
    "read",
    "watch",
]
