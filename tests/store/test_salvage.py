import random
import shutil
import sqlite3
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from types import SimpleNamespace

import pytest

from benchmarks.salvage import DAMAGES, PAGE, LongLog, random_events, rows_of, trial, zeroed
from companion.errors import CompanionError
from companion.match import Counted, Undone
from companion.store import open_or_salvage
from companion.store.backup import BACKUP_NAME, EVENTS_TO_A_BACKUP
from companion.store.log import StoreError
from companion.store.salvage import recover
from tests.helpers import FIXTURES, moves, setup


@pytest.fixture(scope="module")
def log(tmp_path_factory):
    return LongLog(tmp_path_factory.mktemp("long"))


def reopened(folder, data=None, backup=None):
    """The rows, the newest match and the notice after a start on these bytes."""
    folder.mkdir(exist_ok=True)
    for name, contents in {"games.sqlite": data, BACKUP_NAME: backup}.items():
        if contents is not None:
            (folder / name).write_bytes(contents)
    store, notice = open_or_salvage(folder)
    with closing(store):
        store.check()
        resumed = store.resume()
    return rows_of(folder / "games.sqlite"), resumed and resumed.match, notice


def write(folder, *events):
    with closing(open_or_salvage(folder)[0]) as store:
        for event in events:
            store.append(store.next_number(), event, 0)
    return (folder / "games.sqlite").read_bytes()


