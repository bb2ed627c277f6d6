"""The finder and the reader together."""

from pathlib import Path

import numpy as np

from companion import resources
from companion.pictures import Picture, Points
from companion.sightings import SURE, Showing, Sighting
from companion.vision import outlines
from companion.vision.finder import Finder, Found
from companion.vision.heads import Kind
from companion.vision.reader import Reader, Reading

PHOTO_SIZES = (128, 224, 384, 640)
"""A photo is searched at each, for cards from a tenth of its width to all of it."""
WORTH_A_DOUBT = 0.5
"""An outline that can't be read is dropped unless the finder scored it this high."""
_SHOWING = {Kind.FACE: Showing.FACE, Kind.BACK: Showing.BACK, Kind.JOKER: Showing.JOKER}


class Eye:
    def __init__(self, models: Path = resources.MODELS) -> None:
        self.finder = Finder(models / "finder.onnx")
        self.reader = Reader(models / "reader.onnx")

    def read(self, picture: Picture) -> list[Sighting]:
        """Everything in one photo. It keeps no state, and takes its time."""
        proposals = [found for size in PHOTO_SIZES for found in self.finder.find(picture, size)]
        sightings: list[Sighting] = []
        for found in sorted(proposals, key=lambda found: -found.score):
            if any(seen.card and outlines.overlap(corners_of(seen), found.corners) > 0.75 for seen in sightings):
                continue
            if sighting := self.examine(picture, found):
                sightings.append(sighting)
        return distinct(sightings)

    def examine(self, picture: Picture, found: Found) -> Sighting | None:
        """What lies within one outline; `None` if it is no card."""
        reading = self.reader.read(picture, found.corners)
        if reading.kind not in _SHOWING or (reading.confidence < SURE and found.score < WORTH_A_DOUBT):
            return None
        return _sighting(reading)


def distinct(sightings: list[Sighting]) -> list[Sighting]:
    """Keeps the best sighting of each card. Two that name different cards in one place cancel out."""
    kept: list[Sighting] = []
    for sighting in sorted(sightings, key=lambda seen: (not seen.card, -seen.shown * seen.odds.confidence)):
        for number, better in enumerate(kept):
            mine, theirs = corners_of(sighting), corners_of(better)
            if sighting.card and sighting.card != better.card:
                if better.card and outlines.overlap(mine, theirs) > 0.7 and sighting.shown > better.shown - 0.15:
                    kept[number] = Sighting(better.corners, Showing.FACE, shown=better.shown)
                    break
            elif outlines.shared_area(mine, theirs) > 0.6 * min(outlines.area(mine), outlines.area(theirs)):
                break
        else:
            kept.append(sighting)
    return kept


def corners_of(sighting: Sighting) -> Points:
    return np.array(sighting.corners, np.float32)


def _sighting(reading: Reading) -> Sighting:
    corners = tuple((x, y) for x, y in reading.corners.tolist())
    return Sighting(corners, _SHOWING[reading.kind], reading.odds, reading.shown)
