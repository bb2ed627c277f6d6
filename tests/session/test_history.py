"""Lists are made from stored summaries, and a summary does not outlive the code that made it."""

import shutil
from contextlib import closing

import pytest

from companion.match import Answered
from companion.session import history
from companion.session.history import REPLAYS_TO_A_REQUEST, History
from companion.session.session import Session
from companion.store import Settings, Store
from tests.helpers import ROOT, moves, setup

LEARNING = setup(extras={"learners": [0]})


@pytest.fixture
def store(monkeypatch):
    """It counts its replays."""
    with closing(Store(None)) as store:
        store.replays, past = [], store.past
        monkeypatch.setattr(store, "past", lambda start: store.replays.append(start) or past(start))
        yield store


def add_games(store, count):
    for _ in range(count):
        for event in (LEARNING, *moves("KH 5S")):
            store.append(store.next_number(), event, 0)


def test_a_game_is_summarized_when_it_is_left_and_neither_a_restart_nor_a_new_name_replays_it(
    store, tmp_path, recognizer
):
    with closing(Session(store, Settings(tmp_path), recognizer)) as session:
        for _ in range(3):
            session.submit(LEARNING)
            session.submit(Answered(session.submit(*moves("KH 5S")).number, 0))
    store.replace_setups({1: setup(players=["Аня", "Zoe"], extras={"learners": [0]})})
    with closing(Session(store, Settings(tmp_path), recognizer)) as session:
        lines, attempts = session.history.listing().lines, session.history.attempts("Аня")
    assert [(line["players"][1], line["score"]) for line in lines] == [
        (name, [27, 25]) for name in ("Tom", "Tom", "Zoe")
    ]
    assert ([each.is_right for each in attempts], store.replays) == ([True] * 3, [])


def test_with_no_summaries_the_first_rows_come_at_once_and_the_rest_follow(store):
    add_games(store, 35)
    past = History(store, lambda: None)
    first = past.listing()
    assert (len(first.page()), len(store.replays), len(first.uncounted)) == (REPLAYS_TO_A_REQUEST,) * 2 + (25,)
    before = first.page()[-1]["id"]
    assert past.listing(before=before).page(before)[0]["id"] == before - 2
    while past.summarize_one():
        pass
    assert (len(past.listing().page()), sorted(store.replays)) == (35, list(range(1, 70, 2)))


def test_a_summary_that_other_code_made_is_made_again(store, monkeypatch):
    add_games(store, 1)
    History(store, lambda: None).listing()
    monkeypatch.setattr(history, "_code_digest", lambda: "later")
    monkeypatch.setattr(history, "summary_of", lambda match: {"score": "mended"})
    assert History(store, lambda: None).listing().lines[0]["score"] == "mended"


@pytest.mark.parametrize("package", ["rules", "match", "teaching"])
def test_any_change_of_the_rules_or_the_score_is_other_code(tmp_path, monkeypatch, package):
    copy = shutil.copytree(ROOT / "companion", tmp_path / "companion", ignore=shutil.ignore_patterns("*.pyc"))
    digest = history._code_digest()
    monkeypatch.setattr(history, "__file__", str(copy / "session/history.py"))
    assert history._code_digest.__wrapped__() == digest
    with (copy / package / "__init__.py").open("a") as source:
        source.write("MENDED = True\n")
    assert history._code_digest.__wrapped__() != digest
