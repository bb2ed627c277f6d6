"""Where the animals stand on the live picture, and what a drag means."""

import math
from dataclasses import replace

import pytest

from companion.match import Reseated, Side
from companion.server.page import places
from companion.session.cameras import ActiveCamera
from tests.helpers import Clock, setup
from tests.vision.staged import staged

THREE = Side.LEFT, Side.TOP, Side.RIGHT


@pytest.fixture(scope="module")
def frame(recognizer):
    """Three stocks, two of them close together."""
    camera = ActiveCamera(recognizer, Clock(), 0)
    picture, _ = staged(("back", -3.2, 0.5, 0), ("back", -1.5, -1.4, 0), ("back", 3, 0, 0))
    return [camera.scan(picture, "test", step / 10) for step in range(8)][-1]


@pytest.fixture
def state(server):
    server.session.start(setup("war3"))
    return server.session.state()


@pytest.fixture
def stocks(frame, state):
    return sorted(places.StockMemory().stocks(frame, state))


def test_each_animal_is_nearest_to_its_own_stock(frame, stocks):
    shown = places.places_of(THREE, stocks, frame)
    assert [min(stocks, key=lambda stock: math.dist(stock, place)) for place in shown] == stocks
    assert places.seats_as_shown(THREE, stocks, frame) == (Side.LEFT, Side.TOP_LEFT, Side.RIGHT)


def test_a_stock_that_a_hand_hides_keeps_its_place(frame, state):
    memory = places.StockMemory()
    whole = memory.stocks(frame, state)
    assert (len(whole), memory.stocks(replace(frame, sightings=frame.sightings[:1]), state)) == (3, whole)


def test_a_drop_on_another_animal_swaps_the_two_and_one_elsewhere_takes_that_side(frame, stocks):
    third = places.places_of(THREE, stocks, frame)[2]
    assert places.moved(THREE, 0, third, stocks, frame) == Reseated((Side.RIGHT, Side.TOP, Side.LEFT), (2, 1, 0))
    assert places.moved(THREE, 0, (0.5, 1), stocks, frame) == Reseated((Side.BOTTOM, Side.TOP, Side.RIGHT))
