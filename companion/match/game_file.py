"""Reads a whole game from a file or a pipe: typed lines, or one of the product's exports."""

import csv
import io
import re
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field

import chardet

from companion.errors import N_, CompanionError, InputError, quoted
from companion.match.events import Move
from companion.match.spreadsheet import Columns
from companion.match.titles import is_title
from companion.match.typed import RULES_MARK, normalized, parse_move, parse_rules, unnumbered, words_of
from companion.rules import Counts

LONGEST_LINE = 10_000
SAMPLE_BYTES = 2**20
"""How much of a file its encoding is told from. The source should buffer as much."""
_ENCODINGS = ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1251")
_RULES_LINE = re.compile(rf"[^\w#/]*{RULES_MARK}(.*)")
_NUMBERED_COMMENT = re.compile(r"[^\w#]*#\s*\d+\W+(.*)")
_CELL_SEPARATORS = re.compile(r"[,;|\t]")


@dataclass(frozen=True)
class Heading:
    """What a file says before its first move."""

    rules: Mapping[str, str] = field(default_factory=dict)
    """The house rules as they are typed, and `game`."""
    players: tuple[str, ...] = ()
    """Words that are taken for the players' names if there is one for each seat."""
    seats: int | None = None
    """How many players a table has columns for."""


@dataclass(frozen=True)
class WrittenMove:
    move: Move
    score: Counts | None = None
    """What a table says that the score was after it."""
    seats: int | None = None
    """For how many players a reveal gives cards."""


Item = Heading | WrittenMove | CompanionError
"""A `CompanionError` here is a warning, such as that a line was skipped. Refusals are raised."""


@contextmanager
def naming_line(number: int) -> Iterator[None]:
    """Puts the line's number before any refusal."""
    try:
        yield
    except InputError as error:
        raise on_line(number, error) from error


def on_line(number: int, problem: CompanionError) -> InputError:
    return InputError(N_("line {number}: {problem}"), number=number, problem=problem)


def read_game(source: io.BufferedReader) -> Iterator[tuple[int, Item]]:
    """What each line holds, with its number, as soon as that line has come. A later heading replaces an earlier."""
    reader = _Reader()
    for number, line in enumerate(_lines(source), 1):
        with naming_line(number):
            if len(line) > LONGEST_LINE:
                message = N_("It has over {limit} characters. Is this a text file with one reveal a line?")
                raise InputError(message, limit=LONGEST_LINE)
            items = list(reader.read(line.rstrip("\n")))
        yield from ((number, item) for item in items)


def _lines(source: io.BufferedReader) -> Iterator[str]:
    encoding = chardet.detect(source.peek(), include_encodings=_ENCODINGS, no_match_encoding="utf-8")["encoding"]
    with io.TextIOWrapper(source, encoding, errors="replace") as text:
        yield from iter(lambda: text.readline(LONGEST_LINE + 1), "")


class _Reader:
    """Reads a file's lines in order. Titles, names and rules are allowed only before the first move."""

    def __init__(self) -> None:
        self._rules: dict[str, str] = {}
        self._players: tuple[str, ...] = ()
        self._columns: Columns | None = None
        self._comment = ""
        self._has_title = self._has_moves = False

    def read(self, line: str) -> Iterator[Item]:
        words = words_of(line)
        if rules := _RULES_LINE.match(normalized(line)):
            yield from self._rules_line(rules[1])
        elif self._columns and (words or self._columns.holds_move(line)):
            row = self._columns.read(line)
            if not row.rules.items() <= self._rules.items():
                yield self._with_rules(row.rules)
            self._has_moves = True
            yield WrittenMove(row.move, row.score, len(self._columns.players))
        elif not self._has_moves and (columns := Columns.from_header(line)):
            self._columns, self._players = columns, columns.players
            yield self._heading()
            if columns.were_moved:
                message = N_("The columns were moved, so the seats follow the columns of cards: {players}.")
                yield CompanionError(message, players=", ".join(map(quoted, columns.players)))
        elif not words:
            yield from self._comment_line(line)
        elif not self._has_moves and is_title(words) and (not self._has_title or _CELL_SEPARATORS.search(line)):
            yield from self._title_line(line)
        else:
            self._has_moves = True
            yield WrittenMove(parse_move(words), seats=len(unnumbered(words)))

    def _rules_line(self, text: str) -> Iterator[Item]:
        if "=" not in text:
            yield CompanionError(N_("It sets no rule, and is skipped. Write rules as in #: game=war3 deck=36."))
            return
        # An export has the players' names in the comment above.
        self._players = self._players or tuple(next(csv.reader([self._comment], skipinitialspace=True), ()))
        yield self._with_rules(parse_rules(text))

    def _comment_line(self, line: str) -> Iterator[Item]:
        self._comment = line.partition("#")[2].strip() or self._comment
        numbered = _NUMBERED_COMMENT.fullmatch(normalized(line))
        if numbered and (words := words_of(numbered[1])) and not is_title(words):
            yield CompanionError(N_("It starts with #, so it is a comment, and is skipped. Number moves as 1. or 1)."))

    def _title_line(self, line: str) -> Iterator[Item]:
        self._has_title = True
        cells = tuple(filter(None, (cell.strip(" \"'\ufeff") for cell in _CELL_SEPARATORS.split(line))))
        if len(cells) > 1 and all(map(str.isalpha, cells)):
            self._players = cells
            yield self._heading()
        yield CompanionError(N_("{text} holds no cards, so it is taken for a heading."), text=quoted(line.strip()))

    def _with_rules(self, rules: Mapping[str, str]) -> Heading:
        if self._has_moves:
            raise InputError(N_("The rules come after a move. Put them first, and keep one game in a file."))
        self._rules = {**self._rules, **rules}
        return self._heading()

    def _heading(self) -> Heading:
        return Heading(self._rules, self._players, len(self._columns.players) if self._columns else None)
