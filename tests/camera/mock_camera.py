"""Network cameras on loopback. Each frame's shade tells its number."""

import base64
import hashlib
import io
import re
import ssl
import struct
import threading
import time
from contextlib import contextmanager, suppress
from http.client import parse_headers
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from itertools import count
from types import SimpleNamespace

import av
import numpy as np

from companion.pictures import encode_jpeg

USER, PASSWORD = "admin", "p@ss/word"
LOGIN = "admin:p%40ss%2Fword@"
RATE, SHADES = 15, 21


def numbered(number, size=(120, 160)):
    """With a sensor's noise, without which a stream has too few bytes to be recognised."""
    noise = np.random.default_rng(number).integers(-12, 13, (*size, 1))
    return (20 + 10 * (number % SHADES) + noise).astype(np.uint8).repeat(3, axis=2)


def number_of(picture):
    return round((picture.mean() - 20) / 10)


_PARTS = {
    "video.mjpg": b"--frame\r\nContent-Type: image/jpeg\r\nContent-Length: %(length)d\r\n\r\n%(jpeg)b\r\n",
    "boundary-after": b"Content-Type: image/jpeg\r\nContent-Length: %(length)d\r\n\r\n%(jpeg)b\r\n--frame\r\n",
    "no-dashes": b"frame\r\nContent-Type: image/jpeg\r\nContent-Length: %(length)d\r\n\r\n%(jpeg)b\r\n",
    "image-jpg": b"--frame\r\nContent-Type: image/jpg\r\n\r\n%(jpeg)b\r\n",
}
"""By path, a part of an MJPEG stream. All but the first are as sketches for ESP32 cameras send them."""
MJPEG_PATHS = list(_PARTS)


class _Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        if self._is_let_in():
            with suppress(OSError, av.FFmpegError):
                path = self.path.strip("/")
                name = "_video_mjpg" if path in _PARTS else "_" + path.replace(".", "_")
                getattr(self, name, lambda: self.send_error(404))()

    def _is_let_in(self):
        camera, given = self.server, self.headers.get("Authorization")
        camera.logins += [given] if given else []
        if not camera.guard or self._is_known(given or ""):
            return True
        scheme, _, algorithm = camera.guard.partition(" ")
        challenge = f'{scheme} realm="camera"' + ', nonce="once", qop="auth"' * (scheme == "Digest")
        challenge += f", algorithm={algorithm}" * bool(algorithm)
        self._answer(401, {"WWW-Authenticate": challenge, "Content-Length": "0"})
        return False

    def _is_known(self, given):
        if self.server.guard == "Basic":
            return given == "Basic " + base64.b64encode(f"{USER}:{PASSWORD}".encode()).decode()
        told = dict(re.findall(r'(\w+)="?([^",]+)', given))

        def digest(*parts):
            return hashlib.new("sha256" if "256" in self.server.guard else "md5", ":".join(parts).encode()).hexdigest()

        secret, asked = digest(USER, "camera", PASSWORD), digest(self.command, self.path)
        return bool(told) and told["response"] == digest(secret, "once", told["nc"], told["cnonce"], "auth", asked)

    def _answer(self, status, headers, body=b""):
        self.send_response(status)
        for header in headers.items():
            self.send_header(*header)
        self.end_headers()
        self.wfile.write(body)

    def _paced(self):
        began = time.monotonic()
        for number in range(self.server.frames):
            time.sleep(max(began + number / RATE - time.monotonic(), 0))
            self.server.sent_at[number % SHADES] = time.monotonic()
            yield number

    def _(self):
        self._answer(200, {"Content-Type": "text/html"}, b"<html>")

    def _shot_jpg(self, kind="image/jpeg"):
        jpeg = encode_jpeg(numbered(next(self.server.shots)))
        self._answer(200, {"Content-Type": kind, "Content-Length": str(len(jpeg))}, jpeg)

    def _shot_bin(self):
        self._shot_jpg("application/octet-stream")

    def _moved(self):
        self._answer(302, {"Location": self.server.moved_to, "Content-Length": "0"})

    def _file_ts(self):
        with av.open(packed := io.BytesIO(), "w", "mpegts") as container:
            self._send_h264(container)
        self._answer(200, {"Content-Type": "video/mp2t", "Content-Length": str(packed.tell())}, packed.getvalue())

    def _video_mjpg(self):
        self._answer(200, {"Content-Type": "multipart/x-mixed-replace; boundary=frame"})
        for number in self._paced():
            jpeg = encode_jpeg(numbered(number))
            self.wfile.write(_PARTS[self.path.strip("/")] % {b"length": len(jpeg), b"jpeg": jpeg})

    def _video_ts(self):
        self._answer(200, {"Content-Type": "video/mp2t"})
        with av.open(self.wfile, "w", "mpegts", {"flush_packets": "1"}) as container:
            self._send_h264(container)

    def _send_h264(self, container):
        stream = container.add_stream("libx264", RATE, {"preset": "ultrafast", "tune": "zerolatency", "qp": "26"})
        stream.height, stream.width = self.server.size
        for number in self._paced():
            picture = numbered(0 if self.server.is_still else number, self.server.size)
            container.mux(stream.encode(av.VideoFrame.from_ndarray(picture, "bgr24")))
            self.server.on_sent(number)

    def log_message(self, *_):
        pass


