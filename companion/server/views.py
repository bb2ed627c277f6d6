"""The session's state as JSON. The page knows no rules and no grammar, so both are settled on the server."""

from typing import Any

import msgspec

from companion.language import Language
from companion.match import Match
from companion.match.lines import outcome_line
from companion.server import spoken
from companion.server.board import board
from companion.session.state import State

Json = dict[str, Any]


def game(match: Match) -> Json:
    outcome = match.game.outcome()
    return match.setup.to_json() | {
        "score": list(match.game.score),
        "over": outcome is not None,
        "outcome": outcome_line(outcome) if outcome else None,
        "uncertain": match.game.uncertain,
        "event": match.number,
    }


def state(state: State, language: Language) -> Json:
    return {
        **{name: value for status in state.statuses.values() for name, value in msgspec.to_builtins(status).items()},
        "version": state.version,
        "demo": state.demo,
        "camera": state.camera,
        "too_slow": state.too_slow,
        "speaker": state.speaker or None,
        "chances": state.chances_shown,
        "faults": [language.explain(fault) for fault in state.faults],
        "match": game(state.match) | board(state.match, state, language) if state.match else None,
        "say": spoken.say(state, language),
    }
