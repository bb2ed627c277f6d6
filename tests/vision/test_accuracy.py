import cv2
import numpy as np
import pytest

from companion.camera.stills import read_photo
from companion.rules import SUITS
from companion.vision.deck.taught import TaughtDeck
from companion.vision.deck.templates import Exemplar, Template
from companion.vision.nets import crops
from tests.helpers import FIXTURES, cards, json_lines
from tests.vision.staged import staged


def grey(picture):
    return cv2.cvtColor(cv2.cvtColor(picture, cv2.COLOR_BGR2GRAY), cv2.COLOR_GRAY2BGR)


def pink(picture):
    return cv2.transform(picture, np.diag([1, 0.5, 1.1]))


def test_the_fixture_photos_are_read(recognizer):
    wanted, read, wrong = 0, 0, []
    for label in json_lines((FIXTURES / "photos/labels.jsonl").read_text()):
        reported = {
            str(seen.card) for seen in recognizer.read(read_photo(FIXTURES / "photos" / label["file"])) if seen.card
        }
        wanted, read = wanted + len(label["cards"]), read + len(reported.intersection(label["cards"]))
        wrong += reported.difference(label["cards"], label["optional"])
    assert (wrong, wanted) == ([], 96)
    assert read >= 95


@pytest.mark.parametrize("fault", [grey, pink])
def test_suits_are_told_by_their_shapes(recognizer, fault):
    codes = ["9C", "9D", "9H", "9S", "QC", "QD", "QH", "QS"]
    picture, _ = staged(*((code, n % 4 * 1.8 - 2.7, n // 4 * 1.9 - 1, n) for n, code in enumerate(codes)))
    assert sorted(str(seen.card) for seen in recognizer.read(fault(picture))) == codes


def test_a_taught_card_is_known_in_black_and_white():
    fives = cards(" ".join(f"5{suit.value}" for suit in SUITS))
    lessons, shown = ([staged((str(card), 0, 0, angle)) for card in fives] for angle in (0, 0.7))
    examples = [
        Exemplar(card, Template(crops.cut(picture, at))) for card, (picture, (at,)) in zip(fives, lessons, strict=True)
    ]
    taught = TaughtDeck(examples)
    assert tuple(taught.recognise(grey(picture), at).probabilities.likeliest for picture, (at,) in shown) == fives
