from itertools import islice

import pytest

from companion.match import FINISH_NOW, Match, Revealed
from companion.match.medals import Medal, medals_of
from companion.rules import GAMES
from companion.training import dealer
from companion.training.chance import Chance
from tests.helpers import played, setup


@pytest.mark.parametrize(
    ("script", "medals"),
    [
        ("KH 5S", [[Medal("winner"), Medal("rounds", 1)], [Medal("played")]]),
        (
            "7H 7S / 2C 9D / AH 3C",
            [[Medal("aces", 1), Medal("rounds", 1)], [Medal("winner"), Medal("haul", 6), Medal("rounds", 1)]],
        ),
        (
            "2H 5S / " * 7 + "KH 5S / " * 6 + "2H 5S",
            [[Medal("comeback", 6)], [Medal("winner"), Medal("run", 7), Medal("rounds", 8)]],
        ),
    ],
)
def test_each_gets_a_medal_for_what_they_did_best(script, medals):
    assert medals_of(played(script).after(FINISH_NOW)) == medals


@pytest.mark.parametrize("game", GAMES)
def test_everyone_has_one_at_the_end_and_nobody_before(game):
    match = Match(setup(game))
    for each in islice(dealer.play(match.game, Chance(1)), 5):
        match = match.after(Revealed(each.call.cards))
    assert not any(medals_of(match))
    assert all(medals_of(match.after(FINISH_NOW)))
