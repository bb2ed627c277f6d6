"""The time between the names and the first card."""

from contextlib import closing

import pytest

from companion.session.live_game import LiveGame
from companion.sightings import Seen
from companion.store import Store
from tests.helpers import setup
from tests.table.script import FRAME, pair


@pytest.mark.parametrize(("has_begun", "is_uncertain"), [(False, False), (True, True)])
def test_a_picture_that_is_lost_while_the_camera_is_stood_hides_no_round(has_begun, is_uncertain):
    with closing(Store(None)) as store:
        live = LiveGame(store, lambda: 0)
        live.record(setup())
        live.find_seats()
        if has_begun:
            live.begin()
        for start, sightings in (0, []), (30, []), (31, list(pair("KH", "6S"))), (32, list(pair("KH", "6S"))):
            for number in range(15):
                live.see(Seen(start + number * FRAME, sightings))
        assert live.match.game.score == (27, 25)
        assert live.match.game.uncertain == is_uncertain
