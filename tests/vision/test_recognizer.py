import cv2
import numpy as np
import pytest

from companion.errors import CompanionError
from companion.rules import FULL_DECK, SUITS
from companion.sightings import Showing
from companion.vision import outlines
from companion.vision.outlines import corners_of, sighting_at
from companion.vision.recognizer import Recognizer, distinct
from companion.vision.report import report
from tests.table.script import reading
from tests.vision.staged import staged


def names(recognizer, picture):
    return sorted(str(seen.card) for seen in recognizer.read(picture) if seen.card)


@pytest.mark.parametrize("suit", SUITS)
def test_every_card_is_read_at_any_angle(recognizer, suit):
    codes = [str(card) for card in FULL_DECK if card.suit is suit]
    laid = [(code, n % 5 * 1.9 - 3.8, n // 5 * 1.8 - 1.8, n * 0.49) for n, code in enumerate(codes)]
    assert names(recognizer, staged(*laid, card_width=92, tilt=5)[0]) == sorted(codes)


@pytest.mark.parametrize("angle", range(0, 180, 15))
def test_the_outline_fits_at_every_angle(recognizer, angle):
    picture, (corners,) = staged(("QH", 0.5, 0.2, np.radians(angle)))
    (seen,) = recognizer.read(picture)
    assert outlines.overlap(corners_of(seen), corners) > 0.88


@pytest.mark.parametrize("view", [{"card_width": 340, "tilt": 0}, {"card_width": 68}, {"tilt": 62, "card_width": 150}])
def test_near_far_and_low(recognizer, view):
    assert names(recognizer, staged(("9C", -0.6, 0, 0.03), ("JD", 0.7, 0, -0.1), **view)[0]) == ["9C", "JD"]


def test_a_dark_room(recognizer):
    assert names(recognizer, staged(("9C", -1, 0, 0.3), ("JD", 1, 0, 2))[0] // 7) == ["9C", "JD"]


def test_the_top_of_a_pile_is_the_card_that_shows_whole(recognizer):
    picture, _ = staged(("3S", 0.15, 0.1, 0.5), ("back", -0.1, 0, -0.3), ("KD", 0, -0.2, 1.2), ("8H", 0, 0, 0.1))
    assert [str(seen.card) for seen in recognizer.read(picture) if seen.card and seen.on_top] == ["8H"]


@pytest.mark.parametrize("cut_at", range(430, 540, 15))
def test_a_card_cut_off_by_the_frame_is_never_read_as_another(recognizer, cut_at):
    assert names(recognizer, staged(("10S", 0, 0, 1.57))[0][:, :cut_at]) in ([], ["10S"])


def test_backs_and_jokers_are_counted_and_not_read(recognizer):
    picture, _ = staged(("back", -3, 0, 0), ("back", -2.6, 0.3, 0.4), ("back", 3, 0, 1), ("joker", 0, 0, 0.2))
    assert report(recognizer.read(picture)) == {"cards": [], "face_down": 2, "unreadable": 0, "jokers": 1}


def test_a_smeared_card_is_not_guessed(recognizer):
    assert names(recognizer, cv2.GaussianBlur(staged(("QC", 0, 0, 0.2))[0], (0, 0), 11)) == []


@pytest.mark.parametrize("shape", [(540, 960), (1, 1), (3, 4000)])
def test_a_bare_table_holds_nothing(recognizer, shape):
    assert recognizer.read(cv2.resize(staged()[0], shape[::-1])) == []


def test_a_missing_model_is_named(tmp_path):
    with pytest.raises(CompanionError, match=r"finder\.onnx is missing or damaged"):
        Recognizer(tmp_path)


def test_an_outline_that_takes_in_the_card_below_is_trimmed(recognizer):
    picture, (below, top) = staged(("8C", -0.33, 0, 0), ("JD", 0, 0, 0))
    across_both = np.vstack([below[0], top[1:3], below[3]])
    unsure = sighting_at(across_both, Showing.FACE, reading("JD", suit=0.4))
    assert str(recognizer.reread_trimmed(picture, unsure, recognizer.deck.style).card) == "JD"


@pytest.mark.parametrize("showing", [Showing.BACK, Showing.FACE])
def test_a_table_top_that_passes_for_a_card_hides_nothing_that_lies_on_it(showing):
    card = np.array([[0, 0], [100, 0], [100, 140], [0, 140]], np.float32)
    table, on_it = sighting_at(card * 6, Showing.FACE, reading("6D", suit=0.4)), sighting_at(card + 200, showing)
    assert distinct([table, on_it]) == [on_it]


def test_the_picture_within_an_unreadable_card_is_no_second_card():
    card = np.array([[0, 0], [100, 0], [100, 140], [0, 140]], np.float32)
    whole = sighting_at(card, Showing.FACE, reading("6D", suit=0.4))
    assert distinct([whole, sighting_at(card * 0.6 + 20, Showing.BACK)]) == [whole]
