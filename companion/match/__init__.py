"""One sitting: who plays what, and an append-only log of events. The state is a fold of that log."""

from companion.match.events import Counted, Event, Gap, Move, Revealed, TimeUp, Undone
from companion.match.match import Match, Step
from companion.match.seats import Side
from companion.match.setup import Setup

__all__ = ["Counted", "Event", "Gap", "Match", "Move", "Revealed", "Setup", "Side", "Step", "TimeUp", "Undone"]
