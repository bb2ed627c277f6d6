from datetime import date

import pytest

from companion.match import Answered
from companion.match.extras import Practice
from companion.rules.words import Skill
from companion.teaching import open_quiz
from companion.teaching.progress import Attempt, attempts_in, practice_for, tallies_of, week_of
from tests.helpers import played

SUNDAY, MONDAY = date(2026, 3, 1), date(2026, 3, 2)


@pytest.mark.parametrize(
    ("game", "reveal", "answer", "remembered"),
    [
        ("war", "KH 5S", None, []),
        ("war3", "KH QS 3D", 2, [(Skill.COMPARING, (3, 13), False)]),
        ("pasha", "KH 5S", "different", [(Skill.MATCHING, (2, 3), True)]),
        ("sums", "7H+5S 9D+2C", 13, [(Skill.ADDING, (5, 7), False)]),
    ],
)
def test_what_an_answer_has_shown_is_remembered(game, reveal, answer, remembered):
    attempts = attempts_in(played(reveal, game, extras={"learners": [0]}).after(Answered(1, answer)), MONDAY)
    assert [(each.skill, each.fact, each.is_right) for each in attempts] == remembered


def test_a_sum_that_was_missed_goes_to_the_learner_who_missed_it():
    extras = {"learners": [0, 1], "practice": [{"seat": 1, "missed": [[2, 9]]}]}
    assert open_quiz(played("7H+5S 9D+2C", "sums", extras=extras)).learner == 1
    assert open_quiz(played("7H+5S 9D+3C", "sums", extras=extras)).learner == 0


def test_answers_are_counted_by_the_week():
    attempts = [Attempt(0, day, (6, 9), is_right) for day, is_right in [(SUNDAY, False), *[(MONDAY, True)] * 2]]
    assert [week_of(each.day) for each in attempts] == [date(2026, 2, 23), MONDAY, MONDAY]
    assert [(each.right, each.given) for each in tallies_of(attempts)] == [(0, 1), (2, 2)]


def test_a_pair_is_known_after_two_right_answers_in_a_row_and_missed_until_then():
    answers = {(6, 9): [False, True, True], (11, 12): [True, False, True], (2, 3): [True]}
    attempts = [Attempt(0, MONDAY, pair, each) for pair, were_right in answers.items() for each in were_right]
    assert practice_for(0, attempts, Skill.COMPARING) == Practice(0, missed=((11, 12),), known=((6, 9),))
