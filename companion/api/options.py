"""Makes a game's setup from the options that a command or a program was given."""

from collections.abc import Mapping, Sequence
from typing import Any

from companion.errors import N_, InputError
from companion.language import Language
from companion.match import Setup
from companion.match.setup import game_named
from companion.rules.catalogue import DEFAULT_GAME


def setup_of(
    language: Language,
    recorded: Setup | None = None,
    *,
    game: str | None = None,
    players: Sequence[str] | None = None,
    seats: Sequence[str] | None = None,
    rules: Mapping[str, str] | None = None,
    minutes: float | None = None,
) -> Setup:
    """The setup with these options. One that is not given comes from what a file has `recorded`, or is the default."""
    fields: dict[str, Any] = recorded.to_json() if recorded else {"game": DEFAULT_GAME, "rules": {}}
    name = str(fields["game"] if game is None else game)
    if (count := game_named(name).players) == 1:
        raise InputError(N_("The game {name} needs no referee. Play it on the page."), name=name)
    if len(fields.get("players", ())) != count:
        numbered = [language.gettext("Player {number}", number=seat + 1) for seat in range(count)]
        fields = {name: fields[name] for name in ("game", "rules", "minutes") if name in fields} | {"players": numbered}
    given = {"game": game, "players": players, "seats": seats, "minutes": minutes}
    fields |= {
        name: list(value) if isinstance(value, tuple) else value for name, value in given.items() if value is not None
    }
    return Setup.from_json(fields | {"rules": {**fields["rules"], **(rules or {})}})
