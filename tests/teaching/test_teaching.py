from datetime import date

import pytest

from companion.language import Language
from companion.match import Answered, Revealed
from companion.rules import IllegalMoveError
from companion.sightings import Showing
from companion.speech import Narrator
from companion.teaching import Guide, Prompt, open_quiz
from companion.teaching.progress import attempts_in
from tests.helpers import NAMES, cards, played
from tests.table.script import LEFT, RIGHT, at, pair

LEARNING = {"learners": [1]}


@pytest.mark.parametrize(
    ("game", "reveal", "rules", "answer", "words"),
    [
        ("war", "9H 6S", {}, 0, "! Аня takes it! Nine is more than six."),
        ("war", "9H 6S", {}, 1, "Let's look together. Аня takes it! Nine is more than six."),
        ("war", "JH QS", {}, None, "Let's look together. Queen stands higher on the ladder. Tom takes it!"),
        ("war", "7H 7S", {}, 0, "Let's look together. The cards stand on the same step of the ladder."),
        ("war", "2H AS", {"low_beats_ace": True}, 1, "Let's look together. In this game the lowest card beats"),
        ("pasha", "9H 6S", {}, "same", "Let's look together. These are hearts, and those are spades."),
        ("pasha", "9H 6H", {}, "different", "Let's look together. Both cards are hearts. Аня takes the pile!"),
        ("sums", "9H+6S 2D+3C", {}, 5, "! 9 and 6 is 15. 3 and 2 is 5. Аня takes it!"),
        ("sums", "9H+6S KD+3C", {}, 12, "A picture counts as ten, and an ace as one. 9 and 6 is 15."),
    ],
)
def test_the_call_waits_for_the_answer(game, reveal, rules, answer, words):
    match, narrator = played(reveal, game, extras=LEARNING, **rules), Narrator(Language("en"), NAMES)
    assert narrator.news(match) == [match.game.words.question.format(name="Tom")]
    assert words in " ".join(narrator.news(match.after(Answered(1, answer))))


def test_a_wrong_sum_is_met_by_counting_on_from_the_greater_card():
    match = played("9H+6S 2D+3C", "sums", extras=LEARNING)
    assert (5 in open_quiz(match).choices, len(set(open_quiz(match).choices))) == (True, 3)
    said = Narrator(Language("en"), NAMES).spoken(match.after(Answered(1, 6)))
    counted = [(each.text, each.cue.card, each.cue.pip) for each in said if each.cue]
    assert counted == [("1.", "3C", 1), ("2.", "3C", 2), ("3.", "3C", 3), ("4.", "2D", 1), ("5.", "2D", 2)]


def test_nobody_is_asked_unless_they_want_it_or_when_there_is_no_plain_answer():
    assert open_quiz(played("9H 6S")) is None
    assert open_quiz(played("KH 5S 5D", "war3", extras=LEARNING)) is None
    assert open_quiz(played("= 51 1 / KH 5S", extras=LEARNING)) is None


def test_the_parent_sees_which_ranks_were_confused():
    match = played("", extras=LEARNING)
    for reveal, answer in ("9H 6S", 1), ("KH 2S", 0), ("6D 9C", 0), ("QD JC", 1):
        match = match.after(Revealed(cards(reveal)))
        match = match.after(Answered(match.number, answer))
    with pytest.raises(IllegalMoveError):
        match.after(Answered(match.number - 1, 0))
    attempts = attempts_in(match.after(match.undo()), date.min)
    assert [(each.fact, each.is_right) for each in attempts] == [((6, 9), False), ((2, 13), True), ((6, 9), False)]


def guided(script, *stages, game="war", extras=None):
    guide, prompts = Guide(played(script, game, extras=extras or {"talk_through": True})), []
    for number, sightings in enumerate(stages):
        for frame in range(40):
            guide.see(4 * number + frame / 10, sightings)
        prompts.append(guide.prompt)
    return prompts


def test_the_talk_through_waits_for_the_table():
    stocks = [at((x, 0), showing=Showing.BACK) for x in (-3, 3)]
    assert guided("", stocks, [at(LEFT, "KH")]) == [Prompt.DEAL, Prompt.DEAL]
    assert guided("KH 5S", pair("KH", "5S"), []) == [Prompt.TAKE, Prompt.TURN]
    assert guided("7H 7S", [at(RIGHT, "7S")], []) == [Prompt.FACE_DOWN, Prompt.FACE_UP]
    assert guided("KH 5H", pair("KH", "5H"), [at(LEFT, "KH")], game="pasha") == [Prompt.TAKE, Prompt.TURN]


def test_an_animal_asks_for_its_card_when_only_one_is_turned():
    stages = pair("KH", "5S"), [], [at(LEFT, "2D")]
    assert guided("KH 5S", *stages, extras={"animal_seat": 1}) == [None, None, Prompt.YOUR_TURN]
    (asked,) = Narrator(Language("en"), NAMES).prompt(Prompt.YOUR_TURN, played("KH 5S", extras={"animal_seat": 1}))
    assert (asked.text, asked.speaker) == ("Turn for yourself, and for me too!", "bear")


def test_it_falls_silent_about_what_is_known_and_still_explains_the_first_war():
    known = "KH 5S / QH 4S / JH 3S / 9H 2S"
    assert (guided(known, []), guided(known + " / 7H 7S", pair("7H", "7S"))) == ([None], [Prompt.FACE_DOWN])
    assert Guide(played("KH 5S")).prompt is None


def test_the_talk_through_has_every_face_down_card_of_a_long_war_laid():
    teacher = Narrator(Language("en"), NAMES).teacher
    assert teacher.prompt(Prompt.FACE_UP, played("7H 7S", war_cards=3)).startswith("Go on face down, 3 in all.")
    assert teacher.prompt(Prompt.FACE_UP, played("7H 7S")).startswith("Now turn a card face up")
