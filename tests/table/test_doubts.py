"""What it says when it can't call: a question, a gap or a hint. It is never silent."""

from dataclasses import replace

import pytest

from companion.match import Counted, Gap, Revealed
from companion.referee import Referee
from companion.sightings import Showing
from companion.table import Doubt, Hint, Slip, Trouble
from tests.helpers import cards
from tests.table.script import FRAME, LEFT, RIGHT, Script, at, pair, under_way


@pytest.mark.parametrize(
    ("second", "rules", "doubt"),
    [
        (at(RIGHT, "5S", rank=0.6), {}, Doubt(Trouble.UNREADABLE, 1)),
        (at(RIGHT, "5S", rank=0.6, light=0.1), {}, Doubt(Trouble.DARK, 1)),
        (at(RIGHT, "5S", rank=0.6, shown=0.6), {}, Doubt(Trouble.COVERED, 1)),
        (at(RIGHT, showing=Showing.JOKER), {}, Doubt(Trouble.JOKER, 1)),
        (at(RIGHT, "5S"), {"deck": 36}, Doubt(Trouble.NOT_IN_DECK)),
    ],
)
def test_it_doubts_rather_than_guesses_and_says_why(second, rules, doubt):
    script = Script(**rules).show(1.2, at(LEFT, "9H"), second)
    assert (script.heard, script.referee.doubt) == ([], doubt)


def test_in_a_burnt_out_picture_it_blames_the_light():
    script = Script().show(1.2, at(LEFT, "9H"), at(RIGHT, "5S", rank=0.6), is_burnt_out=True)
    assert script.referee.doubt == Doubt(Trouble.BRIGHT, 1)
    assert script.referee.doubt.question.likely == cards("5S")


@pytest.mark.parametrize("unsure", [{"suit": 0.6}, {"rank": 0.93}])
@pytest.mark.parametrize(("light", "heard"), [(0.8, 1), (1, 0)])
def test_a_burnt_out_card_is_not_called_unless_the_reader_was_sure_of_it(unsure, light, heard):
    script = under_way().show(3, at(LEFT, "AH"), at(RIGHT, "5S", light=light, **unsure))
    assert (len(script.heard), bool(script.referee.doubt)) == (heard, not heard)


def test_the_question_is_about_the_burnt_out_card():
    doubt = under_way().show(3, at(LEFT, "AH", rank=0.8), at(RIGHT, "5S", light=1, rank=0.93)).referee.doubt
    assert (doubt.seat, doubt.question.known[1], doubt.question.likely) == (1, None, cards("5S"))


def test_a_burnt_out_card_that_was_surely_read_is_called():
    assert under_way().show(1, at(LEFT, "9H"), at(RIGHT, "5S", light=1)).heard == ["9H 5S"]


def test_a_doubt_offers_the_likely_cards():
    question = Script().show(3, at(LEFT, "9H"), at(RIGHT, "5S", rank=0.6)).referee.doubt.question
    assert (question.known, question.likely) == (cards("9H -"), cards("5S"))


def test_tiny_unreadable_cards_are_too_far():
    script = Script().show(3, at((-0.33, 0), size=0.3), at((0.33, 0), size=0.3))
    assert script.referee.doubt.trouble is Trouble.FAR


def test_a_reveal_that_was_never_read_is_a_gap():
    lying = at(LEFT, "9H"), at(RIGHT)
    assert under_way().show(2, *lying).take(None, *lying).show(1).round("2C", "9C").heard == ["?", "2C 9C"]


@pytest.mark.parametrize("game", ["war", "pasha"])
def test_a_player_whose_cards_are_never_seen_is_named_by_the_second_round(game):
    script = under_way(game)
    for code in "2C", "3D":
        script.show(0.4).show(1.5, at(LEFT, code))
        script.take("right", at(LEFT, code)) if game == "war" else script.show(0.5, at(LEFT, code))
    assert (script.referee.doubt, script.match.game.uncertain) == (Doubt(Trouble.UNSEEN, 1), True)


