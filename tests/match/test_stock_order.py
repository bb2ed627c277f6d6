"""The score is found from the order in which won cards come up again."""

import random
from itertools import islice

import pytest

from benchmarks.found_scores import WITHIN, Mishap, trial
from companion.match import Counted, Gap, Match, Revealed, Undone
from companion.training import dealer
from companion.training.dealer import Keeping
from tests.helpers import companion, json_lines, setup

SEEDS = range(2000, 2003)


@pytest.mark.parametrize("mishap", [Mishap.GAP, Mishap.UNSEEN_ROUND, Mishap.UNEVEN_DEAL, Mishap.WRONG_TAKER])
@pytest.mark.parametrize("game", ["war", "war3", "war4"])
def test_the_score_is_soon_right_again(game, mishap):
    trials = [trial(game, mishap, Keeping.UNDER, seed) for seed in SEEDS]
    assert {each.right_after <= WITHIN for each in trials if each.lasted >= WITHIN} == {True}
    assert not any(each.misled for each in trials)


@pytest.mark.parametrize("game", ["pasha", "sums"])
def test_so_it_is_with_piles_and_with_two_cards_each(game):
    trials = [trial(game, Mishap.GAP, Keeping.UNDER, seed) for seed in SEEDS]
    assert any(each.found for each in trials)
    assert not any(each.misled for each in trials)


@pytest.mark.parametrize("game", ["war", "war3", "pasha", "sums"])
@pytest.mark.parametrize("keeping", Keeping)
def test_a_right_score_is_never_put_right(game, keeping):
    assert not trial(game, Mishap.NONE, keeping, SEEDS[0]).found


@pytest.mark.parametrize("keeping", [Keeping.HEAP, Keeping.SHUFFLED_HEAP, Keeping.SHUFFLED])
def test_heaps_and_shuffles_leave_the_score_marked(keeping):
    assert not any(trial("war", Mishap.GAP, keeping, seed).misled for seed in SEEDS)


@pytest.fixture(scope="module")
def calls():
    return [each.call for each in dealer.play(setup().deal(), random.Random(20))]


def after_a_gap(calls):
    """The matches after each reveal, the fourth of which was missed."""
    match = Match(setup())
    for number, call in enumerate(calls):
        match = match.after(Gap() if number == 3 else Revealed(call.cards))
        yield match


def test_taking_back_the_reveal_that_showed_the_score_marks_it_again(calls):
    match = next(each for each in after_a_gap(calls) if each.last.call and each.last.call.found)
    assert (match.game.uncertain, match.after(Undone(match.number)).game.uncertain) == (False, True)


def test_a_log_that_went_on_past_the_end_that_is_now_found_still_opens(calls):
    *_, match = after_a_gap(calls)
    assert match.game.outcome()
    assert match.after(Counted(calls[-1].score)).game.score == calls[-1].score


def test_judge_finds_it_too(calls, tmp_path):
    lines = ["?" if number == 3 else " ".join(map(str, call.cards)) for number, call in enumerate(islice(calls, 70))]
    (tmp_path / "game.txt").write_text("\n".join(lines))
    judged = [line for line in json_lines(companion("judge", "--json", tmp_path / "game.txt").stdout) if "call" in line]
    assert [line.get("uncertain") for line in judged if line.get("found")] == [None]
    assert judged[-1]["score"] == list(calls[69].score)
