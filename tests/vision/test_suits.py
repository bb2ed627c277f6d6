import cv2
import numpy as np
import pytest

from companion.pictures import Frame
from companion.rules import SUITS, Card, Suit
from companion.sightings import SURE
from companion.vision.deck.style import other_suit_odds
from companion.vision.pipeline import Scanner
from tests.vision.staged import deck, staged


def with_bells(count):
    """A face with no index, and so many round, outlined signs."""
    face = np.full_like(deck().back, 245)
    height, width = face.shape[:2]
    for n in range(count):
        middle = width * (1 + n % 2 * 2) // 4, height * (1 + n // 2 * 2) // (count + count % 2)
        cv2.circle(face, middle, width // 8, (40, 200, 230), -1, cv2.LINE_AA)
        cv2.circle(face, middle, width // 8, (30, 30, 30), 2, cv2.LINE_AA)
        cv2.circle(face, middle, width // 24, (40, 130, 30), -1, cv2.LINE_AA)
    return face


def table(*codes, bellness=0):
    """Its 6H is that far on the way to a six of bells."""
    faces = {f"{count} bells": with_bells(count) for count in (4, 6, 8)}
    faces["6H"] = cv2.addWeighted(deck().faces[Card.parse("6H")], 1 - bellness, faces["6 bells"], bellness, 0)
    return staged(*((code, 1.9 * n - 2.8, 0, 0.3 * n) for n, code in enumerate(codes)), faces=faces)[0]


@pytest.mark.parametrize("others", [[], [0], [0.04], [0.99, 0, 0], [0] * 200])
def test_nothing_changes_in_an_ordinary_deck(others):
    assert other_suit_odds(others) == pytest.approx(1)


def test_each_card_of_another_suit_casts_more_doubt_but_a_plain_card_stays_readable():
    one, two, many = (other_suit_odds([0.99] * count) for count in (1, 2, 200))
    assert 10 < one < two < many < 1000


def test_in_a_photo_a_suit_must_be_plainer_among_other_suits(recognizer):
    def surely_hearts(*rest):
        photos = (table("6H", *rest, bellness=each) for each in np.arange(0, 0.8, 0.1))
        sixes = (min(recognizer.read(photo), key=lambda seen: seen.middle) for photo in photos)
        return sum(six.probabilities.suits[SUITS.index(Suit.HEARTS)] >= SURE for six in sixes)

    assert 0 < surely_hearts("4 bells", "6 bells", "8 bells") < surely_hearts("4H", "6D", "8C")


def test_in_a_game_other_suits_cast_doubt_until_ordinary_cards_outnumber_them(recognizer):
    scanner = Scanner(recognizer)
    scanner.scan(Frame(0, table("4 bells", "6 bells", "8 bells")))
    assert scanner.deck.style.other_suit_odds > 100
    scanner.scan(Frame(1, table("9S", "4H", "6D", "8C")))
    assert scanner.deck.style.other_suit_odds == 1
