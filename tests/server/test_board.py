"""What the board says and offers after an undo, a redo or a mend."""

from contextlib import closing
from dataclasses import replace

import msgspec
import pytest

from companion.language import Language
from companion.match import Answered, Corrected, Extended, Gap, Restored, Revealed, Reverted, TimeUp, Undone
from companion.rules import IllegalMoveError
from companion.server.page.state import page_state
from companion.session.session import Request, Session
from companion.store import Settings, Store
from tests.helpers import Clock, cards, moves, setup

WAR_ORDERS = ["One down, one up!"]
LEARNER = {"learners": [0]}


class Screen:
    """A session as one page sees it."""

    def __init__(self, session):
        self.session = session

    def __getitem__(self, name):
        """A field of the board, or that of each seat."""
        board = msgspec.to_builtins(page_state(self.session.state(), Language("en")).match)
        return board[name] if name in board else tuple(seat[name] for seat in board["seats"])

    def start(self, script, game="war", **agreed):
        self.session.submit(setup(game, minutes=10, **agreed))
        self.play(script)

    def play(self, script):
        for move in moves(script.replace("/", "\n")):
            self.session.submit(move)

    def undo(self):
        self.session.submit(Reverted(self["undo"]["event"]))

    def redo(self):
        self.session.submit(Restored(self["redo"]["event"]))

    def answer(self, answer):
        self.session.submit(Answered(self["quiz"]["event"], answer))

    def mend_first(self, text):
        self.session.submit(Corrected(self["recent"][-1]["event"], cards(text)))


@pytest.fixture
def clock():
    return Clock()


@pytest.fixture
def screen(tmp_path, recognizer, clock):
    with closing(Store(None)) as store:
        yield Screen(Session(store, Settings(tmp_path), recognizer, clock))


@pytest.mark.parametrize(
    ("action", "words", "score", "seconds_left"),
    [
        (Corrected(2, cards("5S KH")), "mended call", (26, 26), 600),
        (Undone(3), "struck-out move", (27, 25), 600),
        (TimeUp(by_hand=True), "last round", (28, 24), 0),
        (Extended(5), "more time", (28, 24), 900),
    ],
)
def test_undo_takes_back_the_last_thing_done_and_redo_brings_it_back(screen, action, words, score, seconds_left):
    screen.start("KH 5S / 9C 2D")
    screen.session.submit(action)
    assert (screen["undo"]["words"], screen["redo"]) == (words, None)
    screen.undo()
    assert (screen["score"], screen["seconds_left"], screen["clock_running"]) == ((28, 24), 600, True)
    assert (screen["undo"]["cards"], screen["redo"]["words"]) == (["9C", "2D"], words)
    screen.redo()
    assert (screen["score"], screen["seconds_left"]) == (score, seconds_left)


def test_a_new_move_ends_the_redo(screen):
    screen.start("KH 5S")
    screen.undo()
    assert (bool(screen["undo"]), bool(screen["redo"])) == (False, True)
    screen.play("2C 9D")
    assert (bool(screen["undo"]), bool(screen["redo"])) == (True, False)


def test_the_public_undo_takes_back_a_reveal_whatever_was_done_since(screen):
    screen.start("KH 5S")
    screen.session.submit(Extended(5))
    screen.session.take_back()
    assert (screen["score"], screen["seconds_left"]) == ((26, 26), 900)


def test_a_wars_orders_come_back_with_an_undo(screen):
    screen.start("7D 7C / KH 5S")
    screen.undo()
    assert (screen["news"][:2], screen["orders"]) == (["Taken back.", "Аня gives Tom 3 cards."], WAR_ORDERS)


def test_a_wars_orders_outlast_the_mend_of_an_earlier_call(screen):
    screen.start("KH 5S / 7D 7C")
    screen.mend_first("5S KH")
    assert (screen["news"][:2], screen["orders"]) == (["Corrected.", "Аня gives Tom 2 cards."], WAR_ORDERS)


def test_an_undo_in_an_open_question_hands_nothing_over(screen):
    screen.start("KH 5S", extras=LEARNER)
    screen.undo()
    assert (screen["news"], screen["score"], screen["quiz"]) == (["Taken back."], (26, 26), None)


def test_the_mend_of_a_war_in_an_open_question_fits_the_cards_on_the_table(screen):
    screen.start("7D 7C", extras=LEARNER)
    screen.answer("same")
    screen.play("9C 2D")
    screen.mend_first("8D 7C")
    assert screen["news"] == [
        "Аня, whose card is higher?",
        "Corrected.",
        "Leave the last cards lying, and take your other cards back from the middle.",
        "Tom gives Аня 1 card.",
    ]
    assert screen["score"] == (27, 25)


def test_a_question_outlasts_the_mend_of_an_earlier_call(screen):
    screen.start("KH 5S", extras=LEARNER)
    screen.answer(0)
    screen.play("2D 9C")
    screen.mend_first("QH 5S")
    assert (screen["news"], screen["score"]) == (["Аня, whose card is higher?", "Corrected."], (27, 25))
    screen.answer(1)
    assert screen["score"] == (26, 26)


