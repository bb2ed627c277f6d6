"""The session's state as JSON. The page knows no rules and no grammar, so both are settled here."""

import base64
from itertools import islice
from typing import Any

import numpy as np

from companion.camera.stills import encode_jpeg
from companion.language import Language
from companion.match import Match, Step, TimeUp
from companion.match.events import codes
from companion.match.lines import call_line, outcome_line
from companion.pictures import Picture
from companion.session.session import Sight, State
from companion.sightings import Showing
from companion.speech import Announcer
from companion.table import Doubt
from companion.vision import crops
from companion.vision.finder import shrunk
from companion.vision.report import rounded_corners

PREVIEW_SIZE = 640
RECENT_CALLS = 4


def game(match: Match) -> dict[str, Any]:
    outcome = match.game.outcome()
    return match.setup.to_json() | {
        "score": list(match.game.score),
        "over": outcome is not None,
        "outcome": outcome_line(outcome) if outcome else None,
        "uncertain": match.game.uncertain,
        "event": match.number,
    }


def state(state: State, language: Language) -> dict[str, Any]:
    return {
        "version": state.version,
        "demo": state.demo,
        "fault": language.explain(state.fault) if state.fault else None,
        "match": _match(state.match, state, language) if state.match else None,
    }


def sight(sight: Sight | None, language: Language) -> dict[str, Any]:
    if sight is None:
        return {"number": None}
    height, width = sight.picture.shape[:2]
    read = sum(bool(seen.card) for seen in sight.sightings)
    words = language.ngettext("I see {count} card face up.", "I see {count} cards face up.", read)
    idle = language.gettext("The lens is covered.") if sight.covered else language.gettext("I'm watching the table.")
    return {
        "number": sight.number,
        "size": [width, height],
        "jpeg": _base64(shrunk(sight.picture, PREVIEW_SIZE)),
        "outlines": [
            {"corners": rounded_corners(seen), "showing": seen.showing, "card": seen.card and str(seen.card)}
            for seen in sight.sightings
            if seen.showing is not Showing.MOVING
        ],
        "words": words if read else idle,
        "spots": sight.play_area[0],
        "reach": sight.play_area[1],
    }


def _match(match: Match, state: State, language: Language) -> dict[str, Any]:
    announcer, position, last = Announcer(language, match.setup.players), match.game, match.last
    news = announcer.news(match)
    mending = announcer.mending(match)
    # An old call is never said again.
    spoken = mending or (news if not last or last.number == match.number else [])
    if last and isinstance(last.move, TimeUp):
        # The round on the table goes on, so its cards and its orders stay in view.
        last = last.before
        news = announcer.news(Match(match.setup, last)) + news
    return game(match) | {
        "call": call_line(last.call) if last and last.call else None,
        "news": mending or news,
        "spoken": " ".join(spoken),
        "hint": announcer.hint(state.hint) if state.hint else None,
        "recent": [_mendable(step) for step in islice((step for step in match.steps() if step.call), RECENT_CALLS)],
        "doubt": announcer.doubt(state.doubt) if state.doubt else None,
        "question": _question(state.doubt, state.picture) if state.doubt else None,
        "can_undo": match.undo() is not None,
        "on_table": list(position.laid),
        "turns": [turn and {"standing": turn.standing and str(turn.standing)} for turn in position.turns()],
        "lying": [] if position.uncertain else sorted(map(str, position.lying())),
        "seconds_left": state.seconds_left,
        "clock_running": state.clock_running,
    }


def _mendable(step: Step) -> dict[str, Any]:
    assert step.call
    others = [step.cards_won_by(seat) for seat in range(step.game.players)]
    return {"event": step.number, **call_line(step.call), "if_won_by": [cards and codes(cards) for cards in others]}


def _question(doubt: Doubt, picture: Picture | None) -> dict[str, Any] | None:
    if doubt.question is None or picture is None:
        return None
    known, likely, corners = doubt.question.known, doubt.question.likely, np.array(doubt.question.corners)
    return {
        "seat": doubt.seat,
        "known": codes(known),
        "likely": codes(likely),
        "jpeg": _base64(crops.cut(picture, corners)),
    }


def _base64(picture: Picture) -> str:
    return base64.b64encode(encode_jpeg(picture, quality=70)).decode()
