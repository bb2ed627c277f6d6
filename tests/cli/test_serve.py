import os
import random
import signal
import socket
import subprocess
import sys
import threading
import time
from contextlib import suppress
from http.client import HTTPException
from itertools import count

import psutil
import pytest

from tests.helpers import COMMAND, ENVIRONMENT, FILMS, WAR, assert_refused, companion, serve, serving, truth
from tests.server.client import Client


def test_every_acknowledged_event_outlives_a_kill_and_a_retry_counts_once(tmp_path, thorough):
    """The two take turns to win, so the game never ends. The reveal in flight at the kill is sent again."""
    chance, acknowledged = random.Random(0), 0
    for _ in range(50 if thorough else 3):
        with serving(tmp_path) as (process, urls):
            laptop = Client(urls["url"])
            if laptop("/api/game").status == 404:
                laptop("/api/game", WAR)
            assert laptop("/api/game").json["event"] - 1 in (acknowledged, acknowledged + 1)
            threading.Timer(chance.uniform(0.05, 0.4), process.kill).start()
            with suppress(OSError, HTTPException):
                for number in count(acknowledged):
                    answer = laptop("/api/reveals", {"cards": ["KH", "5S"][:: (-1) ** number], "id": number})
                    assert answer.json["score"] == [[27, 25], [26, 26]][number % 2]
                    acknowledged += 1
    assert acknowledged > 0


def test_it_can_read_the_camera_itself(tmp_path):
    with serving(tmp_path, "--camera", str(FILMS / "demo.mp4")) as (_, urls):
        laptop = Client(urls["url"])
        laptop("/api/game", WAR)
        state = laptop.state_when(lambda state: state["match"]["round"])
    assert [card for (card,) in state["match"]["round"]["hands"]] == truth("demo")[0]["cards"]


def test_a_port_in_use(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        assert_refused(companion(*serve(tmp_path, port)), f"Port {port} is in use", "--port")


def test_a_second_server_on_the_same_folder(tmp_path):
    with serving(tmp_path):
        assert_refused(companion(*serve(tmp_path)), "already running")


def test_a_data_folder_that_is_a_file(tmp_path):
    (tmp_path / "file").touch()
    assert_refused(companion(*serve(tmp_path / "file")), "--data-dir")


@pytest.mark.skipif(sys.platform == "win32", reason="there Ctrl-C goes to the whole console")
@pytest.mark.parametrize("moment", [0, 0.15, 0.4, 0.7, 1, 1.6])
@pytest.mark.parametrize("command", ["serve", "watch"])
def test_ctrl_c_at_any_moment_leaves_no_traceback(tmp_path, command, moment):
    arguments = serve(tmp_path) if command == "serve" else ["watch", str(FILMS / "war3.mp4")]
    # Until Python has started, no program can help it. A shell's background job starts with Ctrl-C ignored.
    started = (
        "import signal, sys; from companion.cli import main; "
        "signal.signal(signal.SIGINT, signal.default_int_handler); print(flush=True); sys.exit(main())"
    )
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    with subprocess.Popen([COMMAND[0], "-c", started, *arguments], **pipes) as process:
        process.stdout.readline()
        time.sleep(0.02 + moment)
        process.send_signal(signal.SIGINT)
        _, errors = process.communicate(timeout=60)
    # Interrupted inside an `eval`, Python ends by the signal itself, which a shell also shows as 130.
    assert (process.returncode in (0, 130, -signal.SIGINT), errors) == (True, b"")


@pytest.mark.skipif(sys.platform != "linux", reason="only there can a signal be aimed at another process's thread")
def test_it_stops_whichever_thread_the_system_gives_the_signal_to(tmp_path):
    with serving(tmp_path) as (process, urls):
        Client(urls["url"])("/api/game", WAR)
        os.kill(max(thread.id for thread in psutil.Process(process.pid).threads()), signal.SIGTERM)
        assert process.wait(30) == 0


@pytest.mark.parametrize("library", ["onnxruntime", "cv2"])
def test_ctrl_c_while_a_native_library_loads_is_not_taken_for_a_broken_library(tmp_path, library):
    (tmp_path / f"{library}.py").write_text("raise ImportError('initialization failed') from KeyboardInterrupt()")
    result = subprocess.run(
        [*COMMAND, *serve(tmp_path / "data")], capture_output=True, env=ENVIRONMENT | {"PYTHONPATH": str(tmp_path)}
    )
    assert (result.returncode, result.stderr) == (130, b"")
