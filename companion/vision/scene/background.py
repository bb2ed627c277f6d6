"""The one model of the bare table, and how a frame differs from it, at a hundredth of the cost of finding cards."""

import math
from collections import deque
from functools import cached_property
from statistics import median_high
from typing import NamedTuple

import cv2
import numpy as np

from companion.pictures import Frame, Picture
from companion.vision.config import VisionConfig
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
_DIMMEST_PAPER = 0.75
"""Against the dimmest of the last cards. More would keep pale arms out, but also court cards in a shadow."""
_CARDS_KEPT = 8


class _PlainCard(NamedTuple):
    """One that was read, and showed whole."""

    paper_level: float
    width: float


class Background:
    """What the table looks like when bare, what lay on it when it was last searched, and how paper looks on it."""

    def __init__(self, canvas: Canvas, config: VisionConfig) -> None:
        self.config = config
        self.bare, self.searched = canvas.grey.copy(), canvas.grey.copy()
        self.cards: deque[_PlainCard] = deque(maxlen=_CARDS_KEPT)
        """The last that were read."""
        self.card_width = self.least_paper = 0.0
        """Their usual width on the table, and the grey from which a pixel may be paper."""

    def learn(self, changes: "Changes", cards: list[Region]) -> None:
        """Moves the bare table a step towards a frame, where that is still and holds no card."""
        view, step = changes.view, math.ceil(min(BARE_RATE * changes.seconds, _BARE_STEP))
        steps = np.full_like(view.grey, step)
        nearer = cv2.min(cv2.max(view.grey, cv2.subtract(self.bare, steps)), cv2.add(self.bare, steps))
        cv2.copyTo(nearer, without(cv2.subtract(view.canvas.in_view, view.moved), cards), self.bare)

    def note_searched(self, changes: "Changes", searched: Picture) -> None:
        """What lies still within this mask is not new any more."""
        cv2.copyTo(changes.view.grey, cv2.bitwise_and(changes.still, searched), self.searched)

    def note_card(self, changes: "Changes", card: Region, width: float) -> None:
        """Takes the grey of paper, and the size of a card, from one that was plainly read."""
        self.cards.append(_PlainCard(card.paper_level(changes.view.grey), width))
        self.card_width = median_high(each.width for each in self.cards)
        self.least_paper = _DIMMEST_PAPER * min(each.paper_level for each in self.cards)


class Changes:
    """One frame against the background. Each mask is worked out when it is first asked for."""

    def __init__(self, background: Background, frame: Frame, view: TableView, seconds: float) -> None:
        """`seconds` have passed since the frame before."""
        self.background, self.t, self.view, self.frame, self.seconds = background, frame.t, view, frame, seconds
        self.follows = seconds <= background.config.longest_gap
        """Only a frame that follows closely on the last shows what is moving."""
        self._canvas = view.canvas
        self.moving = view.moved if self.follows else np.zeros_like(view.grey)

    @cached_property
    def still(self) -> Picture:
        return cv2.bitwise_not(cv2.dilate(self.moving, _AROUND_MOTION))

    @cached_property
    def paper(self) -> Picture:
        return cv2.inRange(self.view.grey, self.background.least_paper, 255)

    def is_moving(self, region: Region) -> bool:
        return region.share_of(self.moving) > self.background.config.moving_share

    @cached_property
    def since_searched(self) -> Picture:
        return self._canvas.differs_from(self.background.searched)

    @cached_property
    def unsearched(self) -> Picture:
        """What has come to rest since the last search. Uncovered table is not among it."""
        return cv2.bitwise_and(self.since_searched, self._canvas.differs_from(self.background.bare), mask=self.still)

    def card_like(self, changed: Picture, known: list[Region]) -> Picture:
        """The part of a mask that lies in still paper of a card's size, outside the known cards."""
        paper = without(cv2.bitwise_and(self.paper, self.still), known)
        nearby = cv2.blur(paper, (max(round(self.background.card_width * self._canvas.scale), 1),) * 2)
        return without(cv2.bitwise_and(changed, cv2.inRange(nearby, 255 * LEAST_PAPER, 255)), known)

    def may_hold_a_card(self, region: Region) -> bool:
        return region.share_of(self.paper) >= LEAST_PAPER

    def light(self, region: Region) -> float:
        """The light on a card's paper as the camera saw it, as a share of full white."""
        return min(region.paper_level(self.view.grey / self._canvas.gain) / 255, 1)


def is_a_change(mask: Picture) -> bool:
    return cv2.countNonZero(mask) >= LEAST_CHANGE
