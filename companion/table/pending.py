"""Notices when play moves on over cards that were never called."""

from collections.abc import Sequence

from companion.table import limits
from companion.table.tracks import Track


class Pending:
    """The new cards that have lain on the table since the last call."""

    def __init__(self) -> None:
        self.tracks: list[Track] = []
        self.missed = False
        self._since: float | None = None
        self._until = 0.0

    def hold(self, t: float) -> float:
        """Notes that a whole reveal lies there uncalled, and gives how long it has."""
        self._since, self._until = t if self._since is None else self._since, t
        return t - self._since

    def is_stale(self, t: float) -> bool:
        return t - self._until > limits.FLICKER

    def update(self, laid: Sequence[Track], *, on_piles: bool) -> list[Track]:
        """Takes the new cards in sight. If one of them opens the next reveal, gives those of the missed one."""
        was_whole = self._since is not None and self._until - self._since >= limits.LOST
        arrived = [track for track in laid if track not in self.tracks]
        gone = [track for track in self.tracks if track not in laid and track.rested >= limits.LOST]
        # Off a pile, a lone card that gives way to another was only taken back.
        if (was_whole or on_piles) and any(self._follows(new, gone, was_whole) for new in arrived):
            missed = [track for track in self.tracks if not any(new.may_be(track) and new.is_plain for new in arrived)]
            self.tracks, self._since, self.missed = arrived, None, True
            return missed
        moved = [old for old in self.tracks if old not in laid and any(new.may_be(old) for new in arrived)]
        self.tracks = [track for track in self.tracks if track not in moved][-limits.MOST_CANDIDATES :] + arrived
        return []

    def _follows(self, new: Track, gone: list[Track], was_whole: bool) -> bool:
        if any(new.may_be(old) and old.is_plain for old in self.tracks):
            return False
        before = [old for old in gone if new.since - old.seen >= limits.LAYING]
        if was_whole and len(before) == len(self.tracks) and not any(old.is_plain for old in before):
            return new.since - self._until > limits.FLICKER
        replaced = (old for old in before if (was_whole or old.is_plain) and new.widths_from(old.place) < limits.PILE)
        return any(not new.may_be(old) for old in replaced) or (
            was_whole and new.is_plain and len(before) == len(self.tracks) and new.since - self._until > limits.BLIND
        )
