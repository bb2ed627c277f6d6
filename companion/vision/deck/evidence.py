"""Weighs what a deck's cards say of which kind it is, where any one of them may mislead."""

from collections.abc import Iterable

import numpy as np

from companion.pictures import Floats

STRAY = 0.03
"""The chance that a card says nothing true about the deck: it was misread, or belongs to another."""


def likelihoods(fits: Floats) -> Floats:
    """How well each kind of deck explains one card that fits them so, the best at 1."""
    return np.asarray(STRAY + (1 - STRAY) * fits / fits.max())


def posterior(prior: Floats, evidence: Iterable[Floats]) -> Floats:
    """How likely each kind of deck is, after the `likelihoods` of some cards."""
    weights = np.prod([prior, *evidence], axis=0)
    # No number of cards rules a kind out, or a plain card of another deck would be forced into this one.
    return np.asarray((1 - STRAY) * weights / weights.sum() + STRAY * prior)
