"""What the program keeps of a family, and that deleting leaves none of it."""

import base64
import io
import json
import logging
import shutil
import threading
import wave
import zipfile
from dataclasses import replace

import numpy as np
import pytest

import companion
from companion import logs
from companion.camera.jpeg_film import JpegFilm
from companion.camera.sources import Film
from tests.helpers import FIXTURES, WAR, frame_of
from tests.server.client import Client


@pytest.fixture(scope="module")
def picture():
    return frame_of("demo", 0)


def film(server, picture, seconds=1):
    for number in range(5 * seconds):
        server.session.cameras.look(picture, "film", number / 5)


def record_name(laptop, name):
    with wave.open(packed := io.BytesIO(), "wb") as sound:
        sound.setparams((1, 2, 22050, 0, "NONE", ""))
        sound.writeframes(np.pad(8000 * np.sin(np.arange(11025) / 11), 11025).astype("<i2").tobytes())
    assert laptop(f"/api/page/voice/recording?name={name}", packed.getvalue()).status == 200


def every_byte(server):
    return b"".join(path.read_bytes() for path in server.services.data.rglob("*") if path.is_file()).lower()


def saved(server, folder):
    return sorted(path.suffix for path in (server.services.data / folder).iterdir())


@pytest.fixture
def family(server, picture):
    """Zebedee has played one game with Tom, and is in a recording with pictures, a recorded name and a damaged file."""
    laptop, data = Client(server.url), server.services.data
    laptop("/api/game", WAR)
    film(server, picture)
    laptop("/api/page/recording", {"pictures": False})
    shutil.copy(data / "games.sqlite", data / "games.sqlite.damaged-1")
    laptop("/api/game", WAR | {"players": ["Zebedee", "Tom"], "extras": {"spoken": ["Zebbie", ""]}})
    film(server, picture)
    assert laptop("/api/page/recording", {"pictures": True}).status == 200
    record_name(laptop, "Zebedee")
    (name,) = (data / "names").iterdir()
    shutil.copy(name, f"{name}.damaged-1")
    shutil.copy(data / "games.sqlite", data / "games.sqlite.damaged-2")
    laptop.voice = base64.b64encode(server.services.recorded_names.wavs()["Zebedee"])[400:500].lower()
    assert laptop.voice in every_byte(server)
    return laptop


def assert_only_the_others_are_left(server, family):
    stored = every_byte(server)
    assert [each for each in (b"zebedee", b"zebbie", b"quentin", family.voice, b'"tom"') if each in stored] == [
        b'"tom"'
    ]
    assert (saved(server, "recordings"), saved(server, "names")) == ([".jsonl"], [])
    assert [path.name for path in server.services.data.glob("*.damaged-*")] == ["games.sqlite.damaged-1"]


def test_a_deleted_player_leaves_no_name_voice_or_picture(server, family):
    assert family("/api/page/player/delete", {"name": "ZEBEDEE"}).status == 200
    assert_only_the_others_are_left(server, family)


def test_nor_does_one_who_was_renamed_first(server, family):
    renamed = {"name": "Zebedee", "player": {"name": "Quentin", "picture": "owl"}}
    assert family("/api/page/player", renamed).status == 200
    assert family("/api/page/player/delete", {"name": "Quentin"}).status == 200
    assert_only_the_others_are_left(server, family)


def test_nor_does_one_whose_only_game_is_deleted(server, family):
    newest = family("/api/page/games").json["games"][0]["id"]
    assert family(f"/api/page/games/{newest}/delete", {}).status == 200
    assert_only_the_others_are_left(server, family)


