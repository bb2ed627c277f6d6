"""`companion judge`"""

import argparse
import io
import sys
from contextlib import AbstractContextManager, closing, nullcontext, suppress
from typing import TYPE_CHECKING, Any

from companion.api.options import setup_of
from companion.cli.arguments import setup_from
from companion.cli.calls import print_typed_move
from companion.cli.console import Console
from companion.errors import N_, CompanionError, InputError, reason_of
from companion.language import Language
from companion.match import Match, Revealed, Setup, TimeUp
from companion.match.chances import chances
from companion.match.game_file import SAMPLE_BYTES, Heading, WrittenMove, naming_line, on_line, read_game
from companion.rules import GAMES

if TYPE_CHECKING:
    from companion.speech.sound.terminal import AudioFiles


def run(arguments: argparse.Namespace, console: Console) -> int:
    match = Match(setup_from(arguments, console.language))
    with _open(arguments.file) as source, _audio_files(arguments, console.language) as audio:
        for number, item in read_game(source):
            if isinstance(item, CompanionError):
                console.complain(on_line(number, item))
            elif isinstance(item, Heading):
                with naming_line(number):
                    match = Match(setup_from(arguments, console.language, _written(item, arguments, console.language)))
            elif not (isinstance(item.move, TimeUp) and match.game.outcome()):
                with naming_line(number):
                    match = _after(match, item)
                _print(console, match, audio, with_chances=arguments.chances)
    if not match.last:
        raise InputError(N_("No move was found. Write one reveal a line, such as KH 5S."))
    return 0


def _open(name: str) -> io.BufferedReader:
    try:
        raw = io.FileIO(name) if name != "-" else open(sys.stdin.fileno(), "rb", buffering=0, closefd=False)  # noqa: SIM115
    except OSError as error:
        raise InputError(
            N_("Can't open {path}: {reason}. Check its name."), path=name, reason=reason_of(error)
        ) from error
    return io.BufferedReader(raw, SAMPLE_BYTES)


def _audio_files(arguments: argparse.Namespace, language: Language) -> AbstractContextManager["AudioFiles | None"]:
    if arguments.audio is None:
        return nullcontext()
    from companion.speech.sound.terminal import AudioFiles  # Only this flag needs NumPy.

    return closing(AudioFiles(arguments.audio, language, woman=arguments.woman))


def _written(heading: Heading, arguments: argparse.Namespace, language: Language) -> Setup:
    """The setup that a file's heading describes. A table that names no game gets the first that fits its columns."""
    rules = dict(heading.rules)
    written = rules.pop("game", next((name for name, game in GAMES.items() if game.players == heading.seats), None))
    setup = setup_of(language, game=arguments.game or written, rules=rules)
    with suppress(InputError):  # Words that won't do as this game's names were only a comment or a title.
        return setup_of(language, setup, players=heading.players)
    return setup


def _after(match: Match, written: WrittenMove) -> Match:
    """The match after a move. A table's own score shows up wrong rules, and rows that were lost or reordered."""
    if isinstance(written.move, Revealed) and written.seats:
        match.game.check_seats(written.seats)
    match = match.after(written.move)
    as_called = (match.last and match.last.as_called) or match.game
    if written.score and written.score not in (match.game.score, as_called.score):
        message = N_(
            "The table has the score {written}, but the moves give {judged}. "
            "Give the game's --game and --rule, or clear the score columns."
        )
        raise InputError(
            message, written=":".join(map(str, written.score)), judged=":".join(map(str, match.game.score))
        )
    return match


def _print(console: Console, match: Match, audio: "AudioFiles | None", *, with_chances: bool) -> None:
    fields, words = dict[str, Any](), ""
    if with_chances and match.last and match.last.call:
        fields["chances"] = [round(chance, 4) for chance in chances(match)]
        words = f" ({' '.join(map('{:.0%}'.format, fields['chances']))})"
    if audio and match.last and match.last.call:
        said, path = audio.write(match)
        fields |= {"said": said, "audio": str(path)}
    print_typed_move(console, match, fields, words)
