"""Keeps the reading of each card on the table until its place changes. All outlines are in the table's coordinates."""

import math
from collections import deque
from dataclasses import dataclass, replace
from itertools import count
from statistics import median_high

from companion.pictures import Picture, Points
from companion.sightings import Showing, Sighting
from companion.vision import outlines
from companion.vision.config import VisionConfig
from companion.vision.deck.model import DeckModel
from companion.vision.nets.finder import LIKELY_SCORE, Detection
from companion.vision.outlines import WHOLE, corners_of, sighting_at
from companion.vision.recognizer import Recognizer, distinct
from companion.vision.scene.background import Changes
from companion.vision.scene.regions import Region
from companion.vision.scene.windows import SearchWindow

_SURE_BACK = 0.7
"""The finder's score from which even something of the colour of paper is a back."""
_SAME_OUTLINE, _SAME_CARD = 0.8, 0.7
"""Overlaps from which a reading is used again, and from which a new one takes its place."""
_WIDTHS_KEPT = 8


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
    moving_at: Region | None = None
    """Where it has got to, if it has moved or been covered since. It is searched for again once that is still."""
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
        self.card_widths: deque[float] = deque(maxlen=_WIDTHS_KEPT)
        """Of the last cards that were plainly read."""
        self._candidates: list[tuple[int, Sighting]] = []
        self._sightings: list[Sighting] = []

    @property
    def usual_width(self) -> float:
        return median_high(self.card_widths) if self.card_widths else 0

    def is_moving(self, changes: Changes, region: Region) -> bool:
        return region.share_of(changes.moving) > self._config.moving_share

    def has_changed(self, changes: Changes, track: CardTrack) -> bool:
        return track.grey is None or changes.share_since(track.grey, track.region) > self._config.changed_share

    def regions(self) -> list[Region]:
        """Where anything was outlined, and where it has moved to."""
        return [region for track in self.tracks for region in (track.region, track.moving_at) if region]

    def sightings(self) -> list[Sighting]:
        candidates = [each.sighting for each in self.tracks if each.sighting and not each.moving_at]
        candidates += [sighting_at(each.moving_at.corners, Showing.MOVING) for each in self.tracks if each.moving_at]
        if (numbered := [(each.track, each) for each in candidates]) != self._candidates:
            self._candidates, self._sightings = numbered, distinct(candidates)
        return self._sightings

    def without_scenery(self, sightings: list[Sighting]) -> list[Sighting]:
        scenery = {track.id for track in self.tracks if track.is_scenery}
        return [each for each in sightings if each.track not in scenery]

    def follow(self, changes: Changes) -> None:
        """Follows the faces that have been disturbed. A stock is touched all the time, and stays where it is."""
        for track in self.tracks:
            is_followed = track.grey is None or (track.sighting and not track.shows(Showing.BACK))
            is_disturbed = is_followed and self.has_changed(changes, track)
            track.moving_at = changes.followed(track.moving_at or track.region) if is_disturbed else None

    def update(self, changes: Changes, window: SearchWindow, detections: list[Detection]) -> None:
        """Takes what the finder saw in a window, in place of what was there."""
        found = [track for detection in detections if (track := self._track_of(changes, detection))]

        def is_elsewhere(outline: Points) -> bool:
            return not window.holds(changes.frame.picture, changes.view.pose.to_picture(outline))

        def is_replaced(outline: Points) -> bool:
            return any(outlines.overlap(outline, track.outline) >= _SAME_CARD for track in found)

        kept = []
        for old in self.tracks:
            # A face that has not changed is still there, even if the finder has overlooked it this time.
            stays = is_elsewhere(old.outline) or (old.shows(Showing.FACE) and not old.moving_at)
            stays = stays and not is_replaced(old.outline)
            if not (at := old.moving_at):
                kept += [old] * (stays and old not in found)
            elif is_elsewhere(at.corners) and not is_replaced(at.corners):
                kept.append(old if stays else CardTrack(old.id, at.corners, at, moving_at=at))
        for track in kept:
            track.retry_at = math.inf if changes.t >= track.retry_at else track.retry_at
        self.tracks = found + kept

    def _track_of(self, changes: Changes, detection: Detection) -> CardTrack | None:
        outline = changes.view.pose.outline_on_table(detection.corners)
        same = (each for each in self.tracks if outlines.overlap(each.outline, outline) > _SAME_OUTLINE)
        earlier = next((each for each in same if not self.has_changed(changes, each)), None)
        if earlier and changes.t < earlier.retry_at:
            return earlier
        region = Region(changes.view.canvas, outline)
        track = CardTrack(
            next(self._ids), outline, region, changes.view.grey, tries=earlier.tries + 1 if earlier else 0
        )
        if detection.is_back and self._is_surely_a_back(changes, detection, region):
            track.sighting = replace(sighting_at(outline, Showing.BACK), track=track.id)
        elif self.is_moving(changes, region):
            track.grey, track.moving_at = None, region
        elif detection.score >= LIKELY_SCORE or self._deck.taught or changes.may_hold_a_card(region):
            self._read(changes, detection, track)
        else:
            return None
        return track

    def _is_surely_a_back(self, changes: Changes, detection: Detection, region: Region) -> bool:
        """Whether the finder is believed without the reader. A taught deck's faces may look like backs to it."""
        if self._deck.taught or detection.score <= (_SURE_BACK if changes.may_hold_a_card(region) else LIKELY_SCORE):
            return False
        return self._deck.backs.accepts(changes.frame.picture, detection.corners)

    def _read(self, changes: Changes, detection: Detection, track: CardTrack) -> None:
        picture, deck = changes.frame.picture, self._deck
        sighting = deck.observe(picture, detection, *self._recognizer.examine(picture, detection, deck))
        if not sighting:
            return
        if track.tries == 1 and not deck.taught:
            sighting = self._recognizer.reread_trimmed(picture, sighting, deck.style, is_mirrored=deck.is_mirrored)
        sighting = replace(changes.view.pose.on_table(sighting), light=changes.light(track.region), track=track.id)
        track.sighting, track.region = sighting, Region(changes.view.canvas, corners_of(sighting))
        if sighting.card and sighting.shown > WHOLE:
            changes.background.note_card(changes, track.region, sighting.width)
            self.card_widths.append(sighting.width)
        if sighting.showing is Showing.FACE and not sighting.card:
            track.retry_at = changes.t + self._config.retry_gap * 2**track.tries
            was_laid = changes.share_since(changes.background.bare, track.region) > self._config.moving_share
            track.is_scenery = not was_laid and sighting.probabilities.confidence < 0.5
