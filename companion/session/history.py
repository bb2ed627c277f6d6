"""The family's past games, as summaries that are stored when a game is left."""

import hashlib
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from datetime import date, datetime
from functools import cache
from itertools import islice, takewhile
from pathlib import Path
from typing import Any, NamedTuple

import msgspec

from companion.match import Match
from companion.match.players import seats_of
from companion.match.story import summary_of
from companion.store import DamagedError, Store, StoreError
from companion.store.log import StoredSetup, StoredSummary
from companion.teaching.progress import Attempt, Tally, attempts_in, tallies_of

REPLAYS_TO_A_REQUEST = 10
"""After an upgrade no game has a summary. A request makes this many, and leaves the rest to `summarize_one`."""
_PACKAGES_BEHIND_A_SUMMARY = ("rules", "match", "teaching")

Line = dict[str, Any]


class Listing(NamedTuple):
    lines: list[Line]
    """Newest first: each game's `summary_of`, with its `id`, `players`, `pictures` and when it was `started`."""
    uncounted: list[int]
    """The games that have no line yet, newest first."""

    @property
    def oldest(self) -> int:
        return min([*self.uncounted[-1:], *(line["id"] for line in self.lines[-1:])], default=0)

    def page(self, before: int | None = None) -> list[Line]:
        """The lines before a game, as far as none is missing."""
        missing = next((start for start in self.uncounted if before is None or start < before), 0)
        earlier = (line for line in self.lines if before is None or line["id"] < before)
        return list(takewhile(lambda line: line["id"] > missing, earlier))


class History:
    """Any thread may use it, and it takes no lock of the session's."""

    def __init__(self, store: Store, game_in_play: Callable[[], Match | None]) -> None:
        self._store, self._game_in_play = store, game_in_play
        self._made_by = _code_digest()
        """Taken now, since an upgrade may replace the files under a running program."""
        self._unstored: dict[int, StoredSummary | None] = {}
        """Summaries for which the disk had no room, and `None` for a game that can't be replayed."""
        self._backlog: list[StoredSetup] | None = None

    def past(self, start: int) -> Match | None:
        return self._store.past(start)

    def listing(self, *, player: str | None = None, before: int | None = None) -> Listing:
        """All the games, or one player's. Missing summaries are made first for those before a game."""
        games = [game for game in self._store.setups() if player is None or seats_of(player, game.setup)]
        summaries = self._summaries(games, [game for game in games if before is None or game.start < before])
        lines = [_line(game, summary) for game in games if (summary := summaries.get(game.start))]
        return Listing(lines, [game.start for game in games if game.start not in summaries])

    def attempts(self, player: str, most_games: int | None = None) -> list[Attempt]:
        """A learner's answers in their latest games, oldest first."""
        return [
            attempt
            for seats, answers in self._answers(player, most_games)
            for attempt in msgspec.json.decode(answers, type=_Attempts).attempts
            if attempt.seat in seats
        ]

    def tallies(self, player: str) -> list[Tally]:
        """Of a learner's answers in all their games."""
        return [
            tally
            for seats, answers in self._answers(player, None)
            for tally in msgspec.json.decode(answers, type=_Tallies).tallies
            if tally.seat in seats
        ]

    def summarize_game_in_play(self) -> None:
        """To be called when it is left. It is in memory, so nothing is replayed."""
        if match := self._game_in_play():
            with suppress(StoreError):  # The summary is then made again when it is needed.
                self._store.keep_summary(match, self._made_by, _summary(match, self._store.started(match.start)))

    def summarize_one(self) -> bool:
        """Replays the newest game that had no summary when the program started. Says whether there was one."""
        if self._backlog is None:
            stored = self._store.summaries(self._made_by)
            self._backlog = [game for game in reversed(self._store.setups()) if game.start not in stored]
        if not self._backlog:
            return False
        game, in_play = self._backlog.pop(), self._game_in_play()
        if not in_play or in_play.start != game.start:
            self._replay(game)
        return True

    def _answers(self, player: str, most_games: int | None) -> Iterator[tuple[list[int], str]]:
        """The player's seats and the stored answers, for each of the latest games in which they were asked."""
        asked = ((game, game.setup.extras.answering) for game in self._store.setups())
        games = [game for game, seats in asked if seats and {*seats_of(player, game.setup)} & {*seats}][:most_games]
        summaries = self._summaries(games, games)
        for game in reversed(games):
            if summary := summaries.get(game.start):
                yield seats_of(player, game.setup), summary.answers

    def _summaries(self, games: list[StoredSetup], wanted: Iterable[StoredSetup]) -> dict[int, StoredSummary | None]:
        in_play = self._game_in_play()
        summaries = self._unstored | self._store.summaries(self._made_by)
        for game in games[:1]:
            if in_play and in_play.start == game.start:
                summaries[game.start] = _summary(in_play, game.started)
        for game in islice((game for game in wanted if game.start not in summaries), REPLAYS_TO_A_REQUEST):
            summaries[game.start] = self._replay(game)
        return summaries

    def _replay(self, game: StoredSetup) -> StoredSummary | None:
        summary = None
        try:
            if match := self._store.past(game.start):
                summary = _summary(match, game.started)
                self._store.keep_summary(match, self._made_by, summary)
        except StoreError as error:  # One damaged game must not hide the others, nor a full disk any.
            if summary or isinstance(error, DamagedError):
                self._unstored[game.start] = summary
        return summary


class _Attempts(msgspec.Struct):
    attempts: list[Attempt]


class _Tallies(msgspec.Struct):
    tallies: list[Tally]


def _summary(match: Match, started: str) -> StoredSummary:
    line, attempts = summary_of(match), attempts_in(match, _day_of(started))
    answers = {"attempts": attempts, "tallies": tallies_of(attempts)}
    return StoredSummary(msgspec.json.encode(line).decode(), msgspec.json.encode(answers).decode())


def _day_of(started: str) -> date:
    with suppress(ValueError):  # Rows from before there were checksums may hold anything.
        return datetime.fromisoformat(started).astimezone().date()
    return date.today()


def _line(game: StoredSetup, summary: StoredSummary) -> Line:
    setup = game.setup
    return msgspec.json.decode(summary.line, type=Line) | {
        "id": game.start,
        "started": game.started,
        "players": list(setup.players),
        "animal_seat": setup.extras.animal_seat,
        "pictures": [setup.extras.picture_at(seat) for seat in range(len(setup.players))],
    }


@cache
def _code_digest() -> str:
    """Changes with the rules, and with all else that goes into a summary, so that none outlives what made it."""
    root = Path(__file__).parents[1]
    sources = sorted(path for package in _PACKAGES_BEHIND_A_SUMMARY for path in (root / package).rglob("*.py"))
    return hashlib.sha256(b"".join(path.read_bytes() for path in (*sources, Path(__file__)))).hexdigest()[:16]
