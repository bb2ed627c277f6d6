"""One account of the game so far: where each card that was seen has gone, and what each round's outcome was."""

from __future__ import annotations

import math
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from companion.match import Gap, Revealed
from companion.rules import FULL_DECK, Call, Card, Cards, IllegalMoveError
from companion.sightings import SURE
from companion.table.habits import Example
from companion.table.parameters import Cues
from companion.table.position import Position
from companion.table.tracking import Arrived, Observation, PooledReading, Vector


class Laid(NamedTuple):
    """A card that has gone from a stock to the pot."""

    seat: int
    views: tuple[Arrived, ...]
    """Its arrival, and the latest of those that were the same card again."""
    reading: PooledReading
    chances: Vector
    example: Example

    @property
    def is_burnt_away(self) -> bool:
        """Whether it is burnt out and was never surely read. What ink is left may be the likeness of another card."""
        if not self.views[-1].sighting.is_burnt_out:
            return False
        return not (self.chances.max() >= SURE and FULL_DECK[self.chances.argmax()] in self.reading.sure)

    def likeliest(self, rest: float) -> list[tuple[float, Card]]:
        """The cards that it may be, best first, until the others together have no more than this probability."""
        numbers = np.argsort(-self.chances)
        numbers = numbers[: np.searchsorted(self.chances[numbers].cumsum(), 1 - rest) + 1].tolist()
        return [(float(self.chances[each]), FULL_DECK[each]) for each in numbers]


@dataclass(frozen=True, eq=False)
class Reveal:
    """The cards that have been turned up so far in one position, in the order of their coming."""

    position: Position
    laid: tuple[Laid, ...] = ()

    @cached_property
    def tracks(self) -> frozenset[int]:
        return frozenset(view.track for laid in self.laid for view in laid.views)

    @cached_property
    def seating(self) -> frozenset[tuple[int, int]]:
        """Each card's seat and latest track."""
        return frozenset((laid.seat, laid.views[-1].track) for laid in self.laid)

    @cached_property
    def t(self) -> float:
        """When the last card came."""
        return max((laid.views[0].t for laid in self.laid), default=self.position.t)

    @cached_property
    def owed(self) -> list[int]:
        owed = list(self.position.owed)
        for laid in self.laid:
            owed.remove(laid.seat)
        return owed

    @cached_property
    def is_whole(self) -> bool:
        return bool(self.laid) and not self.owed

    @property
    def is_burnt_away(self) -> bool:
        return any(laid.is_burnt_away for laid in self.laid)

    @cached_property
    def unfinished(self) -> Reveal:
        """Itself or, if it is whole, the next one after its likeliest outcome."""
        return max(self.endings, key=lambda each: each.chance).after if self.is_whole else self

    @cached_property
    def places(self) -> list[int]:
        """Where each laid card stands in a call's cards."""
        seats, each = [laid.seat for laid in self.laid], self.position.game.face_up
        return [seat * each + seats[:number].count(seat) for number, seat in enumerate(seats)]

    def holding(self, track: int) -> Laid | None:
        return next((laid for laid in self.laid if any(view.track == track for view in laid.views)), None)

    def replacing(self, old: Laid, *new: Laid) -> Reveal:
        return Reveal(self.position, tuple(each for laid in self.laid for each in (new if laid is old else [laid])))

    def in_order(self, cards: tuple[Card | None, ...]) -> Cards:
        """A card for each that is laid, put as a call has them, with those that stand."""
        game, by_place = self.position.game, dict(zip(self.places, cards, strict=True))
        standing = (turn.standing if turn else None for turn in self.position.turns for _ in range(game.face_up))
        return tuple(by_place.get(place, card) for place, card in enumerate(standing))

    @cached_property
    def endings(self) -> list[Round]:
        """A round for each outcome that a whole reveal may have, and one with no call for all that is left over."""
        game, parameters, by_outcome = self.position.game, self.position.parameters, dict[object, Round]()
        rest = (1 - parameters.sure) / len(self.laid) / 2
        ways: list[tuple[float, tuple[Card, ...]]] = [(1, ())]
        for laid in self.laid:
            likeliest = laid.likeliest(rest)[: 2 * parameters.beam]
            longer = ((chance * own, (*cards, card)) for chance, cards in ways for own, card in likeliest)
            ways = sorted(longer, key=lambda each: -each[0])[: 3 * parameters.beam]
        guessed = sorted(place for place, laid in zip(self.places, self.laid, strict=True) if laid.chances.max() < SURE)
        for chance, cards in ways:
            try:
                call, _ = game.reveal(*self.in_order(cards), guessed=guessed)
            except IllegalMoveError:
                continue
            first = by_outcome.get(outcome := (call.verdict, call.winner), Round(self, 0, 0, call))
            by_outcome[outcome] = Round(self, 0, first.chance + chance, first.call)
        rest = 1 - sum(each.chance for each in by_outcome.values())
        return [*by_outcome.values(), *[Round(self, 0, rest)] * (rest > 1 - parameters.sure)]

    @cached_property
    def missed(self) -> Round:
        """As a round that went by with no more of it seen."""
        return Round(self)