@pytest.mark.parametrize(
    ("script", "game", "winners"),
    [
        ("= 51 1 / 5S KH / 9C 2D", "war", [None, None]),
        ("= 25 25 1 / KH 5S 2C / 9C 3D -", "war3", [None, ["5S", "KH", "2C"], None]),
    ],
)
def test_a_winner_whom_the_later_moves_rule_out_is_not_offered(screen, script, game, winners):
    screen.start(script, game)
    assert screen["recent"][-1]["if_won_by"] == winners


def test_a_mend_that_the_later_moves_rule_out_is_refused_for_that_reason(screen):
    screen.start("KH 5S / KH 2S")
    with pytest.raises(IllegalMoveError, match="played after that call would then be impossible"):
        screen.mend_first("KH KS")


def test_the_mend_of_a_call_that_was_taken_back_is_refused_for_that_reason(screen):
    screen.start("KH 5S")
    (call,) = screen["recent"]
    screen.undo()
    screen.play("9C 2D")
    with pytest.raises(IllegalMoveError, match="That call was taken back"):
        screen.session.submit(Corrected(call["event"], cards("5S KH")))


@pytest.mark.parametrize(("call", "mended"), [(-1, "3C KH"), (0, "KH 6D")])
def test_mending_a_misread_lifts_the_gap_that_it_caused(screen, call, mended):
    screen.start("3C KD / 9C 2D")
    screen.session.submit(Gap(cards("KD")))
    screen.play("KD 6D")
    assert screen["uncertain"]
    screen.session.submit(Corrected(screen["recent"][call]["event"], cards(mended)))
    assert (screen["uncertain"], screen["score"]) == (False, (27, 25))


def test_a_round_that_is_being_entered_when_time_runs_out_is_the_last(screen, clock):
    screen.start("KH 5S")
    opened_at = screen["event"]
    clock.now += 600
    screen.session.tick()
    assert screen["orders"] == ["Turn your next cards.", "This is the last round."]
    screen.session.submit(Revealed(cards("9C 2D")), Request(after=opened_at))
    assert screen["outcome"] == {"ending": "time", "winner": 0}


def test_the_clock_that_ran_out_is_not_undone_with_the_last_round(screen, clock):
    screen.start("KH 5S")
    clock.now += 600
    screen.play("9C 2D")
    screen.undo()
    screen.undo()
    screen.play("2C 9D")
    assert screen["outcome"] == {"ending": "time", "winner": 1}


def test_a_pause_is_the_only_news(screen):
    screen.session.submit(setup("war"))
    screen.session.pause(True)
    assert (screen["remark"], screen["is_alert"]) == ("The game is paused.", True)


@pytest.mark.parametrize(
    ("script", "game", "pile", "stays"),
    [
        ("KH 5S", "war", [["KH"]], (False, False)),
        ("KH 5S / 7D 7C", "war", [["7D"]], (True, True)),
        ("7D 7C / time / KH 5S", "war", [["7D"], [None], ["KH"]], (False, False)),
        ("7D 7C / ?", "war", [], (False, False)),
        ("7D 2C / 3S 4H / KH 5H", "pasha", [["7D"], ["3S"], ["KH"]], (True, False)),
        ("= 2 50 / 7D 2C / 3S 4H / 7D 5H", "pasha", [["7D"]], (True, True)),
    ],
)
def test_the_first_seats_pile_is_what_lies_on_the_table(screen, script, game, pile, stays):
    screen.start(script, game)
    assert (screen["pile"][0], screen["stays"]) == (pile, stays)


def test_cards_show_as_they_are_laid_and_hidden_ones_when_they_are_turned_up(screen):
    def piles(**seen):
        return [seat.pile for seat in page_state(replace(screen.session.state(), **seen), Language("en")).match.seats]

    screen.start("7D 7C")
    assert piles(laid=(cards("KH"), ())) == [[["7D"], [None], ["KH"]], [["7C"]]]
    screen.play("KH 5S")
    assert piles(turned_up=cards("AS")) == [[["7D"], ["AS"], ["KH"]], [["7C"], [None], ["5S"]]]
    assert piles(laid=((), cards("2C"))) == [[], [["2C"]]]


def test_chances_in_the_last_round_name_the_draw(screen):
    screen.session.prefer(lambda old: replace(old, chances=True))
    screen.start("KH 5S / time")
    assert screen["draw_chance"] == pytest.approx(1 - sum(screen["chance"]), abs=0.01)
    assert screen["draw_chance"] > 0.2


def test_a_game_that_waits_for_a_count_asks_for_nothing_else(screen):
    screen.start("? / time / KH 5S")
    assert (screen["sign"], screen["is_alert"], screen["remark"].count("Count your cards")) == ("abacus", True, 1)