def test_play_goes_on_while_a_film_is_saved_and_a_retry_saves_no_second_one(server, laptop, picture, monkeypatch):
    is_writing, may_go_on, add = threading.Event(), threading.Event(), JpegFilm.add

    def slowly(*arguments):
        is_writing.set()
        may_go_on.wait(60)
        add(*arguments)

    monkeypatch.setattr(JpegFilm, "add", slowly)
    film(server, picture, seconds=2)
    request = "/api/page/recording", {"pictures": True, "id": "first"}
    saving = threading.Thread(target=Client(server.url), args=request)
    saving.start()
    assert is_writing.wait(60)
    assert laptop("/api/counts", {"counts": [30, 22]}).json["score"] == [30, 22]
    assert 0 < laptop("/api/page/state").json["saving"]["saving"] < 1
    may_go_on.set()
    path = server.services.data / "recordings" / f"{laptop(*request).json['name']}.avi"
    saving.join()
    assert (saved(server, "recordings"), laptop("/api/page/state").json["saving"]["saving"]) == (
        [".avi", ".jsonl"],
        None,
    )
    assert [frame.t for frame in Film(path).frames()] == pytest.approx([number / 5 for number in range(10)])


def test_everything_that_is_saved_is_listed_and_can_be_deleted(server, family):
    data = server.services.data
    shutil.copytree(FIXTURES / "formats/decks", data / "decks")
    shutil.copy(data / "decks/v1.deck.zip", data / "decks/ordinary.cards.zip")
    assert family("/api/page/saved/delete", {"kind": "damaged", "name": "games.sqlite"}).status == 200
    items = family("/api/page/saved").json["items"]
    assert [item["kind"] for item in items] == ["recording"] * 2 + ["name"] + ["deck"] * 2 + ["damaged"] * 3 + ["log"]
    for item in items:
        assert family("/api/page/saved/delete", item).status == 200
    assert family("/api/page/saved").json["items"] == []
    left = {path.name for path in data.rglob("*") if path.is_file() and path.stat().st_size}
    assert left - {"serve.lock", "settings.json"} == {"games.sqlite", "games.backup.sqlite", "phone.pem"}


def test_a_report_tells_what_happened_and_not_to_whom(server, family, picture, monkeypatch, tmp_path):
    phone = Client(server.phone_url)
    phone(server.phone_url, user_agent="Mozilla/5.0 (iPhone)")
    monkeypatch.setattr("companion.server.checkup.webcams", lambda: {0: "Zebedee's iPhone"})
    monkeypatch.setattr("companion.server.checkup.DEMO_FRAMES", 2)
    monkeypatch.setattr("companion.server.network.addresses_for_phones", lambda *_: ["192.168.7.7"])
    monkeypatch.setattr(server.services.roster, "delete", lambda name: {}[name])
    assert family("/api/page/player/delete", {"name": "Zebedee"}).status == 500
    assert family("/api/page/player", {"name": "Quentin", "player": {"name": "Q", "picture": "owl"}}).status == 400
    server.services.settings.change(lambda old: replace(old, stream="rtsp://admin:hunter2@camera", deck="zebs"))
    film(server, picture)

    with zipfile.ZipFile(io.BytesIO(phone("/api/page/report?recording=1").body)) as archive:
        parts = {name: archive.read(name).decode() for name in archive.namelist()}
        list(companion.watch(archive.extract("recording.jsonl", tmp_path)))
    secrets = "zeb", "quentin", "аня", "hunter2", "192.168", "127.0.0.1", tmp_path.name, server.phone_url[-20:]
    assert [each for each in secrets if each.lower() in "".join(parts.values()).lower()] == []
    facts = json.loads(parts["report.json"])
    assert (facts["browsers"], len(facts["doctor"])) == (["network: Mozilla/5.0 (iPhone)"], 8)
    assert {"card-companion", "opencv-python"} <= facts["packages"].keys()
    for words in "Game of war", "browser, 960x540", "KeyError", "routes/players.py", "No player is called …":
        assert words in parts["companion.log"]
    assert "recording.jsonl" not in zipfile.ZipFile(io.BytesIO(phone("/api/page/report").body)).namelist()


def test_the_log_stays_small(tmp_path):
    with logs.logging_to(tmp_path):
        for number in range(500):
            logging.getLogger("companion.test").info("%s %d", "x" * 1000, number)
    older, newer = (path.read_bytes() for path in logs.files_in(tmp_path))
    assert (max(len(older), len(newer)) <= logs.MOST_BYTES, newer.split()[-1]) == (True, b"499")
