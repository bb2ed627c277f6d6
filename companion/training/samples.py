"""Fresh training examples for the finder and the reader."""

import math
from typing import NamedTuple

import cv2
import numpy as np

from companion.pictures import Floats, Picture, Points
from companion.rules import SUITS, Card, Rank
from companion.training.chance import Chance
from companion.training.staging import lens
from companion.training.staging.layouts import Layout, random_tilt, table_scene
from companion.training.staging.scene import Place, View
from companion.training.staging.supply import Supply
from companion.vision import outlines
from companion.vision.deck.letters import LETTERS, letters_of
from companion.vision.nets import crops
from companion.vision.nets.heads import CORNER_UNIT, COURTS, OTHER_SUIT, Kind

FINDER_WIDTH, FINDER_HEIGHT = 256, 192
LEAST_SHOWN = 0.5
"""The finder is to outline a card when at least this much of it shows."""
HIDDEN_HALF = 0.2
"""A half that shows less than this has nothing to read."""
MIRRORED_SHARE = 0.1
PALE_SHARE = 0.12
"""Of the finder's tables. Most are then burnt out, so that the cards have no edges."""
_UNIT_SQUARE = np.array([[0, 0], [1, 0], [1, 1], [0, 1]])


class Label(NamedTuple):
    """What a crop shows, as `Printed` says it."""

    kind: Kind
    card: Card | None = None
    letter: str | None = None
    figure: Rank | None = None


class FinderSample(NamedTuple):
    picture: Picture
    outlines: list[Points]
    backs: list[bool]


class ReaderSample(NamedTuple):
    """Both halves of a crop, and for each what the reader should say. -1 stands for "nothing to read"."""

    halves: Picture
    kind: Floats
    letters: Floats
    """True for each letter that would be right. A real deck's card is known by its rank alone."""
    suit: Floats
    figure: Floats
    mirrored: Floats
    shown: Floats
    corners: Floats


class IndexSample(NamedTuple):
    """The loupe of one end, and the letter and the suit in it, or -1 where it holds no index."""

    loupe: Picture
    letter: int
    suit: int


def finder_sample(supply: Supply) -> FinderSample:
    chance = supply.chance
    card_width = chance.scale(55, 135) if chance.happens(0.2) else chance.scale(16, 60)
    layout = table_scene(
        supply, FINDER_WIDTH, FINDER_HEIGHT, card_width, is_pale=(is_pale := chance.happens(PALE_SHARE))
    )
    scene = layout.scene
    wanted = [laid for laid in layout.laid if scene.shown(laid.layer, laid.outline) >= LEAST_SHOWN]
    outlines = [scene.view.project(laid.outline) for laid in wanted]
    picture = lens.miscoloured(layout.photograph(blur=0.7), chance, burnt=0.8 if is_pale else 0.1)
    return FinderSample(picture, outlines, [laid.printed.kind is Kind.BACK for laid in wanted])


def reader_sample(supply: Supply) -> ReaderSample:
    chance = supply.chance
    tilt = random_tilt(supply, steep=0.3)
    card_width = min(chance.scale(48, 140) / math.sqrt(math.cos(tilt)), 135)
    side = int(card_width * 2.15)
    layout = Layout(supply, View(side, side, card_width, tilt, chance.uniform(0, math.tau), chance.uniform(4, 20)))
    place = Place(0, 0, chance.uniform(0, math.tau))
    if chance.happens(0.1):
        return _no_card(layout, place, chance)

    if chance.happens(0.25):
        layout.card(
            layout.any_side(), place.moved(chance.choice([-1, 1]) * chance.uniform(0.6, 1.2), chance.gauss(0, 0.3))
        )
    if chance.happens(0.45):
        layout.pile_under(place)
    (pool,) = chance.choices([supply.backs, supply.strange_faces, supply.faces], [7, 11, 82])
    printed = pool.new() if chance.happens(0.4) else pool.take()
    laid = layout.card(printed, place)
    if chance.happens(0.28):
        layout.cover(place, with_hands=True)

    scene = layout.scene
    picture = lens.miscoloured(layout.photograph(blur=card_width / 65), chance)
    if chance.happens(0.07):
        cut_off = int(side * chance.uniform(0.52, 0.8))
        picture[cut_off:], scene.layers[cut_off:] = crops.OUT_OF_FRAME, 0
    middles = (laid.outline + laid.outline[::-1]) / 2
    ends = np.vstack([laid.outline[:2], middles[[1, 0]]]), np.vstack([laid.outline[2:], middles[[0, 1]]])
    shown = [scene.shown(laid.layer, end) for end in ends]
    return crop_sample(picture, scene.view.project(laid.outline), Label(*printed[1:]), shown, chance)


