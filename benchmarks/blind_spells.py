"""Covers the lens, freezes the picture or drops the frames of films for five seconds, at seeded places.

After a blind spell the calls must be right again by the second reveal, none may be false, and the score must be marked
uncertain if a reveal was lost.
"""

import argparse
import random
import sys
from collections.abc import Iterator
from pathlib import Path

import numpy as np

from benchmarks.films import ARGUMENT, Staged
from companion.camera.sources import Film
from companion.match import Match, Revealed
from companion.match.events import codes
from companion.pictures import Frame
from companion.vision.recognizer import Recognizer

SPELL = 5.0
AFTERMATH = 4


def blinded(film: Path, start: float, how: str, end: float) -> Iterator[Frame]:
    noise, last = np.random.default_rng(0), None
    for frame in Film(film).frames():
        t, picture = frame.t, frame.picture
        if t > end:
            return
        if not start <= t < start + SPELL:
            yield Frame(t, last := picture)
        elif how == "covered":
            yield Frame(t, noise.integers(14, 20, picture.shape, np.uint8))
        elif how == "frozen" and last is not None:
            yield Frame(t, last)


def recovers(film: Staged, chance: random.Random, recognizer: Recognizer) -> bool:
    truth = film.truth
    start = chance.uniform(truth[1]["until"], min(truth[-AFTERMATH - 1]["t"] - SPELL, 40))
    how = chance.choice(["covered", "frozen", "dropped"])
    after = [line for line in truth if line["t"] >= start + SPELL][:AFTERMATH]
    frames = blinded(film.path, start, how, after[-1]["until"])
    matches = [news for _, news in film.watched(frames, recognizer) if isinstance(news, Match)]
    called = [codes(match.newest.cards) for match in matches if isinstance(match.newest, Revealed)]
    played = [line["cards"] for line in truth if line["t"] <= after[-1]["t"]]
    false = sum(cards not in played for cards in called)
    is_back = called[1 - AFTERMATH :] == played[1 - AFTERMATH :] and not false
    is_honest = matches[-1].game.uncertain or called == played
    print(
        f"{film.path.stem} {how} at {start:.1f} s: lost {len(played) - len(called)}, false {false}, back {is_back}",
        f"honest {is_honest}",
        flush=True,
    )
    return is_back and is_honest


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("films", nargs="+", type=Staged.parse, **ARGUMENT)
    parser.add_argument("--places", type=int, default=20)
    arguments = parser.parse_args()
    chance, recognizer, good = random.Random(0), Recognizer(), 0
    for place in range(arguments.places):
        good += recovers(arguments.films[place % len(arguments.films)], chance, recognizer)
    print(f"recovered {good} of {arguments.places} times")
    return int(good < arguments.places)


if __name__ == "__main__":
    sys.exit(main())
