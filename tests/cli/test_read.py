from pathlib import Path

import numpy as np
import pytest

from companion.camera.stills import read_photo
from companion.pictures import encode_jpeg
from tests.helpers import assert_refused, companion, json_lines
from tests.vision.staged import staged


@pytest.fixture
def folder(tmp_path):
    picture, _ = staged(("10H", -1, 0, 0), ("QS", 1, 0, 2), ("back", 3, 0, 0))
    (tmp_path / "стол.jpg").write_bytes(encode_jpeg(picture))
    (tmp_path / "broken.jpg").write_text("no picture")
    return tmp_path


def test_a_bad_file_gets_an_error_and_the_rest_go_on(folder):
    done = companion("read", "--json", "broken.jpg", "./стол.jpg", "gone.jpg", cwd=folder)
    broken, table, gone = json_lines(done.stdout)
    assert (done.returncode, list(broken), list(gone)) == (1, ["file", "error"], ["file", "error"])
    assert (table["file"], table["face_down"], table["unreadable"]) == ("./стол.jpg", 1, 0)
    middles = {card["card"]: np.mean(card["corners"], axis=0).tolist() for card in table["cards"]}
    assert middles == {"10H": pytest.approx([370, 270], abs=6), "QS": pytest.approx([590, 270], abs=6)}


def test_readable_output(folder):
    assert companion("read", "стол.jpg", cwd=folder).stdout == "стол.jpg: 10♥ Q♠; face down: 1\n"
    assert_refused(companion("read", "broken.jpg", cwd=folder), "broken.jpg: This is not a picture")


def test_drawings_never_replace_a_file(folder):
    done = companion("read", "--json", "--annotate", "стол.jpg", "стол.jpg", cwd=folder)
    assert [line["annotated"] for line in json_lines(done.stdout)] == ["стол.seen.jpg", "стол.seen2.jpg"]
    blue, green, red = read_photo(folder / "стол.seen.jpg").astype(int).transpose(2, 0, 1)
    assert (green - np.maximum(blue, red) > 60).sum() > 1000


def test_a_folder_or_a_pattern_stands_for_its_pictures_sorted(folder):
    photos = folder / "фото [1]"
    (photos / "inner.jpg").mkdir(parents=True)
    for name in "b.JPG", "a.jpg", "._a.jpg", "notes.txt":
        (photos / name).write_bytes((folder / "стол.jpg").read_bytes())
    done = companion("read", "--json", "фото [1]", "фото [1]/a*", "фото [1]/inner.jpg", "*.png", cwd=folder)
    lines = json_lines(done.stdout)
    assert [Path(line["file"]).name for line in lines] == ["a.jpg", "b.JPG", "a.jpg", "inner.jpg", "*.png"]
    assert [len(line["cards"]) for line in lines[:3]] == [2, 2, 2]
    assert (done.returncode, ["no picture there" in line["error"] for line in lines[3:]]) == (1, [True, True])
