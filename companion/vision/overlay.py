"""Draws sightings on their picture."""

import cv2
import numpy as np

from companion.pictures import Picture
from companion.sightings import Showing, Sighting

_SURE, _UNSURE, _OTHER = (60, 170, 30), (0, 140, 255), (200, 120, 60)


def annotated(picture: Picture, sightings: list[Sighting]) -> Picture:
    """A copy with each outline in green (read), orange (unreadable) or blue (a back or a joker)."""
    picture = picture.copy()
    size = max(max(picture.shape[:2]) / 1280, 0.5)
    stroke = round(2 * size)
    for seen in sightings:
        colour = _SURE if seen.card else _UNSURE if seen.showing is Showing.FACE else _OTHER
        cv2.polylines(picture, [np.array(seen.corners, np.int32)], True, colour, stroke + 1, cv2.LINE_AA)
        if label := str(seen.card or "?") if seen.showing is Showing.FACE else "":
            (width, height), _ = cv2.getTextSize(label, cv2.FONT_HERSHEY_SIMPLEX, size, stroke)
            x, y, pad = int(seen.middle[0] - width / 2), int(seen.middle[1] + height / 2), 3 * stroke
            cv2.rectangle(picture, (x - pad, y - height - pad), (x + width + pad, y + pad), colour, -1)
            cv2.putText(picture, label, (x, y), cv2.FONT_HERSHEY_SIMPLEX, size, (255, 255, 255), stroke, cv2.LINE_AA)
    return picture
