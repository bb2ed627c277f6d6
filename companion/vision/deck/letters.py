"""The letters that decks print on their courts and aces, and the ranks that they stand for."""

from collections.abc import Iterable
from typing import NamedTuple

import numpy as np

from companion.pictures import Floats
from companion.rules import RANKS, Rank
from companion.vision.deck.evidence import STRAY, likelihoods, posterior

OTHER = "other"
"""A letter of no known set, or no index at all."""


class LetterSet(NamedTuple):
    """What the decks of one country print."""

    letters: tuple[str, str, str, str]
    """Of the jack, queen, king and ace. Cyrillic letters that look like Latin ones are written as those."""
    share: float
    """Of the decks that training prints, which is also what is assumed of a deck before any letter is seen."""

    def letter_of(self, rank: Rank) -> str:
        return self.letters[rank - Rank.JACK] if rank >= Rank.JACK else rank.code


LETTER_SETS = {
    "english": LetterSet(("J", "Q", "K", "A"), 0.22),
    "russian": LetterSet(("B", "Д", "K", "T"), 0.27),
    "french": LetterSet(("V", "D", "R", "1"), 0.12),
    "belgian": LetterSet(("V", "D", "R", "A"), 0.03),
    "german": LetterSet(("B", "D", "K", "A"), 0.09),
    "dutch": LetterSet(("B", "V", "H", "A"), 0.15),
    "polish": LetterSet(("W", "D", "K", "A"), 0.06),
    "swedish": LetterSet(("Kn", "D", "K", "E"), 0.04),
    "norwegian": LetterSet(("Kn", "D", "K", "A"), 0.01),
    "danish": LetterSet(("B", "D", "K", "E"), 0.01),
}
LETTERS = (
    *(rank.code for rank in RANKS if rank < Rank.JACK),
    *("J", "Q", "K", "A", "B", "Д", "T", "V", "D", "R", "1", "H", "W", "Kn", "E"),
    OTHER,
)
"""In the order of the reader's `letter` output."""


def letters_of(rank: Rank) -> set[str]:
    """The letters that stand for this rank in some deck, and for no other in any."""
    printed = [{each.letter_of(other) for each in LETTER_SETS.values()} for other in RANKS]
    return printed.pop(RANKS.index(rank)).difference(*printed)


# The last row is a deck of no known set, at about the share that training gives such letters.
_SETS = (*LETTER_SETS.values(), LetterSet((OTHER,) * 4, 0.12))
# By letter set and rank, the place in `LETTERS` of what that set prints.
_PRINTS = np.array([[LETTERS.index(each.letter_of(rank)) for rank in RANKS] for each in _SETS])
_SHARES = np.array([each.share for each in _SETS]) / sum(each.share for each in _SETS)
_FREQUENCIES = np.bincount(_PRINTS.ravel(), _SHARES.repeat(len(RANKS)))
_LEAST_UNKNOWN = 0.3
"""However well a deck is known, an unknown letter keeps this share of its odds, or it would be forced into the set."""


def set_likelihoods(letters: Floats) -> Floats:
    """How well each letter set explains one card's letter, the best at 1. The last stands for every unknown set."""
    by_set = (letters / _FREQUENCIES)[_PRINTS].sum(axis=1)
    return likelihoods(by_set + 1e-6)


def set_probabilities(evidence: Iterable[Floats] = (), printed: str = "") -> Floats:
    """How likely each letter set is, after the `set_likelihoods` of some cards and what a parent says is `printed`."""
    said = printed.translate(str.maketrans("ВКТ", "BKT"))
    is_said = np.array(["".join(each.letters) == said for each in _SETS])
    return posterior(_SHARES, [np.where(is_said, 1, STRAY**2), *evidence])


def rank_probabilities(letters: Floats, figure: Floats, sets: Floats) -> Floats:
    """How likely each rank is. An unknown letter may be any, and the figure splits a letter that has two meanings."""
    meanings = np.zeros((len(LETTERS), len(RANKS)))
    np.add.at(meanings, (_PRINTS, np.arange(len(RANKS))), sets[:, None])
    odds = meanings.sum(axis=1) / _FREQUENCIES
    odds[-1] = max(odds[-1], _LEAST_UNKNOWN)
    meanings[:, RANKS.index(Rank.JACK) : RANKS.index(Rank.ACE)] *= figure + 1e-6
    meanings[-1] = 1
    return np.asarray((letters * odds / (letters @ odds)) @ (meanings / meanings.sum(axis=1, keepdims=True)))
