"""Plays films in real time to a referee that is pinned to one core, and drops the frames that it is too slow for."""

import argparse
import os
import time
from collections.abc import Iterator

import cv2

from benchmarks.films import ARGUMENT, Staged, calls_of
from companion.camera.sources import Film
from companion.pictures import Frame
from companion.vision.recognizer import Recognizer

FRAME = 1 / 15


def in_real_time(film: Staged, dropped: list[float]) -> Iterator[Frame]:
    began = time.monotonic()
    for frame in Film(film.path).frames():
        late = time.monotonic() - began - frame.t
        if late > FRAME:
            dropped.append(frame.t)
        else:
            time.sleep(max(-late, 0))
            yield frame


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("films", nargs="+", type=Staged.parse, **ARGUMENT)
    films = parser.parse_args().films
    os.sched_setaffinity(0, [min(os.sched_getaffinity(0))])
    cv2.setNumThreads(1)
    for film in films:
        dropped = list[float]()
        verdict = film.verdict(calls_of(film.watched(in_real_time(film, dropped), Recognizer())))
        print(f"{film.path.name}: {verdict}; {len(dropped)} frames dropped", flush=True)


if __name__ == "__main__":
    main()