def index_sample(supply: Supply) -> IndexSample:
    """Stages only one corner of a card, which is quick, and more often a small or a steep one."""
    chance = supply.chance
    tilt = random_tilt(supply, steep=0.4)
    card_width = min(chance.scale(48, 125) / math.sqrt(math.cos(tilt)), 135)
    side = int(card_width * 0.8)
    layout = Layout(supply, View(side, side, card_width, tilt, chance.uniform(0, math.tau)))
    place = Place(0, 0, chance.uniform(0, math.tau)).moved(0.42, layout.card_length * 0.37)
    if chance.happens(0.2):
        layout.card(layout.any_side(), place.moved(chance.gauss(0, 0.15), chance.gauss(0, 0.15), chance.gauss(0, 0.3)))
    (pool,) = chance.choices([supply.backs, supply.oddly_lettered, supply.faces], [2, 13, 85])
    laid = layout.card(pool.new() if chance.happens(0.1) else pool.take(), place)
    found = crops.to_picture(layout.scene.view.project(laid.outline), _jittered(chance, chance.scale(0.6, 3)))
    left, top, right, bottom = crops.INDEX_BOX
    box = crops.to_picture(found, np.array([[left, top], [right, top], [right, bottom], [left, bottom]]))
    size = crops.LOUPE_WIDTH, crops.HALF_HEIGHT
    warp = cv2.getPerspectiveTransform(box - 0.5, (_UNIT_SQUARE * size - 0.5).astype(np.float32))
    picture = lens.miscoloured(layout.photograph(blur=card_width / 65), chance)
    loupe = cv2.warpPerspective(picture, warp, size, borderMode=cv2.BORDER_REPLICATE)
    _, _, card, letter, _ = laid.printed
    return IndexSample(loupe, LETTERS.index(letter) if letter else -1, SUITS.index(card.suit) if card else -1)


def crop_sample(picture: Picture, corners: Points, label: Label, shown: list[float], chance: Chance) -> ReaderSample:
    """Cuts a card as the finder would: a little off, now and then a quarter-turn round, or from a mirrored picture."""
    if label.card and min(shown) > 0.5 and chance.happens(0.04):
        corners, label, shown = np.roll(corners, 1, axis=0), Label(Kind.SIDEWAYS), [sum(shown) / 2] * 2
    if mirrored := chance.happens(MIRRORED_SHARE):
        corners = outlines.mirrored(corners)
    cut = _jittered(chance, chance.scale(1, 6.5))
    if chance.happens(0.14):
        # On a pile, or under a hand, the finder may take part of a card for the whole, or take in its neighbour.
        cut += crops.trimmed(chance.randrange(4), chance.uniform(-0.35, 0.35)) - crops.CARD_CORNERS
    found = crops.to_picture(corners, cut)
    offsets = (crops.to_crop(found, corners) - crops.CARD_CORNERS) / CORNER_UNIT
    seen = np.array(shown) >= HIDDEN_HALF
    kind, card, letter, figure = label
    right = {letter} if letter else letters_of(card.rank) if card else set()
    suit = SUITS.index(card.suit) if card else OTHER_SUIT if kind is Kind.FACE else -1
    return ReaderSample(
        crops.halves(crops.cut(picture, found)),
        kind=np.where(seen, kind, Kind.NOTHING),
        letters=seen[:, None] & np.array([each in right for each in LETTERS]),
        suit=np.where(seen, suit, -1),
        figure=np.where(np.array(shown) > 0.7, COURTS.index(figure) if figure else -1, -1),
        mirrored=np.where(seen & bool(card), int(mirrored), -1),
        shown=np.array(shown, np.float32),
        corners=np.stack([offsets[:2].ravel(), -offsets[2:].ravel()]).astype(np.float32),
    )


def _jittered(chance: Chance, error: float) -> Points:
    middle = crops.CARD_CORNERS.mean(axis=0)
    move = cv2.getRotationMatrix2D(middle.tolist(), chance.gauss(0, error * 0.7), 1 + chance.gauss(0, error / 150))
    move[:, 2] += np.array([chance.gauss(0, error * 0.6), chance.gauss(0, error * 0.6)])
    each = np.array([chance.gauss(0, error * 0.7) for _ in range(8)]).reshape(4, 2)
    return np.asarray(cv2.transform(crops.CARD_CORNERS[None], move)[0] + each)


def _no_card(layout: Layout, place: Place, chance: Chance) -> ReaderSample:
    """What the finder may mistake for a card: a patch of table, a prop, a hand, or the gap between two cards."""
    if chance.happens(0.45):
        corners = layout.scene.view.project(layout.lookalike(place, chance.uniform(0.85, 1)))
        return _nothing_at(corners, layout, chance)
    what = chance.random()
    if what < 0.3:
        layout.prop(place)
    elif what < 0.4:
        layout.hand(place.moved(0, -chance.uniform(0.3, 2)))
    elif what < 0.65:
        gap, turn = chance.scale(0.5, 0.75), chance.choice([0.02, 0.3])
        for side in (-1, 1):
            layout.card(layout.any_side(0.05), place.moved(side * gap, chance.gauss(0, 0.06), chance.gauss(0, turn)))
    corners = layout.scene.view.project(place.rectangle(1, layout.card_length))
    return _nothing_at(corners, layout, chance)


def _nothing_at(corners: Points, layout: Layout, chance: Chance) -> ReaderSample:
    picture = lens.miscoloured(layout.photograph(blur=1.5), chance)
    return crop_sample(picture, corners, Label(Kind.NOTHING), [0, 0], chance)
