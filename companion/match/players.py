"""The family's players. They are the names in its games, so there is no second list to keep in step."""

import unicodedata
from collections.abc import Iterable
from dataclasses import dataclass, replace

from companion.errors import N_, InputError, quoted
from companion.match.extras import Animal
from companion.match.setup import Setup, check_name

DELETED = "?"
"""Stands for a deleted player in the games that others keep."""


@dataclass(frozen=True, slots=True)
class Player:
    name: str
    picture: Animal
    spoken: str = ""
    """The name as the voice should read it; empty to go by the written one."""


def player_key(name: str) -> str:
    """Equal for two spellings of one person's name, such as Anna and anna."""
    return " ".join(unicodedata.normalize("NFKC", name).casefold().replace("ё", "е").split())


def seats_of(name: str, setup: Setup) -> list[int]:
    """More than one only in a game that was started with equal names, as programs may."""
    return [seat for seat, each in people_in(setup).items() if player_key(each) == player_key(name)]


def people_in(setup: Setup) -> dict[int, str]:
    """By seat, the names of the players, without an animal that plays."""
    return {seat: name for seat, name in enumerate(setup.players) if seat != setup.extras.animal_seat}


def players_of(setups: Iterable[Setup]) -> list[Player]:
    """Everyone who has played, as the first of these games that holds them has them."""
    found: dict[str, Player] = {}
    for setup in setups:
        for seat, name in people_in(setup).items():
            found.setdefault(
                player_key(name), Player(name, setup.extras.picture_at(seat), setup.extras.spoken_at(seat))
            )
    return [player for key, player in found.items() if key != DELETED]


def check_distinct(names: Iterable[str]) -> None:
    seen = set()
    for name in names:
        check_name(name)
        if player_key(name) == DELETED:
            raise InputError(N_("A question mark stands for a deleted player. Choose another name."))
        if player_key(name) in seen:
            raise InputError(N_("The name {name} is taken. Give each player one of their own."), name=quoted(name))
        seen.add(player_key(name))


def with_player(setup: Setup, name: str, player: Player) -> Setup:
    """The set-up with another name, picture and spelling in this player's seat. No two seats get one picture."""
    seats = range(len(setup.players))
    names, spoken = list(setup.players), [setup.extras.spoken_at(seat) for seat in seats]
    pictures = [setup.extras.picture_at(seat) for seat in seats]
    for seat in seats_of(name, setup):
        names[seat], spoken[seat] = player.name, player.spoken
        if player.picture in pictures and names[other := pictures.index(player.picture)] == DELETED:
            pictures[other] = pictures[seat]
            pictures[seat] = player.picture
        elif player.picture not in pictures:
            pictures[seat] = player.picture
    extras = replace(setup.extras, spoken=tuple(spoken), pictures=tuple(pictures))
    return replace(setup, players=tuple(names), extras=extras)
