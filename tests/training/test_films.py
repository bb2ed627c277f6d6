import av

from companion.training.films import Order, make_film
from companion.training.fixtures import FILMS
from tests import helpers


def test_a_seed_gives_the_same_game_as_the_shipped_clip(tmp_path):
    order = FILMS["war3"]
    make_film(Order(order.game, order.seed, reveals=2, width=320), tmp_path / "film.mp4")
    truth = helpers.json_lines((tmp_path / "film.truth.jsonl").read_text())
    assert truth == helpers.truth("war3")[:2]
    with av.open(tmp_path / "film.mp4") as film:
        assert film.duration / av.time_base > truth[-1]["until"]


def test_the_shipped_files_keep_to_their_sizes():
    for folder, megabytes in ("fixtures", 5), ("models", 25):
        assert sum(path.stat().st_size for path in (helpers.ROOT / folder).rglob("*")) < megabytes * 10**6
