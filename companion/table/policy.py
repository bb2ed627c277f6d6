"""Decides from the probability of each outcome whether to call, wait, mend or declare a gap."""

import math
from collections import deque
from collections.abc import Callable
from typing import NamedTuple

from companion.table.hypotheses import Hypothesis, Round
from companion.table.moves import after_waiting
from companion.table.parameters import Parameters


class Account(NamedTuple):
    """A hypothesis with an outcome for every whole reveal."""

    chance: float
    hypothesis: Hypothesis
    lying: Round | None
    """The round that is still on the table."""
    rounds: tuple[Round, ...]
    """The earlier ones, and that."""


class Policy:
    def __init__(self, parameters: Parameters) -> None:
        self._parameters = parameters
        self.calls: deque[Round] = deque(maxlen=parameters.reach - 1)
        """Those that can still be overturned, oldest first."""
        self._said: deque[Round] = deque(maxlen=parameters.reach + 1)
        """Those that a hypothesis may still hold."""
        self.accounts: list[Account] = []
        """Likeliest first."""
        self.is_undecided = True
        """Whether the mere passing of time may bring a decision."""
        self._called: frozenset[int] = frozenset()
        self._given_up: frozenset[int] = frozenset()
        """The latest tracks of the rounds that were called, and of those that were declared gaps."""

    def weigh(self, beam: list[Hypothesis], t: float) -> None:
        ended = sorted((each for one in beam for each in after_waiting(one, t)), key=lambda each: -each[0].score)
        odds = [math.exp(each.score - ended[0][0].score) for each, _ in ended]
        total = sum(odds)
        self.accounts = [
            Account(own / total, each, lying, (*each.rounds, lying) if lying else each.rounds)
            for own, (each, lying) in zip(odds, ended, strict=True)
            if own > self._parameters.negligible
        ]
        self.is_undecided = (
            self.chance(lambda account: any(map(self.is_untold, account.rounds))) > self._parameters.risk
        )

    def note_call(self, ending: Round, instead_of: Round | None = None) -> None:
        self._called = self._latest(self._called - (instead_of.tracks if instead_of else set())) | ending.tracks
        self._said.append(ending)
        if instead_of:
            self.calls[self.calls.index(instead_of)] = ending
        else:
            self.calls.append(ending)

    def note_gap(self, ending: Round) -> None:
        self._given_up = self._latest(self._given_up) | ending.tracks
        if ending in self.calls:
            self.calls.remove(ending)

    def note_undoing(self, ending: Round) -> None:
        self._called -= ending.tracks
        self._said = deque((each for each in self._said if not each.repeats(ending.call)), self._said.maxlen)
        self.calls.remove(ending)

    def call(self, t: float) -> Round | None:
        """The next round, if its outcome is sure."""
        newest = max(self._called, default=0)
        for best in self.accounts[:1]:
            later = (each for each in best.rounds if max(each.tracks) > newest and not each.tracks <= self._given_up)
            for each in later:
                if each.call and not self._is_called(each) and self._is_due(each, best, t):
                    return each
        return None

    def gaps_before(self, ending: Round) -> list[Round]:
        """The rounds that may have passed before this one, and calls that no longer hold, if the risk is too great."""

        def untold(account: Account) -> list[Round]:
            before = (
                each for each in account.rounds if each.reveal.position.t <= ending.reveal.position.t or not each.call
            )
            return [each for each in before if self.is_untold(each) and each.tracks.isdisjoint(ending.tracks)]

        risk = self._parameters.risk
        doubted = [each for each in self.calls if self.support(each) < 1 - risk]
        is_likely = self.chance(lambda account: bool(untold(account))) > risk
        return [each for account in self.accounts for each in untold(account)] * is_likely + doubted

    def overtaken(self) -> Round | None:
        """A round that play has left behind, and that will not be called."""
        passed = [(each, next(filter(self.is_untold, each.hypothesis.rounds), None)) for each in self.accounts]
        if sum(account.chance for account, each in passed if each) <= 1 - self._parameters.risk:
            return None
        first = next(each for _, each in passed if each)
        # While no later reveal is whole, the taking of its cards may still make it sure.
        is_last = first is self.accounts[0].rounds[-1] if self.accounts[0].rounds else False
        is_last &= not _may_be_mixed(first, is_borne_out=True)
        return None if first.call and is_last and self.support(first) > 0.5 else first

    def overturned(self) -> tuple[Round, Round | None] | None:
        """A call that later evidence has refuted, and the round in its place, or none."""
        sure, risk = self._parameters.sure, self._parameters.risk
        for said in reversed(self.calls):
            if self.support(said) > risk:
                continue
            rival = next((each for each in self.accounts[0].rounds if each.tracks & said.tracks), None)
            if rival and not any(rival.tracks & each.tracks for each in self.calls if each is not said):
                if self.support(rival) >= sure and not rival.reveal.is_burnt_away:
                    return said, rival
            elif rival or self._chance_of_cards(said) < risk:
                return said, None
        return None

    def is_untold(self, ending: Round) -> bool:
        return self._given_up.isdisjoint(ending.tracks) and not (ending.call and self._is_called(ending))

    def support(self, ending: Round) -> float:
        """The probability of a round's outcome. A hypothesis that has moved on beyond it counts for it."""
        reach, t = self._parameters.reach, ending.reveal.t

        def holds(account: Account) -> bool:
            is_beyond = len(account.hypothesis.rounds) == reach and account.rounds[0].reveal.position.t >= t
            return is_beyond or any(map(ending.agrees_with, account.rounds))

        return self.chance(holds)

    def chance(self, holds: Callable[[Account], bool]) -> float:
        return sum(account.chance for account in self.accounts if holds(account))

    def _is_called(self, ending: Round) -> bool:
        logged = None if self._said else ending.reveal.position.last_call
        earlier = (logged, *(each.call for each in self._said))
        return not self._called.isdisjoint(ending.tracks) or any(map(ending.repeats, earlier))

    def _is_due(self, ending: Round, best: Account, t: float) -> bool:
        """A guessed card is given a moment to be read."""
        parameters, waited = self._parameters, t - ending.reveal.t if ending is best.lying else math.inf
        is_last_chance = waited >= parameters.patience + parameters.flicker or bool(best.hypothesis.taken_by)
        is_guessed = bool(ending.call and ending.call.guessed)
        is_held_back = (is_guessed and waited < parameters.patience) or ending.reveal.is_burnt_away
        if is_held_back or _may_be_mixed(ending, is_borne_out=is_last_chance):
            return False
        return self.support(ending) >= (parameters.last_chance if is_last_chance else parameters.sure)

    def _latest(self, tracks: frozenset[int]) -> frozenset[int]:
        return frozenset(sorted(tracks, key=abs)[-self._parameters.reach * self._parameters.memory :])

    def _chance_of_cards(self, said: Round) -> float:
        """The probability that any of a round's cards was played at all."""
        return self.chance(lambda account: any(each.tracks & said.tracks for each in account.rounds))


def _may_be_mixed(ending: Round, *, is_borne_out: bool) -> bool:
    """Whether its cards may be of two reveals, having come while the picture was lost for the time of one."""
    position = ending.reveal.position
    pause = position.habits.pause or position.parameters.patience + position.parameters.flicker
    unseen = [laid.views[0].unseen > pause for laid in ending.reveal.laid]
    return (any(unseen) and not is_borne_out) or (all(unseen) and position.game.has_piles)
