"""The log as other programs read it: each event with the score after it."""

from collections.abc import Callable
from contextlib import AbstractContextManager
from typing import Any, NamedTuple

from companion.match import Event, Match, Revealed, Setup
from companion.match.events import to_json
from companion.match.lines import call_line, outcome_line
from companion.store import Store

MOST_EVENTS = 5000
"""In one answer: about ten games."""
_REMEMBERED_MATCHES = 16
_PUBLIC_KINDS = {"revert": "undo", "restore": "redo"}
_PUBLIC_FIELDS = {
    "start": {name: name for name in ("game", "players", "seats", "rules", "minutes", "counts")},
    "undo": {"number": "of"},
    "redo": {"number": "of"},
    "correction": {"number": "of", "cards": "cards"},
    "reseat": {"seats": "seats"},
    "deck": {"deck": "deck"},
}
"""By kind, the stored fields that are shown, and their names there. The other fields are internal."""


class Batch(NamedTuple):
    events: list[dict[str, Any]]
    last: int
    """The number to ask after next."""


class EventFeed:
    def __init__(self, log: Callable[[], AbstractContextManager[Store]]) -> None:
        self._log = log
        self._matches: dict[int, Match] = {}
        """Where the latest answers ended, by number, so that a client that keeps up costs no replay of its game."""

    def after(self, number: int) -> Batch:
        """The events after one, oldest first. After 0, they start with the game in play."""
        with self._log() as store:
            newest = store.next_number() - 1
            number = number or _before_the_game_in_play(store, newest)
            events = store.events_after(number, MOST_EVENTS)
            match = self._matches.get(events[0][0] - 1) if events else None
            earlier = _earlier_in_its_game(store, events[0][0]) if events and not match else []
        lines = []
        for number, event in (*earlier, *events):  # Outside the lock, so that the referee does not wait.
            if isinstance(event, Setup):
                match = Match.begun(event, number)
            else:
                assert match
                match = match.after(event, number)
            lines.append(_line(event, match))
        if match:
            self._matches = dict([*self._matches.items(), (match.number, match)][-_REMEMBERED_MATCHES:])
        return Batch(lines[len(earlier) :], events[-1][0] if len(events) == MOST_EVENTS else newest)


def _earlier_in_its_game(store: Store, number: int) -> list[tuple[int, Event]]:
    start = store.start_of(number) or number
    return [each for each in store.events_after(start - 1, number - start) if each[0] < number]


def _before_the_game_in_play(store: Store, newest: int) -> int:
    """The number before the current game's first event; `newest` if that game was deleted or there is none."""
    start = store.start_of(newest)
    return start - 1 if start and store.events_after(newest - 1, 1) else newest


def _line(event: Event, match: Match) -> dict[str, Any]:
    kind, stored = to_json(event)
    kind = _PUBLIC_KINDS.get(kind, kind)
    game, outcome = match.game, match.game.outcome()
    line = {"event": match.number, "kind": kind, "score": list(game.score), "over": outcome is not None}
    line |= {public: stored[name] for name, public in _PUBLIC_FIELDS.get(kind, {}).items()}
    if isinstance(event, Revealed) and match.last and match.last.call:
        line |= call_line(match.last.call)
    return (
        line | ({"uncertain": True} if game.uncertain else {}) | ({"outcome": outcome_line(outcome)} if outcome else {})
    )
