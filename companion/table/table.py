"""Decides when a reveal has come."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum

from companion.match import Gap, Revealed, Side
from companion.rules import Card
from companion.sightings import SURE, Sighting
from companion.table import limits
from companion.table.expectation import Expectation
from companion.table.seating import Seated, Seating
from companion.table.spent import Spent
from companion.table.tracks import Track, follow


class Trouble(StrEnum):
    UNREADABLE = "unreadable"
    WHOSE = "whose"
    TOO_MANY = "too-many"
    NOT_IN_DECK = "not-in-deck"
    TWICE = "twice"


@dataclass(frozen=True, slots=True)
class Doubt:
    """New cards lie on the table, but calling them would be a guess."""

    trouble: Trouble
    seat: int | None = None


@dataclass(frozen=True, slots=True)
class _Uncalled:
    """A reveal that is in doubt."""

    doubt: Doubt
    since: float
    until: float
    plain: frozenset[Card]
    """Those of its cards that were read."""


class Table:
    def __init__(self, sides: Sequence[Side]) -> None:
        self._seating = Seating(sides)
        self._spent = Spent()
        self._tracks: list[Track] = []
        self._used: list[Track] = []
        self._called: tuple[Card, ...] = ()
        self._uncalled: _Uncalled | None = None
        self._missed = False
        self.doubt: Doubt | None = None
        """What keeps the cards that lie there now from being called."""

    def see(self, t: float, sightings: Sequence[Sighting], expectation: Expectation) -> list[Revealed | Gap]:
        """Takes one frame's sightings, and gives the moves that they complete."""
        self._tracks = follow(self._tracks, t, sightings)
        in_sight = [track for track in self._tracks if track.seen == t]
        if expectation.called != self._called:
            self._entered_by_hand(t, expectation)
        self._spent.add(t, expectation.lying)
        self._spent.watch(t, in_sight, expectation)

        seats = [seat for seat, turn in enumerate(expectation.turns) if turn and not turn.standing]
        laid = [track for track in in_sight if self._is_newly_laid(track, expectation)]
        if len(in_play := list(filter(self._seating.in_play, laid))) >= len(seats):
            laid = in_play
        if not seats or not len(seats) <= len(laid) <= limits.MOST_CANDIDATES:
            if self._uncalled and t - self._uncalled.until > limits.FLICKER:
                self.doubt = None
            return []

        plain = [track for track in laid if self._is_plain(track, expectation)]
        seated = self._seating.seat(chosen, seats) if len(chosen := _choose(laid, plain, seats)) == len(seats) else None
        if doubt := _doubt_about(chosen, seated, plain, len(seats), expectation):
            self._hold(t, doubt, plain)
            return []
        assert seated
        return self._call(t, seated, expectation)

    def _is_newly_laid(self, track: Track, expectation: Expectation) -> bool:
        settle = limits.SETTLE if self._seating.in_play(track) else limits.STRAY_SETTLE
        card = track.odds.likeliest
        if track.odds.confidence > 0.5 and (card in expectation.lying or card in expectation.just_won):
            settle = limits.SURPRISE_SETTLE
        return (
            track.rested >= settle
            and track.shown >= limits.MOSTLY_SHOWN
            and track not in self._used
            and self._spent.chance_of_new(track) > 0.5
        )

    def _is_plain(self, track: Track, expectation: Expectation) -> bool:
        rank_is_enough = not expectation.suits_matter and track.rested >= limits.WAIT_FOR_SUIT
        confidence = max(track.odds.ranks) if rank_is_enough else track.odds.confidence
        return confidence >= SURE and self._spent.chance_of_new(track) >= limits.NEW_ENOUGH

    def _hold(self, t: float, doubt: Doubt, plain: list[Track]) -> None:
        cards = frozenset(track.odds.likeliest for track in plain)
        held = self._uncalled
        if held and self._has_left(held, t, cards):
            self._missed, held = self._missed or _was_a_reveal(held), None
        self._uncalled = _Uncalled(doubt, held.since if held else t, t, cards | held.plain if held else cards)
        self.doubt = doubt if t - self._uncalled.since >= limits.DOUBT else None

    def _call(self, t: float, seated: Seated, expectation: Expectation) -> list[Revealed | Gap]:
        new = {seat: track.odds.likeliest for seat, track in seated.items()}
        if set(new.values()) == set(expectation.called) and set(new.values()) <= expectation.just_won:
            return []
        held = self._uncalled
        missed = self._missed or bool(held and _was_a_reveal(held) and self._has_left(held, t, frozenset(new.values())))
        # A plain sight of a card that the rules have on the table means that the game went on unseen.
        missed = missed or not expectation.lying.isdisjoint(new.values())
        cards = tuple(new.get(seat) or (turn.standing if turn else None) for seat, turn in enumerate(expectation.turns))
        self._seating.learn(seated)
        self._spent.add(t, new.values())
        self._begin_next(tuple(filter(None, cards)), list(seated.values()))
        return [Gap(), Revealed(cards)] if missed else [Revealed(cards)]

    def _entered_by_hand(self, t: float, expectation: Expectation) -> None:
        """A tap or an undo has changed the last reveal. A card that could not be read was that tap's."""
        self._spent.add(t, expectation.called)
        unread = [track for track in self._tracks if self.doubt and self._is_newly_laid(track, expectation)]
        self._begin_next(expectation.called, self._used + unread)

    def _begin_next(self, called: tuple[Card, ...], used: list[Track]) -> None:
        self._called, self._used = called, used
        self._uncalled, self._missed, self.doubt = None, False, None

    @staticmethod
    def _has_left(held: _Uncalled, t: float, cards: frozenset[Card]) -> bool:
        if held.plain and cards:
            return held.plain.isdisjoint(cards)
        return t - held.until > limits.FLICKER


def _was_a_reveal(held: _Uncalled) -> bool:
    return held.until - held.since >= limits.LOST and held.doubt.trouble is not Trouble.TOO_MANY


def _choose(laid: list[Track], plain: list[Track], seats: list[int]) -> list[Track]:
    """A note or a card box can pass for an unreadable face. Beside a whole plain reveal, it is ignored."""
    return plain if len(plain) >= len(seats) else laid


def _doubt_about(
    chosen: list[Track], seated: Seated | None, plain: list[Track], players: int, expectation: Expectation
) -> Doubt | None:
    if len(plain) < players:
        return Doubt(Trouble.UNREADABLE, next((s for s, track in (seated or {}).items() if track not in plain), None))
    if not seated:
        return Doubt(Trouble.TOO_MANY if len(chosen) > players else Trouble.WHOSE)
    cards = [track.odds.likeliest for track in seated.values()]
    if not expectation.deck.issuperset(cards):
        return Doubt(Trouble.NOT_IN_DECK)
    standing = {turn.standing for turn in expectation.turns if turn}
    return Doubt(Trouble.TWICE) if len(set(cards) - standing) < len(cards) else None
