"""What is worth telling about a game afterwards."""

from typing import Any, NamedTuple

from companion.match.lines import outcome_line
from companion.match.match import Match
from companion.match.medals import medals_of
from companion.match.steps import Step
from companion.rules import Counts, Verdict

LEAST_COMEBACK = 6
"""Cards. A smaller deficit comes and goes all the time."""


class Haul(NamedTuple):
    reveal: int
    winner: int
    cards: int


class Comeback(NamedTuple):
    reveal: int
    winner: int
    cards: int
    """How many the winner was down to."""


class Story(NamedTuple):
    scores: list[Counts]
    """At the deal, and after each reveal."""
    wars: list[int]
    """The reveals at which a war began, or a pile was taken."""
    biggest: Haul | None
    comeback: Comeback | None


def story_of(match: Match) -> Story:
    steps = reveals_of(match)
    scores = [match.setup.deal().score, *(step.game.score for step in steps)]
    if steps:
        scores[-1] = match.game.score
    wars, hauls = [], []
    for step in steps:
        assert step.call
        before, call = match.before(step), step.call
        begins_a_war = call.verdict in (Verdict.WAR, Verdict.DOUBLE_WAR) and not any(before.laid)
        if begins_a_war or (before.has_piles and call.winner is not None):
            wars.append(step.reveals)
        if call.winner is not None and any(before.laid):
            hauls.append(Haul(step.reveals, call.winner, call.taken))
    return Story(scores, wars, max(hauls, key=lambda haul: haul.cards, default=None), _comeback(match, scores))


def reveals_of(match: Match) -> list[Step]:
    """Oldest first."""
    return [step for step in match.steps() if step.call][::-1]


def summary_of(match: Match) -> dict[str, Any]:
    """A game's line in the list of past games. It is stored, so it goes by seat and holds no names."""
    outcome = match.game.outcome()
    return {
        "game": match.setup.game,
        "score": list(match.game.score),
        "reveals": match.last.reveals if match.last else 0,
        "outcome": outcome and outcome_line(outcome),
        "medals": medals_of(match),
    }


def _comeback(match: Match, scores: list[Counts]) -> Comeback | None:
    outcome = match.game.outcome()
    if outcome is None or (winner := outcome.winner) is None:
        return None
    deficits = [max(score) - score[winner] for score in scores]
    worst = deficits.index(max(deficits))
    return Comeback(worst, winner, scores[worst][winner]) if deficits[worst] >= LEAST_COMEBACK else None
