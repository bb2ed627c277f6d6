import numpy as np
import pytest

from companion.match.extras import LETTERS as SETUP_CHOICES
from companion.rules import RANKS, Rank
from companion.sightings import SURE
from companion.vision.deck.letters import (
    LETTER_SETS,
    LETTERS,
    OTHER,
    rank_probabilities,
    set_likelihoods,
    set_probabilities,
)

ANY_FIGURE = np.full(3, 1 / 3)


def plainly(letter):
    return np.where(np.array(LETTERS) == letter, 1 - 1e-4 * (len(LETTERS) - 1), 1e-4)


def ranks(letter, seen="", said="", figure=ANY_FIGURE, unknown=0):
    letters = (1 - unknown) * plainly(letter) + unknown * plainly(OTHER)
    sets = set_probabilities((set_likelihoods(plainly(each)) for each in seen.split()), said)
    return dict(zip(RANKS, rank_probabilities(letters, figure, sets), strict=True))


@pytest.mark.parametrize("letters", LETTER_SETS.values(), ids=LETTER_SETS)
def test_each_decks_own_letters_settle_every_rank(letters):
    for rank in RANKS:
        assert ranks(letters.letter_of(rank), seen=" ".join(letters.letters))[rank] >= SURE


@pytest.mark.parametrize(
    ("clue", "rank"),
    [
        ({"seen": "R"}, Rank.JACK),
        ({"seen": "H"}, Rank.QUEEN),
        ({"said": "VDR1"}, Rank.JACK),
        ({"said": "BVHA"}, Rank.QUEEN),
        ({"figure": np.array([0.002, 0.9, 0.098])}, Rank.QUEEN),
        ({"said": "VDR1", "seen": "H B H B H"}, Rank.QUEEN),
    ],
)
def test_a_v_is_settled_by_a_clue(clue, rank):
    assert ranks("V", **clue)[rank] >= SURE


@pytest.mark.parametrize("seen", ["", "7 10 V", "R H"])
def test_a_v_with_no_clue_is_a_jack_or_a_queen(seen):
    read = ranks("V", seen)
    assert max(read.values()) < SURE < read[Rank.JACK] + read[Rank.QUEEN]


def test_an_unknown_letter_may_be_any_rank():
    assert list(ranks(OTHER).values()) == pytest.approx([1 / 13] * 13, abs=0.001)


def test_among_unknown_letters_one_that_looks_known_is_doubted():
    assert ranks("E", unknown=0.01)[Rank.ACE] >= SURE > ranks("E", f"{OTHER} {OTHER}", unknown=0.01)[Rank.ACE]


def test_one_strange_card_casts_no_doubt_on_a_known_deck():
    assert ranks("Q", f"J {OTHER} K", unknown=0.01)[Rank.QUEEN] >= SURE


def test_a_known_deck_settles_a_smudged_letter_but_no_likely_unknown_one():
    assert ranks("B", unknown=0.15)[Rank.JACK] < SURE <= ranks("B", "Д T K", unknown=0.15)[Rank.JACK]
    assert ranks("B", "Д T K " * 10, unknown=0.5)[Rank.JACK] < SURE


def test_no_rank_is_ever_ruled_out_and_a_stray_card_is_still_read():
    read = ranks("Q", seen="B Д T K " * 10)
    assert (min(read.values()) > 0, max(read, key=read.get), sum(read.values())) == (True, Rank.QUEEN, pytest.approx(1))


@pytest.mark.parametrize("choice", SETUP_CHOICES)
def test_every_choice_of_the_setup_names_a_set(choice):
    assert set_probabilities(printed=choice).max() > 0.9
