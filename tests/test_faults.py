"""What goes wrong around the program. A changed address, Ctrl-C and a stream that drops are tested with their parts."""

import os
import shutil
import sqlite3
import sys
from contextlib import closing
from datetime import timedelta

import pytest

from companion import resources
from companion.errors import CompanionError
from companion.server import certificate
from companion.server.running import running
from companion.vision.recognizer import Recognizer
from tests.helpers import WAR, assert_refused, companion, serve, serving
from tests.server.client import Client

linux_only = pytest.mark.skipif(sys.platform != "linux", reason="it sets a limit on a running process")


def play(data, recognizer, *reveals):
    """Starts a game if there are reveals to play. Gives the page's state."""
    with running(data, "127.0.0.1", 0, recognizer) as server:
        laptop = Client(server.url)
        if reveals:
            laptop("/api/game", WAR)
        for reveal in reveals:
            laptop("/api/reveals", {"cards": reveal.split()})
        return laptop("/api/page/state").json


@linux_only
def test_on_a_full_disk_a_move_is_refused_and_the_game_goes_on_when_there_is_room(tmp_path):
    import resource

    with serving(tmp_path) as (process, urls):
        laptop, reveal = Client(urls["url"]), {"cards": ["KH", "5S"]}
        laptop("/api/game", WAR)
        limits = resource.prlimit(process.pid, resource.RLIMIT_FSIZE)
        resource.prlimit(process.pid, resource.RLIMIT_FSIZE, (0, limits[1]))
        refusal = laptop("/api/reveals", reveal)
        assert (refusal.status, "the disk has room" in refusal.json["error"]) == (503, True)
        assert laptop("/api/game").json["score"] == [26, 26]
        resource.prlimit(process.pid, resource.RLIMIT_FSIZE, limits)
        assert laptop("/api/reveals", reveal).json["score"] == [27, 25]


@linux_only
def test_on_a_full_disk_a_deletion_is_refused_and_changes_no_file(tmp_path, recognizer):
    import resource

    play(tmp_path, recognizer, "KH 5S")
    with serving(tmp_path) as (process, urls):
        laptop, before = Client(urls["url"]), {path: path.read_bytes() for path in tmp_path.glob("games*.sqlite")}
        resource.prlimit(process.pid, resource.RLIMIT_FSIZE, (0, 0))
        assert laptop("/api/page/games/1/delete", {}).status == 503
        assert laptop("/api/page/player/delete", {"name": "Tom"}).status == 503
        assert laptop("/api/game").json["players"] == WAR["players"]
    assert (len(before), {path: path.read_bytes() for path in before}) == (2, before)


@pytest.mark.skipif(sys.platform == "win32", reason="Windows ignores a folder's mode")
def test_a_read_only_folder_is_named_with_the_fix(tmp_path, monkeypatch):
    if os.geteuid() == 0:  # Root may write anywhere, unless it gives that right up.
        monkeypatch.setattr(
            "tests.helpers.COMMAND", ["setpriv", "--bounding-set=-dac_override", sys.executable, "-m", "companion"]
        )
    tmp_path.chmod(0o500)
    assert_refused(companion(*serve(tmp_path)), "Can't write into", "--data-dir")
    tmp_path.chmod(0o700)


def test_a_damaged_move_becomes_a_gap_and_the_old_file_is_kept(tmp_path, recognizer):
    play(tmp_path, recognizer, "KH 5S", "QH 4S", "JH 3S")
    with closing(sqlite3.connect(tmp_path / "games.sqlite")) as db, db:
        db.execute("DROP TRIGGER events_never_change")
        db.execute("UPDATE events SET fields = '{' WHERE number = 3")
    damaged = (tmp_path / "games.sqlite").read_bytes()
    (tmp_path / "games.backup.sqlite").unlink()
    state = play(tmp_path, recognizer)
    assert ([seat["score"] for seat in state["match"]["seats"]], state["match"]["uncertain"]) == ([28, 24], True)
    assert "set aside" in state["faults"][0]
    assert (tmp_path / "games.sqlite.damaged-1").read_bytes() == damaged


@pytest.mark.parametrize("name", ["games.sqlite", "settings.json"])
def test_a_file_of_rubbish_is_set_aside_each_time_and_play_goes_on(tmp_path, recognizer, name):
    for rubbish in b"first" * 300, b"second" * 300:
        (tmp_path / name).write_bytes(rubbish)
        state = play(tmp_path, recognizer, "KH 5S")
        assert ([seat["score"] for seat in state["match"]["seats"]], len(state["faults"])) == ([27, 25], 1)
    assert [(tmp_path / f"{name}.damaged-{number}").read_bytes()[:5] for number in (1, 2)] == [b"first", b"secon"]


def test_a_damaged_deck_is_named_and_play_goes_on_without_it(tmp_path, recognizer):
    (tmp_path / "decks").mkdir()
    (tmp_path / "decks/звери.deck.zip").write_bytes(b"rubbish")
    (tmp_path / "settings.json").write_text('{"version": 1, "deck": "звери"}', "utf-8")
    state = play(tmp_path, recognizer, "KH 5S")
    assert (state["decks"]["deck"], "звери.deck.zip is damaged" in state["faults"][0]) == ("", True)


@pytest.mark.parametrize("name", ["games.sqlite", "settings.json"])
def test_a_file_from_a_newer_release_is_left_alone(tmp_path, recognizer, name):
    if name == "settings.json":
        (tmp_path / name).write_text('{"version": 99}')
    else:
        with closing(sqlite3.connect(tmp_path / name)) as db:
            db.execute("PRAGMA user_version = 99")
    before = (tmp_path / name).read_bytes()
    with pytest.raises(CompanionError, match="Update the program"):
        play(tmp_path, recognizer)
    assert (tmp_path / name).read_bytes() == before


def test_a_model_that_is_missing_or_cut_short(tmp_path):
    shutil.copy(resources.MODELS / "finder.onnx", tmp_path)
    with pytest.raises(CompanionError, match=r"reader\.onnx is missing or damaged\. Install"):
        Recognizer(tmp_path)
    (tmp_path / "reader.onnx").write_bytes((resources.MODELS / "reader.onnx").read_bytes()[: 2**20])
    with pytest.raises(CompanionError, match=r"reader\.onnx is missing or damaged\. Install"):
        Recognizer(tmp_path)


@pytest.mark.parametrize("days", [-400, 900])
def test_when_the_date_has_jumped_the_certificate_is_made_again(tmp_path, monkeypatch, days):
    class Jumped(certificate.datetime):
        @classmethod
        def now(cls, zone):
            return super().now(zone) + timedelta(days)

    certificate.ensure_certificate(tmp_path / "phone.pem", "127.0.0.1")
    monkeypatch.setattr(certificate, "datetime", Jumped)
    assert not certificate.is_good(tmp_path / "phone.pem", "127.0.0.1")
    certificate.ensure_certificate(tmp_path / "phone.pem", "127.0.0.1")
    assert certificate.is_good(tmp_path / "phone.pem", "127.0.0.1")
