"""Draws sightings, and what each stage of the pipeline saw, on their picture."""

from collections.abc import Sequence

import cv2
import numpy as np

from companion.pictures import Picture, size_of
from companion.sightings import BEARINGS, Showing, Sighting
from companion.vision.pipeline import Scan
from companion.vision.stabilise.stabiliser import TableView

_SURE, _UNSURE, _OTHER = (60, 170, 30), (0, 140, 255), (200, 120, 60)
_SEARCH, _WAY, _WHITE = (0, 230, 255), (220, 40, 220), (255, 255, 255)


def annotated(picture: Picture, sightings: list[Sighting]) -> Picture:
    """A copy with each outline in green (read), orange (unreadable) or blue (a back, a joker, or moving)."""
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
            cv2.putText(picture, label, (x, y), cv2.FONT_HERSHEY_SIMPLEX, size, _WHITE, stroke, cv2.LINE_AA)
    return picture


def with_stages(picture: Picture, scan: Scan, captions: Sequence[str]) -> Picture:
    """A copy with the steadied view, the finder's window and outlines, the sightings, ways, piles and ASCII text."""
    if not (view := scan.view):
        return _captioned(picture.copy(), [_verdict(scan), *captions])
    picture = annotated(picture, [view.pose.in_picture(each) for each in scan.sightings or []])
    if window := scan.window:
        cv2.rectangle(picture, (window.left, window.top), (window.right - 1, window.bottom - 1), _SEARCH, 2)
        cv2.polylines(picture, [each.corners.astype(np.int32) for each in scan.detections], True, _SEARCH)
    for each in scan.seen.sightings or []:
        if each.came_from and (strength := max(each.came_from)):
            way = np.multiply(BEARINGS[each.came_from.index(strength)], each.width * (0.5 + strength))
            middle, outside = view.pose.to_picture(np.array([each.middle + way / 3, each.middle + way])).astype(int)
            start, end = (middle, outside) if each.showing is Showing.TAKEN else (outside, middle)
            cv2.arrowedLine(picture, start.tolist(), end.tolist(), _WAY, 2, cv2.LINE_AA, tipLength=0.2)
            _write(picture, str(each.pile or ""), outside.tolist(), each.width / 2, _WAY)
    for pile in scan.piles:
        top = view.pose.in_picture(pile.top)
        colour = _WAY if pile.touched_at == scan.seen.t else _WHITE
        _write(picture, str(pile.id), np.array(top.middle, int).tolist(), top.width, colour)
    _inset(picture, view)
    return _captioned(picture, [_verdict(scan), *captions])


def _write(picture: Picture, text: str, at: Sequence[int], card_width: float, colour: Sequence[int]) -> None:
    cv2.putText(picture, text, at, cv2.FONT_HERSHEY_SIMPLEX, card_width / 80, colour, 2, cv2.LINE_AA)


def _verdict(scan: Scan) -> str:
    seen = scan.seen
    notes = {
        "no table": seen.sightings is None,
        f"frozen for {seen.frozen:.1f} s": seen.frozen,
        f"fault: {scan.fault and scan.fault.name.lower()}": scan.fault,
    }
    return ", ".join([f"{seen.t:.2f} s", f"anchor {seen.anchor}", *(note for note, holds in notes.items() if holds)])


def _inset(picture: Picture, view: TableView) -> None:
    """The steadied view, with what moves in red, in the bottom right corner."""
    small = cv2.merge([cv2.subtract(view.grey, view.moved)] * 2 + [cv2.max(view.grey, view.moved)])
    scale = min(np.divide(size_of(picture), size_of(small))) / 4
    width, height = (max(round(side * scale), 1) for side in size_of(small))
    picture[-height:, -width:] = cv2.resize(small, (width, height))


def _captioned(picture: Picture, lines: Sequence[str]) -> Picture:
    size = max(picture.shape[1] / 2000, 0.35)
    pitch = round(36 * size)
    picture[: pitch * len(lines) + pitch // 2] //= 3
    for number, line in enumerate(lines, 1):
        cv2.putText(picture, line, (pitch // 2, pitch * number), cv2.FONT_HERSHEY_SIMPLEX, size, _WHITE, 1, cv2.LINE_AA)
    return picture
