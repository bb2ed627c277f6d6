from datetime import date

from companion.match import Answered, Revealed
from companion.match.extras import Practice
from companion.teaching import results
from companion.teaching.progress import Attempt, practice_for, tally, week_of
from tests.helpers import cards, played

SUNDAY, MONDAY = date(2026, 3, 1), date(2026, 3, 2)


def test_a_question_that_got_no_answer_was_still_asked():
    match = played("", extras={"learners": [0]})
    for reveal, answer in ("KH 5S", 0), ("9C 2D", None), ("3C 8D", None):
        match = match.after(Revealed(cards(reveal)))
        match = match.after(Answered(match.number, answer))
    assert (results(match)[0].right, results(match)[0].asked) == (1, 3)


def test_answers_are_counted_by_the_week():
    attempts = [Attempt(0, day, (6, 9), is_right) for day, is_right in [(SUNDAY, False), *[(MONDAY, True)] * 2]]
    assert [week_of(each.day) for each in attempts] == [date(2026, 2, 23), MONDAY, MONDAY]
    assert tally(attempts) == (2, 3)


def test_a_pair_is_known_after_two_right_answers_in_a_row_and_missed_until_then():
    answers = {(6, 9): [False, True, True], (11, 12): [True, False, True], (2, 3): [True]}
    attempts = [Attempt(0, MONDAY, pair, each) for pair, were_right in answers.items() for each in were_right]
    assert practice_for(0, attempts) == Practice(0, missed=((11, 12),), known=((6, 9),))
