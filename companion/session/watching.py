"""Referees a source from end to end, with no store and no page."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import closing, suppress
from dataclasses import replace

from companion.match import Change, Event, Match, Naming, Revealed, Setup
from companion.pictures import Frame
from companion.referee import Query
from companion.rules import IllegalMoveError
from companion.session.camera_status import Camera, CameraWatchdog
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
Onlooker = Callable[[float, LiveGame, bool], None]
"""Called after each frame, with whether the referee has just decided or doubted something."""


def scanned(frames: Iterable[Frame], scanner: Scanner) -> Iterator[Seen]:
    return (scanner.scan(frame).seen for frame in frames)


def watch(
    recording: Recording, setup: Setup, deck: DeckModel | None = None, onlooker: Onlooker | None = None
) -> Iterator[tuple[float, News]]:
    """Gives the match after each event, and each new remark, with its time. Stops when the game is over.

    `deck` is that of the scanner, if one is at work. It learns from the calls.
    """
    t, watchdog, camera = 0.0, CameraWatchdog(), Camera.OFF
    with closing(Store(None)) as store:
        game = LiveGame(store, now=lambda: t, deck=deck)
        for event in (setup, *recording.earlier):
            game.record(event)
        for entry in recording.entries:
            t, said = entry.t, (game.doubt, game.hint, game.query)
            if isinstance(entry, Action):
                matches = [_act(game, entry)]
            else:
                watchdog.note_frame(t, is_clear=entry.sightings is not None)
                before, camera = camera, watchdog.status(t)
                game.clock.follow_camera(before, camera)
                if (before, camera) == (Camera.ON, Camera.LOST):
                    yield t, Doubt(Trouble.NO_PICTURE)
                matches = [game.record_timeouts(), *game.see(entry)]
            yield from ((t, match) for match in matches if match)
            is_over = game.match and game.match.game.outcome()
            remarks = () if is_over else (game.doubt, game.hint, game.query)
            yield from ((t, remark) for remark in remarks if remark and remark not in said)
            if onlooker and isinstance(entry, Seen):
                onlooker(t, game, any(matches) or game.doubt not in (None, *said))
            if is_over:
                return


def _act(game: LiveGame, action: Action) -> Match | None:
    if action.what in ("pause", "resume"):
        game.pause(action.what == "pause")
    elif isinstance(action.what, str):
        game.control(action.what)
    elif event := _as_numbered_here(game, action.what, action.names):
        # A better referee makes other calls, and a tap that mended a wrong one may then be impossible.
        with suppress(IllegalMoveError, ConflictError):
            return game.record(event)
    return None


def _as_numbered_here(game: LiveGame, event: Change, names: Change | None) -> Change | None:
    """`None` if the event that it names has not happened in this replay."""
    if not (names and isinstance(event, Naming) and game.match):
        return event
    log = game.store.events_after(0, game.match.number)
    alike = [number for number, each in log if _gist(each) == _gist(names)]
    return replace(event, number=min(alike, key=lambda number: abs(number - event.number))) if alike else None


def _gist(event: Event) -> object:
    if isinstance(event, Revealed):
        return event.cards
    return replace(event, number=0) if isinstance(event, Naming) else event
