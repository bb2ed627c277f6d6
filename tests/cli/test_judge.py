import subprocess

import pytest

from tests.helpers import COMMAND, ENVIRONMENT, assert_refused, companion, json_lines


def test_json_lines():
    done = companion("judge", "--game", "war", "--rule", "war-cards=3", "--json", typed="7H 7S\nKH 5S\n?\n2C 3C\n")
    assert (done.returncode, done.stderr) == (0, "")
    assert json_lines(done.stdout) == [
        {"cards": ["7H", "7S"], "call": "war", "winner": None, "score": [26, 26], "over": False},
        {"cards": ["KH", "5S"], "call": "win", "winner": 0, "score": [31, 21], "over": False},
        {"cards": ["2C", "3C"], "call": "win", "winner": 1, "score": [30, 22], "over": False, "uncertain": True},
    ]


def test_a_game_that_a_count_ends():
    done = companion("judge", "--json", typed="?\ntime\nKH 5S\n= 20 32\n")
    assert json_lines(done.stdout)[-1] == {"ending": "time", "winner": 1, "score": [20, 32], "over": True}


def test_readable_russian_from_a_file(tmp_path):
    (tmp_path / "игра.txt").write_text("Пьяница\r\nКч 6п\r\n", "utf-16")
    done = companion("judge", tmp_path / "игра.txt", "--players", "Аня,Том", "--language", "ru")
    assert " ".join(done.stdout.split()) == "K♥ 6♠ 27:25 Аня, забирай!"


@pytest.mark.parametrize("page", ["cp866", "cp1251"])
def test_a_russian_console_with_no_suit_symbols(page):
    console = {"env": ENVIRONMENT | {"PYTHONIOENCODING": page}, "encoding": page}
    done = companion("judge", "--language", "ru", typed="KH 5S\nZZ 5S", **console)
    assert " ".join(done.stdout.split()) == "KH 5S 27:25 Игрок 1, забирай!"
    assert "?" not in done.stderr


def test_each_line_is_answered_before_the_next_is_typed():
    with subprocess.Popen([*COMMAND, "judge", "--json"], stdin=subprocess.PIPE, stdout=subprocess.PIPE) as judge:
        judge.stdin.write(b"KH 5S\n")
        judge.stdin.flush()
        assert b'"winner": 0' in judge.stdout.readline()


def test_an_impossible_line_stops_it_after_the_good_ones():
    done = companion("judge", "--json", typed="KH 5S\n\nQH QH\n2C 3C\n")
    assert_refused(done, "line 3", "twice")
    assert (done.returncode, len(json_lines(done.stdout))) == (2, 1)


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (["--rule", "jokers=yes"], ["no house rule", "war-cards"]),
        (["--rule", "war-cards=9"], ["can't be", "0, 1, 2"]),
        (["--rule", "war-cards"], ["NAME=VALUE"]),
        (["--game", "poker"], ["no game", "pasha"]),
        (["missing.txt"], ["missing.txt"]),
        (["--loud"], ["--loud", "--help"]),
    ],
)
def test_bad_arguments(arguments, words):
    assert_refused(companion("judge", *arguments), *words)


@pytest.mark.parametrize("command", [[], ["read"], ["watch"], ["judge"], ["serve"], ["teach"], ["doctor"]])
def test_help_has_examples(command):
    assert "examples:\n  companion" in companion(*command, "--help").stdout
