"""Cards that move between a stock, the pot and aside without being played."""

import pytest

from companion.sightings import Showing
from companion.table.parameters import shipped
from companion.table.tracking import Tracker
from tests.helpers import cards
from tests.table.script import LEFT, RIGHT, Script, at, pair, under_way

BELOW_LEFT, BELOW_RIGHT = (-1.1, 1.5), (1.1, 1.5)


def after_a_war():
    backs = at(LEFT, showing=Showing.BACK), at(RIGHT, showing=Showing.BACK)
    return under_way().show(1.5, *pair("7H", "7S")).show(1.2, *backs).show(1.5, *pair("2C", "9D"))


@pytest.mark.parametrize("looked_at", [1, 2])
def test_a_wars_hidden_cards_may_be_looked_at(looked_at):
    lying = *pair("2C", "9D"), *[at(BELOW_LEFT, "AC"), at(BELOW_RIGHT, "3D")][:looked_at]
    script = after_a_war().show(0.4).show(2, *lying)
    assert script.referee.turned_up == cards("AC 3D")[:looked_at]
    script.take("right", *lying).show(1.5)
    assert script.referee.hint is None
    assert script.round("4C", "JS", "right").heard == ["7H 7S", "2C 9D", "4C JS"]


def test_once_the_pot_is_taken_two_new_cards_are_the_next_round():
    assert after_a_war().take("right", *pair("2C", "9D")).show(1).show(0.3, *pair("AC", "3D")).heard[-1] == "AC 3D"


@pytest.mark.parametrize("away", [1, 4, 20])
def test_won_cards_that_are_laid_out_again_are_no_new_round(away):
    lying = pair("QH", "4S")
    script = under_way().show(1.5, *lying).take("left", *lying).show(away).show(3, *pair("QH", "4S"))
    assert script.take("left", *lying).show(1.5).round("8C", "3D", "left").heard == ["QH 4S", "8C 3D"]


@pytest.mark.parametrize("then", ["3D", "QS"], ids=["the same card", "another"])
def test_a_card_that_goes_back_was_not_played(then):
    poor = at(RIGHT, "3D")
    script = under_way().show(1.2, poor).take("right", poor).show(1.5).show(1, at(LEFT, "8C"))
    assert (script.heard, script.referee.laid) == ([], (cards("8C"), ()))
    assert script.show(0.3, *pair("8C", then)).heard == [f"8C {then}"]


def test_a_card_that_comes_too_soon_may_go_back_or_wait():
    early, lying = at(BELOW_RIGHT, "3D"), pair("QH", "4S")
    waits = under_way().show(1.5, *lying).show(1, *lying, early).show(0.1, early)
    back = under_way().show(1.5, *lying).show(1, *lying, early).take("right", early).show(1, *lying)
    waits.take("left", *lying, while_lying=[early]).show(1, early).show(1, at(LEFT, "8C"), early)
    waits.take("left", at(LEFT, "8C"), early)
    back.take("left", *lying).show(1).show(0.5, *pair("8C", "3D"))
    assert waits.heard == back.heard == ["QH 4S", "8C 3D"]


@pytest.mark.parametrize("seconds_a_card", [0, 0.8], ids=["spread at once", "laid in rows"])
def test_a_deck_that_is_laid_out_face_up_leaves_no_round(seconds_a_card):
    codes = [rank + suit for suit in "HS" for rank in "23456789"]
    rows = [at((-3 + 1.15 * (n % 6), -1.5 + 1.5 * (n // 6)), code, by="left") for n, code in enumerate(codes)]
    script = Script()
    for count in range(1, len(rows) + 1):
        script.show(seconds_a_card, *rows[:count])
    script.show(3, *rows).take("left", *rows).show(3)
    assert script.match.last_reveal is None
    assert script.round("KH", "6C", "left").match.last.call.score == (27, 25)


def test_cards_that_are_pushed_to_the_winner_by_the_loser_bring_no_reproach():
    lying = pair("QH", "4S")
    script = under_way().show(1, *lying).take("right", *lying, towards="left").show(2)
    assert (script.heard, script.referee.hint) == (["QH 4S"], None)


def test_each_lays_two_cards_in_sums():
    script = Script("sums", deck="numbers")
    lying = at((-1.1, -0.8), "7H"), at((1.1, -0.8), "9D"), at((-1.1, 0.8), "5S"), at((1.1, 0.8), "2C")
    assert script.show(1, *lying[:2]).show(1, *lying[:3]).heard == []
    assert (script.show(0.5, *lying).heard, script.match.last.call.winner) == (["7H 5S 9D 2C"], 0)


def test_a_new_card_does_not_take_over_the_time_of_a_sliver_in_its_place():
    sliver = at(LEFT, shown=0.4)
    tracker, frames = Tracker(shipped()), [[sliver]] * 10 + [[]] + [[at(LEFT, "2C")]] * 5
    arrivals = [each for number, frame in enumerate(frames) for each in tracker.see(number / 10, frame)]
    assert [(each.t, each.is_first) for each in arrivals] == [(0, True), (1.1, True)]
