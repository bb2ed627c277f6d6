"""Reads a deck that was taught, by comparing a crop with the pictures kept of each card."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np

from companion.pictures import Picture, Points
from companion.rules import RANKS, SUITS, Card
from companion.sightings import Probabilities, Showing, Sighting
from companion.vision import outlines
from companion.vision.deck.templates import Exemplar, Template, TemplateFit
from companion.vision.nets import crops

LEAST_LIKENESS = 0.64
"""Below this correlation a crop is none of the taught cards."""
_GOOD_FIT = 0.94
_WORTH_FITTING = 0.25
_LEAST_ODDS = 1e-5
_SHORTLIST = 13
"""A whole suit may differ by no more than a small number."""


class Likeness(NamedTuple):
    """How a crop compares with a taught deck."""

    probabilities: Probabilities
    correlation: float
    in_crop: Points
    """Where the card's corners really lie in the crop."""


class TaughtDeck:
    """The templates of a deck that the reader can't read."""

    def __init__(self, examples: Sequence[Exemplar]) -> None:
        self.examples = examples
        self.cards = frozenset(each.card for each in examples)

    def recognise(self, picture: Picture, corners: Points) -> Sighting | None:
        """The taught card within an outline, which may be a little off or a quarter-turn round."""
        upright = outlines.short_side_first(corners)
        fits = [self._fitted(picture, upright)]
        if not fits[0] or fits[0][0].correlation < _GOOD_FIT:
            fits.append(self._fitted(picture, outlines.quarter_turned(upright)))
        best = max(filter(None, fits), key=lambda fit: fit[0].correlation, default=None)
        if not best or best[0].correlation < LEAST_LIKENESS:
            return None
        # Whatever covers part of a card takes about that much from its likeness.
        return outlines.sighting_at(
            best[1], Showing.FACE, best[0].probabilities, shown=min(best[0].correlation + 0.1, 1)
        )

    def _fitted(self, picture: Picture, corners: Points) -> tuple[Likeness, Points] | None:
        fit = None
        for _ in range(3):
            likeness = self.match(Template(crops.cut(picture, corners)))
            if not likeness or (fit and likeness.correlation <= fit[0].correlation):
                break
            fit, corners = (likeness, corners), crops.to_picture(corners, likeness.in_crop)
            is_in_place = np.abs(likeness.in_crop - crops.CARD_CORNERS).max() < 3
            if is_in_place or likeness.correlation < 0.45 or not outlines.is_plausible(outlines.clockwise(corners)):
                break
        return fit

    def match(self, seen: Template) -> Likeness | None:
        rough = np.concatenate([each.template.rough_correlations(seen) for each in self.examples])
        if rough.max() < _WORTH_FITTING:
            return None
        # Each template stands twice in `rough`: as it is, and turned round.
        order = [(self.examples[n // 2], bool(n % 2)) for n in map(int, np.argsort(-rough))]
        length = min(_SHORTLIST, int((rough > rough.max() - 0.25).sum()))
        # The cards of one rank often share a picture, so none of them may be left out by a rough comparison.
        shortlist = order[:length] + [each for each in order[length:] if each[0].card.rank is order[0][0].card.rank][:4]
        fits = [(each.card, each.template.fit(seen, turned=turned)) for each, turned in shortlist]
        best = max((fit for _, fit in fits), key=lambda fit: fit.correlation)
        weights = {card: max(odds, _LEAST_ODDS) for card, odds in odds_by_card(fits).items()}
        return Likeness(from_weights(weights, others=_LEAST_ODDS), best.correlation, best.corners)


def odds_by_card(fits: Sequence[tuple[Card, TemplateFit]]) -> dict[Card, float]:
    """Each card's odds against the one that fits best, by the best of its templates."""
    best_card, best = max(fits, key=lambda pair: pair[1].correlation)
    odds: dict[Card, float] = {}
    for card, fit in fits:
        odds[card] = max(odds.get(card, 0), 1 if card == best_card else fit.odds_against(best))
    return odds


def from_weights(weights: Mapping[Card, float], others: float = 0) -> Probabilities:
    table = np.array([[weights.get(Card(rank, suit), others) for suit in SUITS] for rank in RANKS])
    table /= table.sum()
    return Probabilities(tuple(table.sum(axis=1).tolist()), tuple(table.sum(axis=0).tolist()))
