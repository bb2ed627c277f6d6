"""What an observation looks like under each move: named numbers, which the fitted weights turn into log terms.

A cue is positive if it speaks for its move and negative if against, and only `ALWAYS` may get a negative weight. So the
fit says how much a cue counts, never which way. Distances are in card widths and times in seconds. Each cue is bounded
or a logarithm, so that nothing is ever ruled out.
"""

import math
from functools import cached_property

import numpy as np

from companion.rules import FULL_DECK, Call
from companion.sightings import Sighting
from companion.table.habits import Closeness, Example, Habits, advantage, nearness
from companion.table.hypotheses import Hypothesis, Laid, Reveal
from companion.table.parameters import ALWAYS
from companion.table.position import NUMBERS, Position
from companion.table.tracking import Arrived, Earlier, Vector

Cues = dict[str, float]


class Arrival:
    """The cues of one arrival. Those that many hypotheses share are worked out once."""

    def __init__(self, arrived: Arrived, any_position: Position) -> None:
        self.arrived, self._parameters = arrived, (parameters := any_position.parameters)
        self._trails = any_position.habits.trails(arrived.came_from)
        self._stocks = any_position.habits.stocks(arrived.piles)
        self._untouched = [self._long(2 * each.seconds_ago) if each else 0 for each in self._stocks]
        self._earlier = {each.track: each for each in arrived.earlier}
        self._distances = {each.track: self._distance(each.sighting) for each in arrived.earlier}
        self._in_sight = {
            each.track: each for each in arrived.earlier if each.buried < parameters.flicker and not each.is_taken
        }
        self._closeness: dict[Habits, Closeness] = {}

    @cached_property
    def links(self) -> dict[int, Cues]:
        """For each earlier track that this may be the same card as, how well it suits that."""
        arrived, links = self.arrived, {}
        hidden = [each for each in arrived.earlier if each.hidden]
        for earlier, likeness in zip(hidden, _likenesses(arrived.likelihoods, hidden), strict=True):
            distance, is_plain = self._distances[earlier.track], earlier.sighting.on_top and arrived.sighting.on_top
            if likeness > self._parameters.risk or (distance < 1 and not is_plain):
                shift = arrived.sighting.shift_from(earlier.sighting) / self._parameters.same_place
                links[earlier.track] = {
                    ALWAYS: 1,
                    "it reads alike": max(math.log(likeness), 0),
                    "it lies just as it did": math.exp(-shift * shift) * (not earlier.is_taken),
                    "it has moved": -math.log1p(distance),
                    "it was long out of sight": -math.log1p(earlier.hidden),
                    "its place was bare": -earlier.is_taken,
                }
        return links

    @cached_property
    def _looks(self) -> Cues:
        arrived = self.arrived
        return {
            ALWAYS: 1,
            "it can't be read": float(arrived.likelihoods.max()) - 1,
            "it is partly hidden": -(not arrived.sighting.on_top),
            "it never settled": -arrived.is_brief,
        }

    def is_buried(self, reveal: Reveal) -> bool:
        """Whether a card from before this reveal lies on it, as on no card that was just played."""
        above = (track for track, each in self._in_sight.items() if not each.buried and self._distances[track] < 1)
        return not self.arrived.sighting.on_top and not reveal.tracks.issuperset(above)

    def lay_there(self, position: Position) -> bool:
        """Whether it is one of the last call's cards, and was there when the picture came back."""
        is_last = self.arrived.likeliest in position.last_cards
        return is_last and self.arrived.unseen > 0 and position.is_elsewhere(FULL_DECK[self.arrived.likeliest])

    def playing(self, hypothesis: Hypothesis) -> Cues:
        """Stock to pot, whoever's it is."""
        position, aside = hypothesis.reveal.position, hypothesis.aside
        near, (lying, _) = self._near(position.habits), self._last_cards(position)
        views = (each for each in self._last_views(position) if each.track in self._in_sight)
        unmoved = position.is_won and any(position.from_last_reveal(each.sighting) < 1 / 2 for each in views)
        unplayed = [
            position.habits.closeness(each.sighting).area * self._long(self.arrived.t - each.t)
            for track, each in self._in_sight.items()
            if track in aside and each.sighting.card and not position.is_elsewhere(each.sighting.card)
        ]
        again = [link["it reads alike"] for track, link in self.links.items() if track in aside]
        # Even a tidy family may lay a war's cards in a row.
        off_places = 0 if position.game.ties else max(min(math.log(position.game.players * near.places), 0), -3)
        return self._looks | {
            "it is far from where cards are played": math.log(near.area),
            "it is off a tidy family's places": off_places * position.habits.tidy,
            "no places are known yet": -(not position.habits.examples),
            "it looks smaller and unsure, as a fragment": min(near.size, 0) * (not self.arrived.sighting.card),
            "it was seen aside, or put back": max(again, default=0),
            "the won cards still lie there": -lying * position.is_won,
            "one is unmoved, on a war's pot": -unmoved * bool(position.face_down),
            "an unplayed card has long lain in play": -max(unplayed, default=0),
            "a card from the pot still shows": -any(each.track in self._in_sight for each in hypothesis.turned_up),
        }

    def owner(self, reveal: Reveal, seat: int) -> tuple[Cues, Example]:
        """Whose it is."""
        position, sighting, trails = reveal.position, self.arrived.sighting, self._trails
        habits, others = position.habits, [laid for laid in reveal.laid if laid.seat != seat]
        arm, place = _arm(trails, seat), advantage(self._near(habits).by_seat, seat)
        side = sum([_side(habits, seat, sighting, laid) for laid in others]) / max(len(others), 1)
        piled = (
            (each for each in reversed(habits.examples) if each.seat == seat) if position.game.has_piles else iter(())
        )
        off_pile = math.dist(top.middle, sighting.middle) / sighting.width if (top := next(piled, None)) else 0
        on_other = max((nearness(self._distance(laid.views[0].sighting)) for laid in others), default=0)
        untold = 1 - max(min([arm, *(laid.example.arm for laid in others)]), 0)
        moved = max([*trails, *(max(laid.views[0].came_from or [0]) for laid in others)])
        stock, touch = min(self._untouched) - self._untouched[seat], self._stocks[seat]
        reached = -min(_arm(habits.trails(touch.came_from), seat), 0) * (1 - self._untouched[seat]) if touch else 0
        cues = {
            "its stock lay untouched": stock * habits.draw_in_view,
            "so, and its own arm did not plainly bring it": stock * habits.draw_in_view * (1 - max(arm, 0)),
            "another's arm had just been at its stock": reached,
            "the arm came from another": min(arm, 0) * (1 - habits.helped),
            "so plainly that it may be helping": min(arm, 0) ** 2 * (1 - habits.helped),
            "no arm was seen, and it lies on another's side": min(side, 0) * max(1 - 2 * moved, 0) ** 2,
            "its trail is the fuller by": (trails[seat] - max(trails[:seat] + trails[seat + 1 :]))
            * (1 - habits.helped),
            "this seat lays here": place,
            "so, in a family that keeps its places": place * habits.keep_places,
            "it lies on this seat's side, and the arms tell little": side * (1 + habits.keep_sides) / 2 * untold,
            "it is off this seat's pile": -math.log1p(off_pile * off_pile),
            "it is on another's pile": -on_other * position.game.has_piles,
        }
        closeness = self._near(habits).places * bool(habits.examples)
        return cues, Example(seat, sighting.middle, sighting.width, arm, place, side, stock, closeness)

    def beginning(self, position: Position) -> Cues:
        """It is the first card of a reveal."""
        wait, pause, flicker = max(self.arrived.t - position.t, 0), position.habits.pause, self._parameters.flicker
        early = max(math.log(pause + flicker) - math.log(wait + flicker), 0) if pause else 0
        return {
            "it comes at once": -math.exp(-wait / flicker),
            "it comes sooner than usual": -early,
        }

    def joining(self, reveal: Reveal) -> Cues:
        """It belongs with the cards that have been laid."""
        free = (laid for laid in reveal.laid if self._distance(laid.views[-1].sighting) > 1)
        return {
            "it comes later than usual": -(late := _lateness(reveal, self.arrived.t)),
            "so much that a child may have dawdled": late * late,
            "a laid card is out of sight": -max((self._long(self._hidden(laid)) for laid in free), default=0),
        }

    def untaken(self, reveal: Reveal) -> Cues:
        """It is an earlier card, seen again."""
        position, arrived = reveal.position, self.arrived
        is_unmoved = arrived.likeliest in position.last_cards and position.from_last_reveal(arrived.sighting) < 1 / 2
        return {"it was won, yet lies beside the next reveal": -len(reveal.laid) * is_unmoved * position.is_won}

    def gone_back(self, reveal: Reveal, laid: Laid) -> Cues | None:
        """A laid card went back to its stock, though its place was not seen bare; `None` if it has just been seen."""
        if (hidden := self._hidden(laid)) < self._parameters.flicker:
            return None
        place = laid.views[-1].sighting
        below = {each.likeliest for each in self.arrived.earlier if each.t < laid.views[0].t}
        below -= {each.views[0].likeliest for each in reveal.laid}
        since = (each for each in self.arrived.earlier if each.buried < hidden and each.likeliest in below)
        return {
            ALWAYS: 1,
            "it was long out of sight": self._long(hidden),
            "the card below it shows again": any(each.sighting.widths_from(place) < 1 / 2 for each in since),
        }

    def missed(self, reveal: Reveal) -> Cues:
        """The rest of a reveal was laid out of sight."""
        position = reveal.position
        tops = {NUMBERS[faces[-1]] for seat in reveal.owed if (faces := position.game.faces[seat])}
        hidden = min((self._latest_views[top].buried for top in tops if top in self._latest_views), default=None)
        return {
            ALWAYS: 1,
            "the other player's last card was not covered": 0 if hidden is None else self._long(hidden) - 1,
            "it was covered": 0 if hidden is None else self._long(hidden),
            "cards stay in piles": position.game.has_piles,
            "its cards came while the picture was lost": max(self._long(laid.views[0].unseen) for laid in reveal.laid),
        }

    def unseen(self, position: Position) -> Cues | None:
        """A whole round passed while there was no picture; `None` if it can't have."""
        if not (blind := self._blindness(position.t)):
            return None
        back_at = max(end for end, _ in self.arrived.blind_spells)
        since = (each for each in self._last_views(position) if self.arrived.t - each.buried >= back_at)
        if any(position.from_last_reveal(each.sighting) < 1 for each in since):
            return None
        pause = position.habits.pause or self._parameters.patience + self._parameters.flicker
        return {
            ALWAYS: 1,
            "the picture was long lost": blind,
            "there was time for a round": math.log(min(max(self.arrived.t - position.t, pause) / pause, 2)),
        }

    def turned_up(self, hypothesis: Hypothesis) -> Cues:
        """Pot to pot: it is one of a war's face-down cards."""
        position = hypothesis.reveal.position
        lying, taken = self._last_cards(position)
        return {
            ALWAYS: 1,
            "the war's last cards still lie there": lying,
            "they were taken": -taken,
            "the war is not over": -bool(position.game.ties),
            "it is far from where cards are played": math.log(self._near(position.habits).area),
            "another was turned up before": bool(hypothesis.turned_up),
            "a card of the next reveal lies there": -bool(hypothesis.reveal.laid),
        }

    def something_else(self, hypothesis: Hypothesis) -> Cues:
        """Anything that is no part of the game. The other moves are weighed against this one."""
        # Faces that can't be read may be a strange deck's, which must not pass in silence.
        aside = (each for each in self._in_sight.values() if each.track in hypothesis.aside and each.sighting.card)
        near = sum([nearness(self._distances[each.track] / 2) for each in aside])
        return {"other unplayed cards lie near": math.log1p(near)}

    def _near(self, habits: Habits) -> Closeness:
        if habits not in self._closeness:
            self._closeness[habits] = habits.closeness(self.arrived.sighting)
        return self._closeness[habits]

    def _distance(self, sighting: Sighting) -> float:
        return self.arrived.sighting.widths_from(sighting)

    def _long(self, seconds: float) -> float:
        """Nearly 0 for as long as a hand hides a card, and 1 for a long time."""
        return 1 - 1 / (1 + (min(seconds / self._parameters.flicker, 100) / 2) ** 4)

    def _blindness(self, since: float) -> float:
        return self._long(self.arrived.blind_since(since)) if self.arrived.blind_spells else 0

    def _hidden(self, laid: Laid) -> float:
        view = laid.views[-1]
        return self._earlier[view.track].hidden if view.track in self._earlier else max(self.arrived.t - view.t, 0)

    @cached_property
    def _latest_views(self) -> dict[int, Earlier]:
        """By card, its track that was seen last."""
        return {each.likeliest: each for each in sorted(self.arrived.earlier, key=lambda each: -each.hidden)}

    def _last_views(self, position: Position) -> list[Earlier]:
        return [self._latest_views[card] for card in position.last_cards if card in self._latest_views]

    def _last_cards(self, position: Position) -> tuple[float, bool]:
        """How plainly the last reveal's cards still lie where they were played, and whether they have been taken."""
        views = self._last_views(position)
        gone = [each for each in views if each.is_taken or position.from_last_reveal(each.sighting) > 2]
        # A card that was not seen after another had gone has gone with it.
        since = min((each.hidden for each in gone), default=math.inf) - self._parameters.flicker
        left = [
            each.hidden
            for each in views
            if each.hidden < max(since, self._parameters.settle) and not any(each is other for other in gone)
        ]
        return 1 - self._long(min(left)) if left else 0, bool(gone) and not left


