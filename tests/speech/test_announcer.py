from dataclasses import replace

import pytest

from companion.language import Language
from companion.match import Corrected, DeckChanged, Extended, Gap, Recounted, Reseated, Reverted, Undone
from companion.speech import Announcer, Narrator
from companion.speech.mending import orders
from companion.speech.sentences import texts
from tests.helpers import NAMES, cards, played

NARRATOR = Narrator(Language("en"), NAMES)
LEARNING = {"extras": {"talk_through": True}}


@pytest.mark.parametrize(
    ("language", "game", "script", "rules", "words"),
    [
        ("en", "war", "", {}, "Turn your top cards!"),
        ("en", "war", "KH 5S", {}, "Аня takes it!"),
        ("ru", "war", "JH QS", LEARNING, "Tom, забирай! Дама старше валета."),
        ("ru", "war", "9H 6S", LEARNING, "Аня, забирай! Девять больше шести."),
        ("ru", "war", "2H AS", {"low_beats_ace": True}, "Аня, забирай! Двойка бьёт туза!"),
        ("ru", "war", "9H 6S", LEARNING | {"wins": "lowest"}, "Tom, забирай! Шесть меньше девяти."),
        ("ru", "war", "7H 7S", {}, "война! Одну закрытую, одну открытую!"),
        ("en", "war", "7H 7S", {"war_cards": 0}, "war! One more card each!"),
        ("ru", "war", "7H 7S / AH 2S", {}, "Аня берёт 6 карт!"),
        ("ru", "war3", "7H 7S 2D / AH 2S 3D", {"war_cards": 5}, "Аня берёт 21 карту!"),
        ("en", "war3", "7H 7S 7D", {}, "Double war! Two down, one up!"),
        ("en", "war3", "= 25 25 1 / KH 5S 2D", {}, "Аня takes it! Лев is out."),
        ("en", "war", "= 51 1 / 7H 7S", {"short_war": "last-card"}, "One down, one up! Tom, your card stays."),
        ("en", "war", "= 50 2 / 7H 7S", {}, "left for a war. Аня takes it! The game is over. Аня wins the game!"),
        ("en", "war", "= 30 22 / time / 2H 5S", {}, "Tom takes it! Time is up! The game is over. Аня wins the game!"),
        ("en", "war", "2H 5S / stop", {}, "The game is over. Tom wins the game!"),
        ("en", "war", "? / time / KH 5S / 7H 7S", {}, "war! Time is up! Count your cards to see who has won."),
        ("en", "pasha", "KH 5H", {}, "Аня takes the pile!"),
        ("en", "pasha", "= 50 2 / KH 5S / QH 4S", {}, "Tom, turn your pile over."),
        ("en", "sums", "5S+7H KD+AC", {}, "7 and 5 is 12. 10 and 1 is 11. Аня takes it!"),
        ("ru", "sums", "5S+7H 9D+3C", {"war_cards": 3}, "война! 3 закрытые, две открытые!"),
    ],
)
def test_what_is_said(language, game, script, rules, words):
    said = Announcer(Language(language), NAMES).sentences(played(script, game, **rules))
    assert " ".join(texts(said)).lower().endswith(words.lower())


def test_the_sums_wait_for_the_child_and_the_call_waits_for_the_sums():
    thinking, *_, call = NARRATOR.announcer.sentences(match := played("5S+7H 9D+2C", "sums"))
    assert (thinking.pause, call.text) == (3, "Аня takes it!")
    assert NARRATOR.board(match) == ["Аня takes it!", "7 and 5 is 12.", "9 and 2 is 11."]


def test_a_score_that_is_found_again_is_said():
    match = played("KH 5S")
    found = replace(match, last=replace(match.last, call=replace(match.last.call, found=True)))
    assert " ".join(texts(NARRATOR.spoken(found))).startswith("Аня takes it! I have found the score again.")
    assert texts(NARRATOR.spoken(found))[-2:] == ["Аня has 27,", "Tom has 25."]


def test_the_board_leads_with_the_games_winner_and_forgets_them_after_more_time():
    match = played("= 30 22 / time / 2H 5S", minutes=5)
    assert NARRATOR.board(match)[0] == "Аня wins the game!"
    assert NARRATOR.board(match.after(Extended(5))) == ["Five more minutes!"]


def test_the_orders_leave_a_round_to_the_talk_through():
    assert orders(played("KH 5S", **LEARNING), Language("en"), NAMES) == []
    assert orders(played("KH 5S"), Language("en"), NAMES) == ["Turn your next cards."]


def test_a_name_with_braces_stays_as_typed():
    assert Announcer(Language("ru"), ["{name}", "%s"]).news(played("KH 5S"))[0] == "{name}, забирай!"


@pytest.mark.parametrize(
    ("event", "words"),
    [
        (Gap(), "I missed a round."),
        (Gap(no_picture=True), "I lost the picture for a while."),
        (Gap(cards("KH 2S")), "That card does not fit my count."),
        (Recounted((26, 25)), "The score is set. Here is the score. Аня has 26, Tom has 25."),
        (Corrected(1, cards("2H 5S"), by_referee=True), "Sorry, I was wrong. Tom takes it!"),
        (Reseated(("right", "left")), "The seats have changed."),
        (Undone(1, by_referee=True), "Sorry, I was wrong. That was no round."),
        (Reseated(("right", "left"), (1, 0)), "The seats have changed. The score is corrected."),
    ],
)
def test_the_referee_owns_up(event, words):
    assert " ".join(texts(NARRATOR.spoken(played("KH 5S").after(event)))).startswith(words)


def test_another_deck_brings_another_score():
    assert texts(NARRATOR.spoken(played("KH 6S").after(DeckChanged(36))))[2:] == ["Аня has 19,", "Tom has 17."]


def test_a_mended_call_says_who_hands_over_what():
    match = played("7H 7S 2D / AH 2S 3D / KH 5S 4D", "war3")
    mended = match.after(Corrected(2, match.last.before.cards_won_by(2)))
    assert NARRATOR.news(mended) == ["Corrected.", "Аня gives Лев 9 cards."]
    assert NARRATOR.news(match.after(Reverted(match.number))) == [
        "Taken back.",
        "Аня gives Tom 1 card.",
        "Аня gives Лев 1 card.",
    ]


def test_a_correction_says_the_war_or_the_winner_that_it_brings():
    mending = NARRATOR.news
    assert mending(played("KH QS").after(Corrected(1, cards("KH KS"))))[2:] == [
        "Put the cards of the war back in the middle.",
        "War!",
        "One down, one up!",
    ]
    assert mending(played("time / KH QS").after(Corrected(2, cards("QS KH"))))[-1] == "Tom wins the game!"


def test_taking_a_count_back_moves_no_cards():
    match = played("KH 5S / = 40 12")
    assert NARRATOR.news(match.after(Reverted(match.number))) == ["Taken back."]
