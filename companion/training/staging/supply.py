"""Hands out faces, backs, tables, hands and props. Making one is slow, so each is used a few times."""

from collections.abc import Callable
from typing import Generic, NamedTuple, TypeVar

import cv2

from companion.pictures import Picture
from companion.rules import RANKS, SUITS, Card, Rank
from companion.training.art import ink, lookalikes, patterns, wear
from companion.training.art.faces import Face, Press
from companion.training.art.library import Library, letter_set_of
from companion.training.chance import Chance
from companion.training.staging import props
from companion.training.staging.sprite import Sprite, card_sprite
from companion.vision.deck.letters import LETTER_SETS, OTHER
from companion.vision.nets.heads import COURTS, Kind

Thing = TypeVar("Thing")
# Courts and aces differ most between decks, so they come up more often.
_RANK_WEIGHTS = [1] * 9 + [3.8, 3.4, 3.4, 2.8]


class Printed(NamedTuple):
    """One side of a card."""

    sprite: Sprite
    kind: Kind
    card: Card | None = None
    """`None` for a face whose suit is none of the four."""
    letter: str | None = None
    figure: Rank | None = None


class Pool(Generic[Thing]):
    def __init__(self, make: Callable[[], Thing], chance: Chance, uses: int, size: int = 300) -> None:
        self._make, self._chance, self._uses, self._size = make, chance, uses, size
        self._things: list[Thing] = []

    def new(self) -> Thing:
        self._things = [*self._things[-self._size :], self._make()]
        return self._things[-1]

    def take(self) -> Thing:
        if not self._things or self._chance.happens(max(1 / self._uses, 10 / (10 + len(self._things)) ** 1.1)):
            return self.new()
        return self._chance.choice(self._things)


class Supply:
    def __init__(self, library: Library, chance: Chance, reuse: int = 1) -> None:
        """With `reuse`, backs and tables are used that many times as often."""
        self.chance = chance
        self._library = library
        self.press = Press(library)
        self.faces = Pool(self._face, chance, uses=10, size=1000)
        self.placards = Pool(lambda: Printed(self._worn(self.press.placard(chance)), Kind.FACE), chance, uses=10)
        self.strange_faces = Pool(self._strange_face, chance, uses=10)
        self.oddly_lettered = Pool(self._oddly_lettered, chance, uses=4)
        self.lookalikes = Pool(self._lookalike, chance, uses=10)
        self.words = Pool(self._word, chance, uses=10)
        self.backs = Pool(self._back, chance, uses=10 * reuse)
        self.tables = Pool(lambda: patterns.table(library, chance), chance, uses=8 * reuse)
        self.hands = Pool(lambda: props.hand(chance), chance, uses=40)
        self.props = Pool(lambda: props.prop(library.textures, chance), chance, uses=10)

    def deck(self, letter_set: str) -> Pool[Printed]:
        """Faces of many designs that all print the same letters."""
        return Pool(lambda: self._face(letter_set), self.chance, uses=3)

    def _face(self, letter_set: str | None = None) -> Printed:
        chance = self.chance
        if chance.happens(0.025):
            return Printed(self._worn(self.press.joker(chance)), Kind.JOKER)
        card, source = self.any_card(), chance.random()
        decks = self._library.photographed if source > 0.84 and self._library.photographed else self._library.drawn
        pictures = {name: deck.faces[card] for name, deck in decks.items() if card in deck.faces}
        pictures = {name: each for name, each in pictures.items() if letter_set in (None, letter_set_of(name))}
        if source < 0.68 or not pictures:
            return self.printed(self.press.face(card, chance, letter_set), card)
        # Black decks are rare in homes.
        (name,) = chance.choices(list(pictures), [1 if each[6].mean() > 90 else 0.3 for each in pictures.values()])
        letter = LETTER_SETS[letter_set_of(name)].letter_of(card.rank)
        if card.rank in COURTS and chance.happens(0.45):
            return self.printed(self.press.with_another_figure(pictures[name], letter, chance), card)
        return self.printed(Face(pictures[name], letter, card.rank if card.rank in COURTS else None), card)

    def any_card(self) -> Card:
        return Card(self.chance.choices(RANKS, _RANK_WEIGHTS)[0], self.chance.choice(SUITS))

    def printed(self, face: Face, card: Card | None) -> Printed:
        return Printed(self._worn(face.picture), Kind.FACE, card, face.letter, face.figure)

    def _strange_face(self) -> Printed:
        """A card of a deck that has to be taught: other letters, no index, other suits, or another game."""
        chance, style = self.chance, self.chance.random()
        if style < 0.5:
            return self._oddly_lettered()
        if style < 0.65:
            card = self.any_card()
            return self.printed(self.press.lettered(card, "", chance), card)
        if style < 0.85:
            return self.printed(self.press.of_another_suit(chance), None)
        return self.printed(Face(lookalikes.trading_card(self._library, chance), OTHER), None)

    def _oddly_lettered(self) -> Printed:
        card = Card(self.chance.choice([*COURTS, Rank.ACE]), self.chance.choice(SUITS))
        return self.printed(self.press.lettered(card, OTHER, self.chance), card)

    def _lookalike(self) -> tuple[Sprite, float]:
        """A thing that is no card, and its length as a multiple of its width."""
        picture, radius, length = lookalikes.lookalike(self._library, self.chance)
        return card_sprite(cv2.flip(picture, -1) if self.chance.happens(0.5) else picture, radius), length

    def _word(self) -> Sprite:
        mask, chance = self.press.word(self.chance), self.chance
        colour = chance.paper() if chance.happens(0.6) else chance.colour()
        return Sprite(ink.filled(mask.shape[1], mask.shape[0], colour), mask)

    def _back(self) -> Printed:
        return Printed(self._worn(patterns.back(self._library, self.chance)), Kind.BACK)

    def _worn(self, picture: Picture) -> Sprite:
        chance, picture = self.chance, wear.worn(picture, self.chance)
        return card_sprite(cv2.flip(picture, -1) if chance.happens(0.5) else picture, chance.randint(5, 15))
