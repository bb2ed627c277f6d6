"""The family's players, through the page's routes."""

import shutil
from urllib.parse import urlencode

from companion.server.running import running
from tests.helpers import FIXTURES, WAR
from tests.server.client import Client

LEARNING = WAR | {"extras": {"learners": [0]}}


def names(laptop):
    return [player["name"] for player in laptop("/api/page/players").json]


def page_of(laptop, name):
    return laptop(f"/api/page/player?{urlencode({'name': name})}")


def ask(laptop, reveal, answer=None):
    """Whether the reveal brought a question. It is answered if so."""
    laptop("/api/reveals", {"cards": reveal.split()})
    quiz = laptop("/api/page/state").json["match"]["quiz"]
    return bool(quiz) and laptop("/api/page/answer", {"event": quiz["event"], "answer": answer}).status == 200


def test_two_spellings_are_one_person(laptop):
    laptop("/api/counts", {"counts": [52, 0]})
    laptop("/api/game", WAR | {"players": ["аня", "TOM"]})
    laptop("/api/counts", {"counts": [52, 0]})
    assert laptop("/api/page/games").json["tally"][0] == {"name": "аня", "won": 2, "played": 2}
    assert (names(laptop), page_of(laptop, "АНЯ").json["record"]) == (["аня", "TOM"], "Finished games: 2. Won: 2.")


def test_the_page_refuses_equal_names_and_a_program_may_still_use_them(laptop):
    twins = WAR | {"players": ["Аня", "Аня"]}
    assert "is taken" in laptop("/api/page/start", twins).json["error"]
    assert laptop("/api/game", twins).status == 200


def test_a_learners_page_has_the_hardest_pairs_first_and_the_next_game_asks_about_them(laptop):
    laptop("/api/page/start", LEARNING)
    for reveal, answer in ("KH 2S", 0), ("9H 6S", 1), ("2D KC", 1), ("QH 3S", None):
        assert ask(laptop, reveal, answer)
    progress = page_of(laptop, "Аня").json["progress"]
    assert [(pair["label"], pair["answers"][-1]) for pair in progress["pairs"]] == [
        ("6 – 9", [0, 1]),
        ("2 – K", [2, 2]),
    ]
    assert (len(progress["weeks"]), progress["total"]) == (1, [[2, 3], [2, 3]])

    laptop("/api/page/start", WAR | {"players": ["Tom", "аня"], "extras": {"learners": [1]}})
    assert [ask(laptop, "KH 2S") for _ in range(3)] == [False, False, True]
    assert [ask(laptop, "6H 9S") for _ in range(3)] == [True] * 3


def test_a_player_is_renamed_in_every_game_and_the_one_in_play_goes_on(laptop):
    laptop("/api/game", WAR)
    laptop("/api/reveals", {"cards": ["KH", "5S"]})
    anna = {"name": "Anna", "picture": "owl", "spoken": "Ahna"}
    assert laptop("/api/page/player", {"name": "Аня", "player": anna | {"name": "tom"}}).status == 400
    assert laptop("/api/page/player", {"name": "Аня", "player": anna}).status == 200
    assert laptop("/api/page/players").json[0] == anna
    assert [game["players"] for game in laptop("/api/page/games").json["games"]] == [["Anna", "Tom"]] * 2
    assert laptop("/api/undo", {}).json.items() >= {"players": ["Anna", "Tom"], "score": [26, 26]}.items()
    assert page_of(laptop, "Аня").status == 400


def test_the_last_opponents_animal_and_a_question_mark_are_refused_with_their_reasons(laptop):
    def change(**player):
        return laptop("/api/page/player", {"name": "Аня", "player": {"name": "Аня", "picture": "bear"} | player})

    assert "“Tom” has that animal" in change().json["error"]
    assert "deleted player" in change(name="?", picture="owl").json["error"]
    laptop("/api/page/player/delete", {"name": "Tom"})
    assert (change().status, laptop("/api/page/players").json[0]["picture"]) == (200, "bear")


def test_a_deleted_player_leaves_no_name_on_the_disk_and_a_game_with_nobody_left_goes(laptop, server):
    laptop("/api/game", WAR | {"players": ["Zebedee", "Quentin"], "extras": {"spoken": ["Zebbie", ""]}})
    laptop("/api/game", WAR | {"players": ["zebedee", "Tom"]})
    laptop("/api/page/games")  # It stores the games' summaries.
    for name in "Zebedee", "Quentin":
        assert laptop("/api/page/player/delete", {"name": name}).status == 200
    assert [game["players"] for game in laptop("/api/page/games").json["games"]] == [["?", "Tom"], ["Аня", "Tom"]]
    assert names(laptop) == ["Tom", "Аня"]
    stored = b"".join(path.read_bytes() for path in server.services.data.glob("games*")).lower()
    assert [name for name in (b"zeb", b"quentin", b"tom") if name in stored] == [b"tom"]


def test_the_names_in_the_first_releases_games_are_players(tmp_path, recognizer):
    data = shutil.copytree(FIXTURES / "formats/first-release/data", tmp_path / "data")
    with running(data, "127.0.0.1", 0, recognizer) as server:
        laptop = Client(server.url)
        assert laptop("/api/page/players").json == [
            {"name": "Аня", "picture": "fox", "spoken": "Anya"},
            {"name": "Tom", "picture": "owl", "spoken": ""},
            {"name": "Лев, jr", "picture": "frog", "spoken": ""},
        ]
        anya = page_of(laptop, "Аня").json
        assert (len(anya["games"]), bool(anya["progress"]["pairs"])) == (3, True)
