"""A whole data folder as the release with version 3 of the log wrote it. `expected.json` holds its answers."""

import json
import shutil
from urllib.parse import urlencode

import pytest

import companion
from companion.server.running import running
from tests.helpers import FIXTURES
from tests.server.client import Client
from tests.test_compatibility import holds

SAMPLE = FIXTURES / "formats/games-v3-release"
EXPECTED = json.loads((SAMPLE / "expected.json").read_text("utf-8"))


@pytest.mark.parametrize("missing", [None, "games.sqlite", "games.backup.sqlite"])
def test_it_opens_whole(tmp_path, recognizer, missing):
    data = shutil.copytree(SAMPLE / "data", tmp_path / "data", ignore=lambda *_: [missing])
    with running(data, "127.0.0.1", 0, recognizer) as server:
        laptop, services = Client(server.url), server.services
        assert holds(laptop("/api/page/games").json["games"], EXPECTED["games"])
        assert holds(laptop("/api/page/players").json, EXPECTED["players"])
        assert holds(laptop("/api/events?after=1").json["events"][: len(EXPECTED["events"])], EXPECTED["events"])
        # That release did not mark a backup as final, so later moves may be missing from it.
        assert holds(laptop("/api/game").json, EXPECTED["game"]) is not (missing == "games.sqlite")
        assert len(server.session.state().faults) == (missing == "games.sqlite")
        assert [each.is_right for each in services.roster.attempts("Аня")] == [True, False, True]
        assert laptop(f"/api/page/player?{urlencode({'name': 'Аня'})}").status == 200
        assert (services.decks.chosen, services.settings.preferences.voice.speed) == ("звери", 1.2)
        assert Client(server.phone_url)("/api/game", Cookie=f"companion_pairing={EXPECTED['cookie']}").status == 200
        kinds = [item["kind"] for item in laptop("/api/page/saved").json["items"]]
        assert kinds == ["recording", "name", "deck", "deck", "log"]


def test_its_recording_replays_and_goes_with_its_player(tmp_path, recognizer):
    data = shutil.copytree(SAMPLE / "data", tmp_path / "data")
    (recording,) = data.glob("recordings/*.jsonl")
    calls = [line for line in companion.watch(recording) if isinstance(line, companion.CallLine)]
    assert [list(map(str, call.cards)) for call in calls] == [EXPECTED["events"][-1]["cards"]]
    with running(data, "127.0.0.1", 0, recognizer) as server:
        assert Client(server.url)("/api/page/player/delete", {"name": "Маша"}).status == 200
        assert [path for path in data.rglob("*.*") if "Маша".encode() in path.read_bytes()] == []
    assert list(data.glob("recordings/*")) == []
