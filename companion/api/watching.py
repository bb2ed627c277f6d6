"""`companion.watch`"""

import os
from collections.abc import Iterator, Sequence
from pathlib import Path

from companion.api.lines import Line, lines_of
from companion.api.options import setup_of
from companion.api.reading import shared_recognizer
from companion.camera.sources import open_source
from companion.errors import N_, InputError
from companion.language import Language
from companion.rules import GAMES, HouseRules
from companion.rules.catalogue import DEFAULT_GAME
from companion.session import recording, watching
from companion.speech import Narrator
from companion.vision.deck.model import DeckModel
from companion.vision.pipeline import Scanner


def watch(
    source: str | int | os.PathLike[str],
    game: str | None = None,
    seats: Sequence[str] | None = None,
    *,
    rules: HouseRules | None = None,
    players: Sequence[str] | None = None,
    minutes: float | None = None,
) -> Iterator[Line]:
    """Referees a film, a webcam, a stream or a recording, and yields the lines that `companion watch` would print.

    It ends with the source or the game. Bad input, and a camera that is lost, raise `CompanionError`.
    """
    if not isinstance(source, str | int | os.PathLike):
        raise InputError(N_("That is no source. Give a film's path, a webcam's number or a stream's URL."))
    name, language = str(source) if isinstance(source, int) else os.fspath(source), Language("en")
    typed_rules = None if rules is None else GAMES[DEFAULT_GAME].deal(rules).rules.typed()
    seen, deck = _opened(name)
    setup = setup_of(language, seen.setup, game=game, players=players, seats=seats, rules=typed_rules, minutes=minutes)
    narrator = Narrator(language, setup.players)
    return (line for t, news in watching.watch(seen, setup, deck) for line in lines_of(t, news, narrator))


def _opened(name: str) -> tuple[recording.Recording, DeckModel | None]:
    if name.endswith(recording.SUFFIX):
        return recording.opened(Path(name)), None
    scanner = Scanner(shared_recognizer())
    return recording.Recording(watching.scanned(open_source(name).frames(), scanner)), scanner.deck
