"""Estimates where the table lies in each frame's thumbnail, through shake, zoom, bumps, turns and flips."""

from collections.abc import Iterator
from enum import Enum, auto

import cv2
import numpy as np

from companion.pictures import Floats, Picture, size_of
from companion.vision import outlines
from companion.vision.stabilise.canvas import MOST_HIDDEN, Thumbnails, edges_changed
from companion.vision.stabilise.homographies import corners_of, mapped, resizing, turns
from companion.vision.stabilise.keyframe import MOST_FEATURES, Alignment, Keyframe, texture_of
from companion.vision.stabilise.pose import CameraPose

UPDATE_GAP = 0.7
"""Seconds between updates of the keyframe. Only what lies still this long gets into it."""
SEARCH_GAP = 0.25
"""Seconds between searches for a table that is not where it was. One costs as much as ten frames."""
LEAST_SUPPORT, LEAST_SHARE = 4, 0.25
"""So many features, and such a share of the keyframe's, must agree on a pose."""
SUDDEN_DROP = 0.6
"""If a pose keeps less of the last frame's support, others are tried: a checked cloth matches in many places."""
CLEAR_WIN = 1.5
"""A pose that is far from the last needs this many times the support of one that is near."""
LEAST_OVERLAP = 0.7
"""A frame that shares less of its area with the keyframe becomes the next keyframe."""


class Tracking(Enum):
    """Whether the table was recognised in a frame."""

    MATCHED = auto()
    NO_TEXTURE = auto()
    """Nothing matches, but a plain cloth gives little to match. The pose is the last one."""
    UNMATCHED = auto()


class Registration:
    """Keeps the pose, by matching each frame to a keyframe."""

    _updated_at: float

    def __init__(self, t: float, frame: Thumbnails) -> None:
        self.pose = CameraPose()
        """It stays the same object while the camera stands still."""
        self._texture, self._picture_size = texture_of(frame.small), frame.picture_size
        self._start_keyframe(t, resizing(frame.picture_size, size_of(frame.small)))
        self._searched_at, self._moved_at = -np.inf, t
        self._followed = frame.small

    def stands(self, t: float, frame: Thumbnails) -> bool:
        """Whether the camera has long been still, and shows no bump. A slow drift is found at the next update."""
        is_settled = self._updated_at - self._moved_at >= UPDATE_GAP and not self.is_update_due(t)
        is_alike = is_settled and frame.picture_size == self._picture_size
        return is_alike and edges_changed(self._followed, frame.small) <= MOST_HIDDEN

    def follow(self, t: float, frame: Thumbnails) -> Tracking:
        """Finds the pose in the next frame. If it can't, the last pose is kept."""
        before, self._texture, self._followed = self._texture, texture_of(frame.small), frame.small
        is_reshaped = before.shape != self._texture.shape
        guess = self._last.to_frame
        if is_reshaped:
            guess = turns(size_of(before), size_of(self._texture))[0] @ guess
        best = self._keyframe.match(self._texture, guess)
        if not self._is_clear(best):
            shifted = self._refined(self._keyframe.shifted(self._texture, guess))
            best = shifted if shifted.support > CLEAR_WIN * best.support else best
        if is_reshaped or (not self._is_clear(best) and t - self._searched_at >= SEARCH_GAP):
            self._searched_at = t
            best = self._searched(best, before)
        is_matched = best.support >= self._needed
        self._move_to(t, best if is_matched else Alignment(guess, 0), frame)
        if is_matched:
            return Tracking.MATCHED
        is_plain = self._keyframe.confirmed < 0.6 * MOST_FEATURES and not is_reshaped
        return Tracking.NO_TEXTURE if is_plain else Tracking.UNMATCHED

    def is_update_due(self, t: float) -> bool:
        return t - self._updated_at >= UPDATE_GAP

    def learn(self, t: float) -> None:
        """Brings the keyframe up to date with the last frame, whose pose is trusted."""
        self._updated_at = t
        seen = mapped(np.linalg.inv(self._last.to_frame), corners_of(size_of(self._texture)))
        if outlines.overlap(cv2.convexHull(seen), corners_of(self._keyframe.size)) < LEAST_OVERLAP:
            self._start_keyframe(t, self._last.to_frame @ self._table_to_keyframe)
        else:
            self._keyframe.update(self._texture, self._last.to_frame)

    def _start_keyframe(self, t: float, table_to_thumbnail: Floats) -> None:
        self._keyframe, self._table_to_keyframe = Keyframe(self._texture), table_to_thumbnail
        self._last, self._updated_at = Alignment(np.eye(3), self._keyframe.features), t

    def _move_to(self, t: float, match: Alignment, frame: Thumbnails) -> None:
        if match.to_frame is not self._last.to_frame or frame.picture_size != self._picture_size:
            to_picture = resizing(size_of(frame.small), frame.picture_size)
            self.pose, self._moved_at = CameraPose(to_picture @ match.to_frame @ self._table_to_keyframe), t
        self._last, self._picture_size = match, frame.picture_size

    @property
    def _needed(self) -> float:
        return max(LEAST_SUPPORT, LEAST_SHARE * self._keyframe.confirmed)

    def _is_clear(self, match: Alignment) -> bool:
        return match.support >= max(self._needed, SUDDEN_DROP * self._last.support)

    def _refined(self, guess: Floats) -> Alignment:
        rough = self._keyframe.match(self._texture, guess)
        return self._keyframe.match(self._texture, rough.to_frame) if rough.support >= 3 else rough

    def _searched(self, unturned: Alignment, before: Picture) -> Alignment:
        """The best of all turns and flips. The table may look alike both ways, so a turn must win clearly."""
        rivals = [self._refined(guess) for guess in self._guesses(before)]
        best = max(rivals, key=_support)
        return best if best.support >= max(CLEAR_WIN * unturned.support, self._needed) else unturned

    def _guesses(self, before: Picture) -> Iterator[Floats]:
        for turn in turns(size_of(before), size_of(self._texture))[1:]:
            yield self._keyframe.shifted(self._texture, turn @ self._last.to_frame)
        yield from _by_keypoints(self._keyframe.texture, self._texture)


def _support(match: Alignment) -> float:
    return match.support


def _by_keypoints(keyframe: Picture, texture: Picture) -> Iterator[Floats]:
    """The similarity on which SIFT keypoints agree, at any angle and size."""
    sift = cv2.SIFT.create(300, contrastThreshold=0.01)
    (mine, my_looks), (theirs, their_looks) = (sift.detectAndCompute(each, None) for each in (keyframe, texture))
    if min(len(mine), len(theirs)) < LEAST_SUPPORT:
        return
    pairs = cv2.BFMatcher(crossCheck=True).match(my_looks, their_looks)
    if len(pairs) >= LEAST_SUPPORT:
        points = np.array([(mine[pair.queryIdx].pt, theirs[pair.trainIdx].pt) for pair in pairs], np.float32)
        similarity = cv2.estimateAffinePartial2D(points[:, 0].copy(), points[:, 1].copy(), ransacReprojThreshold=2)[0]
        if similarity is not None and 0.2 < np.linalg.det(similarity[:, :2]) < 5:
            yield np.vstack([similarity, [0, 0, 1]])
