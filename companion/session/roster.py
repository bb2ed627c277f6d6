"""The family's players, as the stored games have them, and erasing everything that is stored of one."""

import random
from dataclasses import replace
from pathlib import Path

from companion.errors import N_, InputError, quoted
from companion.match import Setup
from companion.match.extras import LastGame
from companion.match.players import (
    DELETED,
    Player,
    check_distinct,
    people_in,
    player_key,
    players_of,
    seats_of,
    with_player,
)
from companion.rules.show_me import CARDS_IN_A_SITTING
from companion.session.recordings import Recordings
from companion.session.session import Session
from companion.store import Store, set_aside
from companion.store.log import StoredSetup
from companion.store.voice import RecordedNames
from companion.teaching.progress import Attempt, practice_for, wishes_to_ask

GAMES_BEHIND_PRACTICE = 20
"""A learner's latest games, which are read when the next one starts."""


class Roster:
    def __init__(
        self, data: Path, session: Session, store: Store, names: RecordedNames, recordings: Recordings
    ) -> None:
        self._data, self._session, self._store = data, session, store
        self._names, self._recordings = names, recordings

    def players(self) -> list[Player]:
        """Those who played last come first."""
        return players_of(game.setup for game in self._store.setups())

    def find(self, name: str) -> Player:
        if found := [player for player in self.players() if player_key(player.name) == player_key(name)]:
            return found[0]
        raise InputError(N_("No player is called {name}. Open the list again."), name=quoted(name))

    def attempts(self, name: str, most_games: int | None = None) -> list[Attempt]:
        """Oldest first."""
        return self._session.history.attempts(name, most_games)

    def with_memories(self, setup: Setup) -> Setup:
        """The set-up with what is remembered of its players: what they miss and know, and their last game."""
        game = setup.deal()
        if game.wish:
            attempts = self.attempts(setup.players[0], GAMES_BEHIND_PRACTICE)
            wishes = wishes_to_ask(attempts, setup.rules.ranks, CARDS_IN_A_SITTING, random.Random())
            return replace(setup, extras=replace(setup.extras, wishes=tuple(wishes)))
        practice = tuple(
            practice_for(seat, self.attempts(setup.players[seat], GAMES_BEHIND_PRACTICE), game.skill)
            for seat in setup.extras.learners
        )
        return replace(
            setup, extras=replace(setup.extras, practice=practice, wishes=(), last_game=self._last_game(setup))
        )

    def _last_game(self, setup: Setup) -> LastGame | None:
        keys = [player_key(name) for name in setup.players]
        for line in self._session.history.listing(player=next(iter(people_in(setup).values()))).page():
            theirs = [player_key(name) for name in line["players"]]
            if line["outcome"] and sorted(theirs) == sorted(keys):
                winner = line["outcome"]["winner"]
                return LastGame(None if winner is None else keys.index(theirs[winner]))
        return None

    def change(self, name: str, player: Player) -> None:
        """Gives a player another name, animal or spelling, in all their games and recordings."""
        changed = self.find(name)
        check_distinct([*(each.name for each in self.players() if each != changed), player.name])
        setups = {game.start: with_player(game.setup, name, player) for game in self._games(name)}
        pictures = (newest := setups[max(setups)]).extras.pictures
        if (owner := newest.players[pictures.index(player.picture)]) != player.name:
            raise InputError(N_("{name} has that animal. Choose another, or change theirs first."), name=quoted(owner))
        self._session.replace_setups(setups)
        self._store.back_up()
        self._names.rename(name, player.name)
        self._recordings.rename(name, player)

    def delete(self, name: str) -> None:
        """Erases the name from all their games. A game in which nobody is left goes too."""
        nobody, games = replace(self.find(name), name=DELETED, spoken=""), self._games(name)
        setups = {game.start: with_player(game.setup, name, nobody) for game in games}
        self._session.replace_setups(setups)
        if deserted := [start for start, setup in setups.items() if set(people_in(setup).values()) == {DELETED}]:
            self._session.delete(*deserted)
        self._erase([name], games)

    def delete_game(self, start: int) -> None:
        """A player whose only game it was goes with it."""
        games = [game for game in self._store.setups() if game.start == start]
        self._session.delete(start)
        left = {player_key(player.name) for player in self.players()}
        had = players_of(game.setup for game in games)
        self._erase([player.name for player in had if player_key(player.name) not in left], games)

    def _erase(self, names: list[str], games: list[StoredSetup]) -> None:
        """Removes players who have left the log, and those games as they were, from every other place."""
        try:
            for name in names:
                self._names.forget(name)
                self._recordings.forget(name)
            if names:
                set_aside.delete_lists_with(self._data, names, games)
                self._store.compact()
        finally:
            self._store.back_up()

    def _games(self, name: str) -> list[StoredSetup]:
        return [game for game in self._store.setups() if seats_of(name, game.setup)]
