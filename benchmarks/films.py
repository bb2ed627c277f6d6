"""A film on the command line, with its truth beside it as the film generator writes it."""

import json
import math
import statistics
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any, NamedTuple

from companion.match import Match, Revealed, Setup
from companion.match.lines import call_line
from companion.pictures import Frame
from companion.session.recording import Recording
from companion.session.watching import News, scanned, watch
from companion.vision.pipeline import Scanner
from companion.vision.recognizer import Recognizer

Line = dict[str, Any]
ARGUMENT: dict[str, Any] = {"metavar": "FILM:GAME:SEATS", "help": "such as game.mp4:war:left,right"}


class Staged(NamedTuple):
    path: Path
    game: str
    seats: str

    @staticmethod
    def parse(typed: str) -> "Staged":
        path, game, seats = typed.rsplit(":", 2)
        return Staged(Path(path), game, seats)

    @property
    def setup(self) -> Setup:
        return Setup.from_json({"game": self.game, "players": self.seats.split(","), "seats": self.seats.split(",")})

    @property
    def truth(self) -> list[Line]:
        return [json.loads(line) for line in self.path.with_suffix(".truth.jsonl").read_text().splitlines()]

    def watched(self, frames: Iterable[Frame], recognizer: Recognizer) -> Iterator[tuple[float, News]]:
        scanner = Scanner(recognizer)
        return watch(Recording(scanned(frames, scanner)), self.setup, scanner.deck)

    def verdict(self, calls: list[Line]) -> str:
        """Whether these are exactly the film's calls, and how late they came."""
        truth = self.truth
        if [_untimed(call) for call in calls] != [_untimed(line) for line in truth]:
            return f"{len(calls)} calls, NOT the {len(truth)} right ones"
        delays = [max(call["t"] - line["t"], 0) for call, line in zip(calls, truth, strict=True)]
        return f"all {len(truth)} calls right, delay {spread(delays)}"


def calls_of(news: Iterable[tuple[float, object]]) -> list[Line]:
    steps = ((t, each.last) for t, each in news if isinstance(each, Match) and isinstance(each.newest, Revealed))
    return [{"t": t, **call_line(step.call)} for t, step in steps if step and step.call]


def spread(delays: list[float]) -> str:
    slow = sorted(delays)[math.ceil(0.95 * len(delays)) - 1]
    return f"median {statistics.median(delays):.2f} s, p95 {slow:.2f} s"


def _untimed(line: Line) -> list[object]:
    return [line.get(name) for name in ("cards", "call", "winner", "score", "over", "uncertain")]
