import json
import socket
import subprocess
from contextlib import contextmanager

from tests.helpers import COMMAND, ENVIRONMENT, FILMS, assert_refused, companion, truth
from tests.server.client import Client

WAR = {"game": "war", "players": ["Аня", "Tom"]}


def serve(data, port=0):
    return ["serve", "--json", "--host", "127.0.0.1", "--port", str(port), "--data-dir", str(data), "--no-browser"]


@contextmanager
def serving(data, *more):
    """Kills the server outright at the end."""
    with subprocess.Popen([*COMMAND, *serve(data), *more], stdout=subprocess.PIPE, env=ENVIRONMENT) as process:
        try:
            yield Client(json.loads(process.stdout.readline())["url"])
        finally:
            process.kill()


def test_a_killed_server_resumes_the_game(tmp_path):
    with serving(tmp_path) as laptop:
        laptop("/api/game", WAR)
        laptop("/api/reveals", {"cards": ["7H", "7S"]})
    with serving(tmp_path) as laptop:
        assert laptop("/api/reveals", {"cards": ["KH", "5S"]}).json["score"] == [29, 23]


def test_it_can_read_the_camera_itself(tmp_path):
    with serving(tmp_path, "--camera", str(FILMS / "demo.mp4")) as laptop:
        laptop("/api/game", WAR)
        state = laptop("/api/page/state").json
        while not state["match"]["call"]:
            state = laptop(f"/api/page/state?seen={state['version']}").json
    assert state["match"]["call"]["cards"] == truth("demo")[0]["cards"]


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
