"""What the program keeps of a family, and that deleting leaves none of it."""

import base64
import io
import shutil
import threading
import wave

import numpy as np
import pytest

from companion.camera.jpeg_film import JpegFilm
from companion.camera.sources import Film
from tests.helpers import WAR, frame_of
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
    assert 0 < laptop("/api/page/state").json["saving"] < 1
    may_go_on.set()
    path = server.services.data / "recordings" / f"{laptop(*request).json['name']}.avi"
    saving.join()
    assert (saved(server, "recordings"), laptop("/api/page/state").json["saving"]) == ([".avi", ".jsonl"], None)
    assert [frame.t for frame in Film(path).frames()] == pytest.approx([number / 5 for number in range(10)])
