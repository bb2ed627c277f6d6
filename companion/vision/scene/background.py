"""The one model of the bare table, and how a frame differs from it, at a hundredth of the cost of finding cards."""

import math
from functools import cached_property

import cv2
import numpy as np

from companion.pictures import Floats, Frame, Picture
from companion.vision.scene.regions import Region, without
from companion.vision.stabilise.canvas import Canvas
from companion.vision.stabilise.stabiliser import TableView

LEAST_CHANGE = 6
"""Pixels of the thumbnail. On a table as pale as its paper, a two changes no more."""
LEAST_PAPER = 0.25
"""The share of a card that is bare paper, even on a court card."""
BARE_RATE, _BARE_STEP = 15, 4
"""Grey levels a second, and at most a frame, by which the bare table follows what is seen. A hand leaves no mark."""
_AROUND_MOTION = np.ones((5, 5), np.uint8)
_DIMMER, _OTHER_HUE, _COLOUR_NOISE = 0.3, 0.02, 2.5
"""How far another card's paper may be from the last one's, in light and on each axis of colour, as shares of its
light; and in levels besides."""


class Background:
    """What the table looks like when bare, what lay on it when it was last searched, and how paper looks on it."""

    def __init__(self, canvas: Canvas) -> None:
        self.bare, self.searched = canvas.grey.copy(), canvas.grey.copy()
        self.paper_colour: Floats | None = None
        """Of the last card that was plainly read, as luma and two chromas."""
        self.card_width = 1
        """Of the same, in pixels of the canvas."""

    def changes(self, frame: Frame, view: TableView, *, follows: bool) -> "Changes":
        """Only a frame that `follows` closely on the last shows what is moving."""
        return Changes(self, frame, view, follows)

    def learn(self, changes: "Changes", seconds: float, cards: list[Region]) -> None:
        """Moves the bare table a step towards a frame, where that is still and holds no card."""
        view, step = changes.view, math.ceil(min(BARE_RATE * seconds, _BARE_STEP))
        steps = np.full_like(view.grey, step)
        nearer = cv2.min(cv2.max(view.grey, cv2.subtract(self.bare, steps)), cv2.add(self.bare, steps))
        cv2.copyTo(nearer, without(cv2.subtract(view.canvas.in_view, view.moved), cards), self.bare)

    def note_searched(self, changes: "Changes", searched: Picture) -> None:
        """What lies still within this mask is not new any more."""
        cv2.copyTo(changes.view.grey, cv2.bitwise_and(changes.still, searched), self.searched)

    def note_card(self, changes: "Changes", card: Region, width: float) -> None:
        """Takes the colour of paper, and the size of a card, from one that was plainly read."""
        if len(colours := card.values(changes.colours)):
            brighter = colours[np.argsort(colours[:, 0])[len(colours) * 3 // 5 :]]
            self.paper_colour = np.sort(brighter, axis=0)[len(brighter) // 2].astype(float)
            self.card_width = max(round(width * changes.view.canvas.scale), 1)


class Changes:
    """One frame against the background. Each mask is worked out when it is first asked for."""

    def __init__(self, background: Background, frame: Frame, view: TableView, follows: bool) -> None:
        self.background, self.t, self.view, self.frame, self.follows = background, frame.t, view, frame, follows
        self._canvas, self._paper_colour = view.canvas, background.paper_colour
        self.moving = view.moved if follows else np.zeros_like(view.grey)

    @cached_property
    def still(self) -> Picture:
        return cv2.bitwise_not(cv2.dilate(self.moving, _AROUND_MOTION))

    @cached_property
    def colours(self) -> Picture:
        return cv2.cvtColor(self._canvas.in_colour(), cv2.COLOR_BGR2YCrCb)

    @cached_property
    def paper(self) -> Picture:
        """Until a card has been read, anything may be paper."""
        if (colour := self._paper_colour) is None:
            return np.full_like(self.moving, 255)
        hue = _OTHER_HUE * colour[0] + _COLOUR_NOISE
        least, most = np.subtract(colour, (_DIMMER * colour[0], hue, hue)), np.add(colour, (255, hue, hue))
        return cv2.inRange(self.colours, least, most)

    def share_since(self, earlier: Picture, region: Region) -> float:
        """The share of a region that differs from an earlier picture of the table."""
        return region.change(self.view.grey, earlier, self._canvas.tolerance)

    def unsearched(self, known: list[Region]) -> Picture:
        """What has come to rest outside the known cards since the last search. Uncovered table is not among it."""
        new, laid = map(self._canvas.differs_from, (self.background.searched, self.background.bare))
        return without(cv2.bitwise_and(new, laid, mask=self.still), known)

    def card_like(self, changed: Picture, known: list[Region]) -> Picture:
        """The part of a mask that lies in still paper of a card's size."""
        paper = without(cv2.bitwise_and(self.paper, self.still), known)
        nearby = cv2.blur(paper, (self.background.card_width,) * 2)
        return cv2.bitwise_and(changed, cv2.threshold(nearby, 255 * LEAST_PAPER, 255, cv2.THRESH_BINARY)[1])

    def may_hold_a_card(self, region: Region) -> bool:
        return region.share_of(self.paper) >= LEAST_PAPER

    def followed(self, card: Region) -> Region:
        """Where a moving card has got to: the middle of the moving paper near where it was."""
        was = card.pixels.sum(axis=0) / 4
        near = cv2.circle(np.zeros_like(self.moving), was.astype(int).tolist(), self.background.card_width, 255, -1)
        near = cv2.bitwise_and(near, self.moving)
        if self._paper_colour is None or not is_a_change(near):
            return card
        moments = cv2.moments(cv2.bitwise_and(near, self.paper), binaryImage=True)
        if moments["m00"] < LEAST_CHANGE:
            return card
        move = (np.array([moments["m10"], moments["m01"]]) / moments["m00"] - was) / self._canvas.scale
        return Region(self._canvas, np.asarray(card.corners + move, np.float32))

    def light(self, region: Region) -> float:
        """The brightest of a region as the camera saw it, as a share of full white."""
        return min(float(region.values(self.view.grey / self._canvas.gain).max(initial=0)) / 255, 1)


def is_a_change(mask: Picture) -> bool:
    return cv2.countNonZero(mask) >= LEAST_CHANGE
