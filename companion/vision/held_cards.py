"""Reads a card that is held up to the camera. The scanner waits for a card to lie still, which this one never does."""

from companion.pictures import Picture
from companion.sightings import Sighting
from companion.vision.deck.model import DeckModel
from companion.vision.recognizer import WORTH_A_CLOSE_UP, Recognizer

_SEARCH_SIZE = 224
"""Pixels. A card that is held up is large, and so is found in a small picture."""
_MOST_CARDS = 2


def held_cards(picture: Picture, recognizer: Recognizer, deck: DeckModel) -> list[Sighting]:
    """The plainest faces in one frame."""
    faces = [each for each in recognizer.finder.find(picture, _SEARCH_SIZE) if not each.is_back][:_MOST_CARDS]
    read = (recognizer.examine(picture, each, deck)[0] for each in faces if each.score >= WORTH_A_CLOSE_UP)
    return [seen for seen in read if seen and seen.on_top]
