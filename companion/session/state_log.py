"""Writes into the program's log what a report needs to know of a sitting."""

import logging

from companion.logs import anonymous
from companion.match import Revealed
from companion.session.camera_status import Camera
from companion.session.cameras import ScannedFrame
from companion.session.state import State

_log = logging.getLogger(__name__)


def log_changes(before: State, after: State, frame: ScannedFrame | None) -> None:
    if after.camera is not before.camera:
        _log.info("Camera %s%s", after.camera, f": {describe(frame)}" if frame and after.camera is Camera.ON else "")
    if after.too_slow and not before.too_slow:
        _log.info("Frames come faster than they are read")
    if (match := after.match) and after.event != before.event:
        if match.newest is None:
            _log.info("Game of %s%s, rules %s", match.setup.game, " (demo)" * after.demo, match.setup.rules.typed())
        elif not isinstance(match.newest, Revealed):
            _log.info("Event %d: %s", match.number, type(match.newest).__name__)
    if after.doubt and after.doubt != before.doubt:
        _log.info("Doubt after event %s: %s", after.event, after.doubt.trouble)
    for fault in after.faults:
        if fault not in before.faults:
            _log.info("Fault: %s", anonymous(fault))


def describe(frame: ScannedFrame) -> str:
    """The kind of camera and its size. Its name is left out, since a phone's holds its owner's."""
    height, width = frame.picture.shape[:2]
    return f"{getattr(frame.camera, 'kind', 'browser')}, {width}x{height}"
