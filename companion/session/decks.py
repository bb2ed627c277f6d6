"""The decks that the family has taught, the one in use with what play has shown of it, and a lesson under way."""

import threading
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from companion.errors import N_, CompanionError, InputError, quoted
from companion.pictures import Picture
from companion.rules import SUITS, Card, HouseRules, Suit
from companion.session.state import Status
from companion.sightings import SURE
from companion.store import Settings
from companion.vision.deck import deck_files
from companion.vision.deck.lesson import examples_from, laid_out, order_doubt
from companion.vision.deck.model import DeckModel
from companion.vision.deck.taught import TaughtDeck
from companion.vision.deck.templates import Exemplar
from companion.vision.recognizer import Recognizer

MOST_EXAMPLES_OF_A_CARD = 3


class DeckStatus(Status, frozen=True):
    deck: str = ""
    decks: tuple[str, ...] = ()
    named_cards: bool = False
    """Examples of the ordinary deck are stored."""
    deck_advice: str = ""
    cards_to_keep: bool = False
    """A parent has named cards in this game, and they are not stored."""


class Decks:
    def __init__(self, data: Path, settings: Settings, recognizer: Recognizer, deck: DeckModel) -> None:
        self._data, self._settings, self._untaught, self._deck = data, settings, recognizer, deck
        self._lock = threading.RLock()
        self._lesson: dict[Suit, list[Exemplar]] = {}
        self._stored: list[Exemplar] = []
        self.chosen = ""
        self.fault: CompanionError | None = None
        try:
            deck_files.migrate_named_cards(data)
            self._load(settings.preferences.deck)
        except CompanionError as error:
            self.fault = error
            with suppress(CompanionError):
                self._load("")
        self._list_files()

    @property
    def status(self) -> DeckStatus:
        with self._lock:
            stored = {each.template for each in self._stored}
            unstored = any(each.template not in stored for each in self._deck.remembered.named)
            return DeckStatus(self.chosen, self._names, self._has_named_cards, self._deck.advice or "", unstored)

    def choose(self, name: str, *, for_good: bool = True) -> None:
        """With no name, cards are read as they are printed."""
        with self._lock:
            self._list_files()
            self._load(name)
            if for_good:
                self._settings.change(lambda preferences: replace(preferences, deck=self.chosen))

    def delete(self, name: str) -> None:
        """With no name, it forgets the examples of the ordinary deck."""
        with self._lock:
            is_chosen = name and deck_files.stored_name(self._data, name) == self.chosen
            deck_files.delete(self._data, name or None)
            self.choose("" if is_chosen else self.chosen)

    def keep_examples(self) -> None:
        """Stores what this game has shown of the deck in use."""
        with self._lock:
            examples = self._deck.remembered.examples
            if not (examples := _latest([*(self._stored if self.chosen else []), *examples])):
                return
            self._read(self.chosen)  # A file that can't be read must not be written over.
            deck_files.save(self._data, self.chosen or None, examples)
            self._deck.keep(*self._taken_up(examples))
            self._list_files()

    def check_name(self, name: str) -> None:
        if deck_files.is_taken(self._data, name):
            raise InputError(N_("A deck is called {name} already. Choose another name."), name=quoted(name))

    def learn_suit(self, picture: Picture, cards: list[Card]) -> tuple[list[Exemplar], InputError | None]:
        """Takes one suit of a lesson, in place of an earlier try at it. Gives its examples, and any doubt of them."""
        with self._lock:
            suit = cards[0].suit
            earlier = [example for each in SUITS[: SUITS.index(suit)] for example in self._lesson.get(each, [])]
            self._lesson[suit] = examples_from(picture, laid_out(self._untaught, picture, len(cards)), cards, earlier)
            return self._lesson[suit], order_doubt(self._untaught, self._lesson[suit], earlier)

    def finish_lesson(self, name: str, rules: HouseRules) -> None:
        with self._lock:
            examples = [example for suit in SUITS for example in self._lesson.get(suit, [])]
            if {example.card for example in examples} != set(rules.cards):
                raise InputError(N_("Some suits have not been shown yet. Start the lesson again."))
            self.check_name(name)
            deck_files.save(self._data, name, examples)
            self._lesson = {}
            self.choose(name)

    def _list_files(self) -> None:
        self._names = tuple(deck_files.names(self._data))
        self._has_named_cards = deck_files.path_of(self._data, None).exists()

    def _read(self, name: str) -> list[Exemplar]:
        return deck_files.load(self._data, name or None)

    def _load(self, name: str) -> None:
        examples = self._read(name)
        self.chosen = name and deck_files.stored_name(self._data, name)
        self._deck.choose(*self._taken_up(examples))

    def _taken_up(self, examples: list[Exemplar]) -> tuple[TaughtDeck | None, list[Exemplar]]:
        self._stored = examples
        return (TaughtDeck(examples), []) if self.chosen else (None, [self._as_read(each) for each in examples])

    def _as_read(self, example: Exemplar) -> Exemplar:
        """Which examples the reader gets wrong depends on the model, so that is not stored."""
        read = self._untaught.unaided(example.template.crop)
        return example._replace(taken_for=None if read.of(example.card) >= SURE else read.likeliest)


def _latest(examples: list[Exemplar]) -> list[Exemplar]:
    """Of each card's pictures the first, which may be the taught one, and the latest."""
    examples = list({example.template: example for example in examples}.values())
    kept = []
    for example in examples:
        same = [each for each in examples if each.card == example.card]
        if any(each is example for each in (same[0], *same[1 - MOST_EXAMPLES_OF_A_CARD :])):
            kept.append(example)
    return kept
