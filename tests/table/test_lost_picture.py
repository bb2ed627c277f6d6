"""Rounds that pass while there is no picture."""

from itertools import islice
from random import Random

import pytest

from companion.match import Revealed
from companion.training import dealer
from tests.table.script import Script


@pytest.mark.parametrize("seed", range(6))
def test_a_missed_round_marks_the_score_though_the_next_cards_were_due_as_well(seed):
    """Two cards that were won together may come up in either order."""
    script = Script()
    calls = [each.call for each in islice(dealer.play(script.match.game, Random(seed)), 80)]
    missed = next(number for number in range(60, 75) if all(each.taken == 2 for each in calls[number - 5 : number + 2]))
    for call in calls[: missed - 5]:
        script.do(Revealed(call.cards))
    for call in calls[missed - 5 : missed]:
        script.round(*map(str, call.cards))
    script.blind(3).show(0.3).round(*map(str, calls[missed + 1].cards))
    assert script.heard[-2:] == ["?", " ".join(map(str, calls[missed + 1].cards))]
