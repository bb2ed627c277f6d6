"""Stages a seeded game as a film, with its truth. It needs no download: the deck is CC0, the table and hands drawn."""

import json
from collections.abc import Iterable
from dataclasses import dataclass
from itertools import islice
from pathlib import Path

import av

from companion import resources
from companion.errors import CompanionError
from companion.match.lines import call_line
from companion.match.seats import usual_sides
from companion.match.setup import game_named
from companion.pictures import Picture
from companion.training import dealer
from companion.training.art import patterns, sheets
from companion.training.chance import Chance
from companion.training.staging import projector
from companion.training.staging.choreography import Choreography

CC0_DECK = resources.DEMO_FILM.parents[1] / "deck.webp"


@dataclass(frozen=True)
class Order:
    game: str
    seed: int
    reveals: int
    width: int = 960


# The seeds are chosen for what their openings hold: wars, a double war, captures by both.
FIXTURES = {"demo": Order("war", 81, 7), "war3": Order("war3", 86, 5), "pasha": Order("pasha", 30, 7)}


def make_film(order: Order, path: Path) -> None:
    """Writes the film, and beside it NAME.truth.jsonl: `judge`'s line for each reveal, with `t` and `until`."""
    if not CC0_DECK.exists():
        raise CompanionError("Films are staged from fixtures/deck.webp. Run this in a checkout.")
    game, chance = game_named(order.game).deal(), Chance(order.seed)
    play = Choreography(usual_sides(game.players), chance)
    for played in islice(dealer.play(game, Chance(order.seed)), order.reveals):
        play.act(played)
    table = patterns.wood(chance, side=1024, parquet=False)
    encode(projector.frames(play, sheets.load(CC0_DECK), table, order.width // 2 * 2, chance), path)
    lines = ({"t": round(t, 3), "until": round(until, 3), **call_line(call)} for t, until, call in play.truth)
    path.with_suffix(".truth.jsonl").write_text("".join(json.dumps(line) + "\n" for line in lines), "utf-8")


def encode(frames: Iterable[Picture], path: Path) -> None:
    with av.open(str(path), "w") as container:
        stream = container.add_stream("libx264", projector.FRAMES_A_SECOND, {"crf": "25", "preset": "veryfast"})
        for number, picture in enumerate(frames):
            if number == 0:
                stream.height, stream.width = picture.shape[:2]
            container.mux(stream.encode(av.VideoFrame.from_ndarray(picture, "bgr24")))
        container.mux(stream.encode())
