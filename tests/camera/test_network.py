import queue
import threading
import time
from contextlib import closing
from itertools import islice

import pytest

from companion.camera import live, network
from companion.camera.address import UnknownCertificateError
from companion.camera.sources import CameraError, open_source, reopen_stream
from companion.server.certificate import ensure_certificate
from tests.camera.mock_camera import LOGIN, MJPEG_PATHS, mock_camera, number_of


def assert_plays(url):
    with closing(network.shots(url)) as shots:
        first, *others = (number_of(shot.picture) for shot in islice(shots, 3))
    assert others == [first + 1, first + 2]


@pytest.mark.parametrize("guard", [None, "Basic", "Digest", "Digest SHA-256"])
@pytest.mark.parametrize("path", ["shot.jpg", "video.mjpg"])
def test_snapshots_and_mjpeg_play_with_the_right_password(path, guard):
    with mock_camera(guard) as camera:
        assert_plays(camera.url(path, LOGIN if guard else ""))


@pytest.mark.parametrize("path", [*MJPEG_PATHS[1:], "shot.bin"])
def test_jpegs_play_however_they_are_framed_or_typed(path):
    with mock_camera() as camera:
        assert_plays(camera.url(path))


def test_the_password_does_not_follow_a_redirection_to_another_host():
    with mock_camera() as camera, mock_camera("Basic") as other:
        camera.moved_to = other.url("shot.jpg").replace("127.0.0.1", "localhost")
        with pytest.raises(CameraError, match="password"):
            open_source(camera.url("moved", LOGIN))
        assert other.logins == []
        camera.moved_to = other.url("shot.jpg")
        assert_plays(camera.url("moved", LOGIN))


@pytest.mark.parametrize("rtsp", [False, True])
def test_h264_of_a_still_table_is_alive_though_its_pictures_repeat(rtsp, monkeypatch):
    monkeypatch.setattr(live, "FROZEN", 1e-9)
    monkeypatch.setattr(live, "FROZEN_FOR_GOOD", 1e-9)
    with mock_camera(rtsp=rtsp) as camera:
        camera.is_still = True
        with closing(open_source(camera.url("video.ts"), patience=0).frames()) as frames:
            *_, one, other = islice(frames, 10)
    assert (one.picture == other.picture).all()


@pytest.mark.parametrize("guard", ["Basic", "Digest"])
@pytest.mark.parametrize(("login", "words"), [("", "wants a password"), ("admin:secret@", "refuses this user name")])
def test_a_missing_or_wrong_password_is_named_and_tried_once(guard, login, words):
    with mock_camera(guard) as camera, pytest.raises(CameraError, match=words) as refusal:
        list(reopen_stream(camera.url("video.mjpg", login)).frames())
    assert len(camera.logins) == bool(login)
    assert "secret" not in str(refusal.value)


@pytest.mark.parametrize(
    ("path", "login", "words"),
    [("other", "", "no stream at this path"), ("", "", "a web page"), ("shot.jpg", "admin:a#b@", "write # as %23")],
)
def test_a_wrong_url_names_its_cause(path, login, words):
    with mock_camera() as camera, pytest.raises(CameraError, match=words):
        open_source(camera.url(path, login))


@pytest.mark.parametrize("path", ["video.mjpg", "file.ts", "rtsp"])
def test_a_self_signed_camera_plays_once_accepted_and_only_with_that_certificate(tmp_path, path):
    for name in ("first.pem", "second.pem"):
        ensure_certificate(tmp_path / name, "127.0.0.1")
    with mock_camera("Basic", tmp_path / "first.pem", rtsp=path == "rtsp", frames=12) as camera:
        with pytest.raises(UnknownCertificateError) as unknown:
            open_source(camera.url(path, LOGIN))
        assert camera.logins == []
        assert_plays(camera.url(path, LOGIN) + unknown.value.ending)
    with (
        mock_camera("Basic", tmp_path / "second.pem", path == "rtsp") as camera,
        pytest.raises(UnknownCertificateError),
    ):
        open_source(camera.url(path, LOGIN) + unknown.value.ending)
    assert camera.logins == []


@pytest.mark.parametrize("rtsp", [False, True])
def test_h264_is_at_most_two_frames_behind(rtsp):
    """The camera waits at frame 14. The container and the parser each hold one back, and the decoder none."""
    released = threading.Event()
    with mock_camera(rtsp=rtsp, on_sent=lambda number: number == 14 and released.wait()) as camera:
        with closing(network.shots(camera.url("video.ts"))) as shots:
            assert 12 in (number_of(shot.picture) for shot in shots)
            waited = time.monotonic() - camera.sent_at[14] if 14 in camera.sent_at else 0
        released.set()
    assert waited < network.TIMEOUT, "the frame came only when the stream was given up"


@pytest.mark.parametrize(("login", "words"), [("", "wants a password"), ("admin:secret@", "refuses this user name")])
def test_rtsp_names_a_missing_or_wrong_password(login, words):
    with mock_camera("Digest", rtsp=True) as camera:
        with pytest.raises(CameraError, match=words):
            open_source(camera.url("live", login))
        assert_plays(camera.url("live", LOGIN))


def test_a_stream_that_drops_is_reopened_until_patience_runs_out():
    with mock_camera(frames=8) as camera:
        frames = open_source(camera.url("video.mjpg"), patience=2).frames()
        lasts = (frame for frame in frames if number_of(frame.picture) == 7)
        assert len(list(islice(lasts, 2))) == 2
    with pytest.raises(CameraError, match="stopped sending"):
        list(frames)


def test_a_stored_camera_that_is_off_says_so_and_is_followed_when_it_comes_on():
    with mock_camera() as off:
        pass
    faults, frames = queue.Queue(), queue.Queue()
    source = reopen_stream(off.url("shot.jpg"))
    threading.Thread(target=lambda: frames.put(next(source.frames(faults.put)))).start()
    assert "does not answer" in str(faults.get(timeout=20))
    with mock_camera(port=off.server_port):
        assert frames.get(timeout=20).picture.shape == (120, 160, 3)


def test_a_stored_address_that_is_no_url_names_its_cause():
    source = reopen_stream("my camera")
    with pytest.raises(CameraError, match="address in the settings is no URL"):
        next(source.frames())
