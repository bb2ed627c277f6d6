"""A card is laid beside another while the camera or the light misbehaves."""

import math
from functools import cache
from unittest.mock import patch

import cv2
import numpy as np
import pytest

from companion.pictures import Frame
from companion.training.chance import Chance
from companion.training.staging import lens
from companion.vision.picture_check import PictureFault
from companion.vision.pipeline import Scanner
from companion.vision.stabilise.registration import Registration
from tests.vision import faults
from tests.vision.staged import staged

KING, FIVE, STOCK = ("KH", -0.9, 0, 0.2), ("5S", 0.9, 0.1, -0.1), ("back", -2.8, 0.8, 0)


@cache
def table(*laid, **camera):
    return staged(*laid, **camera)


def steady(t, picture):
    return picture


def filmed(pictures, *mixture, rate=15):
    chance = Chance(0)
    for number, picture in enumerate(pictures):
        for fault in mixture:
            picture = fault(number / rate, picture)
        yield Frame(number / rate, lens.noisy(picture, chance, 2))


@pytest.mark.parametrize(
    "mixture",
    [
        pytest.param([faults.hand_held(2)], id="hand-held"),
        pytest.param([faults.sagging(2)], id="sagging"),
        pytest.param([faults.zooming(0.15)], id="zooming"),
        pytest.param([faults.bumped(0.5, pan=6, roll=8)], id="bumped"),
        pytest.param([faults.banded(0.35)], id="bands"),
        pytest.param([faults.banded(0.35, upright=True)], id="upright bands"),
        pytest.param([faults.pumping(0.3)], id="exposure"),
        *(pytest.param([faults.turned(0.5, how)], id=how) for how in ("quarter", "half", "three-quarters")),
        pytest.param([faults.hand_held(1), faults.banded(0.25), faults.turned(0.5, "quarter")], id="all at once"),
    ],
)
def test_cards_keep_their_places_on_the_table(recognizer, mixture):
    scanner, (both, outlines) = Scanner(recognizer), table(KING, FIVE, STOCK)
    pictures = [table(KING, STOCK)[0]] * 15 + [both] * 8
    first, *_, last = (scanner.scan(frame).seen for frame in filmed(pictures, *mixture))
    places = {str(each.card): each.middle for each in last.sightings if each.card}
    (king,) = (each.middle for each in first.sightings if each.card)
    assert (set(places), last.anchor) == ({"KH", "5S"}, first.anchor)
    assert math.dist(places["KH"], king) < 8
    assert math.dist(places["5S"], king + outlines[1].mean(axis=0) - outlines[0].mean(axis=0)) < 15


def test_a_camera_on_a_stand_is_seldom_steadied_and_a_bump_is_noticed_at_once(recognizer):
    scanner, sliding = Scanner(recognizer), [table(KING, STOCK, ("5S", 0.9, step / 8, 0))[0] for step in range(5)]
    frames = list(filmed(sliding * 12, faults.bumped(3.9, pan=1)))
    with patch.object(Registration, "follow", autospec=True, side_effect=Registration.follow) as follow:
        poses = [scanner.scan(frame).view.pose for frame in frames]
    assert sum(2 < call.args[1] < 3.9 for call in follow.call_args_list) <= 3
    assert poses[0] is poses[-2] is not poses[-1]


def test_a_lamps_bands_do_not_lose_a_plain_cloth(recognizer):
    scanner, (picture, outlines) = Scanner(recognizer), table(KING, STOCK)
    cloth = lens.noisy(np.full_like(picture, 200), Chance(1), 5)
    cards = cv2.fillPoly(np.zeros_like(picture), np.int32(outlines), (1, 1, 1))
    frames = filmed([np.where(cards, picture, cloth)] * 45, faults.banded(0.3))
    assert all(scanner.scan(frame).seen.sightings for frame in frames)


def test_a_flipped_picture_keeps_the_tables_coordinates(recognizer):
    scanner, (picture, outlines) = Scanner(recognizer), table(KING, STOCK)
    *_, last = (scanner.scan(frame).seen for frame in filmed([picture] * 15, faults.turned(0.5, "flip")))
    assert (scanner.last.view.pose.is_mirrored, last.anchor) == (True, 1)
    assert min(math.dist(each.middle, outlines[1].mean(axis=0)) for each in last.sightings) < 8


@pytest.mark.parametrize("shaped", [np.copy, faults.TURNS["quarter"], lambda picture: picture[:, 120:840].copy()])
def test_another_table_is_not_seen_until_it_gets_coordinates_of_its_own(recognizer, shaped):
    scanner = Scanner(recognizer)
    pictures = [table(KING, STOCK)[0]] * 8 + [shaped(table(("5S", 0, 0, 1), seed=3, card_width=150)[0])] * 16
    seen = [scanner.scan(frame).seen for frame in filmed(pictures, rate=5)]
    assert {each.anchor for each in seen[8:] if each.sightings is not None} == {2}


def test_a_bare_navy_cloth_is_not_dark(recognizer):
    assert Scanner(recognizer).scan(Frame(0, np.full((540, 960, 3), (110, 25, 15), np.uint8))).fault is None


def test_a_jump_after_a_standstill_is_a_stall_and_a_quick_start_is_none(recognizer):
    def frozen(*after):
        scanner = Scanner(recognizer)
        pictures = [table(KING)[0]] * 15 + [table(*laid)[0] for laid in after]
        return max(scanner.scan(frame).seen.frozen for frame in filmed(pictures))

    assert frozen([FIVE, STOCK], [FIVE, STOCK]) == pytest.approx(1)
    assert frozen(*([("KH", -0.9 + slid, 0, 0.2)] for slid in (0.3, 0.8, 1.5))) == 0


def glaring(t, picture):
    rows, columns = np.ogrid[: picture.shape[0], : picture.shape[1]]
    return np.where((np.hypot(rows - 270, columns - 600) < 110)[..., None], 255, picture).astype(np.uint8)


@pytest.mark.parametrize(
    ("verdict", "laid", "camera", "fault", "rate"),
    [
        (None, [STOCK], {}, steady, 15),
        (None, [STOCK], {}, steady, 4),
        (None, [STOCK], {}, faults.hand_held(1.5), 15),
        (None, [STOCK], {}, faults.banded(0.3), 15),
        (None, [KING], {}, glaring, 15),
        (None, [KING], {"card_width": 56}, steady, 15),
        (PictureFault.SHAKY, [STOCK], {}, faults.hand_held(6), 15),
        (PictureFault.FLICKER, [STOCK], {}, faults.banded(0.8), 15),
        (PictureFault.FEW_FRAMES, [STOCK], {}, steady, 2),
        (PictureFault.FAR, [STOCK], {"card_width": 45}, steady, 15),
        (PictureFault.STEEP, [("back", 0, 0, 1.57)], {"tilt": 70, "card_width": 150}, steady, 15),
        (PictureFault.GLARE, [STOCK], {}, glaring, 15),
        (PictureFault.BRIGHT, [STOCK], {}, lambda t, picture: cv2.convertScaleAbs(picture, alpha=6), 15),
        (PictureFault.DARK, [STOCK], {}, lambda t, picture: picture // 9, 15),
    ],
)
def test_the_verdict_names_the_fault_or_keeps_quiet(recognizer, verdict, laid, camera, fault, rate):
    scanner = Scanner(recognizer)
    for frame in filmed([table(*laid, **camera)[0]] * 10, fault, rate=rate):
        found = scanner.scan(frame).fault
    assert (found, scanner.last.seen.is_burnt_out) == (verdict, verdict is PictureFault.BRIGHT)
