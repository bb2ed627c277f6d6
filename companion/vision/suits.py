"""Whether a deck has other suits than the French ones, such as acorns or cups."""

from collections.abc import Iterable

import numpy as np

from companion.vision.deck_evidence import likelihoods, posterior

_SHARE = 0.04
"""Of the faces that training prints, about so many have other suits."""


def other_suit_odds(others: Iterable[float]) -> float:
    """How many times likelier than usual a face is to have another suit, given how likely that is of the deck's others.

    It is never below 1: a strange card among ordinary ones is still strange.
    """
    prior = np.array([1 - _SHARE, _SHARE])
    french, other = posterior(prior, (likelihoods(np.array([1 - each, each]) / prior) for each in others)) / prior
    return max(float(other / french), 1)
