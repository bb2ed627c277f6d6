"""Notices slips that don't stop a call, but would leave the players' cards different from the score."""

import math
from collections.abc import Iterator, Sequence

import numpy as np

from companion.rules import Call
from companion.sightings import Point, Showing, Sighting
from companion.table.doubts import Hint, Slip
from companion.table.hypotheses import Laid, Reveal
from companion.table.tracking import Arrived, Left


class AfterCall:
    """Watches the table from one call to the next."""

    def __init__(self, reveal: Reveal, call: Call, before: "AfterCall | None") -> None:
        self.call, self._reveal, self._parameters = call, reveal, reveal.position.parameters
        keeps_pile = reveal.position.game.winner_keeps_pile
        self._won = [laid for laid in reveal.laid if laid.seat != call.winner or not keeps_pile]
        self.taken_by: int | None = None
        """Whose arm was seen to take the cards."""
        self.suspected: Hint | None = None
        """What to say if the cards turn out to have gone the wrong way."""
        self._astray: list[tuple[float, bool]] = []
        """When each won card left, and whether it plainly did not go to the winner."""
        self._backs: dict[tuple[Point, ...], Sighting] = {}
        self._slips = list(before._slips_shown_by(reveal)) if before else []

    def see(self, t: float, sightings: Sequence[Sighting]) -> Hint | None:
        """A slip of this reveal, once the hands have had time to uncover a face-down card that was laid beside it."""
        if (self.call.winner is None or self._slips) and len(self._backs) < self._parameters.memory**2:
            self._backs |= {each.corners: each for each in sightings if each.showing is Showing.BACK}
        if self.suspected and self._went_astray(t, sightings):
            return self.suspected
        if not self._slips:
            return None
        slips = [
            (hint, at) for hint, at in self._slips if hint.slip is Slip.RACED_PAST or not self._has_back_beside(at)
        ]
        is_due = slips and (slips[0][0].slip is Slip.RACED_PAST or t - self._reveal.t >= self._parameters.patience)
        self._slips = [] if is_due else slips
        return slips[0][0] if is_due else None

    def note(self, left: Left) -> bool:
        """Whether this shows, for the first time, who has taken the round."""
        position, winner, risk = self._reveal.position, self.call.winner, self._parameters.risk
        trails = position.habits.trails(left.went_to)
        *_, second, first = sorted(trails)
        is_won = any(laid.chances @ left.arrival.likelihoods > 0.5 for laid in self._won)
        if winner is None or not is_won:
            return False
        # An arm that only pushes the cards across leaves a trail on the winner's side too.
        self._astray.append((left.t, trails[winner] <= (risk if not self._astray else 1 / 4) * first))
        if self.taken_by is not None or second >= first / 2:
            return False
        self.taken_by = trails.index(first)
        return True

    def _went_astray(self, t: float, sightings: Sequence[Sighting]) -> bool:
        """Whether all won cards have left, each towards a loser, and stayed away, in a family where nobody helps."""
        have_left = len(self._astray) >= len(self._won) and all(each for _, each in self._astray)
        if not have_left or t - self._astray[-1][0] < self._parameters.patience:
            return False
        after = self._reveal.unfinished.position
        seen = (each for each in sightings if each.card and each.card in self.call.cards and not after.game.has_piles)
        is_away = all(after.from_last_reveal(each) > 2 and not self._is_nearer_winner(each) for each in seen)
        return after.habits.helped < 1 / 2 and is_away

    def _is_nearer_winner(self, card: Sighting) -> bool:
        """Than where the round was played."""
        way = np.subtract(card.middle, np.mean([laid.example.middle for laid in self._reveal.laid], axis=0))
        directions = self._reveal.position.habits.directions
        return self.call.winner is not None and bool(way @ directions[self.call.winner] > 0)

    def _slips_shown_by(self, reveal: Reveal) -> Iterator[tuple[Hint, Arrived]]:
        """In the next reveal, a card came straight onto its player's last."""
        is_in_full_view = all(laid.views[0].sighting.shown > 1 - self._parameters.risk for laid in reveal.laid)
        for laid in filter(self._came_straight_on, reveal.laid):
            turn, arrival = reveal.position.turns[laid.seat], laid.views[0]
            if turn and turn.face_down and is_in_full_view and not self._has_back_beside(arrival):
                yield Hint(Slip.SKIPPED_FACE_DOWN, laid.seat), arrival
            if reveal.position.game.has_piles and self.call.winner not in (None, laid.seat) and self.taken_by is None:
                yield Hint(Slip.RACED_PAST, laid.seat), arrival

    def _has_back_beside(self, arrival: Arrived) -> bool:
        return any(each.widths_from(arrival.sighting) < 2 for each in self._backs.values())

    def _came_straight_on(self, laid: Laid) -> bool:
        arrival, last = laid.views[0], [each.chances for each in self._reveal.laid if each.seat == laid.seat]
        below = (
            each for each in arrival.earlier if not each.is_taken and any(each.likelihoods @ one > 0.5 for one in last)
        )
        # A quick family lays a card face down, and another on it, in less time than a slow one's hand passes.
        soon = min(self._parameters.flicker, (self._reveal.position.habits.pause or math.inf) / 3)
        return any(each.buried < soon and each.sighting.widths_from(arrival.sighting) < 1 for each in below)
