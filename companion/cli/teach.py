"""`companion teach`"""

import argparse
import sys
from collections.abc import Iterator
from pathlib import Path

from companion.camera.sources import CameraStoppedError, open_source
from companion.camera.stills import read_photo
from companion.cli.console import Console
from companion.errors import N_, CompanionError, InputError, quoted
from companion.pictures import Frame, Picture
from companion.rules import SUITS, Card, HouseRules
from companion.sightings import Sighting
from companion.vision.deck import deck_files
from companion.vision.deck.lesson import examples_from, laid_out, order_doubt
from companion.vision.deck.templates import Exemplar
from companion.vision.recognizer import Recognizer


def run(arguments: argparse.Namespace, console: Console) -> int:
    deck_files.plain_name(arguments.name)
    if not arguments.replace and deck_files.is_taken(arguments.data_dir, arguments.name):
        message = N_("A deck is called {name} already. Choose another name, or add --replace.")
        raise InputError(message, name=quoted(arguments.name))
    if len(arguments.photos) != (0 if arguments.camera else len(SUITS)):
        raise InputError(N_("Give four photos (clubs, diamonds, hearts, spades), or --camera."))
    teacher = _Teacher(console, asks=not arguments.yes)
    frames = open_source(arguments.camera).frames() if arguments.camera else None
    for number, suit in enumerate(SUITS):
        cards = [card for card in HouseRules(deck=arguments.cards).cards if card.suit is suit]
        if frames:
            teacher.learn_from_camera(frames, cards)
        else:
            teacher.learn_from_photo(Path(arguments.photos[number]), cards)
    path = deck_files.save(arguments.data_dir, arguments.name, teacher.examples)
    words = console.language.gettext(
        'I have learnt the deck. Play with: companion --deck "{name}"', name=arguments.name
    )
    console.result({"deck": arguments.name, "cards": len(teacher.examples), "file": str(path)}, words)
    return 0


class _Teacher:
    def __init__(self, console: Console, *, asks: bool) -> None:
        self._console, self._asks = console, asks
        self._recognizer = Recognizer()
        self.examples: list[Exemplar] = []

    def learn_from_photo(self, path: Path, cards: list[Card]) -> None:
        try:
            self._learn(read_photo(path), cards)
        except InputError as error:
            raise InputError("{file}: {problem}", file=path, problem=error) from error

    def learn_from_camera(self, frames: Iterator[Frame], cards: list[Card]) -> None:
        """Tries one suit until it is right, so that a slip costs nothing of what was learnt."""
        _ = self._console.language.gettext
        while True:
            orders = _(
                "Lay out {first} to {last} in rows, like a text. Then press Enter.",
                first=cards[0].label,
                last=cards[-1].label,
            )
            _answer(orders)
            try:
                return self._learn(_next_picture(frames), cards)
            except InputError as error:
                self._console.complain(error)

    def _learn(self, picture: Picture, cards: list[Card]) -> None:
        rows = laid_out(self._recognizer, picture, len(cards))
        examples = examples_from(picture, rows, cards, self.examples)
        if doubt := order_doubt(self._recognizer, examples, self.examples):
            self._console.complain(doubt)
        question = self._console.language.gettext("Do they lie like this? [Y/n]")
        if self._asks and _answer(f"{_drawn(rows, cards)}\n{question}").lower().startswith(("n", "н")):
            raise InputError(N_("Lay them from the lowest to the ace, row by row, and try again."))
        self.examples += examples


def _next_picture(frames: Iterator[Frame]) -> Picture:
    if frame := next(frames, None):
        return frame.picture
    raise CameraStoppedError


def _drawn(rows: list[list[Sighting]], cards: list[Card]) -> str:
    labels = (card.label for card in cards)
    return "\n".join(" ".join([f"{next(labels):>3}" for _ in row]) for row in rows)


def _answer(question: str) -> str:
    print(question, end=" ", file=sys.stderr, flush=True)
    if line := sys.stdin.readline():
        return line.strip()
    print(file=sys.stderr)
    raise CompanionError(N_("Nobody answered. Run this in a terminal, or give photos and --yes."))
