"""Seats are checked against the hands that touch and take the cards."""

import pytest

from companion.match import Side
from companion.referee import Query, Topic
from companion.sightings import Showing
from tests.table.script import Script, at, pair

ROUNDS = [("KH", "5S"), ("QH", "4S"), ("2C", "9C"), ("AH", "3S"), ("JD", "6C")]


def touch(script, side):
    return script.show(0.3).show(1.5, at((0, 2), by=side, showing=Showing.BACK))


def asking(*given):
    script = Script(*given)
    script.referee.check_seats()
    assert script.referee.query == Query(Topic.SHOW_SEAT, 0)
    return script


def test_one_touch_confirms_the_seats():
    script = touch(asking(), "left")
    assert (script.heard, script.referee.query) == ([], None)


@pytest.mark.parametrize("sides", [("right", "left"), ("top", "bottom"), ("right", "left", "top")])
def test_they_change_only_when_every_player_has_answered(sides):
    script = asking("war3" if len(sides) == 3 else "war")
    for seat, side in enumerate(sides):
        assert (script.heard, script.referee.query) == ([], Query(Topic.SHOW_SEAT, seat))
        touch(script, side)
    assert (script.heard, script.match.setup.seats, script.referee.query) == (["reseat"], tuple(map(Side, sides)), None)


def test_one_child_who_answers_for_both_changes_nothing():
    script = touch(touch(asking(), "right"), "right")
    assert (script.heard, script.referee.query) == ([], Query(Topic.SHOW_SEAT, 0))


def test_a_hand_that_clears_the_last_cards_away_is_no_answer():
    script, lying = Script().show(0.1, *pair("KH", "5S")), pair("KH", "5S")
    script.referee.ignore_cards()
    script.referee.check_seats()
    touch(script.show(1, *lying).take("right", *lying), "right").show(2)
    assert (script.heard, script.referee.query) == ([], Query(Topic.SHOW_SEAT, 0))


def test_the_question_can_be_skipped():
    script = Script()
    script.referee.check_seats()
    script.referee.decline()
    assert touch(script, "right").round("KH", "5S").heard == ["KH 5S"]


def test_if_nobody_shows_a_seat_the_first_win_is_asked_about():
    script = Script()
    script.referee.check_seats()
    assert script.round("KH", "5S").referee.query == Query(Topic.SWAPPED)


def test_when_the_named_child_keeps_taking_from_the_other_side_it_stops_scolding_and_one_answer_mends_the_game():
    script, hints = Script(seats=["right", "left"]), []
    for first, second in ROUNDS[:3]:
        hints.append(script.round(first, second, "left" if first == "2C" else "right").referee.hint)
    assert ([bool(hint) for hint in hints], script.match.game.score) == ([True, False, False], (25, 27))
    script.do(script.referee.query.yes)
    assert (script.match.setup.seats, script.match.game.score) == ((Side.LEFT, Side.RIGHT), (27, 25))
    assert script.round(*ROUNDS[3], "left").match.game.score == (28, 24)
    assert not script.match.game.uncertain


@pytest.mark.parametrize("laid", [0, 1], ids=["over the called cards", "between the next two"])
def test_an_answer_at_any_moment_loses_no_card_and_leaves_the_score_certain(laid):
    script, next_cards = Script(seats=["right", "left"]), pair("QH", "4S")
    script.referee.check_seats()
    script.show(1, *pair("KH", "5S"))
    if laid:
        script.take("left", *pair("KH", "5S")).show(1).show(0.4, next_cards[0])
    script.do(script.referee.query.yes)
    if not laid:
        script.show(1, *pair("KH", "5S")).take("left", *pair("KH", "5S")).show(1)
    script.show(1, *next_cards)
    assert (script.match.game.score, script.match.game.uncertain) == ((28, 24), False)
