import random
from dataclasses import asdict
from datetime import date

import pytest

from companion.language import Language
from companion.match import FINISH_NOW, Match, Revealed, Setup
from companion.rules import FULL_DECK, RANKS, Card, HouseRules
from companion.rules.wishes import Wish, wishes_for
from companion.rules.words import Skill
from companion.speech import Narrator
from companion.speech.sentences import texts
from companion.teaching.progress import Attempt, attempts_in, wishes_to_ask
from companion.teaching.showing import ShownCards
from companion.training import held_up
from companion.vision.held_cards import held_cards
from tests.helpers import setup
from tests.table.script import LEFT, RIGHT, at
from tests.vision.staged import deck

RED, HEART, SEVEN, OVER_FIVE = (
    Wish(Skill.COLOURS, 0),
    Wish(Skill.SUITS, 2),
    Wish(Skill.RANKS, 7),
    Wish(Skill.COMPARING, 5),
)
NARRATOR = Narrator(Language("en"), ["Anna"])


def sitting(shown, *wishes, **rules):
    match = Match(setup("show-me", players=["Anna"], extras={"wishes": list(map(asdict, wishes))}, **rules))
    for code in shown.split():
        match = match.after(Revealed((Card.parse(code),)))
    return match


@pytest.mark.parametrize(
    ("wish", "words", "right", "wrong"),
    [
        (RED, "Show me a red card!", "2D", "2S"),
        (HEART, "Show me a heart!", "KH", "KD"),
        (SEVEN, "Show me a seven!", "7C", "8C"),
        (OVER_FIVE, "Show me a card higher than this five!", "6S", "5S"),
    ],
)
def test_it_asks_again_until_the_card_is_found(wish, words, right, wrong):
    assert NARRATOR.news(sitting("", wish, Wish(Skill.RANKS, 13)))[-1] == words
    assert NARRATOR.news(sitting(wrong, wish, Wish(Skill.RANKS, 13)))[-1] == words
    assert NARRATOR.news(sitting(f"{wrong} {right}", wish, Wish(Skill.RANKS, 13)))[-1] == "Show me a king!"


def test_whatever_is_shown_is_named_and_its_pips_are_counted():
    said = NARRATOR.spoken(sitting("3S", RED))
    assert texts(said)[:2] == ["That's the three of spades.", "It's black."]
    assert [(each.text, each.cue.pip) for each in said if each.cue] == [("1.", 1), ("2.", 2), ("3.", 3)]
    assert {each.speaker for each in said} == {"fox"}
    assert NARRATOR.news(sitting("KH", RED, deck=20))[0] == "That's the king of hearts."


def test_eight_cards_make_a_sitting_which_nobody_wins_and_a_third_miss_moves_on():
    assert not sitting("2H " * 7, RED).game.outcome()
    for match in sitting("2H " * 8, RED), sitting("2S " * 3 + "2H " * 7, RED), sitting("2H", RED).after(FINISH_NOW):
        assert (match.game.outcome().winner, NARRATOR.news(match)[-1]) == (None, "Here is a medal for you!")


def test_a_sitting_is_stored_and_its_answers_join_those_of_the_lessons():
    match = sitting("2S 2H 7C", RED, SEVEN)
    assert Setup.from_json(match.setup.to_json()) == match.setup
    assert [(each.skill, each.fact, each.is_right) for each in attempts_in(match, date.min)] == [
        (Skill.COLOURS, (0,), False),
        (Skill.COLOURS, (0,), True),
        (Skill.RANKS, (7,), True),
    ]


def test_the_questions_follow_what_the_child_knows():
    def asked(attempts, ranks=RANKS):
        return wishes_to_ask(attempts, ranks, 400, random.Random(0))

    def knowing(*skills):
        return [
            Attempt(0, date.min, (each.value,), True, each.skill)
            for each in wishes_for(RANKS) * 2
            if each.skill in skills
        ]

    assert {wish.skill for wish in asked([])} == {Skill.COLOURS, Skill.SUITS}
    assert {wish.skill for wish in asked(knowing(Skill.SUITS))} == {Skill.COLOURS, Skill.SUITS, Skill.RANKS}
    wishes = asked([*knowing(Skill.SUITS, Skill.RANKS), Attempt(0, date.min, (7,), False, Skill.RANKS)])
    assert OVER_FIVE in wishes
    assert wishes.count(SEVEN) > 2 * wishes.count(Wish(Skill.RANKS, 8))
    small = HouseRules(deck=20)
    assert all(any(map(wish.is_met_by, small.cards)) for wish in asked(knowing(Skill.SUITS, Skill.RANKS), small.ranks))


def test_a_card_is_named_when_it_comes_and_not_while_it_lies_there():
    king, five = at(LEFT, "KH"), at(RIGHT, "5S")
    # The king lay there first. The five is laid, hidden by an arm, and shown again; then the king is picked up.
    stages = [king], [king, five], [king], [king, five], [king], [king, at((0, 2), "5S")], [at(RIGHT, "KH")]
    shown = ShownCards()
    named = [(n, shown.see(4 * n + frame / 10, lying, [])) for n, lying in enumerate(stages) for frame in range(40)]
    assert [(stage, str(card)) for stage, card in named if card] == [(1, "5S"), (5, "5S"), (6, "KH")]


def test_each_card_that_is_held_up_is_named_soon_and_once(recognizer):
    cards, shown = random.Random(0).sample(FULL_DECK, 3), ShownCards()
    frames = list(held_up.frames(cards, deck().faces, 0))[::3]
    named = [
        (t, card) for t, each in frames if (card := shown.see(t, [], held_cards(each, recognizer, recognizer.deck)))
    ]
    assert [card for _, card in named] == cards
    assert max(t - held_up.shown_at(number) for number, (t, _) in enumerate(named)) < 0.5
