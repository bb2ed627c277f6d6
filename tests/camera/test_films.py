"""Films as phones and other programs write them. Each must give the calls of its clean twin."""

import math
import struct
from fractions import Fraction
from itertools import islice

import av
import cv2
import numpy as np
import pytest

from companion.camera.sources import CameraError, Film
from companion.match import Match
from companion.match.events import codes
from companion.pictures import Frame
from companion.session.recording import Recording
from companion.session.watching import scanned, watch
from companion.vision.pipeline import Scanner
from tests.helpers import FILMS, setup, truth

MILLISECOND = Fraction(1, 1000)
START = 1.2


@pytest.fixture(scope="module")
def clean():
    """The demo's first reveal."""
    frames = islice(Film(FILMS / "demo.mp4").frames(), 48)
    return [(each.t - START, each.picture) for each in frames if each.t >= START]


@pytest.mark.parametrize(
    ("codec", "pixels", "rotation"),
    [("libx264", "yuv420p", 0), ("libx264", "yuv420p", 90), ("mjpeg", "yuvj422p", 0), ("libx265", "yuv420p10le", 0)],
)
def test_a_frames_thumbnail_is_that_of_its_whole_picture(tmp_path, clean, codec, pixels, rotation):
    write(path := tmp_path / "film.mp4", clean[:4], codec, pixels, rotation)
    frame, *_ = Film(path).frames()
    size = tuple(side // 4 for side in frame.size)
    assert cv2.absdiff(frame.luma(size), Frame(0, frame.picture).luma(size)).mean() < 2.5


def write(path, frames, codec, pixels="yuv420p", rotation=0, sound=0):
    """`sound` is seconds of silence. An editor that trims without encoding leaves frames with times below 0."""
    quick = {"libx264": {"preset": "ultrafast"}, "libx265": {"preset": "ultrafast", "x265-params": "log-level=0"}}
    options = quick.get(codec, {"deadline": "realtime", "cpu-used": "8", "b": "4M"})
    with av.open(str(path), "w") as container:
        stream = container.add_stream(codec, 30, options, pix_fmt=pixels, time_base=MILLISECOND)
        stream.codec_context.time_base = MILLISECOND
        stream.height, stream.width = frames[0][1].shape[:2]
        audio = container.add_stream("aac", 8000, layout="mono") if sound else None
        for t, picture in frames:
            frame = av.VideoFrame.from_ndarray(np.ascontiguousarray(picture), "bgr24")
            frame.pts, frame.time_base = round(1000 * t), MILLISECOND
            container.mux(stream.encode(frame))
        container.mux(stream.encode())
        if audio:
            silence = av.AudioFrame.from_ndarray(np.zeros((1, 8000 * sound), np.float32), "fltp", "mono")
            silence.sample_rate, silence.pts = 8000, 0
            container.mux([*audio.encode(silence), *audio.encode()])
    if rotation:
        set_rotation(path, rotation)


def set_rotation(path, degrees):
    """Writes the matrix of the track's header, which PyAV 14 has no call for."""
    cos, sin = (round(2**16 * each(math.radians(degrees))) for each in (math.cos, math.sin))
    file = bytearray(path.read_bytes())
    struct.pack_into(">5i", file, file.rindex(b"tkhd") + 44, cos, -sin, 0, sin, cos)
    path.write_bytes(file)


TWINS = {
    "hevc.mov": lambda path, clean: write(path, clean, "libx265"),
    "hdr.mp4": lambda path, clean: write(path, clean, "libx265", "yuv420p10le"),
    "rotated.mov": lambda path, clean: write(path, [(t, np.rot90(each)) for t, each in clean], "libx264", rotation=-90),
    "upside-down.mp4": lambda path, clean: write(
        path, [(t, each[::-1, ::-1]) for t, each in clean], "libx264", rotation=180
    ),
    "variable.mp4": lambda path, clean: write(path, clean[:6] + clean[6:15:3] + clean[15:], "libx264"),
    "60fps.mp4": lambda path, clean: write(
        path, [(t + n / 60, each) for t, each in clean for n in range(4)], "libx264"
    ),
    "4k.mp4": lambda path, clean: write(path, [(t, cv2.resize(each, (3840, 2160))) for t, each in clean], "libx264"),
    "фильм.webm": lambda path, clean: write(path, clean, "libvpx-vp9"),
    "mjpeg.mkv": lambda path, clean: write(path, clean, "mjpeg", "yuvj420p"),
}


@pytest.mark.parametrize("name", TWINS)
def test_the_same_call_at_the_same_time(name, clean, recognizer, tmp_path):
    TWINS[name](tmp_path / name, clean)
    seen, true = Recording(scanned(Film(tmp_path / name).frames(), Scanner(recognizer))), truth("demo")[0]
    ((t, match),) = [(t, news) for t, news in watch(seen, setup()) if isinstance(news, Match)]
    assert codes(match.last.call.cards) == true["cards"]
    assert t + START == pytest.approx(true["t"], abs=0.45)


@pytest.mark.parametrize("first", range(29, 32))
def test_a_film_that_begins_while_a_card_is_being_turned_gives_its_call_and_no_question(first, recognizer):
    frames = islice(Film(FILMS / "demo.mp4").frames(), first, 75)
    ((_, match),) = watch(Recording(scanned(frames, Scanner(recognizer))), setup())
    assert codes(match.last.call.cards) == truth("demo")[0]["cards"]


def test_a_film_that_is_cut_short_plays_as_far_as_it_goes_and_says_so(clean, tmp_path):
    write(tmp_path / "cut.mkv", [(number / 5, clean[number][1]) for number in range(30)], "mjpeg", "yuvj420p")
    whole = (tmp_path / "cut.mkv").read_bytes()
    (tmp_path / "cut.mkv").write_bytes(whole[: len(whole) // 2])
    times = []
    with pytest.raises(CameraError, match="breaks off after"):
        times.extend(frame.t for frame in Film(tmp_path / "cut.mkv").frames())
    assert 1 < times[-1] < 4


@pytest.fixture(scope="module")
def ten_seconds():
    random = np.random.default_rng(0)
    return [(number / 10, random.integers(0, 255, (48, 64, 3), np.uint8)) for number in range(100)]


@pytest.mark.parametrize(("name", "start", "sound"), [("trimmed.mp4", 6, 0), ("song.mp4", 0, 25), ("song.mkv", 0, 25)])
def test_a_trimmed_film_and_one_whose_sound_goes_on_are_whole(name, start, sound, ten_seconds, tmp_path):
    write(tmp_path / name, [(t - start, picture) for t, picture in ten_seconds], "libx264", sound=sound)
    times = [frame.t for frame in Film(tmp_path / name).frames()]
    assert times == pytest.approx([number / 10 for number in range(100 - 10 * start)], abs=0.01)


def test_a_cut_avi_says_so(ten_seconds, tmp_path):
    with av.open(str(tmp_path / "cut.avi"), "w") as container:
        stream = container.add_stream("mjpeg", 10, pix_fmt="yuvj420p", width=64, height=48)
        for _, picture in ten_seconds:
            container.mux(stream.encode(av.VideoFrame.from_ndarray(picture, "bgr24")))
    whole = (tmp_path / "cut.avi").read_bytes()
    (tmp_path / "cut.avi").write_bytes(whole[: len(whole) // 4])
    with pytest.raises(CameraError, match="breaks off after"):
        list(Film(tmp_path / "cut.avi").frames())
