"""Keeps the reading of each card on the table until its place changes. All outlines are in the table's coordinates."""

import math
from dataclasses import dataclass, replace
from itertools import count

from companion.pictures import Picture, Points
from companion.sightings import Showing, Sighting
from companion.vision import outlines
from companion.vision.config import VisionConfig
from companion.vision.deck.model import DeckModel
from companion.vision.nets.finder import LIKELY_SCORE, Detection
from companion.vision.outlines import SAME_CARD, SAME_OUTLINE, WHOLE, corners_of, sighting_at
from companion.vision.recognizer import SURELY_A_CARD, Recognizer, distinct
from companion.vision.scene.background import Changes
from companion.vision.scene.regions import Region
from companion.vision.scene.windows import SearchWindow


@dataclass(eq=False)
class CardTrack:
    """What lies within one of the finder's outlines."""

    id: int
    outline: Points
    region: Region
    grey: Picture | None = None
    """The table when it was read; `None` if it has only been seen in motion."""
    sighting: Sighting | None = None
    """`None` if it is no card."""
    is_disturbed: bool = False
    """It has moved or been covered since. Its place is searched again once that is still."""
    retry_at: float = math.inf
    tries: int = 0
    is_scenery: bool = False
    """It can't be read, and was never laid there: a sheet of paper, a coaster, or a pattern in the cloth."""

    def shows(self, showing: Showing) -> bool:
        return self.sighting is not None and self.sighting.showing is showing


class CardTracker:
    """Matches the finder's outlines to the tracks, and has the new ones read."""

    def __init__(self, recognizer: Recognizer, deck: DeckModel, config: VisionConfig) -> None:
        self._recognizer, self._deck, self._config = recognizer, deck, config
        self._ids = count(1)
        self.tracks: list[CardTrack] = []
        self._candidates: list[tuple[int, Sighting]] = []
        self._sightings: list[Sighting] = []

    def has_changed(self, changes: Changes, track: CardTrack) -> bool:
        return track.grey is None or track.region.change(track.grey, changes.view.grey) > self._config.changed_share

    def regions(self) -> list[Region]:
        """Where anything was outlined."""
        return [track.region for track in self.tracks]

    def sightings(self) -> list[Sighting]:
        candidates = [each.sighting for each in self.tracks if each.sighting and not each.is_disturbed]
        candidates += [sighting_at(each.region.corners, Showing.MOVING) for each in self.tracks if each.is_disturbed]
        if (numbered := [(each.track, each) for each in candidates]) != self._candidates:
            self._candidates, self._sightings = numbered, distinct(candidates)
        return self._sightings

    def without_scenery(self, sightings: list[Sighting]) -> list[Sighting]:
        scenery = {track.id for track in self.tracks if track.is_scenery}
        return [each for each in sightings if each.track not in scenery]

    def note_changes(self, changes: Changes) -> None:
        """Marks the faces that have been disturbed. A stock is touched all the time, and stays where it is."""
        for track in self.tracks:
            is_a_face = track.grey is None or bool(track.sighting and not track.shows(Showing.BACK))
            track.is_disturbed = is_a_face and self.has_changed(changes, track)

    def update(self, changes: Changes, window: SearchWindow, detections: list[Detection]) -> None:
        """Takes what the finder saw in a window, in place of what was there."""
        found = [track for detection in detections if (track := self._track_of(changes, detection))]
        kept = []
        for old in self.tracks:
            is_elsewhere = not window.holds(changes.frame.picture, changes.view.pose.to_picture(old.outline))
            is_replaced = any(outlines.overlap(old.outline, track.outline) >= SAME_CARD for track in found)
            # A face that has not changed is still there, even if the finder has overlooked it this time.
            if (is_elsewhere or (old.shows(Showing.FACE) and not old.is_disturbed)) and not is_replaced:
                kept.append(old)
        for track in kept:
            track.retry_at = math.inf if changes.t >= track.retry_at else track.retry_at
        self.tracks = found + kept

    def _track_of(self, changes: Changes, detection: Detection) -> CardTrack | None:
        outline = changes.view.pose.outline_on_table(detection.corners)
        same = (each for each in self.tracks if outlines.overlap(each.outline, outline) > SAME_OUTLINE)
        earlier = next((each for each in same if not self.has_changed(changes, each)), None)
        if earlier and changes.t < earlier.retry_at:
            return earlier
        region = Region(changes.view.canvas, outline)
        track = CardTrack(
            next(self._ids), outline, region, changes.view.grey, tries=earlier.tries + 1 if earlier else 0
        )
        if detection.is_back and self._is_surely_a_back(changes, detection, region):
            track.sighting = replace(sighting_at(outline, Showing.BACK), track=track.id)
        elif changes.is_moving(region):
            track.grey, track.is_disturbed = None, True
        elif detection.score >= LIKELY_SCORE or self._deck.taught or changes.may_hold_a_card(region):
            self._read(changes, detection, track)
        else:
            return None
        return track

    def _is_surely_a_back(self, changes: Changes, detection: Detection, region: Region) -> bool:
        """Whether the finder is believed without the reader. A taught deck's faces may look like backs to it."""
        if self._deck.taught or detection.score <= (SURELY_A_CARD if changes.may_hold_a_card(region) else LIKELY_SCORE):
            return False
        return self._deck.backs.accepts(changes.frame.picture, detection.corners)

    def _read(self, changes: Changes, detection: Detection, track: CardTrack) -> None:
        picture, deck = changes.frame.picture, self._deck
        sighting = deck.observe(picture, detection, *self._recognizer.examine(picture, detection, deck))
        if not sighting:
            return
        sighting = replace(changes.view.pose.on_table(sighting), light=changes.light(track.region), track=track.id)
        track.sighting, track.region = sighting, Region(changes.view.canvas, corners_of(sighting))
        if sighting.card and sighting.shown > WHOLE:
            changes.background.note_card(changes, track.region, sighting.width)
        if sighting.showing is Showing.FACE and not sighting.card:
            track.retry_at = changes.t + self._config.retry_gap * 2**track.tries
            was_laid = track.region.change(changes.background.bare, changes.view.grey) > self._config.moving_share
            track.is_scenery = not was_laid and sighting.probabilities.confidence < 0.5
