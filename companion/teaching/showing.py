"""Tells which card a child is showing: one that is held up or newly laid, and not one that merely lies in view."""

from collections.abc import Iterable
from dataclasses import dataclass

from companion.rules import Card
from companion.sightings import Sighting

READ_TWICE_WITHIN = 1.0
"""Seconds. One reading of a card in motion may be a wrong one, unless it is beyond doubt."""
BEYOND_DOUBT = 0.99
PUT_AWAY_FOR = 3.0
"""Seconds for which a card must have been out of sight before it can be shown again."""
_SAME_PLACE, _PICKED_UP = 0.1, 1.0
"""Card widths."""


@dataclass
class _Known:
    seen: Sighting
    t: float
    is_named: bool


class ShownCards:
    """For one sitting."""

    def __init__(self) -> None:
        self._known: dict[Card, _Known] = {}
        self._read_once: dict[Card, float] = {}
        self._has_looked = False

    def see(self, t: float, lying: Iterable[Sighting], held: Iterable[Sighting]) -> Card | None:
        """The card that this frame shows anew, the nearest one if there are several."""
        cards = {seen.card: seen for seen in lying if seen.card and seen.on_top}
        if not self._has_looked:  # These lay there before the sitting.
            self._known, self._has_looked = {card: _Known(seen, t, False) for card, seen in cards.items()}, True
        cards |= {seen.card: seen for seen in held if seen.card}
        new = [card for card, seen in cards.items() if self._is_new(card, seen, t)]
        sure = [card for card in new if self._is_sure(card, cards[card], t)]
        self._read_once |= dict.fromkeys(new, t)
        for card in cards.keys() - new:
            if self._known[card].is_named:
                self._known[card] = _Known(cards[card], t, True)
        if shown := max(sure, key=lambda card: cards[card].width, default=None):
            self._known[shown] = _Known(cards[shown], t, True)
        return shown

    def _is_sure(self, card: Card, seen: Sighting, t: float) -> bool:
        was_just_read = card in self._read_once and t - self._read_once[card] <= READ_TWICE_WITHIN
        return was_just_read or seen.probabilities.confidence >= BEYOND_DOUBT

    def _is_new(self, card: Card, seen: Sighting, t: float) -> bool:
        if not (known := self._known.get(card)):
            return True
        if known.is_named:
            return t - known.t >= PUT_AWAY_FOR and seen.shift_from(known.seen) > _SAME_PLACE
        return seen.shift_from(known.seen) > _PICKED_UP
