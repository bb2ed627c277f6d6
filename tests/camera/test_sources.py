import threading
from http.server import BaseHTTPRequestHandler, HTTPServer
from itertools import islice

import numpy as np
import pytest

from companion.camera.sources import CameraError, Frame, open_source, without_frozen
from companion.camera.stills import encode_jpeg
from tests.helpers import FILMS


def test_a_film_runs_on_its_own_clock():
    frames = islice(open_source(str(FILMS / "pasha.mp4")).frames(), 31)
    assert [frame.t for frame in frames] == pytest.approx([number / 15 for number in range(31)])


class Webcam(BaseHTTPRequestHandler):
    """Sends ever brighter frames as MJPEG, as a network camera does, and hangs up."""

    def do_GET(self):
        self.send_response(200)
        self.send_header("Content-Type", "multipart/x-mixed-replace; boundary=frame")
        self.end_headers()
        for shade in range(0, 201, 5):
            jpeg = encode_jpeg(np.full((120, 160, 3), shade, np.uint8))
            self.wfile.write(
                b"--frame\r\nContent-Type: image/jpeg\r\nContent-Length: %d\r\n\r\n%s\r\n" % (len(jpeg), jpeg)
            )

    def log_message(self, *_):
        pass


def test_a_stream_that_drops_is_reopened_until_patience_runs_out():
    camera, shades = HTTPServer(("127.0.0.1", 0), Webcam), []

    def answer_twice():
        with camera:
            camera.handle_request()
            camera.handle_request()

    threading.Thread(target=answer_twice).start()
    source = open_source(f"http://127.0.0.1:{camera.server_port}/video.mjpg", patience=3)
    with pytest.raises(CameraError, match="stopped sending"):
        shades.extend(round(frame.picture.mean() / 5) * 5 for frame in source.frames())
    assert shades.count(200) == 2


def test_a_frozen_picture_counts_as_lost():
    still, other = np.zeros((90, 160, 3), np.uint8), np.ones((90, 160, 3), np.uint8)
    frames = [Frame(t, still if t < 8 else other) for t in range(10)]
    assert [frame.t for frame in without_frozen(frames)] == [0, 1, 2, 8, 9]
