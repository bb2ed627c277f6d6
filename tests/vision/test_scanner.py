from unittest.mock import patch

import numpy as np

from companion.pictures import Frame
from companion.training.chance import Chance
from companion.training.staging import lens
from companion.vision.pipeline import Scanner
from tests.vision.staged import staged


def scan(scanner, start, pictures):
    for number, picture in enumerate(pictures):
        sightings = scanner.scan(Frame(start + number / 15, picture)).sightings
    return [str(seen.card) for seen in sightings if seen.card]


def test_a_still_table_is_not_looked_at_again(recognizer):
    scanner, (picture, _), chance = Scanner(recognizer), staged(("KH", 0, 0, 0.2)), Chance(0)
    scan(scanner, -1, [picture] * 20)
    with patch.object(recognizer.finder, "find", wraps=recognizer.finder.find) as find:
        assert scan(scanner, 1 / 3, (lens.noisy(picture, chance, 4) for _ in range(60))) == ["KH"]
    assert find.call_count == 0


def test_a_card_laid_exactly_on_its_like_is_noticed(recognizer):
    scanner = Scanner(recognizer)
    assert scan(scanner, 0, [staged(("2D", 0, 0, 0))[0]] * 5) == ["2D"]
    assert scan(scanner, 1 / 3, [staged(("3D", 0, 0, 0))[0]] * 5) == ["3D"]


def test_a_court_card_in_a_shadow_is_read_at_once(recognizer):
    scanner, laid = Scanner(recognizer), [("2D", -2.5, 0, 0), ("3S", -1, 0, 0)]
    shadow = np.interp(np.arange(960), (480, 560), (1, 0.85))[:, None]
    before, after = ((staged(*cards)[0] * shadow).astype(np.uint8) for cards in (laid, [*laid, ("QH", 2, 0, 0)]))
    assert "QH" in scan(scanner, 0, [before] * 3 + [after] * 4)


def test_a_card_that_has_gone_is_forgotten(recognizer):
    scanner = Scanner(recognizer)
    scan(scanner, 0, [staged(("2D", 0, 0, 0))[0]] * 5)
    assert scan(scanner, 1 / 3, [staged()[0]] * 5) == []


def test_a_back_that_has_gone_is_forgotten(recognizer):
    scanner, cards = Scanner(recognizer), [("KH", -2.5, 0, 0), ("5S", -1, 0, 0)]
    scan(scanner, 0, [staged(*cards)[0]] * 5 + [staged(*cards, ("back", 2.5, 0, 0))[0]] * 20)
    assert len(scanner.last.sightings) == 3
    scan(scanner, 25 / 15, [staged(*cards)[0]] * 20)
    assert len(scanner.last.sightings) == 2


def test_a_moving_card_is_not_read(recognizer):
    scanner = Scanner(recognizer)
    scan(scanner, 0, [staged()[0]] * 5)
    assert scan(scanner, 1 / 3, (staged(("KH", step * 0.2, 0, 0))[0] for step in range(8))) == []


def test_a_phone_may_be_turned_on_its_side(recognizer):
    scanner, (picture, _) = Scanner(recognizer), staged(("KH", 0, 0, 0.2))
    scan(scanner, 0, [picture] * 5)
    assert scan(scanner, 1 / 3, [np.rot90(picture).copy()] * 4) == ["KH"]


def test_a_covered_lens_is_told_from_a_bare_cloth(recognizer):
    cloth = np.full((540, 960, 3), 120, np.uint8)
    with_a_card = cloth.copy()
    with_a_card[200:340, 400:500] = 240
    scanner = Scanner(recognizer)
    scanner.scan(Frame(0, with_a_card))
    assert scanner.scan(Frame(0.1, cloth // 3)).sightings is None
    assert scanner.scan(Frame(0.2, cloth)).sightings is not None


def test_photos_that_come_one_by_one_are_each_read(recognizer):
    scanner = Scanner(recognizer)
    assert [scan(scanner, t, [staged((code, t, 0, 0))[0]]) for t, code in enumerate(["KH", "5S"])] == [["KH"], ["5S"]]
