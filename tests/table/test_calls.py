"""When a reveal is called, and when it is not."""

import random
from itertools import islice

import pytest

from companion.match import Corrected, Counted, Revealed, Undone
from companion.rules import RANKS, Rank
from companion.sightings import Probabilities, Showing
from companion.training import dealer
from tests.helpers import cards
from tests.table.script import FRAME, LEFT, RIGHT, TOP, Script, at, pair, reading, under_way


def test_a_reveal_is_called_once_however_long_it_lies():
    assert Script().show(30, *pair("KH", "5S")).heard == ["KH 5S"]


def test_it_waits_for_the_slower_player():
    script = Script().show(10, at(LEFT, "KH"))
    assert script.heard == []
    assert script.show(0.3, *pair("KH", "5S")).heard == ["KH 5S"]


def test_a_sliding_card_has_not_settled():
    script = Script()
    for step in range(10):
        script.show(FRAME, at(LEFT, "KH"), at((4 - step * 0.3, 0), "5S"))
    assert script.heard == []


def test_three_players_and_then_two():
    three = at(TOP, "2D"), *pair("KH", "5S")
    script = Script("war3").do(Counted((25, 1, 25))).show(1, *three).take("left", *three).show(1)
    assert script.round("3H", "9S").heard == ["KH 2D 5S", "3H - 9S"]


def test_a_war_waits_for_both_new_cards():
    back = {"showing": Showing.BACK}
    script = Script().show(1, *pair("7H", "7S")).show(2, at(LEFT, **back), at(RIGHT, "7S"))
    script.show(2, at(LEFT, "AC"), at(RIGHT, "7S")).show(1, at(LEFT, "AC"), at(RIGHT, **back))
    assert script.show(1, *pair("AC", "2D")).heard == ["7H 7S", "AC 2D"]


def test_a_standing_card_is_repeated():
    script = Script(short_war="last-card").do(Counted((51, 1))).show(1, *pair("7H", "7S"))
    assert script.show(1, *pair("2C", "7S")).heard == ["7H 7S", "2C 7S"]


def test_a_new_top_never_meets_the_old_top_of_the_other_pile():
    script = Script("pasha").show(1, *pair("KH", "5S")).show(1, at(LEFT, "2S")).show(3, *pair("2S", "5S"))
    script.show(1.5, *pair("2S", "9D")).show(0.5)
    assert script.show(1, *pair("3C", "8D")).heard == ["KH 5S", "2S 9D", "3C 8D"]


def test_a_lone_card_that_has_just_won_can_be_played_again():
    script = Script().do(Counted((1, 51))).round("KH", "5S", "left").show(1)
    assert script.round("KH", "9C").heard == ["KH 5S", "KH 9C"]


def test_a_look_alike_laid_exactly_on_the_last_top_is_a_new_card():
    script = Script("pasha").show(1, at(LEFT, "3D"), at(RIGHT, "3S", rank=0.999)).show(0.3)
    assert script.show(1, at(LEFT, "3H"), at(RIGHT, "2S", rank=0.999)).heard == ["3D 3S", "3H 2S"]


def test_war_does_not_need_the_suit_and_notes_the_guess_but_pasha_needs_it():
    unsure = at(LEFT, "KH"), at(RIGHT, "5S", suit=0.6)
    war = Script().show(1.2, *unsure)
    assert (war.heard, war.match.last.call.guessed) == (["KH 5S"], (1,))
    assert Script("pasha").show(9, *unsure).heard == []


def test_a_guessed_suit_does_not_keep_the_real_card_from_being_played():
    script = Script().show(1.2, at(LEFT, "7H"), at(RIGHT, "7S", suit=0.6)).show(1.5)
    assert script.round("7S", "9D", "right").heard == ["7H 7S", "7S 9D"]


def test_a_doubt_about_a_suit_does_not_hold_up_a_tie():
    seven = Probabilities(reading("7H").ranks, (0.01, 0.43, 0.55, 0.01))
    assert Script().show(1.2, at(LEFT, "7H"), at(RIGHT, read=seven)).heard == ["7H 7D"]


