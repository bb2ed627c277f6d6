"""Takes the cards of one suit from a picture in which they are laid out in order."""

from collections.abc import Sequence

import numpy as np

from companion.errors import N_, InputError
from companion.pictures import Picture
from companion.rules import Card
from companion.sightings import SURE, Showing, Sighting
from companion.vision.deck.taught import TaughtDeck
from companion.vision.deck.templates import Exemplar, Template
from companion.vision.nets import crops
from companion.vision.nets.finder import LEAST_SCORE, LIKELY_SCORE
from companion.vision.outlines import corners_of, sighting_at
from companion.vision.recognizer import Recognizer

_SAME_PICTURE = 0.97
_SAME_DESIGN, _CLEARLY_CLOSER = 0.8, 0.15
"""Rough correlations, between cards of two suits."""


def laid_out(recognizer: Recognizer, picture: Picture, count: int) -> list[list[Sighting]]:
    """The cards by rows, from the top and from the left, if there are as many as there should be."""
    # A strange face scores low, and may pass for a back. Each way of counting is tried, the strictest first.
    found = recognizer.outline(picture)
    ways = [
        [each for each in found if each.score >= least and (with_backs or not each.is_back)]
        for least in (LIKELY_SCORE, LEAST_SCORE)
        for with_backs in (True, False)
    ]
    if not any(len(way) == count for way in ways):
        message = N_("I see {seen} cards, not {count}. Lay out this suit alone, with gaps between the cards.")
        raise InputError(message, seen=len(ways[0]), count=count)
    cards = [sighting_at(each.corners, Showing.FACE) for each in next(way for way in ways if len(way) == count)]
    rows: list[list[Sighting]] = []
    for seen in sorted(cards, key=lambda seen: seen.middle[1]):
        height = max(y for _, y in seen.corners) - min(y for _, y in seen.corners)
        if not rows or seen.middle[1] - rows[-1][-1].middle[1] > height / 2:
            rows.append([])
        rows[-1].append(seen)
    return [sorted(row, key=lambda seen: seen.middle[0]) for row in rows]


def examples_from(
    picture: Picture, rows: list[list[Sighting]], cards: Sequence[Card], earlier: Sequence[Exemplar]
) -> list[Exemplar]:
    corners = [corners_of(seen) for row in rows for seen in row]
    examples = [Exemplar(card, Template(crops.cut(picture, each))) for card, each in zip(cards, corners, strict=True)]
    if earlier:
        known = TaughtDeck(earlier)
        likenesses = [known.match(example.template) for example in examples]
        if all(likeness and likeness.correlation > _SAME_PICTURE for likeness in likenesses):
            raise InputError(N_("These cards look just like a suit that I have learnt. Lay out the next suit."))
    return examples


def order_doubt(recognizer: Recognizer, suit: Sequence[Exemplar], earlier: Sequence[Exemplar]) -> InputError | None:
    """Why a suit seems to lie in the wrong order: by its indices, or by the pictures of the suit before it."""
    read = [(each.card, recognizer.unaided(each.template.crop)) for each in suit]
    sure = [(card.rank, each.likeliest.rank) for card, each in read if each.confidence >= SURE]
    misplaced = {place: rank for place, rank in sure if place is not rank}
    # A few letters that the reader gets wrong may be the very reason for the lesson.
    if len(misplaced) >= 2 and (len(misplaced) > len(sure) * 2 / 3 or set(misplaced) == set(misplaced.values())):
        return InputError(N_("These cards seem to be out of order. Lay them from the lowest to the highest."))

    before = [each.template for each in earlier[-len(suit) :]]
    if len(before) == len(suit):
        alike = np.array([[other.rough_correlations(each.template).max() for other in before] for each in suit])
        if (alike.max(axis=1) > np.maximum(alike.diagonal() + _CLEARLY_CLOSER, _SAME_DESIGN)).sum() >= 2:
            message = N_(
                "This suit lies in another order than the one before it. Check both, and show the wrong one again."
            )
            return InputError(message)
    return None
