"""Where the animals stand on the live picture, and what a drag means."""

import math

import pytest

from companion.match import Reseated, Side
from companion.server.page import places
from companion.session.cameras import ActiveCamera
from companion.session.seating import stocks_among
from tests.helpers import Clock
from tests.vision.staged import staged

THREE = Side.LEFT, Side.TOP, Side.RIGHT


@pytest.fixture(scope="module")
def frame(recognizer):
    """Three stocks, two of them close together."""
    camera, picture = (
        ActiveCamera(recognizer, Clock(), 0),
        staged(("back", -3.2, 0.5, 0), ("back", -1.5, -1.4, 0), ("back", 3, 0, 0))[0],
    )
    return [camera.scan(picture, "test", step / 10) for step in range(8)][-1]


def test_each_animal_is_nearest_to_its_own_stock(frame):
    stocks = sorted(stocks_among(frame.in_picture))
    shown = [(960 * x, 540 * y) for x, y in places.places_of(THREE, frame)]
    assert [min(stocks, key=lambda stock: math.dist(stock, place)) for place in shown] == stocks
    assert places.seats_as_shown(THREE, frame) == (Side.LEFT, Side.TOP_LEFT, Side.RIGHT)


def test_a_drop_on_another_animal_swaps_the_two_and_one_elsewhere_takes_that_side(frame):
    third = places.places_of(THREE, frame)[2]
    assert places.moved(THREE, 0, third, frame) == Reseated((Side.RIGHT, Side.TOP, Side.LEFT), (2, 1, 0))
    assert places.moved(THREE, 0, (0.5, 1), frame) == Reseated((Side.BOTTOM, Side.TOP, Side.RIGHT))
