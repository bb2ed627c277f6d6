"""Faces that are no new cards of the game."""

from companion.match import Counted, Gap
from tests.table.script import LEFT, RIGHT, TOP, Script, at, pair, under_way

HEAP = (-3.3, 1.6)


def test_cards_that_are_covered_nudged_or_dragged_off_are_not_new():
    script = Script().show(1, *pair("KH", "5S")).show(4).show(2, *pair("KH", "5S"))
    script.show(2, at((-1.6, 0.3), "KH"), at((0.2, 0), "5S")).show(1).show(1, at((-4, 0), "KH"), at((-3, 0), "5S"))
    assert script.heard == ["KH 5S"]


def test_an_early_card_does_not_meet_one_of_the_last_round():
    script = Script().show(1, *pair("KH", "5S")).show(1).show(3, *pair("KH", "9C"))
    assert script.show(1, *pair("2D", "9C")).heard == ["KH 5S", "2D 9C"]


def test_a_card_that_is_turned_up_at_its_stock_and_then_pushed_in_counts_once():
    turned = at((-2.8, 0), "2C")
    script = under_way().show(0.6, turned).take("left", turned).show(1, *pair("2C", "9D"))
    assert script.heard == ["2C 9D"]


def test_a_buried_card_that_comes_to_light_is_not_new():
    script = Script("pasha").show(3, *pair("KH", "5S")).show(3, *pair("2S", "9D")).show(3, *pair("KH", "5S"))
    assert script.heard == ["KH 5S", "2S 9D"]


def test_the_top_of_a_heap_is_not_played():
    script = (
        under_way().show(1, at(HEAP, "KH")).show(1, at(HEAP, "KH"), *pair("QH", "3S")).take(None, *pair("QH", "3S"))
    )
    script.show(1).show(2, at(HEAP, "2C")).show(1.5, at(HEAP, "2C"), at(RIGHT, "9D"))
    assert script.heard == ["QH 3S"]
    script.show(1, at(HEAP, "2C"), *pair("3D", "9D")).take("right", *pair("3D", "9D"), while_lying=[at(HEAP, "2C")])
    assert script.heard == ["QH 3S", "3D 9D"]


def test_nor_is_that_of_a_heap_which_reaches_into_the_play_area():
    near = (-2.4, 0.6)
    script = (
        under_way().show(1, at(near, "KH")).show(1, at(near, "KH"), *pair("QH", "3S")).take(None, *pair("QH", "3S"))
    )
    assert script.show(1, at(near, "3S")).show(2, at(near, "3S"), at(RIGHT, "9D")).heard == ["QH 3S"]
    assert script.show(1, at(near, "3S"), *pair("3D", "9D")).heard == ["QH 3S", "3D 9D"]


def test_a_card_that_was_won_just_before_a_count_is_not_played_from_the_edge():
    dragged = at((2.4, 0), "6S")
    script = under_way().do(Counted((30, 22))).show(0.3, dragged).show(0.8, dragged, at(LEFT, "7C"))
    assert script.round("7C", "10C", "right").heard == ["7C 10C"]


def test_a_card_shown_to_the_lens_counts_only_when_it_is_laid():
    script = under_way().show(3, at(LEFT, "2C", size=2.5), at(RIGHT, "9D"))
    assert script.heard == []
    assert script.show(1, *pair("2C", "9D")).heard == ["2C 9D"]


def test_two_cards_of_one_player_do_not_fight_each_other():
    assert under_way().show(3, at((-1.4, 0), "2C"), at((-0.6, 0), "9D")).heard == []


def test_two_cards_of_one_loose_pile_do_not_fight_each_other():
    under, unread = (-1.7, 0), at(RIGHT, "7S", rank=0.3)
    script = under_way("pasha").show(1.5, at(under, "QD"), unread).show(0.3, at(under, "QD", shown=0.5), unread)
    assert script.show(1, at(under, "QD", shown=0.5), at((-0.6, 0), "6C")).match.last.reveals == 1


def test_something_unreadable_beside_a_plain_reveal_is_ignored():
    assert Script().show(2, *pair("KH", "5S"), at(TOP)).heard == ["KH 5S"]


def test_a_card_that_peeks_from_under_a_pile_is_never_new():
    script = under_way("pasha").do(Gap()).show(3, at(LEFT, "KH"), at((-0.6, 0), "10H", shown=0.5), at(RIGHT, "9D"))
    assert script.heard == []


def test_a_called_top_that_is_read_badly_after_a_nudge_is_no_new_card():
    script = under_way("pasha").show(0.4, at(LEFT, "KH")).show(1, at(LEFT, "KH"), at((1.4, 0), "6S", rank=0.3))
    assert script.show(0.3).show(1, *pair("2C", "9D")).heard == ["2C 9D"]


def test_a_card_left_face_up_at_the_deal_is_ignored_once_the_players_say_so():
    left_over = at((0, 2), "AS")
    script = Script().show(1, left_over)
    script.referee.ignore_cards()
    script.show(1).show(2, left_over, at(RIGHT, "9D")).show(1, left_over, *pair("2C", "9D"))
    assert script.heard == ["2C 9D"]


def test_play_is_followed_when_it_moves_to_another_part_of_the_table():
    script = under_way()
    for first, second in ("2C", "9D"), ("3C", "8D"), ("4C", "7D"):
        lying = at((0.6, 2.4), first, by="left"), at((2.8, 2.4), second, by="right")
        script.show(1.5, *lying).take(None, *lying).show(1)
    assert [each for each in script.heard if each != "?"] == ["2C 9D", "3C 8D", "4C 7D"]
