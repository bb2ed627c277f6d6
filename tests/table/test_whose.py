"""Whose card it is: by the way it came, its place, its known owner and who takes it."""

from dataclasses import replace

import numpy as np
import pytest

from companion.sightings import PileTouch, Probabilities
from companion.table import Doubt, Trouble
from tests.table.script import LEFT, MIDDLE, RIGHT, Script, at, pair, reading, trail, under_way

ABREAST = (0, -0.8), (0, 0.8)


@pytest.mark.parametrize(
    ("seats", "first", "second"),
    [
        (["right", "left"], RIGHT, LEFT),
        (["bottom", "top"], (0.4, 1), (0, -1)),
        (["top-left", "bottom-right"], (0, -1), (0, 1)),
    ],
)
def test_each_card_is_laid_from_its_players_side(seats, first, second):
    assert Script(seats=seats).show(1, at(second, "5S"), at(first, "KH")).heard == ["KH 5S"]


@pytest.mark.parametrize(("first", "second"), [ABREAST, ABREAST[::-1], (RIGHT, LEFT), ((1, 0), (2.2, 0.5))])
def test_the_way_that_a_card_came_outweighs_its_place(first, second):
    assert Script().show(1, at(first, "KH", by="left"), at(second, "5S", by="right")).heard == ["KH 5S"]


@pytest.mark.parametrize(("first", "second"), [ABREAST, ABREAST[::-1]])
def test_when_one_arm_lays_for_both_a_card_is_of_the_stock_that_was_just_touched(first, second):
    def drawn(place, code, *seconds_ago):
        stocks = zip((int(np.argmax(trail(side))) for side in ("left", "right")), seconds_ago, strict=True)
        touches = (PileTouch(pile, *each, trail("left")) for pile, each in enumerate(stocks))
        return replace(at(place, code, by="left"), piles=tuple(touches))

    def heard(*laid):
        return Script().show(1, laid[0]).show(1, *laid).take(None, *laid).show(1).heard

    for_the_other, own = drawn(first, "5S", 5, 0.3), drawn(second, "KH", 0.3, 1.3)
    assert heard(for_the_other, own) == ["KH 5S"]
    assert heard(replace(for_the_other, piles=()), replace(own, piles=())) != ["KH 5S"]


def test_the_second_card_may_land_on_the_first():
    script = Script().show(1, at(MIDDLE, "5S", by="right")).show(0.3).show(1, at(MIDDLE, "KH", by="left"))
    assert script.heard == ["KH 5S"]


def test_with_no_clue_it_asks():
    script = Script().show(2, at(ABREAST[0], "KH", by=None), at(ABREAST[1], "5S", by=None))
    assert (script.heard, script.referee.doubt) == ([], Doubt(Trouble.WHOSE))


def test_a_tie_needs_no_owners():
    script = Script().show(2, at(ABREAST[0], "7H", by=None), at(ABREAST[1], "7S", by=None))
    assert script.match.last.call.verdict == "war"


def test_who_takes_the_cards_settles_a_doubt():
    lying = at((0.3, -0.8), "KH", by=None), at((-0.3, 0.8), "5S", by=None)
    assert Script().show(2, *lying).take("right", *lying).show(0.2).heard == ["5S KH"]


def test_the_familys_places_settle_a_doubt_once_play_moves_on():
    def abreast(first, second, *sides):
        return [at(place, code, by=side) for place, code, side in zip(ABREAST, (first, second), sides, strict=True)]

    script = Script()
    for higher, lower in zip("456789JQK", "3456789JQ", strict=True):
        lying = abreast(higher + "H", lower + "C", "left", "right")
        script.show(1, *lying).take(None, *lying).show(1)
    script.show(1, *abreast("AH", "2D", None, None)).show(1).show(1, *abreast("AD", "3D", "left", "right"))
    assert script.heard[9:] == ["AH 2D", "AD 3D"]


def test_cards_that_were_seen_before_have_known_owners():
    script = Script().round("KH", "6S").round("2C", "9C")
    for first, second in ("3C", "8C"), ("QC", "7C"), ("AC", "5C"), ("2D", "JD"), ("3D", "4D"):
        script.round(first, second)
    script.heard.clear()
    assert script.show(2, at(ABREAST[0], "2C", by=None), at(ABREAST[1], "6S", by=None)).heard == ["6S 2C"]


def test_a_plain_sight_of_the_other_players_card_makes_the_score_uncertain():
    script = under_way()
    for first, second in ("2C", "9C"), ("3C", "8C"), ("QC", "7C"), ("AC", "5C"), ("2D", "KH"):
        script.round(first, second)
    assert script.heard[-2:] == ["?", "2D KH"]


def test_a_better_view_overturns_a_call_and_mends_the_score():
    two_or_three = Probabilities((0.5, 0.499, *[0.001 / 11] * 11), reading("2D").suits)
    script = under_way().show(1.2, at(LEFT, "QC"), at(RIGHT, read=two_or_three))
    assert script.match.game.score == (28, 24)
    assert script.show(1, *pair("QC", "AD")).heard == ["QC 2D", "correction"]
    assert (script.match.game.score, script.match.game.uncertain) == ((26, 26), False)


def test_between_still_pictures_a_card_is_of_the_side_that_it_lies_on():
    assert Script().show(0.3, at(RIGHT, "5S", by=None), at(LEFT, "KH", by=None)).heard == ["KH 5S"]
