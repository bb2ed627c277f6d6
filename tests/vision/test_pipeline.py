"""What each stage adds to the sightings of a film. Each test fails if its stage does nothing."""

from itertools import takewhile

import numpy as np
import pytest

from companion.camera.sources import Film
from companion.pictures import Frame
from companion.session.recording import Recording
from companion.session.watching import watch
from companion.sightings import BEARINGS, Showing
from companion.vision.pipeline import Scanner
from tests.helpers import FILMS, setup, truth
from tests.vision.staged import lettered, staged

FIRST, SECOND = truth("demo")[:2]


@pytest.fixture(scope="module")
def first_round(recognizer):
    """The scanner after the demo's first round has been refereed and taken, and every sighting until then."""
    scanner, sightings = Scanner(recognizer), []

    def seen():
        for frame in takewhile(lambda frame: frame.t < SECOND["t"] - 0.5, Film(FILMS / "demo.mp4").frames()):
            sightings.extend((scan := scanner.scan(frame)).seen.sightings)
            yield scan.seen

    list(watch(Recording(seen()), setup(), scanner.deck))
    return scanner, sightings


def seat_of(sighting):
    """The left seat is 0, and the right one 1."""
    assert max(sighting.came_from) > 2 * min(sighting.came_from)
    return int(BEARINGS[np.argmax(sighting.came_from)][0] > 0)


def test_each_card_comes_from_its_players_side(first_round):
    _, sightings = first_round
    assert [seat_of(next(each for each in sightings if str(each.card) == code)) for code in FIRST["cards"]] == [0, 1]


def test_the_cards_are_taken_to_the_winners_side(first_round):
    _, sightings = first_round
    assert [seat_of(each) for each in sightings if each.showing is Showing.TAKEN] == [FIRST["winner"]] * 2


def test_each_card_comes_just_after_its_players_stock_was_touched(first_round):
    _, sightings = first_round
    for seat, code in enumerate(FIRST["cards"]):
        piles = next(each for each in sightings if str(each.card) == code).piles
        by_seat = {int(BEARINGS[each.bearing][0] > 0): each for each in piles}
        assert len(piles) == len(by_seat) == 2
        assert by_seat[seat].seconds_ago < 0.5


def test_the_cards_go_to_the_winners_pile(first_round):
    _, sightings = first_round
    taken = [each for each in sightings if each.showing is Showing.TAKEN]
    went_to = [touch for each in taken for touch in each.piles if touch.pile == each.pile]
    assert [int(BEARINGS[touch.bearing][0] > 0) for touch in went_to] == [FIRST["winner"]] * 2


def test_a_pile_keeps_its_number_and_its_age_while_cards_are_laid_elsewhere(recognizer):
    scanner, stock = Scanner(recognizer), ("back", -2.5, 0, 0)
    pictures = [staged(stock)[0]] * 30 + [staged(stock, ("5S", 1.5, 0, 0))[0]] * 5
    *_, last = (scanner.scan(Frame(number / 15, picture)) for number, picture in enumerate(pictures))
    (touch,) = next(each for each in last.seen.sightings if each.card).piles
    assert (touch.pile, BEARINGS[touch.bearing][0] < 0) == (1, True)
    assert touch.seconds_ago > 1.5


def test_the_cards_of_a_call_are_remembered(first_round):
    scanner, _ = first_round
    assert [str(each.card) for each in scanner.deck.remembered.examples] == FIRST["cards"]


def test_a_card_keeps_its_track_while_another_is_laid(recognizer):
    scanner, king = Scanner(recognizer), ("KH", -1, 0, 0)
    pictures = [staged(king)[0]] * 3 + [staged(king, ("5S", 1, 0, 0))[0]] * 5
    first, *_, last = (scanner.scan(Frame(number / 15, picture)).sightings for number, picture in enumerate(pictures))
    tracks = {str(each.card): each.track for each in last}
    assert tracks["KH"] == first[0].track != tracks["5S"]


@pytest.mark.parametrize(("was_there", "told"), [(True, 0), (False, 1)])
def test_what_cannot_be_read_is_scenery_unless_it_was_laid(recognizer, was_there, told):
    sheet, faces, scanner = ("sheet", -1.5, 0, 0.1), {"sheet": lettered("KS", "Z")}, Scanner(recognizer)
    before, after = staged(*[sheet] * was_there, faces=faces)[0], staged(sheet, ("5S", 1, 0, 0), faces=faces)[0]
    *_, last = (scanner.scan(Frame(number / 15, picture)) for number, picture in enumerate([before] * 5 + [after] * 8))
    assert sorted(str(each.card) for each in last.sightings) == ["5S", "None"]
    assert sum(not each.card for each in last.seen.sightings) == told
