import gc
import io
import socket
import ssl
import sys
from contextlib import ExitStack
from urllib.parse import urlsplit

import psutil
import pytest
from PIL import Image

from companion.match import steps
from companion.rules import IllegalMoveError
from companion.server import limits
from companion.server.running import running
from tests.helpers import WAR, assert_refused, companion, played, serving
from tests.server.client import Client


def claiming(width, height):
    """A small JPEG whose header gives this size."""
    file = io.BytesIO()
    Image.new("RGB", (8, 8)).save(file, "JPEG")
    jpeg, at = file.getvalue(), file.getvalue().index(b"\xff\xc0") + 5
    return jpeg[:at] + height.to_bytes(2) + width.to_bytes(2) + jpeg[at + 4 :]


def status_of(url, request):
    with socket.create_connection(("127.0.0.1", urlsplit(url).port), timeout=30) as connection:
        connection.sendall(request)
        return int(connection.recv(12)[9:])


@pytest.mark.skipif(sys.platform != "linux", reason="it caps a running process's memory")
def test_what_is_too_large_is_refused_with_little_memory_to_spare(tmp_path):
    with serving(tmp_path) as (process, urls):
        laptop, server = Client(urls["url"]), psutil.Process(process.pid)
        laptop("/api/game", WAR)
        server.rlimit(psutil.RLIMIT_DATA, (server.memory_info().data + 200 * 2**20,) * 2)
        gigabyte = b"POST /api/frames HTTP/1.1\r\nHost: localhost\r\nContent-Length: 1000000000\r\n\r\n"
        assert status_of(laptop.url, gigabyte) == 413
        for size in (5000, 5000), (60_000, 60_000):
            assert "megapixels" in laptop("/api/frames", claiming(*size)).json["error"]
        assert laptop("/api/game", b"[" * 16_000).status == 400
        assert laptop("/api/reveals", {"cards": ["KH", "5S"]}).status == 200


def test_an_endless_line_is_refused():
    assert_refused(companion("judge", typed="K" * 10**7), "over 10000 characters")


def test_a_game_has_a_last_reveal(monkeypatch):
    monkeypatch.setattr(steps, "MOST_REVEALS", 2)
    with pytest.raises(IllegalMoveError, match="can have 2 reveals"):
        played("KH 5S / QH 4S / JH 3S")


def test_one_connection_too_many_is_told_so(server, monkeypatch):
    monkeypatch.setattr("companion.server.connections.MOST_CONNECTIONS", 5)
    with ExitStack() as stack:
        for _ in range(5):
            stack.enter_context(socket.create_connection(("127.0.0.1", urlsplit(server.url).port)))
        assert status_of(server.url, b"") == 429
        for _ in range(3):
            refusal = Client(server.url)("/api/frames", bytes(2**20))
            assert (refusal.status, refusal.json["error"].startswith("5 connections")) == (429, True)


def test_a_sender_that_never_lets_up_is_held_to_the_rate():
    now = 0
    throttle = limits.Throttle(2, lambda: now)
    for _ in range(2 * limits.BURST_SECONDS):
        throttle.admit("greedy")
    with pytest.raises(limits.TooOftenError):
        throttle.admit("greedy")
    throttle.admit("another")
    now += 0.5
    throttle.admit("greedy")


def test_guessing_the_secret_is_slowed_without_harm_to_a_paired_phone(server, monkeypatch):
    phone, stranger = Client(server.phone_url), Client(server.phone_url)
    phone(server.phone_url)
    monkeypatch.setattr(limits, "BURST_SECONDS", 0.04)
    assert (stranger("/pair/guess").status, phone("/").status) == (429, 200)


def test_an_upload_that_stalls_is_cut_off(server, monkeypatch):
    monkeypatch.setattr("companion.server.connections.SILENCE_SECONDS", 0.1)
    with socket.create_connection(("127.0.0.1", urlsplit(server.url).port), timeout=60) as stalled:
        stalled.sendall(b"POST /api/frames HTTP/1.1\r\nHost: localhost\r\nContent-Length: 99\r\n\r\nhalf")
        assert stalled.recv(1) == b""


def test_a_refusal_for_size_names_the_limit(laptop):
    assert laptop("/api/reveals", b" " * 20_000).json == {"error": "The request is too large. Send up to 16 KB."}


def test_a_phone_that_never_hangs_up_leaves_no_socket_open_when_the_server_ends(tmp_path, recognizer):
    trusting = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
    trusting.check_hostname, trusting.verify_mode = False, ssl.CERT_NONE
    with trusting.wrap_socket(socket.socket()) as phone:
        with running(tmp_path, "127.0.0.1", 0, recognizer) as server:
            phone.connect(("127.0.0.1", urlsplit(server.phone_url).port))
            phone.sendall(b"nonsense\r\n\r\n")
            assert phone.recv(12) == b"HTTP/1.1 400"
        del server
        gc.collect()  # An open socket warns as it is collected, and a warning fails the test.
