"""The damaged files that were set aside in the data folder."""

from collections.abc import Sequence
from pathlib import Path

from companion import files
from companion.match.players import player_key
from companion.store.log import StoredSetup


def all_in(data: Path) -> list[Path]:
    return sorted(data.rglob("*.damaged-*"))


def delete_lists_with(data: Path, names: Sequence[str], games: Sequence[StoredSetup]) -> None:
    """Deletes each damaged list of games that holds one of these names, or one of these games under any name."""
    signs = [*map(player_key, names), *(player_key(game.started) for game in games)]
    try:
        for path in data.glob("games*.damaged-*"):
            text = player_key(path.read_bytes().decode(errors="ignore"))
            if any(sign in text for sign in signs):
                path.unlink()
    except OSError as error:
        raise files.unwritable(data, error) from error
