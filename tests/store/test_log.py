import shutil
import sqlite3
from contextlib import closing

import pytest

from companion.errors import CompanionError
from companion.match import Answered, Undone
from companion.session.history import History
from companion.store import Settings, Store
from tests.helpers import FIXTURES, moves, played, setup


def write(path, *events):
    with closing(Store(path)) as store:
        for event in events:
            number = store.next_number()
            store.append(number, event, played=number * 10)


def resume(path):
    with closing(Store(path)) as store:
        return store.resume()


def test_a_new_log_has_no_match(tmp_path):
    assert resume(tmp_path / "log") is None


def test_the_newest_match_is_resumed_with_its_clock(tmp_path):
    agreed = setup("pasha", minutes=5, deck=36)
    write(tmp_path / "log", setup(), *moves("KH 5S"), agreed, *moves("KH 6S\n?\n= 20 16\ntime\n7C 9C"), Undone(8))
    match, seconds = resume(tmp_path / "log")
    assert (match.setup, match.number, seconds) == (agreed, 9, 90)
    assert match.game == played("KH 6S / ? / = 20 16 / time", "pasha", deck=36).game


def test_a_log_of_version_1_opens_whole(tmp_path):
    match, _ = resume(shutil.copy(FIXTURES / "formats/games-v1.sqlite", tmp_path))
    assert (match.setup.game, match.setup.players, match.setup.minutes) == ("war3", ("Аня", "Tom", "Лев"), 10)
    assert match.game == played("KH 5S 2D / ? / = 30 21 0 / 8H 8S - / time", "war3", war_cards=3).game


def test_a_log_of_version_1_is_listed_and_can_be_added_to(tmp_path):
    path = shutil.copy(FIXTURES / "formats/games-v1.sqlite", tmp_path)
    write(path, setup(), *moves("KH 5S"))
    with closing(Store(path)) as store:
        listed = History(store, lambda: None).listing().lines
    assert [(game["game"], game["score"]) for game in listed][:2] == [("war", [27, 25]), ("war3", [30, 21, 0])]


def test_a_log_of_version_2_opens_whole(tmp_path):
    match, _ = resume(shutil.copy(FIXTURES / "formats/games-v2.sqlite", tmp_path))
    assert (match.game.score, match.minutes) == ((31, 21), 15)
    assert (match.setup.extras.spoken, match.answers) == (("Anya", ""), (Answered(2, 1),))


@pytest.mark.parametrize("version", [3, 4])
def test_a_log_of_a_version_with_checksums_opens_whole(tmp_path, version):
    with closing(Store(shutil.copy(FIXTURES / f"formats/games-v{version}.sqlite", tmp_path))) as store:
        store.check()
        match, seconds = store.resume()
    assert (match.number, seconds, match.setup.seats) == (12, 120, ("right", "left"))
    assert match.game == played("KH 6S / QH 8D / = 20 15 of 35 / 9C JC / ? / time", deck=36).game


def test_settings_of_version_1_open_whole():
    preferences = Settings(FIXTURES / "formats").preferences
    assert (preferences.deck, list(preferences.devices.values())) == ("v1", ["iPhone"])


def test_a_stored_event_cannot_be_changed(tmp_path):
    write(tmp_path / "log", setup())
    with closing(sqlite3.connect(tmp_path / "log")) as db, pytest.raises(sqlite3.IntegrityError, match="append-only"):
        db.execute("UPDATE events SET kind = 'gap'")


@pytest.mark.parametrize(
    ("harm", "why"),
    [
        ("PRAGMA user_version = 99", "newer release"),
        ("INSERT INTO events (match, kind, fields, played) VALUES (1, 'reveal', '{', 0)", "damaged"),
        (None, "damaged"),
    ],
)
def test_a_log_that_cannot_be_read_is_left_as_it_is(tmp_path, harm, why):
    path = tmp_path / "log"
    write(path, setup())
    if harm:
        with closing(sqlite3.connect(path)) as db, db:
            db.execute(harm)
    else:
        path.write_bytes(b"not a database" * 100)
    before = path.read_bytes()
    with pytest.raises(CompanionError, match=why):
        resume(path)
    assert path.read_bytes() == before
