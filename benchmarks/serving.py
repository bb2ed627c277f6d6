"""What `serve` costs: its start, its memory, and a long game or a long history against a short one."""

import json
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from itertools import islice
from pathlib import Path
from typing import NamedTuple
from urllib.request import ProxyHandler, build_opener

import psutil

from benchmarks.films import Staged
from companion.camera.sources import Film
from companion.match import Revealed, Setup
from companion.pictures import encode_jpeg
from companion.rules import Card
from companion.store import Store
from companion.store.log import FILE_NAME

WAR = {"game": "war", "players": ["A", "B"]}
REPEATS = 200


class Server(NamedTuple):
    process: psutil.Process
    url: str
    phone_url: str

    def __call__(self, path: str, body: object = None) -> bytes:
        data = body if body is None or isinstance(body, bytes) else json.dumps(body).encode()
        with build_opener(ProxyHandler({})).open(self.url + path, data) as answer:
            return bytes(answer.read())

    def megabytes(self) -> float:
        return sum(each.memory_info().rss for each in (self.process, *self.process.children())) / 2**20


@contextmanager
def serving(games: int = 0, reveals: int = 0) -> Iterator[tuple[Server, float]]:
    """A server on a log of so many games, and the seconds from its command to its page."""
    with tempfile.TemporaryDirectory() as data:
        with closing(Store(None)) as store:
            for _ in range(games):
                store.append(store.next_number(), Setup.from_json(WAR), 0)
                for number in range(reveals):
                    store.append(store.next_number(), Revealed(_cards(number)), 0)
            store.copy_to(Path(data) / FILE_NAME)  # Waiting for the disk at each event would take minutes.
        flags = ["--json", "--host", "127.0.0.1", "--port", "0", "--no-browser", "--data-dir", data]
        began = time.perf_counter()
        with subprocess.Popen([sys.executable, "-m", "companion", "serve", *flags], stdout=subprocess.PIPE) as process:
            try:
                assert process.stdout
                server = Server(psutil.Process(process.pid), **json.loads(process.stdout.readline()))
                server("")
                yield server, time.perf_counter() - began
            finally:
                process.terminate()


def costs(film: Staged) -> Iterator[str]:
    with serving() as (server, seconds):
        yield f"From the command to the page: {seconds:.2f} s"
        server("api/game", film.setup.to_json())
        server("api/page/speech", {"sentences": [{"text": "Zebulon wins the war!"}]})
        peak = 0.0
        for frame in islice(Film(film.path).frames(), 300):
            server("api/frames", encode_jpeg(frame.picture))
            peak = max(peak, server.megabytes())
        yield f"Peak memory of serve and its voice, over 300 frames: {peak:.0f} MB"
    for name, sizes in {"reveals in a game": [(1, 500), (1, 5000)], "stored games": [(100, 100), (1000, 100)]}.items():
        with serving(*sizes[0]) as (small, _), serving(*sizes[1]) as (large, _):
            for action in (_reveal, _open_the_page):
                short, long = _in_turns(action, small, large)
                cost = f"{1000 * short:.1f} ms and {1000 * long:.1f} ms, {long / short:.2f} times"
                yield f"Ten times the {name}, {action.__name__[1:].replace('_', ' ')}: {cost}"


def _cards(number: int) -> tuple[Card, ...]:
    """The two take turns to win, so the game never ends."""
    return (Card.parse("KH"), Card.parse("5S"))[:: (-1) ** number]


def _reveal(server: Server, number: int) -> None:
    server("api/reveals", {"cards": list(map(str, _cards(number)))})
    server("api/page/state")


def _open_the_page(server: Server, _: int) -> None:
    server("")
    server("api/page/state")


def _in_turns(action: Callable[[Server, int], None], *servers: Server) -> list[float]:
    """Median seconds for each. Taking turns spreads the machine's moods over both."""
    times: list[list[float]] = [[] for _ in servers]
    for number in range(REPEATS):
        for server, taken in zip(servers, times, strict=True):
            began = time.perf_counter()
            action(server, number)
            taken.append(time.perf_counter() - began)
    return [statistics.median(taken) for taken in times]