@pytest.mark.parametrize("damage", DAMAGES)
def test_a_damaged_log_gives_back_what_it_holds_and_nothing_else(log, tmp_path_factory, damage, thorough):
    for seed in range(10 if thorough else 2):
        data = getattr(log, damage)(random.Random(seed))
        result = trial(log, data, tmp_path_factory.mktemp(damage))
        assert (result.invented, result.unmarked, result.file_is_preserved) == (set(), set(), True), seed
        whole = {
            page for page in range(len(data) // PAGE) if data[page * PAGE :][:PAGE] == log.data[page * PAGE :][:PAGE]
        }
        readable = {number for number in log.rows if log.page_of(number) in whole}
        assert len(result.kept & readable) >= 0.99 * len(readable) > 0, seed


def test_with_its_last_page_cut_off_a_log_loses_a_page_of_events_at_most(log, tmp_path):
    rows, match, notice = reopened(tmp_path, log.data[:-PAGE])
    kept = sum(row == log.rows[number] for number, row in rows.items())
    assert kept > 950
    assert (notice.values["kept"], notice.values["lost"], match.number) == (kept, 1000 - kept, 1000)


def test_whichever_page_is_zeroed_the_game_and_its_players_are_kept(log, tmp_path):
    for page in range(8):
        _, match, notice = reopened(tmp_path / str(page), zeroed(log.data, page))
        assert (match.setup, match.number >= 1000, notice.values["kept"] > 940) == (setup(), True, True), page


def test_the_backup_fills_in_what_the_file_has_lost(log, tmp_path):
    page = log.page_of(500)
    rows, _, notice = reopened(tmp_path, zeroed(log.data, page), log.earlier[940])
    assert (rows, "none was lost" in str(notice)) == (log.rows, True)


@pytest.mark.parametrize("data", [b"", b"S", b"rubbish" * 999], ids=["empty", "one byte", "rubbish"])
def test_a_file_that_holds_nothing_is_restored_from_the_backup_with_an_uncertain_score(log, tmp_path, data):
    _, match, notice = reopened(tmp_path, data, log.earlier[940])
    assert (notice.values["kept"], match.game.uncertain, "may be lost" in str(notice)) == (940, True, True)


def test_a_damaged_backup_does_not_hide_a_loss(log, tmp_path):
    page = log.page_of(500)
    rows, _, notice = reopened(tmp_path, zeroed(log.data, page), zeroed(log.earlier[940], page))
    assert (notice.values["lost"] > 20, sum(row.kind == "gap" for row in rows.values()) > 0) == (True, True)


def test_one_card_turned_into_another_is_noticed(tmp_path):
    data = write(tmp_path, setup(), *moves("KH 5S\nQH 4S\nJH 3S"))
    (tmp_path / BACKUP_NAME).unlink()
    _, match, notice = reopened(tmp_path, data.replace(b'"QH"', b'"2H"'))
    assert (match.game.score, match.game.uncertain, notice.values["lost"]) == ((28, 24), True, 1)


def test_a_header_that_is_damaged_anywhere_but_in_the_version_still_starts(tmp_path):
    data = write(tmp_path, setup(), *moves("KH 5S"))
    for at in {*range(0, 100, 2), 19, 21, 23, 47, 59} - {60, 62}:
        _, match, _ = reopened(tmp_path / str(at), data[:at] + bytes([data[at] ^ 0x55]) + data[at + 1 :])
        assert match.game.score == (27, 25), at


def test_a_header_that_a_crash_tore_is_mended_from_the_journal(tmp_path):
    write(tmp_path, setup(), *moves("KH 5S"))
    with closing(sqlite3.connect(tmp_path / "games.sqlite")) as db:
        db.executescript("PRAGMA synchronous = OFF; BEGIN; DROP TABLE summaries")  # It writes its journal at once.
        crashed = shutil.copytree(tmp_path, tmp_path / "crashed")
    _, match, notice = reopened(crashed, zeroed((crashed / "games.sqlite").read_bytes(), 0))
    assert (match.game.score, notice) == ((27, 25), None)


def test_a_game_whose_undo_of_the_end_is_lost_goes_on(tmp_path):
    data = write(tmp_path, setup(), Counted((52, 0)), Undone(2), *moves("KH 5S\nQH 4S\nJH 3S"))
    (tmp_path / BACKUP_NAME).unlink()
    _, match, _ = reopened(tmp_path, data.replace(b"undo", b"????"))
    assert (match.game.score, match.game.uncertain) == ((28, 24), True)


def test_a_start_that_overflows_its_page_is_read(tmp_path):
    with closing(open_or_salvage(tmp_path)[0]) as store:
        store.append(1, setup(), 0, request="x" * 9000)
    assert recover((tmp_path / "games.sqlite").read_bytes()).rows == rows_of(tmp_path / "games.sqlite")


def test_a_log_of_an_earlier_version_is_salvaged_and_set_aside_as_it_was(tmp_path):
    data = (FIXTURES / "formats/games-v2.sqlite").read_bytes()
    whole = reopened(tmp_path / "whole", data)[1]
    assert reopened(tmp_path, data[:-PAGE])[1] == whole
    assert (tmp_path / "games.sqlite.damaged-1").read_bytes() == data[:-PAGE]


def test_a_damaged_log_of_a_newer_release_is_left_alone(log, tmp_path):
    data = log.data[:60] + (99).to_bytes(4) + log.data[64:-PAGE]
    with pytest.raises(CompanionError, match="newer release"):
        reopened(tmp_path, data)
    assert [path.read_bytes() for path in tmp_path.iterdir()] == [data]


def test_the_backup_is_never_far_behind(tmp_path):
    with closing(open_or_salvage(tmp_path)[0]) as store:
        for number, event in enumerate(random_events(random.Random(1), 130), 1):
            store.append(number, event, 0)
            store.back_up()
        assert 130 - EVENTS_TO_A_BACKUP < len(rows_of(tmp_path / BACKUP_NAME)) < 130
    assert len(rows_of(tmp_path / BACKUP_NAME)) == 130


def test_what_was_deleted_or_renamed_is_in_no_file_and_no_salvage_brings_it_back(tmp_path):
    first, renamed = setup(), setup("war", players=["Аня", "Zoe"])
    write(tmp_path, first, *moves("KH 5S"), setup("war3"), *moves("KH 5S 2D"))
    with closing(open_or_salvage(tmp_path)[0]) as store:
        store.delete(3)
        store.replace_setups({1: renamed})
        assert [stored.setup for stored in store.setups()] == [renamed]
    assert not [name for name in ("Tom", "Лев") for path in tmp_path.iterdir() if name.encode() in path.read_bytes()]
    rows, match, notice = reopened(tmp_path, zeroed((tmp_path / "games.sqlite").read_bytes(), 1))
    assert (list(rows), match.game.uncertain, notice.values["lost"]) == ([1, 2], False, 0)
    write(tmp_path, first)
    assert list(rows_of(tmp_path / "games.sqlite")) == [1, 2, 5]


def test_a_backup_that_cannot_be_renewed_is_kept_unless_it_holds_what_was_deleted(tmp_path):
    write(tmp_path, setup())
    (tmp_path / f"{BACKUP_NAME}.new").mkdir()
    with closing(open_or_salvage(tmp_path)[0]) as store:
        store.append(2, setup("pasha"), 0)
        store.back_up()
        assert list(rows_of(tmp_path / BACKUP_NAME)) == [1]
        store.delete(1)
        store.back_up()
        assert not (tmp_path / BACKUP_NAME).exists()
        (tmp_path / f"{BACKUP_NAME}.new").rmdir()
    assert list(rows_of(tmp_path / BACKUP_NAME)) == [2]


def test_a_log_that_has_gone_missing_comes_back_whole_from_the_backup(tmp_path):
    write(tmp_path, setup(), *moves("KH 5S"))
    whole = rows_of(tmp_path / "games.sqlite")
    (tmp_path / "games.sqlite").unlink()
    rows, match, notice = reopened(tmp_path)
    assert (rows, rows_of(tmp_path / BACKUP_NAME), match.game.uncertain) == (whole, whole, False)
    assert str(notice).startswith("The list of games was missing")


def test_a_log_that_goes_missing_after_a_crash_comes_back_with_an_uncertain_score(tmp_path):
    write(tmp_path, setup(), *moves("KH 5S"))
    with closing(open_or_salvage(tmp_path)[0]) as store:
        store.append(3, *moves("QH 4S"), 0)
        backup = (tmp_path / BACKUP_NAME).read_bytes()
    _, match, notice = reopened(tmp_path / "crashed", None, backup)
    assert (match.game.score, match.game.uncertain, "may be lost" in str(notice)) == ((27, 25), True, True)


def test_an_old_copy_of_the_log_does_not_cost_the_later_games(tmp_path):
    old = write(tmp_path, setup(), *moves("KH 5S"))
    write(tmp_path, setup("pasha"), *moves("KH 5S"))
    whole = rows_of(tmp_path / "games.sqlite")
    rows, _, notice = reopened(tmp_path, old)
    assert (rows, "none was lost" in str(notice)) == (whole, True)


def test_the_backup_of_another_log_is_set_aside_and_not_mixed_in(log, tmp_path):
    data = write(tmp_path, setup("pasha"), *moves("KH 5S"))
    assert list(reopened(tmp_path, data, log.earlier[940])[0]) == [1, 2]
    assert (tmp_path / f"{BACKUP_NAME}.damaged-1").read_bytes() == log.earlier[940]


def test_events_that_come_while_the_backup_is_made_do_not_wait_for_it_and_are_in_it(log, tmp_path, monkeypatch):
    monkeypatch.setattr("companion.store.log._PAGES_TO_A_STEP", 4)
    (tmp_path / "games.sqlite").write_bytes(log.data)
    with closing(open_or_salvage(tmp_path)[0]) as store, ThreadPoolExecutor(1) as other_thread:

        def between_steps(_):
            if (number := store.next_number()) < 1005:
                other_thread.submit(store.append, number, setup(), 0).result(60)

        monkeypatch.setattr("companion.store.log.time", SimpleNamespace(sleep=between_steps))
        store.append(1001, setup(), 0)
        store.back_up()
        assert max(rows_of(tmp_path / BACKUP_NAME)) == 1004


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no modes")
def test_an_upgraded_log_and_its_backup_are_private(tmp_path):
    shutil.copy(FIXTURES / "formats/games-v1.sqlite", tmp_path / "games.sqlite")
    (tmp_path / "games.sqlite").chmod(0o644)
    reopened(tmp_path)
    assert {path.name: path.stat().st_mode & 0o777 for path in tmp_path.iterdir()} == {
        "games.sqlite": 0o600,
        BACKUP_NAME: 0o600,
    }
    with closing(sqlite3.connect(tmp_path / "games.sqlite")) as db:
        assert db.execute("PRAGMA user_version").fetchone() == (4,)


@pytest.mark.skipif(sys.platform == "win32", reason="Windows does not remove an open file")
def test_a_folder_that_is_removed_under_the_log_is_named_as_the_cause(tmp_path):
    (tmp_path / "data").mkdir()
    with closing(open_or_salvage(tmp_path / "data")[0]) as store:
        shutil.rmtree(tmp_path / "data")
        with pytest.raises(StoreError, match="was removed while"):
            store.append(1, setup(), 0)
