import json
import os
import re
import subprocess
import sys

import numpy as np
import pytest

import companion
from companion.api.lines import as_json
from companion.pictures import encode_jpeg
from companion.rules import Card, HouseRules
from tests import helpers
from tests.helpers import FILMS, FIXTURES, ROOT, WAR, cards, json_lines, truth
from tests.server.client import Client
from tests.vision.staged import staged

RECORDING = FIXTURES / "formats/first-release/pasha.jsonl"


def example(heading):
    """The program under a heading of the manual."""
    manual = (ROOT / "docs/interface.md").read_text("utf-8")
    return re.search(rf"# {heading}\n.*?```python\n(.*?)```", manual, re.DOTALL)[1]


def test_a_path_and_an_array_are_read_as_the_command_reads_them(tmp_path):
    picture, _ = staged(("10H", -1, 0, 0), ("QS", 1, 0, 2), ("back", 3, 0, 0))
    (tmp_path / "стол.jpg").write_bytes(encode_jpeg(picture))
    for given in picture, np.asfortranarray(picture), tmp_path / "стол.jpg", str(tmp_path / "стол.jpg"):
        reading = companion.read(given)
        assert ({seen.card for seen in reading.cards}, reading.face_down) == (set(cards("10H QS")), 1)
    (line,) = json_lines(helpers.companion("read", "--json", given).stdout)
    assert [(str(seen.card), seen.confidence) for seen in reading.cards] == [
        (seen["card"], seen["confidence"]) for seen in line["cards"]
    ]


def test_watch_yields_the_lines_that_the_command_prints():
    options = ["--game", "pasha", "--seats", "left,right", "--minutes", "0.1", "--rule", "pasha-pile=take", "--json"]
    lines = list(
        companion.watch(RECORDING, "pasha", ("left", "right"), minutes=0.1, rules=HouseRules(pasha_pile="take"))
    )
    assert [type(line).__name__ for line in lines] == ["CallLine", "CallLine", "EventLine", "CallLine"]
    assert (lines[0].cards[0], lines[-1].winner, lines[-1].score, lines[-1].over) == (
        Card.parse("KC"),
        0,
        (29, 23),
        True,
    )
    printed = helpers.companion("watch", RECORDING, *options).stdout
    assert json_lines(printed) == json_lines("\n".join(json.dumps(as_json(line)) for line in lines))


@pytest.mark.parametrize(
    "misuse",
    [
        lambda: companion.read(None),
        lambda: companion.read(b"\xff\xd8"),
        lambda: companion.read("gone.jpg"),
        lambda: companion.read(FILMS / "demo.mp4"),
        lambda: companion.read(np.zeros((9, 9), np.uint8)),
        lambda: companion.read(np.zeros((9, 9, 3), float)),
        lambda: companion.read(np.zeros((0, 9, 3), np.uint8)),
        lambda: companion.watch(None),
        lambda: companion.watch("gone.mp4"),
        lambda: companion.watch(RECORDING, game="poker"),
        lambda: companion.watch(RECORDING, game=["war"]),
        lambda: companion.watch(RECORDING, seats="left,right"),
        lambda: companion.watch(RECORDING, seats=("left", "left")),
        lambda: companion.watch(RECORDING, rules={"deck": 36}),
        lambda: companion.watch(RECORDING, players=[1, 2]),
        lambda: companion.watch(RECORDING, minutes="5"),
    ],
)
def test_bad_input_raises_the_documented_error_at_once(misuse):
    with pytest.raises(companion.CompanionError):
        misuse()


def test_importing_the_package_loads_no_model_and_no_opencv():
    check = "import sys, companion, companion.rules; print({'cv2', 'numpy', 'onnxruntime'} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", check], text=True).strip() == "set()"


def test_every_public_name_is_there_and_the_package_is_typed():
    assert [getattr(companion, name).__name__ for name in companion.__all__] == companion.__all__
    assert os.path.exists(os.path.join(companion.__path__[0], "py.typed"))


def test_the_manuals_example_of_reading_and_watching(tmp_path, monkeypatch, capsys):
    (tmp_path / "table.jpg").write_bytes(encode_jpeg(staged(("QS", 0, 0, 0))[0]))
    (tmp_path / "game.mp4").write_bytes((FILMS / "demo.mp4").read_bytes())
    monkeypatch.chdir(tmp_path)
    exec(example("Example: a photo and a film"), {})
    photo, *calls = capsys.readouterr().out.splitlines()
    assert photo.startswith("QS ")
    assert calls == [f"{call['winner']} {tuple(call['score'])}" for call in truth("demo")]


def test_the_manuals_example_of_a_lamp(server):
    laptop = Client(server.url)
    laptop("/api/game", WAR)
    laptop("/api/reveals", {"cards": ["7H", "7S"]})
    program = example("Example: a lamp that flashes at a war").replace("http://127.0.0.1:8052/", server.url)
    environment = helpers.ENVIRONMENT | {"no_proxy": "127.0.0.1"}
    with subprocess.Popen([sys.executable, "-uc", program], stdout=subprocess.PIPE, text=True, env=environment) as lamp:
        try:
            assert lamp.stdout.readline() == "Flash! ['7H', '7S']\n"
            for reveal in ["KH", "5S"], ["9C", "9D"]:
                laptop("/api/reveals", {"cards": reveal})
            assert lamp.stdout.readline() == "Flash! ['9C', '9D']\n"
        finally:
            lamp.kill()
