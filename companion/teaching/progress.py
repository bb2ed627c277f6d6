"""What a learner's answers say, over many games, about each pair of ranks."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from datetime import date, timedelta
from typing import NamedTuple

from companion.match import Match
from companion.match.extras import Practice, RankPair
from companion.teaching.quiz import closed_quizzes

RIGHT_TO_KNOW = 2
"""Answers in a row. One right answer may be a guess."""


class Attempt(NamedTuple):
    """An answer that was given. Silence says nothing about what a child knows."""

    seat: int
    day: date
    pair: RankPair
    is_right: bool


class Tally(NamedTuple):
    right: int
    given: int


def attempts_in(match: Match, day: date) -> list[Attempt]:
    """Oldest first."""
    answered = ((quiz, answer) for quiz, answer in closed_quizzes(match) if answer is not None)
    return [Attempt(quiz.learner, day, quiz.pair, answer == quiz.right) for quiz, answer in answered if quiz.pair][::-1]


def by_pair(attempts: Iterable[Attempt]) -> dict[RankPair, list[Attempt]]:
    grouped = defaultdict(list)
    for attempt in attempts:
        grouped[attempt.pair].append(attempt)
    return dict(sorted(grouped.items()))


def practice_for(seat: int, attempts: Iterable[Attempt]) -> Practice:
    """From one learner's attempts, oldest first. Only the latest at each pair count, since children learn."""
    latest = {pair: [each.is_right for each in tried[-RIGHT_TO_KNOW:]] for pair, tried in by_pair(attempts).items()}
    missed = tuple(pair for pair, were_right in latest.items() if not all(were_right))
    return Practice(
        seat, missed, tuple(pair for pair, were_right in latest.items() if sum(were_right) == RIGHT_TO_KNOW)
    )


def week_of(day: date) -> date:
    """Its Monday."""
    return day - timedelta(days=day.weekday())


def tally(attempts: Sequence[Attempt]) -> Tally:
    return Tally(sum(each.is_right for each in attempts), len(attempts))
