"""The shipped weights are what the fit gives."""

import pytest

from companion.table.parameters import shipped
from companion.training import fitting
from companion.training.fitting.regression import Evidence, fitted
from companion.training.simulator.noise import Noise


@pytest.fixture(scope="module")
def evidence():
    return Evidence.load(fitting.SHIPPED_EVIDENCE)


def flat(weights):
    return {(move, cue): weight for move, cues in weights.items() for cue, weight in cues.items()}


def test_the_weights_are_the_best_for_the_shipped_evidence(evidence):
    halved = {move: {cue: weight / 2 for cue, weight in cues.items()} for move, cues in shipped().weights.items()}
    assert flat(fitted(evidence, halved).weights) == pytest.approx(flat(shipped().weights), abs=0.05)


def test_the_sharpness_is_the_best_for_the_recorded_readings():
    assert fitting.sharpness(Noise.load()) == shipped().sharpness


def test_the_evidence_is_of_todays_cues(evidence):
    """If this fails after a change of the decoder, run `python -m companion.training fit`."""
    contests = [each for seed in (fitting.RECORDED, 1, 2, 3) for each in fitting.contests_of(seed, shipped())]
    terms = {term for contest in contests for rival in contest.rivals for term in rival.cues}
    assert len(terms) > 30
    assert terms <= set(evidence.terms)
