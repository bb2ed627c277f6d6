"""What a long history costs: the CPU time of the lists, just after an upgrade and once every game has its summary."""

import argparse
import random
import sqlite3
import tempfile
import time
from collections.abc import Iterator
from contextlib import closing
from pathlib import Path
from urllib.request import ProxyHandler, build_opener

import msgspec

from companion.match import Answered, Event, Match, Revealed, Setup
from companion.server.running import running
from companion.store import Store
from companion.store.log import FILE_NAME
from companion.store.schema import Row
from companion.teaching import open_quiz
from companion.vision.recognizer import Recognizer

REVEALS = 440
LEARNING = Setup.from_json({"game": "war", "players": ["Ann", "Tom"], "extras": {"learners": [0]}})
PLAIN = Setup.from_json({"game": "war", "players": ["Eve", "Tom"]})


def write_log(path: Path, games: int) -> None:
    """Every fourth game has a learner, who answers each question."""
    plain, learning, rows = list(_game(PLAIN)), list(_game(LEARNING)), list[Row]()
    for game in range(games):
        start = len(rows) + 1
        for number, event in enumerate(plain if game % 4 else learning, start):
            if isinstance(event, Answered):
                event = Answered(number - 1, event.answer)
            rows.append(Row.of(number, start, event, 0))
    with closing(Store(None)) as store:
        store.load(rows, len(rows))
        store.copy_to(path)


def costs(data: Path, recognizer: Recognizer, *, is_counted: bool) -> Iterator[str]:
    began = time.process_time()
    with running(data, "127.0.0.1", 0, recognizer) as server:
        yield f"start {time.process_time() - began:.2f} s"

        def cost(path: str, body: object = None) -> str:
            began, sent = time.process_time(), msgspec.json.encode(body) if body else None
            build_opener(ProxyHandler({})).open(f"{server.url}api/page/{path}", sent).close()
            return f"{path} {time.process_time() - began:.2f} s"

        yield cost("games")
        if is_counted:
            yield cost("player?name=Ann")
            yield cost("player?name=Eve")
            yield cost("player", {"name": "Tom", "player": {"name": "Thomas", "picture": "owl"}})
            yield cost("games")


def copy_summaries(path: Path) -> None:
    """Gives each game the summary of one that began alike. They are the same game, and replaying all takes minutes."""
    with closing(sqlite3.connect(path)) as db, db:
        known = "SELECT fields, made_by, line, answers FROM summaries JOIN events ON number = summaries.match"
        for fields, *summary in db.execute(known + " GROUP BY fields").fetchall():
            db.execute(
                """INSERT OR IGNORE INTO summaries
                SELECT number, (SELECT max(number) FROM events WHERE match = first.number), ?, ?, ?
                FROM events AS first WHERE kind = 'start' AND fields = ?""",
                (*summary, fields),
            )


def _game(setup: Setup) -> Iterator[Event]:
    """The two win in turns, so it never ends."""
    chance, match = random.Random(0), Match.begun(setup, 1)
    yield setup
    for number in range(REVEALS):
        low, high = sorted(chance.sample(setup.rules.cards[::4], 2), key=lambda card: card.rank)
        match = match.after(reveal := Revealed((high, low) if number % 2 else (low, high)))
        yield reveal
        if quiz := open_quiz(match):
            match = match.after(answer := Answered(match.number, chance.choice(quiz.choices)))
            yield answer


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("games", nargs="*", type=int, default=[10, 1000])
    recognizer = Recognizer()
    for games in parser.parse_args().games:
        with tempfile.TemporaryDirectory() as data:
            write_log(Path(data) / FILE_NAME, games)
            for is_counted in (False, True):
                print(f"{games} games:", "; ".join(costs(Path(data), recognizer, is_counted=is_counted)), flush=True)
                copy_summaries(Path(data) / FILE_NAME)


if __name__ == "__main__":
    main()