@dataclass(frozen=True, eq=False)
class Round:
    """A reveal with an outcome; with no call, one that was missed or can't be told."""

    reveal: Reveal
    before_track: int = 0
    """For a round of which nothing was seen, the track that came after it."""
    chance: float = 1
    call: Call | None = None

    @cached_property
    def tracks(self) -> frozenset[int]:
        return self.reveal.tracks or frozenset([-self.before_track])

    @cached_property
    def summary(self) -> object:
        """Equal for rounds that tell of the same cards and outcome."""
        if self.call:
            return self.call.verdict, self.call.winner, *map(str, self.call.cards)
        return self.reveal.seating or self.before_track

    @cached_property
    def after(self) -> Reveal:
        """The next reveal, with nothing laid yet."""
        reveal, before = self.reveal, self.reveal.position
        times = sorted(laid.views[0].t for laid in reveal.laid)
        pause = times[0] - before.t if self.call else math.inf
        lag = max((later - earlier for earlier, later in pairwise(times)), default=math.inf) if self.call else math.inf
        habits = before.habits.with_reveal([laid.example for laid in reveal.laid], pause, lag, before.parameters.memory)
        if before.game.outcome():
            return Reveal(replace(before, habits=habits))
        move = Revealed(self.call.cards, self.call.guessed) if self.call else Gap(no_picture=bool(self.before_track))
        return Reveal(before.after(move, habits, reveal.t))

    def repeats(self, call: Call | None) -> bool:
        """Whether it is of the same cards. They can't be played twice so soon, so they were only seen again."""
        return bool(self.call and call and set(self.call.cards) == set(call.cards))

    def agrees_with(self, other: Round) -> bool:
        mine, theirs = self.call, other.call
        if not (mine and theirs and (mine.verdict, mine.winner) == (theirs.verdict, theirs.winner)):
            return False
        own_last, their_last = (each.reveal.laid[-1].views[0].track for each in (self, other))
        return own_last in other.tracks or their_last in self.tracks or self.repeats(theirs)


Move = tuple[str, Cues]
"""What happened, and the cues that it is scored by."""


class Hypothesis(NamedTuple):
    score: float
    """The sum of the terms of all its moves: its log-probability, but for a constant."""
    reveal: Reveal
    rounds: tuple[Round, ...] = ()
    """The latest."""
    taken_by: tuple[list[float], ...] = ()
    """For each card that has left the whole reveal, the trails by seat."""
    turned_up: tuple[Arrived, ...] = ()
    """The face-down cards of the last round's pot that have been turned up."""
    aside: tuple[int, ...] = ()
    """The latest tracks of cards that are no part of the game, or were put back."""
    history: tuple[tuple[Observation | None, tuple[Move, ...]], ...] = ()
    """How it explains each of the latest observations, and lastly with `None` what has not happened since."""
    moves: tuple[Move, ...] = ()
    """Those that are not yet in the history."""

    def moved(self, move: str, cues: Cues, reveal: Reveal | None = None) -> Hypothesis:
        """With one more move, which may change the reveal."""
        score = self.score + self.reveal.position.parameters.score(move, cues)
        reveal, moves = reveal or self.reveal, (*self.moves, (move, cues))
        return Hypothesis(score, reveal, self.rounds, self.taken_by, self.turned_up, self.aside, self.history, moves)

    def ended(self, ending: Round) -> Hypothesis:
        rounds = (*self.rounds, ending)[-ending.reveal.position.parameters.reach :]
        return Hypothesis(self.score, ending.after, rounds, (), (), self.aside, self.history, self.moves)

    def setting_aside(self, track: int) -> Hypothesis:
        return self._replace(aside=(*self.aside[-self.reveal.position.parameters.memory :], track))

    def explaining(self, observation: Observation | None) -> Hypothesis:
        """With its newest moves put down to this observation."""
        history = self.history[-2 * self.reveal.position.parameters.memory :]
        return self._replace(history=(*history, (observation, self.moves)), moves=())
