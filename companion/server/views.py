"""The game as the public routes give it."""

from typing import Any

from companion.match import Match
from companion.match.lines import outcome_line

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
