from collections import Counter

import pytest

from companion.rules import RANKS, Card, Rank
from companion.sightings import Odds
from companion.table import Doubt, Trouble
from companion.training.chance import Chance
from companion.training.rehearsal import Faults, Rehearsal, odds_for
from tests.helpers import cards, setup
from tests.table.script import LEFT, RIGHT, Script, at, pair

HEAP = (-3.3, 1.6)


def under_way(game="war", **rules):
    """After one plain reveal the table knows where the players lay."""
    script = Script(game, **rules).show(1, *pair("KH", "6S"))
    script.heard.clear()
    return script if game == "pasha" else script.show(1)


def test_the_top_of_a_heap_is_not_played():
    script = (
        under_way().show(1, at(HEAP, "KH")).show(1).show(2, at(HEAP, "2C")).show(5, at(HEAP, "2C"), at(RIGHT, "9D"))
    )
    assert (script.heard, script.table.doubt) == ([], None)
    assert script.show(1, at(HEAP, "2C"), *pair("3D", "9D")).heard == ["3D 9D"]


def test_a_card_that_lay_aside_already_gets_a_hint():
    script = under_way().show(2, at(HEAP, "2C")).show(3, at(HEAP, "2C"), at(RIGHT, "9D"))
    assert (script.heard, script.table.doubt) == ([], Doubt(Trouble.ASIDE))
    assert script.show(1, *pair("2C", "9D")).heard == ["2C 9D"]


def test_a_card_shown_to_the_lens_counts_only_when_it_is_laid():
    script = under_way().show(3, at(LEFT, "2C", size=2.5), at(RIGHT, "9D"))
    assert script.heard == []
    assert script.show(1, *pair("2C", "9D")).heard == ["2C 9D"]


def test_two_cards_turned_at_once_do_not_fight_each_other():
    script = under_way().show(3, at((-1.4, 0), "2C"), at((-0.6, 0), "9D"))
    assert (script.heard, script.table.doubt) == ([], Doubt(Trouble.TOO_MANY))


def test_play_is_followed_when_the_camera_has_been_moved():
    script = under_way().show(1.5, at((2, 2), "2C"), at((4, 2), "9D")).show(1)
    assert script.show(0.4, at((2, 2), "3C"), at((4, 2), "8D")).heard == ["2C 9D", "3C 8D"]


def test_a_card_taken_back_is_no_event():
    assert under_way().show(2, at(LEFT, "2C")).show(1).round("AC", "9D").heard == ["AC 9D"]


def test_a_missed_top_does_not_put_the_piles_out_of_step():
    script = under_way("pasha").show(1.2, at(LEFT, "6H", rank=0.5), at(RIGHT, "AC")).show(0.4, at(RIGHT, "AC"))
    script.show(0.5, *pair("4S", "AC")).show(1, *pair("4S", "3D"))
    assert script.heard == ["?", "4S 3D"]


def test_after_the_lens_was_covered_the_score_is_uncertain_and_calls_go_on():
    assert under_way().blind(5).show(1).round("2C", "9D").heard == ["?", "2C 9D"]


def test_nothing_was_lost_if_the_same_cards_still_lie_there():
    script = under_way("pasha").blind(5).show(1, *pair("KH", "6S"))
    assert script.show(1, *pair("2C", "9D")).heard == ["2C 9D"]


def test_tops_that_may_be_a_reveal_apart_are_not_paired_after_a_blind_spell():
    script = under_way("pasha").blind(5).show(0.6, *pair("2C", "9D")).show(1.5, *pair("2C", "8H"))
    assert script.show(0.3, *pair("3C", "8H")).show(1, *pair("3C", "7H")).heard == ["?", "?", "3C 7H"]


def test_a_plain_sight_of_the_other_players_card_makes_the_score_uncertain():
    script = under_way()
    for first, second in ("2C", "9C"), ("3C", "8C"), ("QC", "7C"), ("AC", "5C"), ("2D", "KH"):
        script.round(first, second)
    assert script.heard[-2:] == ["?", "2D KH"]


def test_what_the_game_knows_breaks_a_near_tie():
    ranks = tuple({Rank.FIVE: 0.55, Rank.SIX: 0.439}.get(rank, 0.001) for rank in RANKS)
    lying = at(LEFT, "KH"), at(RIGHT, odds=Odds(ranks, odds_for(Card.parse("6S")).suits))
    assert Script(deck=36).show(1, *lying).heard == ["KH 6S"]
    assert Script(deck=52).show(1, *lying).heard == []


@pytest.mark.parametrize(
    ("looks", "trouble"), [({"light": 0.1}, Trouble.DARK), ({"shown": 0.75}, Trouble.COVERED), ({}, Trouble.UNREADABLE)]
)
def test_a_doubt_says_why_and_offers_the_likely_cards(looks, trouble):
    doubt = Script().show(3, at(LEFT, "KH"), at(RIGHT, "5S", rank=0.6, **looks)).table.doubt
    assert doubt == Doubt(trouble, seat=1)
    assert (doubt.question.known, doubt.question.likely) == (cards("KH -"), cards("5S"))


def test_tiny_unreadable_cards_are_too_far():
    assert Script().show(3, at(LEFT, size=0.3), at(RIGHT, size=0.3)).table.doubt.trouble is Trouble.FAR


@pytest.mark.parametrize("game", ["war", "war3", "pasha"])
def test_messy_games_are_called_without_a_slip(game):
    tally = sum((Rehearsal(setup(game), Chance(seed), Faults()).run(100) for seed in range(3)), Counter())
    assert tally["right"] == tally["reveals"] > 200
    assert tally["wrong"] == tally["miscounted"] == 0