def test_a_doubt_about_a_rank_matters_only_if_it_changes_the_winner():
    ranks = tuple({Rank.FIVE: 0.55, Rank.SIX: 0.4499}.get(rank, 1e-5) for rank in RANKS)
    five_or_six = at(RIGHT, read=Probabilities(ranks, reading("6S").suits))
    assert Script().show(2, at(LEFT, "KH"), five_or_six).heard == ["KH 5S"]
    assert Script().show(2, at(LEFT, "6H"), five_or_six).heard == []
    assert Script(deck=36).show(2, at(LEFT, "6H"), five_or_six).heard == ["6H 6S"]


def test_guesses_never_add_up():
    script = Script("pasha")
    for number in range(30):
        script.show(0.2, at(LEFT, "KH"), at(RIGHT, "5S", suit=0.35 + number / 1000))
    assert script.heard == []


def test_a_card_that_is_read_at_last_is_called_with_no_gap():
    assert Script().show(3, at(LEFT, "KH"), at(RIGHT)).show(1, *pair("KH", "5S")).heard == ["KH 5S"]


def test_cards_entered_by_tap_are_not_called_again_nor_missed():
    script = Script().show(2, at(LEFT, "KH"), at(RIGHT)).do(Revealed(cards("KH 5S")))
    script.show(2, at(LEFT, "KH"), at(RIGHT)).show(2, *pair("KH", "5S")).show(1)
    assert script.round("2C", "9C").heard == ["2C 9C"]


@pytest.mark.parametrize("change", [Undone(1), Corrected(1, cards("5S KH")), Counted((20, 32))])
def test_cards_are_not_called_again_after_a_tap_though_a_hand_hides_them(change):
    script = Script().show(1, *pair("KH", "5S")).do(change).show(2, *pair("KH", "5S")).show(1)
    assert script.show(2, *pair("KH", "5S")).heard == ["KH 5S"]
    assert script.take(None, *pair("KH", "5S")).round("2C", "9D").heard == ["KH 5S", "2C 9D"]


def test_a_wars_cards_may_end_a_row_far_from_the_familys_places():
    script = Script(war_cards=3)
    for first, second in ("7C", "4S"), ("QH", "10S"), ("2D", "10H"), ("8C", "KD"), ("3C", "JD"):
        script.round(first, second)
    tied, deciding = pair("4C", "4H"), (at((-3.3, 1.5), "9D"), at((3.3, 1.5), "2C"))
    assert script.show(4, *tied).show(1, *tied, *deciding).heard[-2:] == ["4C 4H", "9D 2C"]


def test_a_resumed_game_does_not_call_the_cards_left_on_the_table():
    assert Script().do(Revealed(cards("KH 5S"))).show(9, *pair("KH", "5S")).heard == []


def test_cards_that_were_ignored_count_when_they_are_played_to_the_same_place_later():
    lying = pair("9H", "3S")
    script = Script().show(0.1, *lying)
    script.referee.ignore_cards()
    assert script.show(2, *lying).show(1).show(2, *lying).heard == []
    assert script.take(None, *lying).show(10).round("9H", "3S").heard == ["9H 3S"]


def test_cards_that_come_in_a_pause_are_no_part_of_the_game():
    script = under_way()
    script.referee.paused = True
    script.round("2C", "9D").referee.paused = False
    assert script.round("3C", "8D").heard == ["3C 8D"]


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize(("game", "places"), [("war", [LEFT, RIGHT]), ("war3", [LEFT, TOP, RIGHT])])
def test_a_long_calm_game_is_followed_exactly(game, places, seed):
    script = Script(game, deck=36, short_war="last-card")
    for played in islice(dealer.play(script.match.game, random.Random(seed)), 150):
        lying = [at(place, str(card)) for place, card in zip(places, played.call.cards, strict=True) if card]
        assert script.show(0.8).show(1, *lying).match.last.call == played.call
        if played.call.winner is not None:
            script.take(None, *lying)
