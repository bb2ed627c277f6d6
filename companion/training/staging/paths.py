"""Where a thing is at each moment of a film."""

import math
from bisect import bisect_right
from dataclasses import dataclass, field
from typing import NamedTuple

from companion.rules import Card
from companion.training.staging.scene import Place


class Pose(NamedTuple):
    place: Place
    face_up: float = 1
    """From -1 (face down) through 0 (on edge) to 1."""
    size: float = 1
    """Above 1 when it is lifted towards the lens."""


@dataclass
class Path:
    """Poses at moments, with eased movement between them."""

    times: list[float] = field(default_factory=list)
    poses: list[Pose] = field(default_factory=list)

    @property
    def last(self) -> Pose:
        return self.poses[-1]

    def move(self, start: float, end: float, pose: Pose) -> None:
        for t, each in (start, self.last), (end, pose):
            self.times.append(max(t, self.times[-1]))
            self.poses.append(each)

    def still_until(self, t: float) -> float:
        """When it next moves: at once, if it is moving."""
        after = bisect_right(self.times, t)
        if after == len(self.times):
            return math.inf
        return self.times[after] if after == 0 or self.poses[after - 1] == self.poses[after] else t

    def at(self, t: float) -> Pose:
        after = bisect_right(self.times, t)
        if after in (0, len(self.times)) or self.poses[after - 1] == self.poses[after]:
            return self.poses[max(after - 1, 0)]
        first, second = self.poses[after - 1], self.poses[after]
        share = (t - self.times[after - 1]) / (self.times[after] - self.times[after - 1])
        eased = share * share * (3 - 2 * share)
        x, y, angle, face_up, size = (
            one + eased * (other - one)
            for one, other in zip((*first.place, *first[1:]), (*second.place, *second[1:]), strict=True)
        )
        return Pose(Place(x, y, angle), face_up, size)


class Role(NamedTuple):
    """A card's part in the game."""

    reveal: int
    """Counted from 0."""
    seat: int
    is_laid: bool = True
    """Or it is only on its way there, or on show."""
    counts: bool = True
    """Or it was laid, and will go back."""


@dataclass(eq=False)
class Flight:
    """One thing's time on the table, until it is picked up or gone: a card, or with no card a toy."""

    card: Card | None
    path: Path
    until: float = math.inf
    hand: int | None = None
    """The one that brought it."""
    role: Role | None = None

    @property
    def place(self) -> Place:
        """Where it ends up."""
        return self.path.last.place
