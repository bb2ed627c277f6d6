"""Decides when a reveal has come."""

import math
from collections.abc import Sequence

from companion.match import Gap, Revealed, Side
from companion.match.events import Spots
from companion.rules import Card, Rank
from companion.sightings import MOSTLY_SHOWN, Point, Sighting
from companion.table import limits
from companion.table.doubts import Doubt, Hint, Trouble
from companion.table.expectation import Expectation
from companion.table.judging import judge
from companion.table.manners import Manners
from companion.table.pending import Pending
from companion.table.seating import Seated, Seating
from companion.table.spent import Spent
from companion.table.tracks import Track, follow


class Table:
    def __init__(self, sides: Sequence[Side]) -> None:
        self.doubt: Doubt | None = None
        """What keeps the cards that lie there now from being called."""
        self.hint: Hint | None = None
        """A slip since the last call."""
        self._seating = Seating(sides)
        self._drawn: Spots | None = None
        self._manners: Manners | None = None
        self._spent = Spent()
        self._pending = Pending()
        self._tracks: list[Track] = []
        self._called: tuple[Card, ...] = ()
        self._guessed: set[Rank] = set()
        """Ranks whose suit was once only the likeliest, so that the game may be wrong about their owners."""
        self._t: float | None = None
        self._counted: int | None = None
        self._blinded: tuple[float, set[Card]] | None = None
        """When the picture came back, and the cards in sight when it went."""
        self._lag: float | None = None
        """Set while it is not known which cards on the piles belong together: the time between the last two."""

    @property
    def play_area(self) -> tuple[dict[int, Point], float | None]:
        """Where each player lays, as far as is known, and how far from there a card is in play."""
        reach = limits.PLAY_AREA * self._seating.width
        return dict(self._seating.spots), reach if math.isfinite(reach) else None

    def begin(self) -> None:
        """The players have dealt, so whatever lies face up now is no part of the game."""
        for track in self._tracks:
            track.used = True
            self._spent.leave_alone(track)
        self._pending, self.doubt = Pending(), None

    def see(self, t: float, sightings: Sequence[Sighting], expectation: Expectation) -> list[Revealed | Gap]:
        """Takes one frame's sightings, and gives the moves that they complete. Leave out a covered lens's frames."""
        kept_up = expectation.counted != self._counted or expectation.called != self._called  # By hand, meanwhile.
        if self._t is not None and t - self._t >= limits.BLIND and expectation.called and not kept_up:
            self._blinded = self._blinded or (t, _plain_cards(self._tracks))
        self._t, self._counted, self._tracks = t, expectation.counted, follow(self._tracks, t, sightings)
        in_sight = [track for track in self._tracks if track.seen == t]
        if expectation.called != self._called:
            self._entered_by_hand(t, expectation)
        if expectation.spots and expectation.spots != self._drawn:
            self._drawn = expectation.spots
            self._seating.place(expectation.spots)
        if self._manners and not self._blinded:
            self.hint = self._manners.watch(t, sightings, expectation, self._seating) or self.hint
        self._spent.add(t, expectation.lying)
        for track in self._spent.watch(t, in_sight, expectation):
            self._seating.note_won(track)
        if not (seats := expectation.laying):
            return []

        laid = [track for track in in_sight if self._is_newly_laid(track, expectation)]
        laid = self._seating.candidates(laid, len(seats))
        if self._blinded:
            return self._recover(t, in_sight, laid, expectation)
        if missed := self._pending.update(laid, on_piles=expectation.on_piles):
            self._give_up_on(t, missed, expectation)
            laid = [track for track in laid if not track.used]
        if not len(seats) <= len(laid) <= limits.MOST_CANDIDATES:
            one_short = len(laid) == len(seats) - 1 and all(track.rested >= limits.RUN_OUT for track in laid)
            if laid and one_short and expectation.uncertain:
                self.doubt = Doubt(Trouble.RUN_OUT)
            elif self._pending.is_stale(t) and self._lag is None:
                self.doubt = None
            return []

        expectation = expectation.without_owners_of(self._guessed)
        verdict = judge(laid, expectation, self._seating, self._spent)
        if isinstance(verdict, Doubt):
            self.doubt = verdict if self._pending.hold(t) >= limits.DOUBT else None
            return []
        return self._call(t, *verdict, expectation)

    def _is_newly_laid(self, track: Track, expectation: Expectation) -> bool:
        if track.used or track.rested < limits.SETTLE:
            return False
        card = track.odds.likeliest
        surprising = track.odds.confidence > 0.5 and (card in expectation.lying or card in expectation.just_won)
        if surprising and track.rested < limits.SURPRISE_SETTLE:
            return False
        patiently = track.is_plain and track.rested >= limits.PATIENCE and not (surprising or expectation.on_piles)
        shows = track.shown >= (limits.HALF_SHOWN if patiently else MOSTLY_SHOWN)
        return shows and self._spent.chance_of_new(track) > 0.5

    def _call(self, t: float, seated: Seated, cards: dict[int, Card], expectation: Expectation) -> list[Revealed | Gap]:
        if set(cards.values()) == set(expectation.called) <= expectation.just_won:
            return []
        if not self._is_in_step(t, list(seated.values())):
            return []
        # A plain sight of a card that the game has elsewhere means that play went on unseen.
        elsewhere = (card in expectation.lying or not expectation.may_own(card, seat) for seat, card in cards.items())
        missed = self._pending.missed or any(elsewhere)
        self._guessed |= {cards[seat].rank for seat, track in seated.items() if not track.is_plain}
        hint = self._manners.at_next_reveal(seated, expectation) if self._manners and not missed else None
        self._seating.learn(seated)
        self._use(t, list(seated.values()))
        # A card that lay by while a whole reveal was played is no part of the next one either.
        for track in self._tracks:
            track.used |= track.is_plain and track.rested >= limits.PATIENCE
        self._spent.add_reveal(t, {card: seated[seat].place for seat, card in cards.items()})
        reveal = expectation.reveal_of(cards)
        self._begin_next(tuple(filter(None, reveal)))
        self._manners, self.hint = Manners(t, seated), hint
        return [Gap(), Revealed(reveal)] if missed else [Revealed(reveal)]

    def _is_in_step(self, t: float, tracks: list[Track]) -> bool:
        """After a miss on the piles, one player's top may be a reveal ahead. One reveal's cards come together."""
        lag = max(track.since for track in tracks) - min(track.since for track in tracks)
        if self._lag is None or lag <= max(limits.TOGETHER, self._lag / 2):
            return True
        self._lag, self.doubt = lag, Doubt(Trouble.OUT_OF_STEP)
        self._use(t, [min(tracks, key=lambda track: track.since)])
        self._pending.missed = True
        return False

    def _recover(
        self, t: float, in_sight: list[Track], laid: list[Track], expectation: Expectation
    ) -> list[Revealed | Gap]:
        assert self._blinded
        back, before = self._blinded
        if t - back < limits.RECOVERY:
            return []
        self._blinded = None
        if before and before == _plain_cards(in_sight):
            return []
        self._pending, self._manners = Pending(), None
        self._give_up_on(t, laid if expectation.on_piles and len(laid) >= len(expectation.laying) else [], expectation)
        return [Gap()]

    def _give_up_on(self, t: float, tracks: list[Track], expectation: Expectation) -> None:
        self._use(t, tracks)
        self._lag, self.doubt = 0 if expectation.suits_matter else None, None

    def _use(self, t: float, tracks: list[Track]) -> None:
        for track in tracks:
            track.used = True
        self._spent.add(t, _plain_cards(tracks))

    def _entered_by_hand(self, t: float, expectation: Expectation) -> None:
        """A tap or an undo has changed the last reveal. Cards that lay in doubt were that tap's."""
        self._spent.add(t, expectation.called)
        self._use(t, self._pending.tracks if self.doubt else [])
        self._begin_next(expectation.called)

    def _begin_next(self, called: tuple[Card, ...]) -> None:
        self._called, self._pending, self._lag, self.doubt = called, Pending(), None, None
        self._manners = self.hint = None


def _plain_cards(tracks: list[Track]) -> set[Card]:
    return {track.odds.likeliest for track in tracks if track.is_plain}