class _RtspHandler(_Handler):
    """H.264 in RTP, over the connection that asked for it."""

    def handle(self):
        with suppress(OSError, av.FFmpegError):
            while line := self.rfile.readline():
                self.command, self.path, _ = line.decode().split()
                self.headers = parse_headers(self.rfile)
                if self._is_let_in():
                    self._obey()

    def _obey(self):
        description = b"v=0\r\nm=video 0 RTP/AVP 96\r\na=rtpmap:96 H264/90000\r\n" * (self.command == "DESCRIBE")
        headers = {"Session": 1, "Transport": "RTP/AVP/TCP;interleaved=0-1", "Content-Length": len(description)}
        self._answer(200, headers, description)
        if self.command == "PLAY":
            with av.open(SimpleNamespace(write=self._send_packet), "w", "rtp", {"packetsize": "1400"}) as container:
                self._send_h264(container)

    def _send_packet(self, packet):
        is_a_report = 200 <= packet[1] <= 204
        self.wfile.write(struct.pack(">cBH", b"$", is_a_report, len(packet)) + packet)

    def _answer(self, status, headers, body=b""):
        lines = "".join(f"{name}: {value}\r\n" for name, value in {"CSeq": self.headers["CSeq"], **headers}.items())
        self.wfile.write(f"RTSP/1.0 {status} Answer\r\n{lines}\r\n".encode() + body)


@contextmanager
def mock_camera(guard=None, certificate=None, rtsp=False, port=0, frames=10**6, size=(120, 160), on_sent=bool):
    """`guard` is "Basic", "Digest" or "Digest SHA-256". Its paths are the handler's methods, and / is a web page."""
    with ThreadingHTTPServer(("127.0.0.1", port), _RtspHandler if rtsp else _Handler) as camera:
        vars(camera).update(
            is_still=False, guard=guard, frames=frames, size=size, on_sent=on_sent, logins=[], sent_at={}, shots=count()
        )
        if certificate:
            context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
            context.load_cert_chain(certificate)
            camera.socket = context.wrap_socket(camera.socket, server_side=True)
        scheme = ("rtsp" if rtsp else "http") + "s" * bool(certificate)
        camera.url = lambda path, login="": f"{scheme}://{login}127.0.0.1:{camera.server_port}/{path}"
        threading.Thread(target=camera.serve_forever, args=[0.02], daemon=True).start()
        try:
            yield camera
        finally:
            camera.shutdown()
