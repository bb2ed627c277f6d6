"""What a child's answers say, over many games, about each thing that can be asked."""

import random
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from datetime import date, timedelta
from itertools import groupby
from typing import NamedTuple

from companion.match import Match
from companion.match.extras import Fact, Practice
from companion.rules import Rank
from companion.rules.wishes import Wish, wishes_for
from companion.rules.words import Skill
from companion.teaching.quiz import answers_given

RIGHT_TO_KNOW = 2
"""Answers in a row. One right answer may be a guess."""
_WEIGHT_OF_MISSED, _WEIGHT_OF_NEW, _WEIGHT_OF_KNOWN = 6, 3, 1
_SHARE_TO_GO_ON = 0.5
"""Of one skill's wishes: when a child knows so many, the next skill is asked too."""


class Attempt(NamedTuple):
    """An answer that was given. Silence says nothing about what a child knows."""

    seat: int
    day: date
    fact: Fact
    is_right: bool
    skill: Skill = Skill.COMPARING


class Tally(NamedTuple):
    """One learner's answers about one fact, on one day."""

    seat: int
    day: date
    skill: Skill
    fact: Fact
    right: int
    given: int


def attempts_in(match: Match, day: date) -> list[Attempt]:
    """Oldest first."""
    answers = (
        Attempt(quiz.learner, day, quiz.fact(answer), answer == quiz.right, quiz.skill)
        for quiz, answer in answers_given(match)
    )
    return [*answers, *_cards_shown(match, day)][::-1]


def _cards_shown(match: Match, day: date) -> Iterator[Attempt]:
    for step in match.steps() if match.setup.deal().wish else ():
        if step.call and (wish := match.before(step).wish):
            yield Attempt(0, day, (wish.value,), step.call.winner is not None, wish.skill)


def by_fact(attempts: Iterable[Attempt]) -> dict[tuple[Skill, Fact], list[Attempt]]:
    grouped = defaultdict(list)
    for attempt in attempts:
        grouped[attempt.skill, attempt.fact].append(attempt)
    return dict(sorted(grouped.items()))


def practice_for(seat: int, attempts: Iterable[Attempt], skill: Skill) -> Practice:
    """From one learner's attempts, oldest first. Only the latest at each fact count, since children learn."""
    tried = by_fact(each for each in attempts if each.skill is skill)
    latest = {fact: [each.is_right for each in answers[-RIGHT_TO_KNOW:]] for (_, fact), answers in tried.items()}
    missed = tuple(fact for fact, were_right in latest.items() if not all(were_right))
    return Practice(
        seat, missed, tuple(fact for fact, were_right in latest.items() if sum(were_right) == RIGHT_TO_KNOW)
    )


def wishes_to_ask(attempts: Sequence[Attempt], ranks: Sequence[Rank], count: int, chance: random.Random) -> list[Wish]:
    """A sitting for one child: colours and suits first, then ranks, then comparing, and mostly what is not known."""
    weights: dict[Wish, int] = {}
    for skill, group in groupby(wishes_for(ranks), key=lambda wish: wish.skill):
        practice, wishes = practice_for(0, attempts, skill), list(group)
        for wish in wishes:
            is_known, is_missed = (wish.value,) in practice.known, any(wish.value in each for each in practice.missed)
            weights[wish] = _WEIGHT_OF_MISSED if is_missed else _WEIGHT_OF_KNOWN if is_known else _WEIGHT_OF_NEW
        known = sum((wish.value,) in practice.known for wish in wishes)
        if skill is not Skill.COLOURS and known < _SHARE_TO_GO_ON * len(wishes):
            break
    asked: list[Wish] = []
    while len(asked) < count:
        fresh = [wish for wish in weights if wish not in asked[-2:]]
        asked += chance.choices(fresh, [weights[wish] for wish in fresh])
    return asked


def week_of(day: date) -> date:
    """Its Monday."""
    return day - timedelta(days=day.weekday())


def tallies_of(attempts: Sequence[Attempt]) -> list[Tally]:
    given = Counter((each.seat, each.day, each.skill, each.fact) for each in attempts)
    right = Counter((each.seat, each.day, each.skill, each.fact) for each in attempts if each.is_right)
    return [Tally(*asked, right[asked], count) for asked, count in given.items()]
