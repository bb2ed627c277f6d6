"""A medal for every player of a finished game, each for something true."""

from dataclasses import dataclass
from itertools import accumulate, groupby
from typing import Literal

from companion.match.match import Match
from companion.match.steps import Step
from companion.rules import Rank

Kind = Literal["winner", "haul", "comeback", "run", "aces", "rounds", "found", "played"]
MOST_MEDALS = 2
"""For one player, beside the winner's."""
_LEAST: dict[Kind, int] = {"haul": 1, "comeback": 6, "run": 3, "aces": 1, "rounds": 1}
"""What is worth a medal, the most exciting kind first."""


@dataclass(frozen=True, slots=True)
class Medal:
    kind: Kind
    count: int = 0


def medals_of(match: Match) -> list[list[Medal]]:
    """By seat: for what each did best of all; and who was best at nothing, for the best thing that they did."""
    seats, outcome = range(match.game.players), match.game.outcome()
    if outcome is None:
        return [[] for _ in seats]
    if match.setup.deal().wish:
        return [[Medal("found", count) if count else Medal("played")] for count in match.game.score]
    steps = [step for step in match.steps() if step.call][::-1]
    feats = [_feats(match, steps, seat) for seat in seats]
    awarded = []
    for seat, own in enumerate(feats):
        worthy = [Medal(kind, own[kind]) for kind, least in _LEAST.items() if own[kind] >= least]
        best = [medal for medal in worthy if medal.count == max(each[medal.kind] for each in feats)]
        crown = [Medal("winner")] if outcome.winner == seat else []
        awarded.append(crown + (best[:MOST_MEDALS] or worthy[:1] or [Medal("played")]))
    return awarded


def _feats(match: Match, steps: list[Step], seat: int) -> dict[Kind, int]:
    calls = [(step.call, match.before(step)) for step in steps if step.call]
    winners = [call.winner for call, _ in calls if call.winner is not None]
    scores = [match.setup.deal().score[seat], *(call.score[seat] for call, _ in calls if not call.uncertain)]
    won_back = (min(score, scores[0]) - lowest for score, lowest in zip(scores, accumulate(scores, min), strict=True))
    return {
        "haul": max((call.taken for call, before in calls if call.winner == seat and any(before.laid)), default=0),
        "comeback": max(won_back),
        "run": max((len(list(run)) for winner, run in groupby(winners) if winner == seat), default=0),
        "aces": sum(card.rank is Rank.ACE for call, _ in calls if not call.guessed for card in call.hands[seat]),
        "rounds": winners.count(seat),
    }
