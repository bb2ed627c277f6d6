"""Real photos as training examples. They come with their cards named, and the half-trained models outline them."""

import json
from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple

import cv2
import numpy as np
from tqdm import tqdm

from companion.pictures import Picture, Points
from companion.rules import Card
from companion.sightings import Showing, Sighting
from companion.training.art.sheets import read_picture
from companion.training.chance import Chance
from companion.training.samples import (
    FINDER_HEIGHT,
    FINDER_WIDTH,
    LEAST_SHOWN,
    FinderSample,
    Label,
    ReaderSample,
    crop_sample,
)
from companion.training.staging import lens
from companion.vision import outlines
from companion.vision.nets import crops
from companion.vision.nets.finder import shrunk
from companion.vision.nets.heads import Kind
from companion.vision.outlines import corners_of
from companion.vision.recognizer import Recognizer

_KEPT_SIZE = 800


class Outlined(NamedTuple):
    card: Card
    corners: Points
    shown: float


class Photo(NamedTuple):
    picture: Picture
    cards: list[Outlined]
    complete: bool
    """Whether every card in it is outlined. Otherwise the finder would learn to overlook the rest."""


def outline_photos(photos: Path, recognizer: Recognizer, target: Path) -> None:
    """Writes model-labelled outlines for the cards that `scenes/labels.jsonl` names."""
    lines = []
    for text in tqdm((photos / "scenes/labels.jsonl").read_text("utf-8").splitlines(), "outlining", mininterval=20):
        label = json.loads(text)
        sightings = recognizer.read(read_picture(photos / "scenes" / label["file"]))
        faces = [seen for seen in sightings if seen.showing is Showing.FACE]
        named = list(_named(faces, label))
        cards = [{"card": code, "corners": seen.corners, "shown": seen.shown} for code, seen in named]
        complete = len(named) == len(label["cards"]) + len(label["optional"]) and label["face_down"] == 0
        lines.append(json.dumps({"file": label["file"], "cards": cards, "complete": complete}) + "\n")
    target.write_text("".join(lines), "utf-8")


def _named(faces: list[Sighting], label: dict[str, Any]) -> Iterator[tuple[str, Sighting]]:
    boxes = {entry["card"]: entry["box"] for entry in label.get("boxes", [])}
    for code in label["cards"] + label["optional"]:
        matches = [seen for seen in faces if str(seen.probabilities.likeliest) == code]
        if not matches and code in boxes:
            # A card that the reader gets wrong is the one most worth learning.
            matches = [seen for seen in faces if _fills(seen, boxes[code])]
        if matches:
            yield code, matches[0]


def _fills(seen: Sighting, box: list[int]) -> bool:
    corners = corners_of(seen)
    return bool(np.abs(np.hstack([corners.min(axis=0), corners.max(axis=0)]) - box).max() < 0.12 * seen.width)


class RealPhotos:
    def __init__(self, photos: Path, outlined: Path, chance: Chance) -> None:
        self._chance = chance
        loaded = [_load(photos, json.loads(line)) for line in outlined.read_text("utf-8").splitlines()]
        self._complete = [photo for photo in loaded if photo.complete and photo.cards]
        self._cards = [(photo.picture, card) for photo in loaded for card in photo.cards if card.shown > 0.85]

    def __bool__(self) -> bool:
        return bool(self._complete and self._cards)

    def finder_sample(self) -> FinderSample:
        chance = self._chance
        photo = chance.choice(self._complete)
        anchor = chance.choice(photo.cards).corners
        scale = chance.scale(20, 90) / np.sqrt(outlines.area(anchor) / 1.4)
        picture = cv2.resize(photo.picture, None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA)
        middle = anchor.mean(axis=0) * scale
        move = cv2.getRotationMatrix2D(middle.tolist(), chance.uniform(0, 360), 1)
        move[:, 2] += (FINDER_WIDTH * chance.uniform(0.3, 0.7), FINDER_HEIGHT * chance.uniform(0.3, 0.7)) - middle
        picture = cv2.warpAffine(picture, move, (FINDER_WIDTH, FINDER_HEIGHT), borderValue=crops.OUT_OF_FRAME)
        frame = np.array([[0, 0], [FINDER_WIDTH, 0], [FINDER_WIDTH, FINDER_HEIGHT], [0, FINDER_HEIGHT]])
        moved = [(cv2.transform(card.corners[None] * scale, move)[0], card.shown) for card in photo.cards]
        wanted = [
            corners
            for corners, shown in moved
            if shown * outlines.shared_area(corners, frame) >= LEAST_SHOWN * outlines.area(corners)
        ]
        return FinderSample(self._degraded(picture), wanted, [False] * len(wanted))

    def reader_sample(self) -> ReaderSample:
        chance = self._chance
        picture, (card, corners, shown) = chance.choice(self._cards)
        left, top = np.maximum(corners.min(axis=0) - np.ptp(corners, axis=0) / 3, 0).astype(int)
        right, bottom = (corners.max(axis=0) + np.ptp(corners, axis=0) / 3).astype(int)
        scale = min(chance.scale(55, 130) / np.sqrt(outlines.area(corners) / 1.4), 1)
        window = cv2.resize(picture[top:bottom, left:right], None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA)
        return crop_sample(
            self._degraded(window), (corners - (left, top)) * scale, Label(Kind.FACE, card), [shown] * 2, chance
        )

    def _degraded(self, picture: Picture) -> Picture:
        chance = self._chance
        picture = lens.filmed(lens.relit(picture, chance) if chance.happens(0.6) else picture, chance, blur=0.7)
        return lens.miscoloured(picture, chance)


def _load(photos: Path, line: dict[str, Any]) -> Photo:
    whole = read_picture(photos / "scenes" / line["file"])
    picture = shrunk(whole, min(_KEPT_SIZE, max(whole.shape)))
    scale = picture.shape[1] / whole.shape[1]
    cards = [
        Outlined(Card.parse(card["card"]), np.array(card["corners"], np.float32) * scale, card["shown"])
        for card in line["cards"]
    ]
    return Photo(picture, cards, line["complete"])
