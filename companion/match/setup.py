"""What is agreed before the first card is turned."""

from __future__ import annotations

import unicodedata
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

import msgspec

from companion.decoding import decoded
from companion.errors import N_, InputError, quoted
from companion.match.extras import Extras
from companion.match.seats import Side, parse_sides, usual_sides
from companion.rules import GAMES, Counts, Game, HouseRules, UnknownRuleError
from companion.rules.catalogue import ALL_GAMES

LONGEST_NAME = 40
LONGEST_MINUTES = 24 * 60


@dataclass(frozen=True, slots=True)
class Setup:
    game: str
    players: tuple[str, ...]
    seats: tuple[Side, ...]
    rules: HouseRules
    minutes: float | None = None
    """The agreed playing time; `None` to play to the last card."""
    counts: Counts | None = None
    """What each player starts with, if the deal was not even."""
    extras: Extras = field(default_factory=Extras)

    def __post_init__(self) -> None:
        count = game_named(self.game).players
        if len(self.players) != count:
            raise InputError(N_("This game is for {players} players. Give a name for each."), players=count)
        for name in (*self.players, *filter(None, self.extras.spoken)):
            check_name(name)
        if not self.extras.fits(count):
            raise InputError(N_("The game's “extras” make no sense. Leave them out."))
        if len(self.seats) != count or len(set(self.seats)) != count:
            raise InputError(
                N_("Each of the {players} players needs a side of their own. Give each another."), players=count
            )
        if self.minutes is not None and not 0 < self.minutes <= LONGEST_MINUTES:
            message = N_("The playing time must be above 0 and at most {limit} minutes.")
            raise InputError(message, limit=LONGEST_MINUTES)
        if self.deal().outcome():
            raise InputError(N_("A game needs two players with cards. Change the starting counts."))

    def deal(self) -> Game:
        game = game_named(self.game).deal(self.rules).with_wishes(self.extras.wishes)
        return game if self.counts is None else game.set_counts(*self.counts)

    def to_json(self) -> dict[str, Any]:
        return {
            "game": self.game,
            "players": list(self.players),
            "seats": list(self.seats),
            "rules": self.rules.typed(),
            "minutes": self.minutes,
            "counts": self.counts and list(self.counts),
            "extras": msgspec.to_builtins(self.extras),
        }

    @staticmethod
    def from_json(fields: Mapping[str, Any]) -> Setup:
        """Only `game` and `players` are required."""
        given = decoded(fields, _Fields)
        game = game_named(given.game)
        sides = usual_sides(game.players) if given.seats is None else parse_sides(given.seats)
        names, rules = tuple(name.strip() for name in given.players), game.parse_rules(given.rules)
        return Setup(given.game, names, sides, rules, given.minutes, given.counts, given.extras)


class _Fields(msgspec.Struct):
    """A set-up as it is sent and stored."""

    game: str
    players: list[str]
    seats: list[str] | None = None
    rules: dict[str, Any] = {}
    minutes: int | float | None = None
    counts: Counts | None = None
    extras: Extras = msgspec.field(default_factory=Extras)


def check_name(name: str) -> None:
    if not 0 < len(name) <= LONGEST_NAME or any(unicodedata.category(letter) in ("Cc", "Cs") for letter in name):
        message = N_("{name} won't do as a name. Use 1 to {limit} letters on one line.")
        raise InputError(message, name=quoted(name), limit=LONGEST_NAME)


def game_named(name: str) -> type[Game]:
    if not (game := ALL_GAMES.get(name)):
        message = N_("There is no game {name}. Choose from: {choices}.")
        raise UnknownRuleError(message, name=quoted(name), choices=", ".join(GAMES))
    return game
