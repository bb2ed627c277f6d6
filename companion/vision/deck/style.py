"""How a deck is printed: with which letters, and whether with other suits, such as acorns or cups."""

from collections.abc import Iterable
from typing import NamedTuple

import numpy as np

from companion.pictures import Floats
from companion.vision.deck.evidence import likelihoods, posterior

_SHARE = 0.04
"""Of the faces that training prints, about so many have other suits."""


class DeckStyle(NamedTuple):
    """What a deck's other cards say of how it is printed."""

    letter_sets: Floats
    other_suit_odds: float = 1


def other_suit_odds(others: Iterable[float]) -> float:
    """How many times likelier than usual a face is to have another suit, given how likely that is of the deck's others.

    It is never below 1: a strange card among ordinary ones is still strange.
    """
    prior = np.array([1 - _SHARE, _SHARE])
    french, other = posterior(prior, (likelihoods(np.array([1 - each, each]) / prior) for each in others)) / prior
    return max(float(other / french), 1)
