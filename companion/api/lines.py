"""The lines of `watch`: `companion.watch` yields them, and the command prints them as JSON."""

from dataclasses import dataclass, fields
from typing import Any

from companion.match import Corrected
from companion.match.events import to_json
from companion.match.lines import call_line
from companion.referee import Query
from companion.rules import Call, Card, Counts, Ending, Hand, Verdict
from companion.session.watching import News
from companion.speech import Narrator
from companion.table import Doubt, Hint

ShownCards = tuple[Card | Hand | None, ...]
"""By seat: a card, or a tuple of them in a game where each player shows several."""


@dataclass(frozen=True)
class CallLine:
    t: float
    cards: ShownCards
    call: Verdict
    winner: int | None
    score: Counts
    over: bool
    uncertain: bool = False
    shuffle: bool = False
    found: bool = False
    guessed: tuple[int, ...] = ()


@dataclass(frozen=True)
class DoubtLine:
    """There are new cards that can't be called, or there is no picture."""

    t: float
    doubt: str
    seat: int | None
    message: str


@dataclass(frozen=True)
class HintLine:
    """A player has made a slip."""

    t: float
    hint: str
    seat: int | None
    message: str


@dataclass(frozen=True)
class QueryLine:
    """The referee asks about the seats, the deck or a stock. Play goes on."""

    t: float
    query: str
    seat: int | None
    message: str


@dataclass(frozen=True)
class EventLine:
    """Any event but a reveal, such as a gap, the end of the playing time or a correction."""

    t: float
    event: str
    score: Counts


@dataclass(frozen=True)
class CorrectionLine(EventLine):
    """The referee has mended a call of its own, which now has these cards and this winner."""

    cards: ShownCards
    winner: int | None


@dataclass(frozen=True)
class EndingLine:
    """The game has ended, and not by a reveal."""

    t: float
    ending: Ending
    winner: int | None
    score: Counts
    over: bool


Line = CallLine | DoubtLine | HintLine | QueryLine | EventLine | EndingLine


def lines_of(t: float, news: News, narrator: Narrator) -> list[Line]:
    t = round(t, 3)
    if isinstance(news, Doubt):
        return [DoubtLine(t, news.trouble, news.seat, narrator.remarks.about(news))]
    if isinstance(news, Hint):
        return [HintLine(t, news.slip, news.seat, narrator.remarks.about(news))]
    if isinstance(news, Query):
        return [QueryLine(t, news.topic, news.seat, narrator.remarks.about(news))]
    if news.last and news.last.number == news.number and (call := news.last.call):
        typed: dict[str, Any] = {
            "cards": _shown(call),
            "call": call.verdict,
            "score": call.score,
            "guessed": tuple(call_line(call).get("guessed", ())),
        }
        return [CallLine(t, **call_line(call) | typed)]
    assert news.newest
    score, outcome = news.game.score, news.game.outcome()
    event = EventLine(t, to_json(news.newest)[0], score)
    if isinstance(mend := news.newest, Corrected):
        mended = next(step.call for step in news.steps() if step.number == mend.number and step.call)
        event = CorrectionLine(t, event.event, score, _shown(mended), mended.winner)
    return [event, EndingLine(t, outcome.ending, outcome.winner, score, over=True)] if outcome else [event]


def as_json(line: Line) -> dict[str, Any]:
    """A line's fields, without the flags that are off."""
    values = {each.name: value for each in fields(line) if (value := getattr(line, each.name)) != each.default}
    if isinstance(line, CallLine | CorrectionLine):
        values["cards"] = [
            list(map(str, each)) if isinstance(each, tuple) else each and str(each) for each in line.cards
        ]
    return values


def _shown(call: Call) -> ShownCards:
    return tuple(hand if len(hand) > 1 else hand[0] if hand else None for hand in call.hands)
