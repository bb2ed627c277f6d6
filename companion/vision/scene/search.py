"""Decides when the finder runs, and on which part of the picture: only where something has come to rest."""

import math
from itertools import cycle

import cv2
import numpy as np

from companion.pictures import Picture, Points
from companion.sightings import Showing
from companion.vision.config import VisionConfig
from companion.vision.nets.finder import Detection, Finder
from companion.vision.scene.background import Changes, is_a_change
from companion.vision.scene.regions import Region
from companion.vision.scene.tracks import CardTracker
from companion.vision.scene.windows import SearchWindow
from companion.vision.stabilise.homographies import corners_of

_MARGIN, _RIM = 1.25, 0.9
"""Card widths around a change in which the rest of its card lies, and from a window's edge in which one may be cut."""


class Search:
    """Runs the finder at once for what may be a card, and now and then for any other change."""

    def __init__(self, finder: Finder, tracker: CardTracker, config: VisionConfig) -> None:
        self._finder, self._tracker, self._config = finder, tracker, config
        self._searched_at = self._swept_at = -math.inf
        self._overlooked: list[Points] = []
        """Boxes around paper in which the finder saw no card."""
        self._overlooked_at = math.inf
        self._second_scales = cycle(config.second_scales)
        self._known: list[Region] = []

    def run(self, changes: Changes) -> tuple[SearchWindow | None, list[Detection]]:
        """The window that was due, if any was, and the cards within it in the picture's pixels."""
        is_too_soon = changes.follows and changes.t - self._searched_at < self._config.search_gap
        if is_too_soon or not (window := self._due(changes)):
            return None, []
        self._known = [track.region for track in self._tracker.tracks if not track.moving_at]
        picture, (first, close_up) = changes.frame.picture, self._config.first_sizes
        detections = window.find(self._finder, picture)
        if not detections and window == SearchWindow.whole(picture, first):
            detections = SearchWindow.whole(picture, close_up).find(self._finder, picture)
        return window, detections

    def note_searched(self, changes: Changes, window: SearchWindow) -> None:
        """To be called once the tracker has the detections. Paper that got no outline will be searched again."""
        view, outlined = changes.view, self._tracker.regions() + self._known
        inner = window.inner(changes.frame.picture, _RIM * self._tracker.usual_width)
        searched = Region(view.canvas, view.pose.outline_on_table(inner)).mask(view.grey)
        left_over = cv2.bitwise_and(changes.unsearched(outlined), searched)
        if is_a_change(left_over) and (boxes := _boxed(changes, changes.card_like(left_over, outlined))):
            self._overlooked, self._overlooked_at = self._overlooked + boxes, min(self._overlooked_at, changes.t)
        changes.background.note_searched(changes, searched)
        self._searched_at = changes.t

    def _due(self, changes: Changes) -> SearchWindow | None:
        t, tracker, config = changes.t, self._tracker, self._config
        read = [each.region for each in tracker.tracks if each.sighting and each.sighting.card and not each.moving_at]
        unsearched = changes.unsearched(read)
        settled = [at for each in tracker.tracks if (at := each.moving_at) and not tracker.is_moving(changes, at)]
        urgent = [region.corners for region in settled if changes.may_hold_a_card(region)]
        urgent += [track.outline for track in tracker.tracks if t >= track.retry_at]
        if is_a_change(unsearched):
            urgent += _boxed(changes, changes.card_like(unsearched, read))

        if self._searched_at == -math.inf or (not changes.follows and (is_a_change(unsearched) or settled)):
            self._swept_at = t
            return self._window(changes, None)
        if t >= self._overlooked_at + config.retry_gap * (2 if urgent else 1):
            overlooked, self._overlooked, self._overlooked_at = self._overlooked, [], math.inf
            return self._window(changes, overlooked + urgent, next(self._second_scales))
        if t - self._swept_at >= config.idle_gap:
            others = _boxed(changes, unsearched) + [each.corners for each in settled] + self._changed_backs(changes)
            if others:
                self._swept_at = t
                return self._window(changes, others + urgent)
        return self._window(changes, urgent) if urgent else None

    def _changed_backs(self, changes: Changes) -> list[Points]:
        tracker = self._tracker
        backs = (each for each in tracker.tracks if each.shows(Showing.BACK) and tracker.has_changed(changes, each))
        return [each.outline for each in backs if not tracker.is_moving(changes, each.region)]

    def _window(self, changes: Changes, around: list[Points] | None, scale: float = 1) -> SearchWindow:
        """Around these outlines, or the whole picture."""
        picture, view, widths, config = changes.frame.picture, changes.view, self._tracker.card_widths, self._config
        if len(widths) < 2:
            return SearchWindow.whole(picture, round(config.first_sizes[0] * scale))
        zoom = view.pose.zoom_at(view.canvas.to_table(np.divide(view.canvas.size, 2)))
        fitting = config.card_size * max(picture.shape[:2]) / (zoom * min(widths))
        size = round(scale * float(np.clip(fitting, *config.size_range)))
        if around is None:
            return SearchWindow.whole(picture, size)
        margin = _MARGIN * self._tracker.usual_width * zoom
        return SearchWindow.around(view.pose.to_picture(np.vstack(around)), margin, picture, size)


def _boxed(changes: Changes, mask: Picture) -> list[Points]:
    """The corners, on the table, of a box around what is set in a mask, if enough is."""
    if not is_a_change(mask):
        return []
    left, top, width, height = cv2.boundingRect(mask)
    return [changes.view.canvas.to_table(np.add(corners_of((width, height)), (left, top)))]
