"""Decks of kinds that training leaves out, and how to teach one."""

import math

from companion.pictures import Frame, Picture
from companion.rules import FULL_DECK, SUITS, Card, Rank
from companion.training.art import patterns
from companion.training.art.faces import Press
from companion.training.art.glyphs import HELD_OUT_LETTERS
from companion.training.art.library import Split
from companion.training.art.sheets import Deck
from companion.training.chance import Chance
from companion.training.staging import lens
from companion.training.staging.scene import Place, Scene, Shadow, View
from companion.training.staging.sprite import card_sprite
from companion.vision.deck.lesson import examples_from, laid_out
from companion.vision.deck.model import DeckAdvice
from companion.vision.deck.taught import TaughtDeck
from companion.vision.deck.templates import Exemplar
from companion.vision.pipeline import Scanner
from companion.vision.recognizer import Recognizer


def unseen_letters_deck(press: Press, split: Split, chance: Chance) -> Deck:
    letters = dict(zip((Rank.JACK, Rank.QUEEN, Rank.KING, Rank.ACE), HELD_OUT_LETTERS[split], strict=True))
    texts = {card: letters.get(card.rank, card.rank.code) for card in FULL_DECK}
    return Deck({card: press.lettered(card, text, chance).picture for card, text in texts.items()})


def rounds_until_offer(recognizer: Recognizer, deck: Deck, chance: Chance, most: int = 10) -> int | None:
    """After how many rounds of a shuffled deck a lesson is offered; `None` if not within the `most`."""
    scanner, cards = Scanner(recognizer), chance.sample(list(deck.faces), 2 * most)
    view = View(960, 540, chance.uniform(85, 120), math.radians(chance.uniform(0, 40)))
    table = patterns.wood(chance, parquet=False)
    for played in range(1, most + 1):
        scene = Scene.on_table(view, table, Place(0, 0), 9)
        for side in (-1, 1):
            place = Place(side + chance.gauss(0, 0.1), chance.gauss(0, 0.2), chance.gauss(0, 0.4))
            scene.lay(card_sprite(deck.faces[cards.pop()]), place.rectangle(1, 1.4), Shadow())
        scanner.scan(Frame(played, lens.filmed(scene.picture, chance, blur=1)))
        if scanner.deck.advice is DeckAdvice.TEACH:
            return played
    return None


def suit_photo(deck: Deck, cards: list[Card], chance: Chance) -> Picture:
    """One suit laid out for teaching, as tidily as a parent in a hurry would."""
    view = View(1280, 960, 150, math.radians(chance.uniform(0, 20)))
    scene = Scene.on_table(view, patterns.wood(chance, parquet=False), Place(0, 0), 9)
    for number, card in enumerate(cards):
        x, y = (number % 5 - 2) * 1.4 + chance.gauss(0, 0.05), (number // 5 - 1) * 1.8 + chance.gauss(0, 0.06)
        scene.lay(card_sprite(deck.faces[card]), Place(x, y, chance.gauss(0, 0.07)).rectangle(1, 1.4), Shadow())
    return lens.noisy(scene.picture, chance, 3)


def teach(recognizer: Recognizer, deck: Deck, chance: Chance) -> TaughtDeck:
    examples: list[Exemplar] = []
    for suit in SUITS:
        cards = [card for card in FULL_DECK if card.suit is suit]
        photo = suit_photo(deck, cards, chance)
        examples += examples_from(photo, laid_out(recognizer, photo, len(cards)), cards, examples)
    return TaughtDeck(examples)
