"""Tells right hypotheses from wrong ones, in a game whose truth is known."""

from collections import Counter, defaultdict
from collections.abc import Callable, Sequence
from functools import cache
from typing import NamedTuple

from companion.rules import Call
from companion.table.hypotheses import Hypothesis, Reveal, Round
from companion.table.tracking import Arrived, Observation
from companion.training.staging.paths import Role


class Due(NamedTuple):
    """The newest reveal of which a card has plainly been seen, and the seats of those cards."""

    reveal: int
    seats: Counter[int]


class Oracle:
    def __init__(
        self,
        observations: Sequence[Observation],
        calls: Sequence[Call],
        role_of: Callable[[Arrived], Role | None],
        silent: frozenset[int] = frozenset(),
    ) -> None:
        """`silent` has the reveals, from 0, that have passed with no sign."""
        arrivals = [each for each in observations if isinstance(each, Arrived)]
        self._roles = {each.track: role_of(each) for each in arrivals}
        self._calls, self._silent, self._number = calls, silent, cache(self._number_of)
        self._plain: dict[int, Counter[int]] = defaultdict(Counter)
        self.due: list[Due] = []
        """After each observation."""
        cards: set[tuple[Role, int]] = set()
        for each in observations:
            role = self._roles[each.track] if isinstance(each, Arrived) else None
            if isinstance(each, Arrived) and role and role.is_laid and not each.is_brief:
                shown = len(calls[role.reveal].hands[role.seat])
                if (role, each.likeliest) not in cards and self._plain[role.reveal][role.seat] < shown:
                    self._plain[role.reveal][role.seat] += 1
                cards.add((role, each.likeliest))
            newest = max(self._plain, default=-1)
            self.due.append(Due(newest, Counter(self._plain.get(newest, ()))))

    def holds(self, hypothesis: Hypothesis, due: Due, lying: Round | None = None) -> bool:
        """Whether it takes no card for another, calls no wrong outcome, and leaves out nothing that was plain."""
        last: int | None = None
        may_skip = must_skip = False
        seats = Counter[int]()
        for ending in (*hypothesis.rounds, lying):
            reveal = ending.reveal if ending else hypothesis.reveal
            if not reveal.laid:
                may_skip, must_skip = may_skip or bool(ending), bool(ending)
                continue
            number, seats = self._number(reveal), Counter(laid.seat for laid in reveal.laid)
            is_gap = ending is not None and ending.call is None
            if number is None or (ending and not self._ends_so(ending, number, seats)):
                return False
            if last is not None:
                skipped = set(range(last + 1, number)) - self._silent
                if number <= last or (skipped and not (may_skip or is_gap)) or (must_skip and not skipped):
                    return False
            last, may_skip, must_skip = number, is_gap, False
        return due.reveal < 0 or (
            last is not None and (last > due.reveal or (last == due.reveal and seats >= due.seats))
        )

    def _ends_so(self, ending: Round, number: int, seats: Counter[int]) -> bool:
        true = self._calls[number]
        if ending.reveal.is_whole:
            calls = (each.call for each in ending.reveal.endings if each.call)
            return ending.call is next(
                (each for each in calls if (each.verdict, each.winner) == (true.verdict, true.winner)), None
            )
        roles = (self._roles[laid.views[0].track] for laid in ending.reveal.laid)
        is_short = self._plain[number].total() < sum(map(bool, true.cards))
        return is_short and seats >= self._plain[number] and all(role and role.counts for role in roles)

    def _number_of(self, reveal: Reveal) -> int | None:
        """Which reveal of the game it is, if it is one."""
        numbers = set()
        for laid in reveal.laid:
            role = self._roles[laid.views[0].track]
            if not role or role.seat != laid.seat or not (role.counts or not reveal.is_whole):
                return None
            numbers.add(role.reveal)
        return numbers.pop() if len(numbers) == 1 else None