@pytest.mark.parametrize("game", ["war", "pasha"])
def test_a_deck_that_cannot_be_read_is_named_at_once(game):
    script, doubts = Script(game), []
    for shift in 0, 0.5, -0.5:
        lying = at((-1.1, shift)), at((1.1, shift))
        doubts.append(script.show(0.6).show(1.2, *lying).referee.doubt)
        script.take(None, *lying) if game == "war" else None
    assert doubts[0].trouble is doubts[1].trouble is Trouble.UNREADABLE
    assert script.match.game.uncertain


def test_an_unread_top_does_not_put_the_piles_out_of_step():
    script = (
        under_way("pasha").show(0.4).show(1.2, at(LEFT, "6H", suit=0.4), at(RIGHT, "AC")).show(0.4, at(RIGHT, "AC"))
    )
    assert script.show(0.5, *pair("4S", "AC")).show(1, *pair("4S", "3D")).heard == ["?", "4S 3D"]


def test_nor_does_a_top_that_was_never_sighted():
    script = under_way("pasha")
    for first, second in ("2C", "9D"), ("3C", "8D"), ("4C", "7D"), ("5C", "JD"), ("7C", "QD"):
        script.show(0.5).show(1.5, *pair(first, second))
    script.show(0.5).show(1.5, at(LEFT, "8C")).show(0.5, at(LEFT, "8C")).show(0.3, at(RIGHT, "2D"))
    assert script.show(1.5, *pair("9C", "2D")).show(0.5).show(1.5, *pair("10C", "3D")).heard[5:] == [
        "?",
        "9C 2D",
        "10C 3D",
    ]


def test_after_the_lens_was_covered_the_score_is_uncertain_and_calls_go_on():
    assert under_way().blind(5).show(1).round("2C", "9D").heard == ["?", "2C 9D"]


def test_nothing_was_lost_if_the_same_cards_still_lie_there():
    script = under_way("pasha").blind(5).show(1, *pair("KH", "6S"))
    assert script.show(1, *pair("2C", "9D")).heard == ["2C 9D"]


def test_tops_that_may_be_a_reveal_apart_are_not_paired_after_a_blind_spell():
    script = under_way("pasha").blind(5).show(0.6, *pair("2C", "9D")).show(1.5, *pair("2C", "8H"))
    script.show(0.3, *pair("3C", "8H")).show(1, *pair("3C", "7H")).show(0.5).show(1, *pair("4C", "JH"))
    assert (script.heard[0], script.heard[-1]) == ("?", "4C JH")
    assert not {"2C 9D", "3C 8H"} & set(script.heard)


def test_a_card_glimpsed_before_a_blind_spell_is_not_paired_with_one_after_it():
    script = under_way().show(FRAME, at(LEFT, "AH")).blind(5).show(1, at(RIGHT, "2D")).show(1.5, *pair("5D", "2D"))
    script.take("left", *pair("5D", "2D"))
    assert script.heard[0] == "?"
    assert "AH 2D" not in script.heard


def test_a_card_left_over_from_a_blind_spell_is_not_paired_with_the_next_reveal():
    script = under_way().blind(3).show(0.5, at(LEFT, "5D")).show(0.3, *pair("5D", "JD")).show(0.1, at(RIGHT, "JD"))
    *before, last = script.show(2, *pair("4S", "JD")).take("right", *pair("4S", "JD")).heard
    assert (set(before), last) == ({"?"}, "4S JD")


def test_a_heap_that_looks_the_same_is_no_sign_that_no_round_has_passed():
    heap = at((-3, 1.5), "KH")
    script = under_way().show(1, heap).blind(5).show(1, heap)
    assert script.show(1, heap, *pair("2C", "9D")).heard == ["?", "2C 9D"]


@pytest.mark.parametrize(("seconds", "before"), [(3, "3H 9S"), (6, "?")])
def test_a_blind_spell_is_a_gap_if_the_next_card_comes_a_round_late(seconds, before):
    script = Script()
    for first, second in ("KH", "6S"), ("2H", "7S"), ("QH", "8S"), ("3H", "9S"):
        script.show(2).round(first, second)
    assert script.blind(seconds).show(0.5).round("2C", "9D").heard[-2:] == [before, "2C 9D"]


