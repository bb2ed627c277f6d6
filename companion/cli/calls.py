"""Prints what the referee says, for `judge` and `watch`."""

from collections.abc import Mapping
from typing import Any

from companion.api.lines import EndingLine, as_json, lines_of
from companion.cli.console import Console
from companion.match import Match
from companion.match.lines import call_line, outcome_line
from companion.session.watching import News
from companion.speech import Narrator


def print_typed_move(console: Console, match: Match, more_fields: Mapping[str, Any], more_words: str = "") -> None:
    """A typed game's newest move. As JSON, only a call and the end of the game have a line."""
    assert match.last
    words = "" if console.as_json else _columns(match, Narrator(console.language, match.setup.players)) + more_words
    if call := match.last.call:
        console.result(call_line(call) | dict(more_fields), words)
    elif outcome := match.game.outcome():
        console.result({**outcome_line(outcome), "score": list(match.game.score), "over": True}, words)
    elif not console.as_json:
        console.result({}, words)


def print_news(console: Console, t: float, news: News, narrator: Narrator) -> None:
    """One item from `watch`."""
    for line in lines_of(t, news, narrator):
        if console.as_json or not isinstance(line, EndingLine):  # In words, the event has told of the end already.
            words = _columns(news, narrator) if isinstance(news, Match) else as_json(line)["message"]
            console.result(as_json(line), f"{int(t // 60):2}:{int(t % 60):02}  {words}")


def _columns(match: Match, narrator: Narrator) -> str:
    """The cards, the score and the call, aligned from line to line."""
    game = match.game
    call = match.last.call if match.last and match.last.number == match.number else None
    hands = ("+".join(card.label for card in hand) or "-" for hand in (call.hands if call else ()))
    cards = " ".join(hand.rjust(4 * game.face_up - 1) for hand in hands)
    score = ":".join(map(str, game.score)) + ("?" if game.uncertain else "")
    return f"{cards:{4 * game.players * game.face_up}} {score:^{3 * game.players + 1}} {' '.join(narrator.news(match))}"
