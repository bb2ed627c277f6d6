"""A game as a CSV table, in English or Russian: one row a move."""

from __future__ import annotations

import csv
import io
import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import NamedTuple

from companion.errors import N_, InputError, quoted
from companion.match.events import FINISH_NOW, Counted, Gap, Move, Recounted, Revealed, TimeUp
from companion.match.match import Match
from companion.match.typed import card_words, normalized, parse_reveal, parse_rules, rules_text
from companion.rules import Counts, Verdict, spellings

# These words are read back from users' files, so they are part of the format, and not the translators' to change.
_RUSSIAN = {
    "reveal": "ход",
    "call": "итог",
    "winner": "победитель",
    "card": "карта",
    "score": "счёт",
    "uncertain": "счёт неточен",
    "rules": "правила",
    "win": "взятка",
    "war": "война",
    "double-war": "двойная война",
    "no-match": "разные масти",
    "draw": "ничья",
    "gap": "пропуск",
    "counts": "подсчёт",
    "recount": "другое число карт",
    "time": "время вышло",
    "yes": "да",
    "no": "нет",
    "game": "игра",
    "stop": "стоп",
    **spellings.RUSSIAN,
}
_ENGLISH = {russian.replace("ё", "е"): english for english, russian in _RUSSIAN.items()}
_CALLS: dict[type, str] = {Gap: "gap", Counted: "counts", Recounted: "recount", TimeUp: "time"}
_MOVES: dict[str, Move] = {"gap": Gap(), "time": TimeUp(), "stop": FINISH_NOW}
_WORDS = {move: word for word, move in _MOVES.items()}
_WHOLE_NUMBER = re.compile(r"(\d{1,4})(?:[.,]0*)?")


def as_csv(match: Match, language: str) -> str:
    """The moves that still count. The first row's last cell holds the game and its house rules."""
    words = _RUSSIAN if language == "ru" else {}

    def say(word: object) -> object:
        return words.get(word, word) if isinstance(word, str) else word

    setup, table = match.setup, io.StringIO()
    # A Russian Excel splits cells only at semicolons.
    writer = csv.writer(table, delimiter=";" if words else ",", quoting=csv.QUOTE_NONNUMERIC)
    by_player = (f"{say(column)}: {name}" for column in ("card", "score") for name in setup.players)
    writer.writerow([*map(say, ["reveal", "call", "winner"]), *by_player, *map(say, ["uncertain", "rules"])])
    rules = re.sub(r"[\w-]+", lambda word: str(say(word[0])), rules_text(setup))
    for reveals, call, winner, cards, score, is_uncertain in _rows(match):
        name = "" if winner is None else _as_text_cell(setup.players[winner])
        writer.writerow([reveals, say(call), name, *cards, *score, say("yes" if is_uncertain else ""), rules])
        rules = ""
    return table.getvalue()


def _rows(match: Match) -> Iterator[tuple[int, str, int | None, list[str | None], Counts, bool]]:
    no_cards: list[str | None] = [None] * len(match.setup.players)
    if match.setup.counts:
        yield 0, "counts", None, no_cards, match.setup.counts, False
    for step in reversed(list(match.steps())):
        call, game = step.call, step.game
        if call and isinstance(step.move, Revealed):
            words = card_words(step.move, game.players)
            yield step.reveals, call.verdict.value, call.winner, words, game.score, game.uncertain
        else:
            yield (
                step.reveals,
                _WORDS.get(step.move) or _CALLS[type(step.move)],
                None,
                no_cards,
                game.score,
                game.uncertain,
            )


def _as_text_cell(name: str) -> str:
    """A name that a spreadsheet keeps as text: one that may pass for a formula or a number gets an apostrophe."""
    return name if name[0].isalpha() else "'" + name


class Row(NamedTuple):
    move: Move
    score: Counts | None
    """What the table says that the score was after the move."""
    rules: Mapping[str, str]


@dataclass(frozen=True)
class Columns:
    """Where a table keeps what. Columns go by their headings, so a spreadsheet may move, add or drop the others."""

    delimiter: str
    players: tuple[str, ...]
    cards: tuple[int, ...]
    scores: tuple[int, ...]
    call: int | None
    rules: int | None

    @property
    def were_moved(self) -> bool:
        """Whether the columns are out of an export's order, so that the players' may be too."""
        columns = [column for column in (self.call, *self.cards, *self.scores, self.rules) if column is not None]
        return columns != sorted(columns)

    @staticmethod
    def from_header(line: str) -> Columns | None:
        """The columns that a header names; `None` for any other line."""
        for delimiter in ",;\t|":
            headings = [cell.partition(":") for cell in _cells(line, delimiter)]
            named = [(_in_english(word), name.strip()) for word, _, name in headings]
            cards = {index: name for index, (word, name) in enumerate(named) if word == "card" and name}
            if len(cards) > 1:
                players = tuple(cards.values())
                scores = {
                    index: name for index, (word, name) in enumerate(named) if word == "score" and name in players
                }
                by_seat = sorted(scores, key=lambda index: players.index(scores[index]))
                others = {word: index for index, (word, _) in enumerate(named)}
                return Columns(
                    delimiter, players, tuple(cards), tuple(by_seat), others.get("call"), others.get("rules")
                )
        return None

    def holds_move(self, line: str) -> bool:
        """Whether a line has a card or a call in its column. It is then a row, even if it starts with `#N/A`."""
        cells = self._by_column(line)
        call = _in_english(cells.get(self.call, ""))
        return any(map(cells.get, self.cards)) or call in {*Verdict, *_CALLS.values(), *_MOVES}

    def read(self, line: str) -> Row:
        cells = self._by_column(line)
        call, cards = _in_english(cells.get(self.call, "")), [cells.get(index, "") for index in self.cards]
        score = self._score([cells.get(index, "") for index in self.scores])
        rules = _rules_in(cells.get(self.rules, ""))
        if any(cards) or call in set(Verdict):
            return Row(parse_reveal([card or "-" for card in cards]), score, rules)
        if call in _MOVES:
            return Row(_MOVES[call], score, rules)
        if call in ("counts", "recount") and score:
            return Row(Counted(score) if call == "counts" else Recounted(score), score, rules)
        message = N_("The row {text} holds no move. Fill in its cards, or delete it.")
        raise InputError(message, text=quoted(line.strip()))

    def _by_column(self, line: str) -> dict[int | None, str]:
        return dict(enumerate(_cells(normalized(line), self.delimiter)))

    def _score(self, cells: list[str]) -> Counts | None:
        if len(cells) != len(self.players) or not any(cells):
            return None
        numbers = [int(number[1]) for cell in cells if (number := _WHOLE_NUMBER.fullmatch(cell))]
        if len(numbers) < len(cells):
            message = N_("{text} is not a score. Give a whole number for each player, or clear these cells.")
            raise InputError(message, text=quoted(":".join(cells)))
        return tuple(numbers)


def _rules_in(cell: str) -> dict[str, str]:
    try:
        return parse_rules(re.sub(r"[\w-]+", lambda word: _in_english(word[0]), cell))
    except InputError as error:
        raise InputError(N_("In the column of rules: {problem}"), problem=error) from error


def _cells(line: str, delimiter: str) -> list[str]:
    return [cell.strip() for cell in next(csv.reader([line], delimiter=delimiter, skipinitialspace=True), [])]


def _in_english(word: str) -> str:
    word = normalized(word).strip().lower()
    return _ENGLISH.get(word.replace("ё", "е"), word)