def test_a_count_made_while_the_camera_was_off_stands():
    assert under_way().blind(30).do(Counted((20, 32))).show(1).round("2C", "9D").heard == ["2C 9D"]


def test_a_missed_reveal_is_not_forgotten_when_the_next_is_entered_by_tap():
    first, second = (at(LEFT, "9H"), at(RIGHT)), (at(LEFT, "4D"), at(RIGHT))
    script = under_way().show(3, *first).take(None, *first).show(1.5).show(3, *second)
    assert (script.heard, script.referee.doubt.seat) == (["?"], 1)
    script.do(Revealed(cards("4D QC"))).show(1, *second).take(None, *second).show(1.5).round("JH", "2S")
    assert (script.heard, script.match.game.uncertain) == (["?", "JH 2S"], True)


@pytest.mark.parametrize(("counts", "heard"), [(None, ["?", "JH 2S"]), ((28, 24), ["JH 2S"])])
def test_a_missed_reveal_outlasts_a_pause_but_not_a_count(counts, heard):
    lying = at(LEFT, "9H"), at(RIGHT)
    script = under_way().show(3, *lying).take(None, *lying)
    script.referee.paused = True
    script.show(5).do(Counted(counts)) if counts else script.show(5)
    script.referee.paused = False
    assert script.show(1).round("JH", "2S").heard == heard


def test_a_skipped_face_down_card_gets_a_hint():
    back = at(LEFT, showing=Showing.BACK)
    skipped = Script().show(1, *pair("7H", "7S")).show(1, back, at(RIGHT, "7S")).show(0.3).show(1, *pair("2C", "9D"))
    assert (skipped.heard[-1], skipped.referee.hint) == ("2C 9D", Hint(Slip.SKIPPED_FACE_DOWN, 1))
    assert Script().show(1, *pair("7H", "7S")).show(1.2).show(1, *pair("2C", "9D")).referee.hint is None


def test_face_down_cards_that_show_only_when_the_hands_have_left_were_not_skipped():
    backs = at((-2, 0), showing=Showing.BACK), at((2, 0), showing=Showing.BACK)
    script = Script().show(1, *pair("7H", "7S")).show(0.3).show(0.5, *pair("2C", "9D"))
    assert script.show(1, *pair("2C", "9D"), *backs).referee.hint is None


def test_racing_past_a_suit_match_gets_a_hint():
    raced = Script("pasha").show(1, *pair("KH", "5H")).show(0.3).show(1, *pair("2C", "9D"))
    assert raced.referee.hint == Hint(Slip.RACED_PAST, 1)
    taken = Script("pasha").show(1, *pair("KH", "5H")).show(1.5, at(LEFT, "KH")).show(1, *pair("2C", "9D"))
    assert taken.referee.hint is None


@pytest.mark.parametrize(("taker", "hint"), [("right", Hint(Slip.WRONG_WAY, 0)), ("left", None)])
def test_cards_that_the_loser_takes_get_a_hint_and_the_call_stands(taker, hint):
    script = Script().round("KH", "5S", taker)
    assert (script.heard, script.referee.hint) == (["KH 5S"], hint)


def test_a_restart_over_the_called_cards_invents_no_gap():
    script = under_way().show(1, *pair("QH", "4S"))
    script.referee = Referee(script.match)
    lying = [replace(each, came_from=None) for each in pair("QH", "4S")]
    script.show(1, *lying).take("left", *lying).show(1).round("2C", "9C")
    assert script.heard == ["QH 4S", "2C 9C"]


def test_a_call_that_the_log_refuses_marks_the_score():
    script, lying = under_way(), pair("9H", "5S")
    times = (script.t + FRAME * number for number in range(1, 30))
    refused = next(events for t in times if (events := script.referee.step(t, list(lying))))
    assert [type(each) for each in refused] == [Revealed]
    assert script.referee.step(next(times), list(lying))[0] == Gap()
