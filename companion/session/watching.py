"""Referees a source from end to end, with no store and no page."""

from collections.abc import Iterable, Iterator

from companion.camera.sources import Frame
from companion.match import Match, Setup, TimeUp
from companion.rules import Time
from companion.table import Doubt, Table, expectation_of
from companion.vision.scanner import Scanner


def watch(frames: Iterable[Frame], scanner: Scanner, setup: Setup) -> Iterator[tuple[float, Match | Doubt]]:
    """Gives the match after each move, and each new doubt, with its time. Stops when the game is over."""
    match, table = Match(setup), Table(setup.seats)
    expectation, doubt, began = expectation_of(match), None, None
    for t, picture in frames:
        if began is not None and setup.minutes and t - began >= setup.minutes * 60 and match.game.time is Time.RUNNING:
            match = match.after(TimeUp())
            yield t, match
        sightings = scanner.scan(t, picture)
        for move in [] if sightings is None else table.see(t, sightings, expectation):
            match, began = match.after(move), t if began is None else began
            expectation = expectation_of(match)
            yield t, match
        if match.game.outcome():
            return
        if table.doubt and table.doubt != doubt:
            yield t, table.doubt
        doubt = table.doubt
