"""The last minutes of a game, in memory, for when a parent says that a call was wrong."""

from collections import deque
from collections.abc import Sequence
from dataclasses import replace
from itertools import takewhile
from typing import NamedTuple

from companion.errors import N_, CompanionError
from companion.match import Change, Event, Naming, Setup
from companion.pictures import Picture, encode_jpeg
from companion.session.recording import Action, Entry, Recording
from companion.sightings import Seen

SIGHTINGS_KEPT, PICTURES_KEPT = 300, 45
"""Seconds."""
PICTURE_GAP = 0.19


class Excerpt(NamedTuple):
    """A copy of the last minutes, which later play does not change."""

    recording: Recording
    pictures: Sequence[tuple[float, bytes]]
    """JPEGs, with their times."""


class RecentPlay:
    def __init__(self) -> None:
        self._entries: deque[tuple[Entry, int]] = deque()
        """Each with the number of the newest event before it."""
        self._pictures: deque[tuple[float, bytes]] = deque(maxlen=round(PICTURES_KEPT / PICTURE_GAP))
        self._began_paused = self._is_cut = False

    def add(self, entry: Entry, event_before: int) -> None:
        entries = self._entries
        entries.append((entry, event_before))
        while entries[0][0].t < entry.t - SIGHTINGS_KEPT:
            oldest, self._is_cut = entries.popleft()[0], True
            if isinstance(oldest, Action) and oldest.what in ("pause", "resume"):
                self._began_paused = oldest.what == "pause"

    def add_picture(self, t: float, picture: Picture) -> None:
        if not self._pictures or t - self._pictures[-1][0] >= PICTURE_GAP:
            self._pictures.append((t, encode_jpeg(picture, 80)))

    def excerpt(self, log: Sequence[tuple[int, Event]], deck: str) -> Excerpt:
        """Of the game that has this log."""
        (start, setup), *events = log
        if not isinstance(setup, Setup) or all(isinstance(entry, Action) for entry, _ in self._entries):
            raise CompanionError(N_("No camera has watched this game lately, so there is nothing to save."))
        kept = self._from_an_event()
        first, event_before = kept[0]
        earlier = [_renumbered(each, start) for number, each in events if number <= event_before]
        entries: list[Entry] = [Action(first.t, "pause")] * self._began_paused
        for entry, _ in kept:
            if isinstance(entry, Action) and not isinstance(entry.what, str):
                entry = entry._replace(what=_renumbered(entry.what, start))
            entries.append(entry)
        # The end of the playing time is among the actions, so the replay needs no clock.
        return Excerpt(Recording(entries, replace(setup, minutes=None), earlier, deck), list(self._pictures))

    def _from_an_event(self) -> list[tuple[Entry, int]]:
        """A replay that began in mid-reveal would miss it. So where the start is gone, it begins after a call."""
        entries = list(self._entries)
        first, event_before = entries[0]
        frames = takewhile(
            lambda each: isinstance(each[0], Seen) and each[0].t < first.t + SIGHTINGS_KEPT / 10, entries
        )
        after_event = (place for place, (_, number) in enumerate(frames) if number != event_before)
        return entries[next(after_event, 0) :] if self._is_cut else entries


def _renumbered(event: Event, start: int) -> Change:
    """As if its game had begun with event 1."""
    assert not isinstance(event, Setup)
    if isinstance(event, Naming):
        return replace(event, number=event.number - start + 1)
    return event
