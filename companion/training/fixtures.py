"""Makes the demo film, the test clips and the test photos, all from the CC0 deck."""

import json
import math
from pathlib import Path

from companion import resources
from companion.pictures import encode_jpeg
from companion.rules import FULL_DECK
from companion.training.art import patterns, sheets
from companion.training.chance import Chance
from companion.training.films import CC0_DECK, Order, make_film
from companion.training.staging import lens
from companion.training.staging.scene import Place, Scene, Shadow, View
from companion.training.staging.sprite import card_sprite

# The seeds are chosen for what their openings hold: wars, a double war, captures by both.
FILMS = {"demo": Order("war", 81, 7), "war3": Order("war3", 86, 5), "pasha": Order("pasha", 30, 7)}
PHOTOS = 16


def make_fixtures() -> None:
    for name, order in FILMS.items():
        make_film(order, resources.DEMO_FILM.with_stem(name), small=True)
    make_photos(CC0_DECK.with_name("photos"))


def make_photos(folder: Path) -> None:
    """Six cards each, half of them on piles, from ever lower down and in any light."""
    folder.mkdir(exist_ok=True)
    faces, labels = {card: card_sprite(face) for card, face in sheets.load(CC0_DECK).faces.items()}, []
    for number in range(PHOTOS):
        chance = Chance(number)
        view = View(960, 640, chance.uniform(105, 130), math.radians(4.3 * number))
        table = patterns.wood(chance, parquet=True) if number % 2 else patterns.cloth(chance, chance.colour())
        scene, deck, tops, buried = Scene.on_table(view, table, Place(0, 0), 6), chance.sample(FULL_DECK, 52), [], []
        for slot in range(6):
            place = Place((slot % 3 - 1) * 2.2, (slot // 3 - 0.5) * 2.2, chance.uniform(0, math.tau))
            for _ in range(slot % 2 * chance.randint(1, 6)):
                buried.append(deck.pop())
                under = place.moved(chance.gauss(0, 0.15), chance.gauss(0, 0.15), chance.gauss(0, 0.5))
                scene.lay(faces[buried[-1]], under.rectangle(1, 1.4), Shadow(0.2))
            tops.append(deck.pop())
            scene.lay(faces[tops[-1]], place.rectangle(1, 1.4), Shadow(0.2))
        picture = lens.filmed(lens.relit(scene.picture, chance), chance, blur=1.2)
        (folder / f"{number:02}.jpg").write_bytes(encode_jpeg(picture, 75))
        labels.append({"file": f"{number:02}.jpg", "cards": list(map(str, tops)), "optional": list(map(str, buried))})
    (folder / "labels.jsonl").write_text("".join(json.dumps(label) + "\n" for label in labels), "utf-8")
