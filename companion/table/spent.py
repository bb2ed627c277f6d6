"""Remembers the cards that were called, so that each is called once."""

from collections.abc import Iterable
from dataclasses import dataclass

from companion.rules import Card
from companion.sightings import Point
from companion.table import limits
from companion.table.expectation import Expectation
from companion.table.tracks import Track


@dataclass
class _LastSeen:
    t: float
    place: Point | None = None


class Spent:
    """A called card stays spent until it has left the picture and come back as a card that is played."""

    def __init__(self) -> None:
        self._cards: dict[Card, _LastSeen] = {}

    def add(self, t: float, cards: Iterable[Card]) -> None:
        for card in cards:
            self._cards.setdefault(card, _LastSeen(t))

    def watch(self, t: float, in_sight: list[Track], expectation: Expectation) -> list[Track]:
        """Frees the cards that have come back, and gives the tracks of those that are still spent."""
        for track in in_sight:
            card = track.odds.likeliest
            last = self._cards.get(card)
            if last and track.odds.confidence > 0.5:
                if self._has_come_back(track, last, expectation):
                    del self._cards[card]
                else:
                    self._cards[card] = _LastSeen(t, track.place)
        return list(filter(self._is_plainly_spent, in_sight))

    def chance_of_new(self, track: Track) -> float:
        """Only cards seen lately count: every card is spent sooner or later, and an unreadable face may be any."""
        lately = (card for card, last in self._cards.items() if track.since - last.t < limits.SURPRISE_GONE)
        return 0 if self._is_plainly_spent(track) else 1 - sum(map(track.odds.of, lately))

    def _is_plainly_spent(self, track: Track) -> bool:
        return track.odds.likeliest in self._cards and track.odds.confidence > 0.5

    def _has_come_back(self, track: Track, last: _LastSeen, expectation: Expectation) -> bool:
        card, away = track.odds.likeliest, track.since - last.t
        if card not in expectation.lying and card not in expectation.just_won:
            off_a_heap = last.place is not None and track.widths_from(last.place) > limits.PLAY_AREA
            return away >= limits.GONE or (off_a_heap and card not in expectation.called)
        if card in expectation.called and card in expectation.lying:
            return False
        only_covered = last.place is not None and track.widths_from(last.place) < limits.SAME_PLACE
        return away >= limits.SURPRISE_GONE and not only_covered
