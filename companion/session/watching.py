"""Referees a source from end to end, with no store and no page."""

from collections.abc import Iterable, Iterator
from contextlib import closing, suppress

from companion.camera.frames import Frame
from companion.match import Match, Setup
from companion.referee import Query
from companion.rules import IllegalMoveError
from companion.session.cameras import CAMERA_SILENCE
from companion.session.errors import ConflictError
from companion.session.live_game import LiveGame
from companion.session.recording import Action, Recording
from companion.sightings import Seen
from companion.store import Store
from companion.table import Doubt, Hint, Trouble
from companion.vision.deck.model import DeckModel
from companion.vision.pipeline import Scanner

News = Match | Doubt | Hint | Query
"""What the referee has to tell: the match after an event, or a remark."""


def scanned(frames: Iterable[Frame], scanner: Scanner) -> Iterator[Seen]:
    return (scanner.scan(t, picture).seen for t, picture in frames)


def watch(recording: Recording, setup: Setup, deck: DeckModel | None = None) -> Iterator[tuple[float, News]]:
    """Gives the match after each event, and each new remark, with its time. Stops when the game is over.

    `deck` is that of the scanner, if one is at work. It learns from the calls.
    """
    t, clear_at, is_lost = 0.0, None, False
    with closing(Store(None)) as store:
        game = LiveGame(store, now=lambda: t, deck=deck)
        for event in (setup, *recording.earlier):
            game.record(event)
        for entry in recording.entries:
            t, said = entry.t, (game.doubt, game.hint, game.query)
            if isinstance(entry, Action):
                matches = [_act(game, entry)]
            else:
                was_lost, clear_at = is_lost, t if entry.sightings is not None or clear_at is None else clear_at
                if not (is_lost := t - clear_at >= CAMERA_SILENCE):
                    game.clock.release("camera")
                elif not was_lost:
                    game.clock.hold("camera")
                    yield t, Doubt(Trouble.NO_PICTURE)
                matches = [game.record_timeouts(), *game.see(entry)]
            yield from ((t, match) for match in matches if match)
            if game.match and game.match.game.outcome():
                return
            yield from ((t, remark) for remark in (game.doubt, game.hint, game.query) if remark and remark not in said)


def _act(game: LiveGame, action: Action) -> Match | None:
    if action.what == "begin":
        game.begin()
    elif isinstance(action.what, str):
        game.pause(action.what == "pause")
    else:
        # A better referee makes other calls, and a tap that mended a wrong one may then be impossible.
        with suppress(IllegalMoveError, ConflictError):
            return game.record(action.what)
    return None
