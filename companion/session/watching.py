"""Referees a source from end to end, with no store and no page."""

from collections.abc import Iterable, Iterator

from companion.match import Match, Setup, TimeUp
from companion.rules import Time
from companion.sightings import Sighting
from companion.table import Doubt, Hint, Table, expectation_of

Seen = tuple[float, list[Sighting] | None]
"""A frame's time and its sightings; `None` if the lens was covered."""


def watch(seen: Iterable[Seen], setup: Setup) -> Iterator[tuple[float, Match | Doubt | Hint]]:
    """Gives the match after each move, and each new doubt and hint, with its time. Stops when the game is over."""
    match, table = Match(setup), Table(setup.seats)
    expectation, began = expectation_of(match), None
    for t, sightings in seen:
        if began is not None and setup.minutes and t - began >= setup.minutes * 60 and match.game.time is Time.RUNNING:
            match = match.after(TimeUp())
            yield t, match
        said = table.doubt, table.hint
        for move in [] if sightings is None else table.see(t, sightings, expectation):
            match, began = match.after(move), t if began is None else began
            expectation = expectation_of(match)
            yield t, match
        if match.game.outcome():
            return
        yield from ((t, remark) for remark in (table.doubt, table.hint) if remark and remark not in said)
