"""A match's news as JSON, the same from `judge`, `watch` and the server."""

from typing import Any

from companion.match.events import seat_codes
from companion.rules import Call, Outcome


def call_line(call: Call) -> dict[str, Any]:
    line: dict[str, Any] = {
        "cards": seat_codes(call.cards, len(call.score)),
        "call": call.verdict.value,
        "winner": call.winner,
        "score": list(call.score),
        "over": call.over,
    }
    if call.guessed:
        line["guessed"] = sorted({place * len(call.score) // len(call.cards) for place in call.guessed})
    return line | {name: True for name in ("uncertain", "shuffle", "found") if getattr(call, name)}


def outcome_line(outcome: Outcome) -> dict[str, Any]:
    return {"ending": outcome.ending.value, "winner": outcome.winner}
