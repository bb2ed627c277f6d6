"""Stages a seeded game as a film, with its truth. It needs no download: the deck is CC0, the table and hands drawn."""

import json
from collections.abc import Iterable
from dataclasses import dataclass, replace
from itertools import islice
from pathlib import Path

import av
import cv2
import numpy as np

from companion import resources
from companion.errors import CompanionError
from companion.match.lines import call_line
from companion.match.seats import Side, usual_sides
from companion.match.setup import game_named
from companion.pictures import Picture
from companion.rules import HouseRules
from companion.training import dealer
from companion.training.art import patterns, sheets
from companion.training.chance import Chance
from companion.training.staging import conduct, habits, projector
from companion.training.staging.choreography import Choreography, Truth

CC0_DECK = resources.DEMO_FILM.parents[1] / "deck.webp"
CONDUCT = 0.35
"""About what share of a film's reveals come with some conduct, if any does."""


@dataclass(frozen=True)
class Order:
    game: str
    seed: int
    reveals: int
    width: int = 960
    messy: bool = False
    mixed: bool = False
    """Any habits, which change during the game."""
    conduct: tuple[str, ...] = ()
    """The kinds that come, from `conduct.KINDS`."""
    unseen: frozenset[int] = frozenset()
    """The reveals, from 1, that are played out of the picture."""
    slips: float = 0
    wrong_way: frozenset[int] = frozenset()
    """The reveals, from 1, whose cards are taken by a loser."""
    idle: float = 0
    """Seconds with no play, after the reveals."""
    deck: Path = CC0_DECK
    table: Path | None = None
    rules: HouseRules | None = None
    """By default the game's own."""
    seats: tuple[Side, ...] = ()


def make_film(order: Order, path: Path, *, small: bool = False) -> None:
    """Writes the film, and beside it NAME.truth.jsonl: `judge`'s line for each reveal, with `t` and `until`."""
    if not order.deck.exists():
        raise CompanionError(f"There is no deck at {order.deck}. Run this in a checkout, or give --deck.")
    frames, truth = staged(order)
    encode(frames, path, small=small)
    lines = ({"t": round(t, 3), "until": round(until, 3), **call_line(call)} for t, until, call, _ in truth)
    path.with_suffix(".truth.jsonl").write_text("".join(json.dumps(line) + "\n" for line in lines), "utf-8")


def staged(order: Order) -> tuple[Iterable[Picture], list[Truth]]:
    game, chance = game_named(order.game).deal(order.rules), Chance(order.seed)
    play = Choreography(
        order.seats or usual_sides(game.players), chance, order.slips, has_bystander=bool(order.conduct)
    )
    reveals = islice(dealer.play(game, Chance(order.seed)), order.reveals)
    fixed = habits.MESSY if order.messy else habits.CALM
    rounds = habits.changing(reveals, chance, fixed.mess) if order.mixed else ((each, fixed) for each in reveals)
    conduct.perform(
        play, rounds, dict.fromkeys(order.conduct, CONDUCT / max(len(order.conduct), 1)), order.unseen, order.wrong_way
    )
    play.idle(order.idle)
    table = sheets.read_picture(order.table) if order.table else patterns.wood(chance, side=1024, parquet=False)
    deck = sheets.load(order.deck)
    deck = deck if deck.back is not None else replace(deck, back=sheets.load(CC0_DECK).back)
    return projector.Projector(play, deck, table, order.width // 2 * 2, chance).frames(), play.truth


def encode(frames: Iterable[Picture], path: Path, *, small: bool = False) -> None:
    options = {"crf": "25", "preset": "veryfast" if small else "ultrafast", "threads": "1"}
    with av.open(str(path), "w") as container:
        stream = container.add_stream("libx264", projector.FRAMES_A_SECOND, options)
        for number, picture in enumerate(frames):
            if number == 0:
                stream.height, stream.width = picture.shape[:2]
            planes = cv2.cvtColor(picture, cv2.COLOR_BGR2YUV_I420).astype(np.uint8, copy=False)
            container.mux(stream.encode(av.VideoFrame.from_ndarray(planes, "yuv420p")))
        container.mux(stream.encode())


def write_y4m(frames: Iterable[Picture], path: Path, rate: int = projector.FRAMES_A_SECOND) -> None:
    """Raw frames, which Chromium can play as its camera."""
    with path.open("wb") as file:
        for number, picture in enumerate(frames):
            if number == 0:
                file.write(b"YUV4MPEG2 W%d H%d F%d:1 Ip A1:1 C420jpeg\n" % (*picture.shape[1::-1], rate))
            file.write(b"FRAME\n" + cv2.cvtColor(picture, cv2.COLOR_BGR2YUV_I420).tobytes())
