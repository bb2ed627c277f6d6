"""Examples of the family's own cards, which settle the reader's doubts and overrule its known mistakes."""

from collections.abc import Sequence
from functools import lru_cache

import numpy as np

from companion.rules import FULL_DECK
from companion.sightings import SURE, Probabilities
from companion.vision.deck.taught import from_weights, odds_by_card
from companion.vision.deck.templates import Exemplar, Template

# Of `TemplateFit.worst_misfit`. In staged views, nine in ten pairs of one card stay under the first, and nineteen in
# twenty pairs of the most alike cards are over it. Hardly any pair of one card is over the second.
SAME_CARD, ANOTHER_CARD = 0.24, 0.45
_CONCEIVABLE = 0.01
_MOST_RIVALS = 4
_LEAST_ODDS = 0.02
"""A rival's example may be a poor view, so it can't rule its card out."""
_UNSEEN_BUT_THE_SAME = 2e-4
"""The odds that a card with no example looks just like one that a parent has named."""
_VOTES_AGAINST_A_PARENT = 2


class RememberedCards:
    """The pictures of played cards that agree with one another."""

    def __init__(self, examples: Sequence[Exemplar] = ()) -> None:
        """Takes the examples oldest first, and leaves out those that the rest outvote."""
        named: list[Exemplar] = []
        for example in reversed(examples):
            if example.taken_for and not _is_outvoted(example, named, examples):
                named.append(example)
        read = [each for each in examples if not each.taken_for and not _is_renamed(each, named)]
        self.named = named[::-1]
        self.examples = read + self.named

    def reconsidered(self, seen: Template, read: Probabilities) -> Probabilities:
        """The reader's probabilities for a crop, with its likeness to the examples weighed in."""
        is_sure = read.confidence >= SURE
        suspected = {
            each.card
            for each in self.named
            if (each.taken_for == read.likeliest or not is_sure) and each.template.rough_correlations(seen).max() > 0.5
        }
        if is_sure and not suspected:
            return read
        likeliest = sorted(FULL_DECK, key=read.of, reverse=True)[:_MOST_RIVALS]
        rivals = suspected | {card for card in likeliest if read.of(card) >= _CONCEIVABLE}
        fits = [(each.card, each.template.best_fit(seen)) for each in self.examples if each.card in rivals]
        best_card, best = max(fits, key=lambda pair: pair[1].correlation, default=(None, None))
        if best is None or (misfit := best.worst_misfit) > ANOTHER_CARD:
            return read
        odds = odds_by_card(fits)
        unseen = _UNSEEN_BUT_THE_SAME if best_card in suspected and misfit <= SAME_CARD else 1
        weights = {card: read.of(card) * unseen for card in FULL_DECK}
        weights |= {card: read.of(card) * max(each, _LEAST_ODDS) for card, each in odds.items()}
        weights |= {card: read.confidence * odds[card] for card in suspected}
        return from_weights(weights)


def _is_outvoted(example: Exemplar, named_later: Sequence[Exemplar], examples: Sequence[Exemplar]) -> bool:
    """Whether a parent has since given this picture another name, or sure reads show that the card looks different."""
    against = [
        _misfit(example.template, each.template) > ANOTHER_CARD
        for each in examples
        if each.card == example.card and not each.taken_for
    ]
    return _is_renamed(example, named_later) or bool(np.sum(against) >= _VOTES_AGAINST_A_PARENT and all(against))


def _is_renamed(example: Exemplar, named: Sequence[Exemplar]) -> bool:
    return any(
        each.card != example.card
        and each.taken_for == (example.taken_for or example.card)
        and _misfit(each.template, example.template) <= SAME_CARD
        for each in named
    )


@lru_cache(maxsize=64)
def _misfit(first: Template, second: Template) -> float:
    return first.best_fit(second).worst_misfit
