"""Other letters, mirror images, and things that are no cards, through the shipped models."""

import cv2
import numpy as np
import pytest

from companion.pictures import Frame
from companion.rules import FULL_DECK, Card
from companion.sightings import Showing
from companion.training.art.novelty import novelty_deck
from companion.training.chance import Chance
from companion.training.strange_decks import rounds_until_offer
from companion.vision.deck.backs import Backs
from companion.vision.deck.model import DeckAdvice
from companion.vision.pipeline import Scanner
from tests.vision.staged import deck, lettered, staged


def side_by_side(*faces):
    laid = [(str(n), 1.9 * n - 0.95 * (len(faces) - 1), 0, 0.3 * n) for n in range(len(faces))]
    return staged(*laid, faces={str(n): face for n, face in enumerate(faces)})[0]


def names(sightings):
    return " ".join(str(seen.card or "?") for seen in sorted(sightings, key=lambda seen: seen.middle))


@pytest.mark.parametrize(
    ("letters", "codes"), [("VDR1", "JH QS KD AC"), ("BVHA", "JH QS KD AC"), ("WDKA", "JC QD KH AH")]
)
def test_a_photo_of_a_decks_courts_is_read_by_its_letters(recognizer, letters, codes):
    assert names(recognizer.read(side_by_side(*map(lettered, codes.split(), letters)))) == codes


@pytest.mark.parametrize(("king", "read"), [("R", "JH"), ("H", "QH")])
def test_a_lone_v_is_unsure_until_the_game_has_shown_a_king(recognizer, king, read):
    scanner, lone = Scanner(recognizer), side_by_side(lettered("QH", "V", figure=(150, 170, 190)))
    assert names(recognizer.read(lone)) == "?"
    scanner.scan(Frame(0, side_by_side(*(lettered(code, king) for code in ("KS", "KD", "KC")))))
    assert names(scanner.scan(Frame(1, lone)).sightings) == read


def test_a_letter_of_no_known_deck_is_not_guessed(recognizer):
    assert names(recognizer.read(side_by_side(lettered("JH", "G"), lettered("KS", "Z")))) == "? ?"


@pytest.mark.parametrize(("before", "advice"), [("7S 4C", DeckAdvice.TEACH), ("QS KC", None)])
def test_one_unknown_letter_brings_the_offer_unless_known_ones_came_first(recognizer, before, advice):
    scanner = Scanner(recognizer)
    scanner.scan(Frame(0, side_by_side(*(deck().faces[Card.parse(code)] for code in before.split()))))
    scanner.scan(Frame(1, side_by_side(lettered("KH", "Z"))))
    assert scanner.deck.advice is advice


@pytest.mark.parametrize("seed", [1, 4, 5])
def test_a_lesson_is_offered_for_a_deck_of_pictures_though_they_pass_for_backs(recognizer, seed):
    assert rounds_until_offer(recognizer, novelty_deck(Chance(seed)), Chance(1), most=5)


def test_no_lesson_is_offered_for_an_ordinary_deck(recognizer):
    assert not rounds_until_offer(recognizer, deck(), Chance(1))


@pytest.mark.parametrize("axis", [0, 1])
def test_a_mirrored_photo_is_read(recognizer, axis):
    codes = [str(card) for card in FULL_DECK[axis::4]]
    laid = [(code, n % 5 * 1.9 - 3.8, n // 5 * 1.8 - 1.8, n * 0.49) for n, code in enumerate(codes)]
    picture = cv2.flip(staged(*laid, card_width=92, tilt=5)[0], axis)
    assert sorted(names(recognizer.read(picture)).split()) == sorted(codes)


@pytest.mark.parametrize("is_mirrored", [False, True])
def test_a_scanner_notices_a_mirror(recognizer, is_mirrored):
    scanner = Scanner(recognizer)
    for t, codes in enumerate(["KH 7S", "JD 4C", "5H QC"]):
        picture = side_by_side(*(deck().faces[Card.parse(code)] for code in codes.split()))
        read = names(scanner.scan(Frame(t, cv2.flip(picture, 1) if is_mirrored else picture)).sightings)
        assert read.split() == codes.split()[:: -1 if is_mirrored else 1]
    assert scanner.deck.is_mirrored == is_mirrored


def test_a_phone_is_no_face_down_card(recognizer):
    phone = np.full_like(deck().back, 25)
    phone[24:-24, 8:-8] = 55, 45, 40
    assert [seen for seen in recognizer.read(side_by_side(phone)) if seen.showing is Showing.BACK] == []


def test_in_a_photo_a_picture_that_might_be_a_back_is_an_unreadable_face(recognizer):
    picture = side_by_side(*list(novelty_deck(Chance(4)).faces.values())[:4])
    assert [(seen.showing, seen.card) for seen in recognizer.read(picture)] == [(Showing.FACE, None)] * 4


def test_in_a_game_a_back_has_the_colour_of_the_others():
    laid = [("back", n % 4 * 1.6 - 2.4, n // 4 * 1.8 - 0.9, n) for n in range(7)]
    picture, corners = staged(*laid, ("green", 2.4, 0.9, 0), faces={"green": np.full_like(deck().back, (40, 160, 40))})
    backs = Backs()
    assert [backs.accepts(picture, each) for each in corners] == [True] * 7 + [False]
    assert backs.accepts(picture // 3 * 2, corners[0])
