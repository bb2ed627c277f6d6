import io
import subprocess
import sys
from itertools import cycle, islice, takewhile

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from companion.camera import mjpeg
from companion.camera.frames import Shot
from companion.camera.live import FreezeTimer
from companion.camera.sources import open_source
from companion.pictures import encode_jpeg
from tests.helpers import FILMS


def test_a_film_runs_on_its_own_clock():
    frames = islice(open_source(str(FILMS / "pasha.mp4")).frames(), 31)
    assert [frame.t for frame in frames] == pytest.approx([number / 15 for number in range(31)])


@pytest.mark.parametrize(
    ("stamps", "frozen"), [([None] * 4, [0, 1, 2, 0]), ([5, 6, 7, 8], [0, 0, 0, 0]), ([5, 6, 6, 6], [0, 0, 1, 2])]
)
def test_a_camera_is_frozen_while_its_stamps_stand_or_without_them_its_picture(stamps, frozen):
    freeze, shades = FreezeTimer(), [0, 0, 0, 1]
    shots = (Shot(np.full((90, 160, 3), shade, np.uint8), stamp) for shade, stamp in zip(shades, stamps, strict=True))
    assert [freeze.frozen_for(t, shot) for t, shot in enumerate(shots)] == frozen


@given(st.lists(st.integers(1, 400), min_size=1, max_size=9))
def test_jpegs_are_found_wherever_the_stream_is_cut_and_whatever_is_between_them(sizes):
    plain = encode_jpeg(np.random.default_rng(0).integers(0, 256, (24, 24, 3), np.uint8))
    with_a_thumbnail = plain[:2] + b"\xff\xe1" + (len(plain) + 2).to_bytes(2) + plain + plain[2:]
    stream = io.BytesIO(b"--x\xff".join([b"", plain, plain[:-50], with_a_thumbnail, plain]))
    chunks = takewhile(bool, map(stream.read, cycle(sizes)))
    assert list(mjpeg.jpegs(chunks)) == [plain, with_a_thumbnail, plain]


def test_on_a_mac_the_second_ffmpeg_loads_without_its_warnings(tmp_path):
    """The stand-in for PyAV writes to the descriptor as it loads, as the Objective-C runtime does."""
    (tmp_path / "av/video").mkdir(parents=True)
    (tmp_path / "av/__init__.py").write_text("import os; os.write(2, b'objc[1]: Class is implemented in both')")
    (tmp_path / "av/video/reformatter.py").write_text("VideoReformatter = None")
    script = "import cv2, os, sys; sys.platform = sys.argv[1]; import companion.camera.ffmpeg; os.write(2, b'later')"
    printed = [
        subprocess.run([sys.executable, "-c", script, system], cwd=tmp_path, capture_output=True).stderr[:5]
        for system in ("darwin", "linux")
    ]
    assert printed == [b"later", b"objc["]
