"""A snapshot of everything that the screens show."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import TypeVar, cast

import msgspec

from companion.errors import CompanionError
from companion.match import Match, Setup
from companion.referee import Query
from companion.rules import Hand
from companion.session.camera_status import Camera
from companion.session.cameras import ScannedFrame
from companion.session.clock import Hold
from companion.session.seating import SeatingStep
from companion.table import Doubt, Hint
from companion.teaching import Prompt


class Status(msgspec.Struct, frozen=True):
    """What one part of the program tells every screen, beside the game. Each field of a subclass has a default."""


S = TypeVar("S", bound=Status)


@dataclass(frozen=True)
class State:
    """Two states that are equal look the same on a page."""

    demo: bool
    event: int | None
    setup: Setup | None
    doubt: Doubt | None
    hint: Hint | None
    query: Query | None
    prompt: Prompt | None
    seating: SeatingStep | None
    laid: tuple[Hand, ...]
    """By seat, the cards of the next reveal that lie there already."""
    turned_up: Hand
    """Those of a war's hidden cards that the players have looked at since the call."""
    clock_holds: frozenset[Hold]
    paused_quietly: bool
    """A screen has paused the game while it shows something else, and there is no need to say so."""
    camera: Camera
    too_slow: bool
    chances_shown: bool
    speaker: str
    faults: tuple[CompanionError, ...]
    statuses: Mapping[type[Status], Status]
    version: int = field(compare=False)
    match: Match | None = field(compare=False)
    recent: tuple[Match, ...] = field(compare=False)
    """The match after each of its last few events, oldest first: several may fall between two polls."""
    seconds_left: float | None = field(compare=False)
    reveals_left: float | None = field(compare=False)
    sight: ScannedFrame | None = field(compare=False)

    @property
    def paused(self) -> bool:
        return "pause" in self.clock_holds

    @property
    def clock_running(self) -> bool:
        return not self.clock_holds

    @property
    def is_blind(self) -> bool:
        """The game has no picture, and nobody has chosen to play without one."""
        waits = self.camera is Camera.OFF and not self.demo and bool(self.clock_holds & {"camera", "deal"})
        return waits or self.camera is Camera.LOST

    @property
    def demo_is_over(self) -> bool:
        return self.demo and self.camera is Camera.OFF and bool(self.match and self.match.last)

    def status(self, kind: type[S]) -> S:
        return cast(S, self.statuses.get(kind) or kind())
