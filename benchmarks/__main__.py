"""Measures, side by side, only decoding, the stock detection loop and ours; then a still table and the server."""

import argparse
import importlib.util
import json
import os
import subprocess
import sys
import time
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import ExitStack
from itertools import islice
from typing import Any, NamedTuple
from unittest.mock import patch

import cv2

from benchmarks import serving
from benchmarks.films import ARGUMENT, Staged
from companion.camera.sources import Film
from companion.pictures import Frame
from companion.referee import Referee
from companion.session.recording import Recording
from companion.session.watching import watch
from companion.training.chance import Chance
from companion.training.staging import lens
from companion.vision.nets.finder import Finder
from companion.vision.nets.reader import Reader
from companion.vision.pipeline import Scanner
from companion.vision.recognizer import Recognizer

DECODING = "import cv2, sys\nfilm = cv2.VideoCapture(sys.argv[1])\nwhile film.read()[0]: pass"
STILL_SECONDS, FRAME_RATE = 20, 15
TURNS = 5
"""Decoding and ours take turns, and the middle run of each counts: one run may be a fifth off."""
# A child counts the memory of the process that started it, so a small one does the starting and the counting.
COUNTING = """import resource, subprocess, sys
subprocess.run([sys.executable, *sys.argv[1:]], check=True)
used = resource.getrusage(resource.RUSAGE_CHILDREN)
print(used.ru_utime + used.ru_stime, used.ru_maxrss / 1024)"""


class Run(NamedTuple):
    seconds: float
    megabytes: float
    lines: list[str]


def run(*arguments: object) -> Run:
    """CPU time from start to exit, and peak memory."""
    *lines, used = subprocess.check_output(
        [sys.executable, "-c", COUNTING, *map(str, arguments)], text=True
    ).splitlines()
    seconds, megabytes = map(float, used.split())
    return Run(seconds, megabytes, lines)


def side_by_side(film: Staged, stock_frames: int) -> Iterator[str]:
    watching = ("-m", "companion", "watch", film.path, "--game", film.game, "--seats", film.seats, "--json")
    in_turns = [(run("-c", DECODING, film.path), run(*watching)) for _ in range(TURNS)]
    floor, ours = (sorted(runs)[TURNS // 2] for runs in zip(*in_turns, strict=True))

    def row(name: str, seconds: float, megabytes: float) -> str:
        return f"  {name:22}{seconds:7.1f} s of CPU, {seconds / floor.seconds:5.1f} times decoding, {megabytes:4.0f} MB"

    yield row("only decoding", floor.seconds, floor.megabytes)
    calls = [line for line in map(json.loads, ours.lines) if "call" in line]
    yield f"{row('ours', ours.seconds, ours.megabytes)}; {film.verdict(calls)}"
    for runtime in ("onnx", "pytorch") if stock_frames and importlib.util.find_spec("ultralytics") else ():
        stock = run("-m", "benchmarks.stock", film.path, runtime, stock_frames)
        yield row(f"stock loop, {runtime}", float(stock.lines[-1]), stock.megabytes)


def stages(film: Staged) -> str:
    spent = Counter[str]()

    def timed(name: str, method: Callable[..., Any]) -> Callable[..., Any]:
        def call(*arguments: object) -> object:
            began = time.thread_time()
            result = method(*arguments)
            spent[name] += round(10**6 * (time.thread_time() - began))
            return result

        return call

    methods = {
        "finder": (Finder, "find"),
        "reader": (Reader, "classify"),
        "changes": (Scanner, "scan"),
        "table": (Referee, "step"),
    }
    with ExitStack() as stack:
        for name, (owner, method) in methods.items():
            stack.enter_context(patch.object(owner, method, timed(name, getattr(owner, method))))
        recognizer, began = Recognizer(), time.process_time()
        list(film.watched(Film(film.path).frames(), recognizer))
    whole = round(10**6 * (time.process_time() - began))
    spent["decoding"] = whole - spent["changes"] - spent["table"]
    spent["changes"] -= spent["finder"] + spent["reader"]
    return "  " + ", ".join(f"{name} {each / whole:.0%}" for name, each in spent.most_common())


def still_table(film: Staged) -> str:
    """The first reveal, held under a webcam's noise."""
    at_rest = next(each.picture for each in Film(film.path).frames() if each.t > film.truth[0]["t"] + 0.5)
    chance, scanner = Chance(0), Scanner(Recognizer())
    noisy = [lens.noisy(at_rest, chance, 3) for _ in range(FRAME_RATE)]
    times = (number / FRAME_RATE for number in range((2 + STILL_SECONDS) * FRAME_RATE))
    seen = (scanner.scan(Frame(t, noisy[number % FRAME_RATE])).seen for number, t in enumerate(times))
    settling, began = list(islice(seen, 2 * FRAME_RATE)), time.process_time()
    list(watch(Recording([*settling, *seen]), film.setup))
    return f"A still table: {(time.process_time() - began) / STILL_SECONDS:.1%} of one core beyond decoding"


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks", description=__doc__)
    parser.add_argument("films", nargs="+", type=Staged.parse, **ARGUMENT)
    parser.add_argument("--stock-frames", type=int, default=60, help="how many frames the stock loop is timed on")
    arguments = parser.parse_args()
    cv2.setNumThreads(1)
    print(f"{os.cpu_count()} cores")
    for film in arguments.films:
        print(film.path.name, *side_by_side(film, arguments.stock_frames), stages(film), sep="\n", flush=True)
    print(still_table(arguments.films[0]), *serving.costs(arguments.films[0]), sep="\n")


if __name__ == "__main__":
    main()
