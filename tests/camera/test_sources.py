import threading
from http.server import BaseHTTPRequestHandler, HTTPServer
from itertools import islice

import numpy as np
import pytest

from companion.camera.sources import CameraError, open_source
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


def test_a_stream_gives_frames_in_order_up_to_its_last_and_then_says_that_it_has_stopped():
    shades = []
    with HTTPServer(("127.0.0.1", 0), Webcam) as camera:
        threading.Thread(target=camera.handle_request).start()
        source = open_source(f"http://127.0.0.1:{camera.server_port}/video.mjpg")
        with pytest.raises(CameraError, match="stopped sending"):
            shades.extend(frame.picture.mean() for frame in source.frames())
    assert shades == sorted(shades)
    assert shades[-1] == pytest.approx(200, abs=3)
