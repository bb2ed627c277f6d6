"""Decides when the finder runs, and on which part of the picture: only where something has come to rest."""

import math

import cv2
import numpy as np

from companion.pictures import Picture, Points
from companion.sightings import Showing
from companion.vision.config import VisionConfig
from companion.vision.nets.finder import Detection, Finder
from companion.vision.scene.background import Changes, is_a_change
from companion.vision.scene.regions import Region, without
from companion.vision.scene.tracks import CardTracker
from companion.vision.scene.windows import SearchWindow
from companion.vision.stabilise.canvas import Canvas
from companion.vision.stabilise.homographies import corners_of

_MARGIN, _RIM = 1.25, 0.9
"""Card widths around a change in which the rest of its card lies, and from a window's edge in which one may be cut."""


class Search:
    """Runs the finder at once for what may be a card, and now and then for any other change."""

    def __init__(self, canvas: Canvas, finder: Finder, tracker: CardTracker, config: VisionConfig) -> None:
        self._finder, self._tracker, self._config = finder, tracker, config
        self._searched_at = self._swept_at = -math.inf
        self._overlooked = np.zeros_like(canvas.grey)
        """New paper in which no card was seen."""
        self._overlooked_at, self._scales_to_try = math.inf, list[float]()

    def run(self, changes: Changes) -> tuple[SearchWindow | None, list[Detection]]:
        """The window that was due, if any was, and the cards within it in the picture's pixels."""
        is_too_soon = changes.follows and changes.t - self._searched_at < self._config.search_gap
        if is_too_soon or not (window := self._due(changes)):
            return None, []
        picture, (first, close_up) = changes.frame.picture, self._config.first_sizes
        detections = window.find(self._finder, picture)
        if not detections and window == SearchWindow.whole(picture, first):
            detections = SearchWindow.whole(picture, close_up).find(self._finder, picture)
        return window, detections

    def note_searched(self, changes: Changes, window: SearchWindow) -> None:
        """To be called once the tracker has the detections. Paper in which no card was seen will be searched again."""
        view = changes.view
        inner = window.inner(changes.frame.picture, _RIM * changes.background.card_width)
        searched = Region(view.canvas, view.pose.outline_on_table(inner)).mask(view.grey)
        left_over = changes.card_like(cv2.bitwise_and(changes.unsearched, searched), self._sighted())
        if is_a_change(left_over):
            self._overlooked = cv2.bitwise_or(left_over, self._overlooked) if self._scales_to_try else left_over
            self._overlooked_at, self._scales_to_try = (
                min(self._overlooked_at, changes.t),
                [*self._config.second_scales],
            )
        changes.background.note_searched(changes, searched)
        self._searched_at = changes.t

    def _due(self, changes: Changes) -> SearchWindow | None:
        t, tracker, config = changes.t, self._tracker, self._config
        read = [
            each.region for each in tracker.tracks if each.sighting and each.sighting.card and not each.is_disturbed
        ]
        unsearched = without(changes.unsearched.copy(), read)
        disturbed = (each.region for each in tracker.tracks if each.is_disturbed)
        settled = [region for region in disturbed if not changes.is_moving(region)]
        at_rest = (region for region in settled if not region.share_of(changes.moving))
        urgent = [region.corners for region in at_rest if changes.may_hold_a_card(region)]
        urgent += [track.outline for track in tracker.tracks if t >= track.retry_at]
        if is_a_change(unsearched):
            urgent += _boxed(changes, changes.card_like(unsearched, read))

        if self._searched_at == -math.inf or (not changes.follows and (is_a_change(unsearched) or settled)):
            self._swept_at = t
            return self._window(changes, None)
        if t >= self._overlooked_at + config.retry_gap * (2 if urgent else 1):
            scale = self._scales_to_try.pop(0)
            self._overlooked_at = t if self._scales_to_try else math.inf
            unchanged = cv2.subtract(self._overlooked, changes.since_searched)
            if overlooked := _boxed(changes, changes.card_like(unchanged, self._sighted())):
                return self._window(changes, overlooked + urgent, scale)
        if t - self._swept_at >= config.idle_gap:
            others = _boxed(changes, unsearched) + [each.corners for each in settled] + self._changed_backs(changes)
            if others:
                self._swept_at = t
                return self._window(changes, others + urgent)
        return self._window(changes, urgent) if urgent else None

    def _sighted(self) -> list[Region]:
        return [each.region for each in self._tracker.tracks if each.sighting]

    def _changed_backs(self, changes: Changes) -> list[Points]:
        tracker = self._tracker
        backs = (each for each in tracker.tracks if each.shows(Showing.BACK) and tracker.has_changed(changes, each))
        return [each.outline for each in backs if not changes.is_moving(each.region)]

    def _window(self, changes: Changes, around: list[Points] | None, scale: float = 1) -> SearchWindow:
        """Around these outlines, or the whole picture."""
        picture, view, config = changes.frame.picture, changes.view, self._config
        widths = [each.width for each in changes.background.cards]
        if len(widths) < 2:
            return SearchWindow.whole(picture, round(config.first_sizes[0] * scale))
        zoom = view.pose.zoom_at(view.canvas.to_table(np.divide(view.canvas.size, 2)))
        fitting = config.card_size * max(picture.shape[:2]) / (zoom * min(widths))
        size = round(scale * float(np.clip(fitting, *config.size_range)))
        if around is None:
            return SearchWindow.whole(picture, size)
        margin = _MARGIN * changes.background.card_width * zoom
        return SearchWindow.around(view.pose.to_picture(np.vstack(around)), margin, picture, size)


def _boxed(changes: Changes, mask: Picture) -> list[Points]:
    """The corners, on the table, of a box around what is set in a mask, if enough is."""
    if not is_a_change(mask):
        return []
    left, top, width, height = cv2.boundingRect(mask)
    return [changes.view.canvas.to_table(np.add(corners_of((width, height)), (left, top)))]
