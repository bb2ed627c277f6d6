"""The games: each by its name, and as a family chooses among them."""

from collections.abc import Mapping
from typing import NamedTuple

from companion.errors import N_
from companion.rules.game import Game
from companion.rules.pasha import Pasha
from companion.rules.show_me import ShowMe
from companion.rules.sums import Sums
from companion.rules.war import FourPlayerWar, ThreePlayerWar, War


class Offer(NamedTuple):
    """One choice of the set-up."""

    name: str
    title: str
    games: tuple[type[Game], ...]
    """One for each number of players."""
    rules: Mapping[str, str] = {}
    """The house rules that it starts with, as they are typed."""
    language: str | None = None
    """If it is known only to the speakers of one."""


_WARS = (War, ThreePlayerWar, FourPlayerWar)
_DRUNKARD = {"deck": "36", "low-beats-ace": "yes", "war-cards": "0", "short-war": "last-card"}

OFFERS = (
    Offer("war", War.title, _WARS, {"short-war": "last-card"}),
    Offer("drunkard", N_("Drunkard"), _WARS, _DRUNKARD, "ru"),
    Offer("sums", Sums.title, (Sums,)),
    Offer("pasha", Pasha.title, (Pasha,)),
    Offer("show-me", ShowMe.title, (ShowMe,)),
)
ALL_GAMES: dict[str, type[Game]] = {game.name: game for offer in OFFERS for game in offer.games}
GAMES = {name: game for name, game in ALL_GAMES.items() if game.players > 1}
"""Those that are played between players, and refereed."""
DEFAULT_GAME = War.name
