"""Turns a played game into the movements of cards and hands."""

import math
from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from companion.match import Side
from companion.rules import FULL_DECK, Call, Card
from companion.rules.calls import hands_of
from companion.training.chance import Chance
from companion.training.dealer import Played
from companion.training.staging.habits import CALM, Habits, Laying
from companion.training.staging.paths import Flight, Path, Pose, Role
from companion.training.staging.scene import Place
from companion.training.staging.stage import FINGER, Stage


class Truth(NamedTuple):
    t: float
    """From when the cards lie still and uncovered."""
    until: float
    call: Call
    cleared: float = math.inf
    """When its cards have been taken."""


Conduct = Callable[["Choreography", Played, Played | None], Iterator[None]]
"""What is done around a reveal, given the next. It yields once, for the cards to be laid, and ends before taking."""


class Choreography:
    def __init__(self, seats: Sequence[Side], chance: Chance, slips: float = 0, *, has_bystander: bool = False) -> None:
        """`slips` is how often a war's face-down cards are skipped, or a lost pile is left lying."""
        self.stage = Stage(seats, chance, has_bystander=has_bystander)
        self.seats, self.chance, self.habits, self._slips = seats, chance, CALM, slips
        self.t = 1.0
        self.truth: list[Truth] = []
        self.bumps: list[float] = []
        self.lamp_switches: list[float] = []
        self.hand_of = list(range(len(seats)))
        """By seat, the hand that lays and takes for it in this reveal."""
        self.piles: list[list[Flight]] = [[] for _ in seats]
        self.heaps: list[list[Flight]] = [[] for _ in seats]
        self.early: dict[Card, Flight] = {}
        """Cards that lie there before their reveal begins."""

    def act(
        self,
        played: Played,
        habits: Habits,
        conduct: Conduct | None = None,
        upcoming: Played | None = None,
        *,
        wrong_way: bool = False,
    ) -> None:
        """One reveal, and the taking of its cards: by a loser, if they go the wrong way."""
        self.habits, self.stage.pace, self.hand_of = habits, habits.move, list(range(len(self.seats)))
        for seat, turned in enumerate(played.turned_over):
            if turned:
                self.collect([seat], seat, onto_heap=False)
        drawn = {*played.new, *(card for cards in played.face_down for card in cards)}
        for heap in self.heaps:
            if any(flight.card in drawn for flight in heap):
                _clear(heap, self.t)
        doing = conduct(self, played, upcoming) if conduct else iter(())
        next(doing, None)
        self._reveal(played)
        self._fidget()
        next(doing, None)
        if played.call.winner is not None and any(played.game.laid) and self.chance.happens(self._slips):
            return
        if played.call.winner is not None:
            taker = (played.call.winner + wrong_way) % len(self.seats)
            self.collect(self.cleared_by(played), taker, onto_heap=habits.heaps)
            self.truth[-1] = self.truth[-1]._replace(cleared=self.t - habits.move)
        elif played.call.shuffle:
            for seat in self.cleared_by(played):
                self.collect([seat], seat, onto_heap=False)

    def pass_unseen(self, played: Played) -> None:
        """A reveal that is played out of the picture."""
        self.truth.append(Truth(self.t, self.t, played.call))
        for seat in self.cleared_by(played):
            self.collect([seat], seat if played.call.winner is None else played.call.winner, onto_heap=False)
        self.t += 4 * self.habits.move

    def idle(self, seconds: float) -> None:
        """No play: hands wander, toys drive through, and cards are shuffled with a face showing now and then."""
        chance, stage, end = self.chance, self.stage, self.t + seconds
        while self.t < end:
            seat = chance.randrange(len(self.seats))
            if chance.happens(0.25):
                self._drive_a_toy()
            for _ in range(chance.choice([0, 4, 10])):
                here = Place(chance.uniform(-2, 2), chance.uniform(-1, 1), chance.uniform(0, math.tau))
                there = Pose(here.moved(chance.gauss(0, 1.5), chance.gauss(0, 1), 1), -1)
                path = Path([self.t, self.t + 0.6], [Pose(here, 1 if chance.happens(0.25) else -1), there])
                stage.flights.append(Flight(chance.choice(FULL_DECK), path, self.t + 3))
                stage.reach(seat, self.t, self.t + 0.3, here)
                self.t += 0.3
            stage.reach(seat, self.t, self.t + 0.7, Place(chance.uniform(-3, 3), chance.uniform(-2, 2)))
            self.t = stage.withdraw(seat, self.t + chance.uniform(0.8, 3))

    def cleared_by(self, played: Played) -> list[int]:
        """The seats whose cards leave the table after a reveal."""
        return [seat for seat, count in enumerate(played.game.laid) if not count and self.piles[seat]]

    def place_for(self, seat: int, taken: Sequence[Place] = ()) -> Place:
        """Where a player lays, given where the others do."""
        chance = self.chance
        if self.piles[seat] and self.habits.laying is Laying.ANYWHERE:
            x, y = (each + chance.gauss(0, 0.08) for each in self.piles[seat][0].place[:2])
        else:
            x, y = self.habits.place(self.seats, seat, [place[:2] for place in taken], chance)
        return Place(x, y, self.stage.stocks[seat].angle + chance.gauss(0, 0.4))

    def lay(self, seat: int, card: Card, t: float, pose: Pose, role: Role | None = None) -> tuple[Flight, float]:
        """Takes a card from a stock to the table. The hand stays on it."""
        stage, hand = self.stage, self.hand_of[seat]
        flight, t = stage.take(hand, seat, card, stage.free_at(hand, t), role)
        if pose.face_up > 0 and self.truth and self._happens():
            x, y = self.seats[seat].direction
            at_the_lens = Place(2.4 * x, 1.2 * y, pose.place.angle)
            t = stage.show(hand, flight, t, at_the_lens, 2, self.chance.uniform(0.3, 1.2))
        throws = self.habits.throws and not self.habits.finger_on
        let_go = math.dist(pose.place[:2], stage.stocks[seat][:2]) / 2 if throws else FINGER
        return flight, stage.move(hand, flight, t, pose, let_go)

    def collect(self, seats: list[int], taker: int, *, onto_heap: bool) -> None:
        stage, move, hand = self.stage, self.habits.move, self.hand_of[taker]
        flights = [flight for seat in seats for flight in self.piles[seat]]
        if not flights:
            return
        tops = [self.piles[seat][-1].place for seat in seats if self.piles[seat]]
        target = self._beside_stock(taker) if onto_heap else stage.stocks[taker]
        stage.reach(hand, self.t, self.t + move, max(tops, key=lambda top: math.dist(top[:2], target[:2])))
        self.t += move
        end = self.t + 1.4 * move
        stage.reach(hand, self.t, end, target)
        for flight in flights:
            flight.path.move(self.t, end, Pose(target._replace(angle=flight.place.angle), 1 if onto_heap else -1))
        _clear(self.heaps[taker], end)
        if onto_heap:
            self.heaps[taker] += flights
        else:
            _clear(flights, end)
        for seat in seats:
            self.piles[seat] = []
        self.t = stage.withdraw(hand, end)

    def _reveal(self, played: Played) -> None:
        chance, habits, stage = self.chance, self.habits, self.stage
        hands = {seat: hand for seat, hand in enumerate(hands_of(played.new, len(self.seats))) if hand}
        seats = chance.sample(list(hands), len(hands))
        start, places = self.t - (habits.move if self._happens() else 0), dict[int, Place]()
        for seat in seats:
            places[seat] = self.place_for(seat, [*places.values(), *(each.place for each in self.early.values())])
        ready = {seat: start + chance.uniform(0, habits.lag) for seat in seats}
        if habits.dawdling and chance.happens(habits.dawdling):
            ready[seats[-1]] += chance.uniform(0.5, 2.5)
        for seat in seats:
            for number, under in enumerate(() if chance.happens(self._slips) else played.face_down[seat]):
                place = self._in_a_row(seat, places[seat], number) if habits.war_in_a_row else places[seat]
                flight, ready[seat] = self.lay(seat, under, ready[seat], Pose(place, -1))
                self.piles[seat].append(flight)
            is_in_a_row = habits.war_in_a_row and habits.laying is Laying.OWN_SIDE and played.face_down[seat]
            if is_in_a_row and chance.happens(0.7):
                end = self._in_a_row(seat, places[seat], len(played.face_down[seat]))
                places[seat] = end._replace(x=min(max(end.x, -2.9), 2.9), y=min(max(end.y, -1.7), 1.7))
        free = max(ready.values())
        turns = [(seat, *each) for seat in seats for each in enumerate(hands[seat])]
        for seat, number, card in turns:
            if card in self.early:
                self.piles[seat].append(self.early.pop(card))
                continue
            place = self._beside(seat, places[seat], number - (len(hands[seat]) - 1) / 2)
            t = free if habits.laying is Laying.ONE_PILE else ready[seat]
            flight, t = self.lay(seat, card, t, Pose(place), Role(len(self.truth), seat))
            self.piles[seat].append(flight)
            uncovered = t if habits.finger_on else stage.withdraw(self.hand_of[seat], t) - habits.move / 3
            self.t, free = max(self.t, uncovered), uncovered + chance.uniform(0.1, 0.6)
        rest = chance.uniform(*habits.rest)
        self.truth.append(Truth(self.t, self.t + rest, played.call))
        self.t += rest
        if habits.finger_on:
            self.t = max(stage.withdraw(self.hand_of[seat], self.t) for seat in seats)

    def _in_a_row(self, seat: int, start: Place, number: int) -> Place:
        """Where a war's cards lie, counted from 0, in a row towards their player."""
        (x, y), along = self.seats[seat].direction, 0.45 * (number + 2)
        return start._replace(x=start.x + along * x, y=start.y + along * y)

    def _beside(self, seat: int, place: Place, cards: float) -> Place:
        """So many cards further along a row of one player's."""
        is_abreast = (
            abs(place.y) > abs(place.x) if self.habits.laying is Laying.ABREAST else not self.seats[seat].direction[0]
        )
        return place._replace(x=place.x + 1.2 * cards) if is_abreast else place._replace(y=place.y + 1.6 * cards)

    def _fidget(self) -> None:
        chance, move, stage = self.chance, self.habits.move, self.stage
        seat = chance.choice([seat for seat, pile in enumerate(self.piles) if pile])
        top = self.piles[seat][-1].path
        if self._happens():
            self.t = stage.cover(seat, top.last.place, self.t, chance.uniform(0.2, 2)) + chance.uniform(0, 0.5)
        if self._happens():
            nudged = top.last.place.moved(chance.gauss(0, 0.15), chance.gauss(0, 0.15), chance.gauss(0, 0.3))
            stage.reach(seat, self.t, self.t + move, top.last.place)
            top.move(self.t + move, self.t + 2 * move, Pose(nudged))
            self.t = stage.withdraw(seat, self.t + 2 * move) + chance.uniform(0.2, 0.8)
        if chance.happens(self.habits.mess / 3):
            self._drive_a_toy()
        for moments in self.bumps, self.lamp_switches:
            if chance.happens(self.habits.mess / 2):
                moments.append(self.t)

    def _drive_a_toy(self) -> None:
        y, end = self.chance.uniform(-1.5, 1.5), self.t + 1.5
        path = Path([self.t, end], [Pose(Place(-6, y)), Pose(Place(6, -y, 1))])
        self.stage.flights.append(Flight(None, path, end))
        self.t = end

    def _happens(self) -> bool:
        return self.chance.happens(self.habits.mess)

    def _beside_stock(self, seat: int) -> Place:
        x, _ = self.seats[seat].direction
        stock = self.stage.stocks[seat]
        return Place(stock.x, 1.7 if stock.y < 0.5 else -1) if x else Place(-stock.x, stock.y)


def _clear(flights: list[Flight], t: float) -> None:
    for flight in flights:
        flight.until = t
    flights.clear()
