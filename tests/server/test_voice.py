import json
import shutil
from base64 import b64decode

import pytest

from companion.errors import CompanionError
from companion.server.running import running
from companion.speech.sound.samples import RATE, decoded
from companion.store.voice import FOLDER, RecordedNames
from tests.helpers import FIXTURES
from tests.server.client import Client
from tests.speech.games import pitch, recording

GAME = {"game": "war", "players": ["Zebulon", "Tom"]}
RECORD = "/api/page/voice/recording?name=Zebulon"


def call_for_a_win(client):
    """The first sentence of the call, as the page would fetch it."""
    client("/api/game", GAME)
    client("/api/reveals", {"cards": ["KH", "5S"]})
    sentences = client("/api/page/state").json["say"][-1]["sentences"]
    return client("/api/page/speech", {"sentences": sentences}).json[0]


def stored(server):
    return [json.loads(path.read_bytes()) for path in (server.services.data / FOLDER).iterdir()]


def test_an_unknown_name_is_the_animal_until_it_is_recorded(server, laptop):
    assert call_for_a_win(laptop)["text"] == "Fox takes it!"
    assert laptop(RECORD, recording()).status == 200
    call = call_for_a_win(laptop)
    assert call["text"] == "Zebulon takes it!"
    assert pitch(decoded(b64decode(call["wav"]))[: RATE // 2]) == pytest.approx(440, abs=3)
    assert [(each["version"], each["name"]) for each in stored(server)] == [(1, "Zebulon")]


def test_only_a_paired_device_hears_or_changes_a_recording(server, laptop):
    laptop(RECORD, recording())
    phone, name = Client(server.phone_url), {"sentences": [{"text": "Zebulon"}]}
    assert (phone("/api/page/speech", name).status, phone(RECORD, recording()).status) == (403, 403)
    assert phone("/api/page/voice/recording/delete", {"name": "Zebulon"}).status == 403
    phone(server.phone_url)
    assert phone("/api/page/speech", name).json == laptop("/api/page/speech", name).json


def test_a_recording_follows_a_renamed_player_and_goes_with_a_deleted_one(server, laptop):
    laptop("/api/game", GAME)
    laptop(RECORD, recording())
    laptop("/api/page/player", {"name": "Zebulon", "player": {"name": "../Зеб", "picture": "fox"}})
    assert (
        [each["name"] for each in stored(server)]
        == laptop("/api/page/state").json["voice"]["recorded_names"]
        == ["../Зеб"]
    )
    laptop("/api/page/player/delete", {"name": "../зеб"})
    assert stored(server) == laptop("/api/page/state").json["voice"]["recorded_names"] == []


@pytest.mark.parametrize(
    ("name", "body", "status", "cause"),
    [
        ("Zebulon", b"no sound", 400, "not a WAV"),
        ("Zebulon", bytes(2**19 + 1), 413, "512 KB"),
        ("", recording(), 400, "won't do as a name"),
        ("!!", recording(), 400, "letters"),
    ],
    ids=["text", "large", "nameless", "no letters"],
)
def test_a_bad_recording_is_refused_and_the_old_one_is_kept(server, laptop, name, body, status, cause):
    laptop(RECORD, recording())
    before, answer = stored(server), laptop(f"/api/page/voice/recording?name={name}", body)
    assert (answer.status, stored(server)) == (status, before)
    assert cause in answer.json["error"]


def test_the_settings_and_recordings_outlast_a_restart(tmp_path, recognizer):
    with running(tmp_path, "127.0.0.1", 0, recognizer) as server:
        laptop = Client(server.url)
        assert laptop("/api/page/voice/settings", {"speed": 9}).status == 400
        laptop("/api/page/voice/settings", {"brief": True})
        laptop(RECORD, recording())
    with running(tmp_path, "127.0.0.1", 0, recognizer) as server:
        assert call_for_a_win(Client(server.url))["text"] == "Zebulon!"


def test_the_first_format_opens_a_damaged_file_is_set_aside_and_a_newer_one_is_refused(tmp_path):
    folder = shutil.copytree(FIXTURES / "formats" / FOLDER, tmp_path / FOLDER)
    (folder / "damaged.name.json").write_text('{"version": 1, "na')
    names = RecordedNames(tmp_path)
    assert pitch(decoded(names.wavs()["Зебулон"])) == pytest.approx(440, abs=6)
    assert "damaged.name.json.damaged-1" in str(names.fault)
    (folder / "newer.name.json").write_text('{"version": 2}')
    with pytest.raises(CompanionError, match="newer release"):
        RecordedNames(tmp_path)