def waiting(reveal: Reveal, t: float) -> Cues:
    """Nothing more has come so far, to an unfinished reveal."""
    late = _lateness(reveal, t)
    return {ALWAYS: 1, "its next card is late": -late, "so much that a child may be dawdling": late * late}


def taking(reveal: Reveal, call: Call | None, trails: list[float]) -> Cues:
    """Pot to stock: a card of a whole reveal has left."""
    if call is None or call.winner is None:
        return {ALWAYS: 1, "nobody had won it": -(call is not None)}
    helped = max([reveal.position.habits.helped, *(-laid.example.arm for laid in reveal.laid)])
    return {ALWAYS: 1, "the winner's arm took it": _arm(trails, call.winner) * (1 - helped)}


def going_back(habits: Habits, laid: Laid, trails: list[float]) -> Cues:
    """Pot to stock: a player has taken back a card of an unfinished reveal."""
    return {ALWAYS: 1, "its own player's arm took it": _arm(trails, laid.seat)}


def _lateness(reveal: Reveal, t: float) -> float:
    """How much longer than usual an unfinished reveal has waited for a card."""
    flicker, habits = reveal.position.parameters.flicker, reveal.position.habits
    late = math.log((max(t - reveal.t, 0) + flicker) / ((habits.lag or 0) + flicker))
    # A few reveals say little of what is usual.
    return min(max(late, 0), 2) * (len(habits.lags) + 1) / (len(habits.lags) + 3)


def _arm(trails: list[float], seat: int) -> float:
    """From -1 to 1. Faint trails say little, whatever their ratio."""
    return advantage(trails, seat) * min(2 * max(trails), 1)


def _side(habits: Habits, seat: int, sighting: Sighting, other: Laid) -> float:
    """From -1 to 1: how far a card lies towards its seat, as seen from another player's card."""
    (x, y), (other_x, other_y) = habits.directions[seat], habits.directions[other.seat]
    theirs = other.views[0].sighting
    across, down = sighting.middle[0] - theirs.middle[0], sighting.middle[1] - theirs.middle[1]
    along = (across * (x - other_x) + down * (y - other_y)) / math.hypot(x - other_x, y - other_y)
    return along / math.hypot(across, down, max(sighting.width, theirs.width))


def _likenesses(mine: Vector, others: list[Earlier]) -> list[float]:
    """For each, the odds that it is the same card. Two views err alike, so what each holds unlikely is no sign."""
    mine, theirs = mine * mine, np.array([each.likelihoods for each in others]).reshape(-1, len(mine)) ** 2
    return list((len(mine) * (theirs @ mine) / mine.sum() / theirs.sum(axis=1)).tolist())
