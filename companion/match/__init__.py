"""One game at the table: who plays what, and an append-only log of events. The state is a fold of that log."""

from companion.match.events import (
    FINISH_NOW,
    Answered,
    Change,
    Corrected,
    Counted,
    DeckChanged,
    Event,
    Extended,
    Gap,
    Move,
    Naming,
    Recounted,
    Reseated,
    Restored,
    Revealed,
    Reverted,
    Seated,
    TimeUp,
    Undone,
)
from companion.match.match import Match
from companion.match.seats import Side
from companion.match.setup import Setup
from companion.match.steps import Step

__all__ = [
    "FINISH_NOW",
    "Answered",
    "Change",
    "Corrected",
    "Counted",
    "DeckChanged",
    "Event",
    "Extended",
    "Gap",
    "Match",
    "Move",
    "Naming",
    "Recounted",
    "Reseated",
    "Restored",
    "Revealed",
    "Reverted",
    "Seated",
    "Setup",
    "Side",
    "Step",
    "TimeUp",
    "Undone",
]
