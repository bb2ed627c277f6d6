"""What the first release promised. These tests use only what its manual named, and are never to be edited to pass."""

import json
import shutil
from urllib.parse import urlsplit

import pytest

from companion.rules import (
    GAMES,
    Card,
    HouseRules,
    IllegalMoveError,
    Pasha,
    ThreePlayerWar,
    UnknownCardError,
    UnknownRuleError,
    War,
)
from tests.helpers import FILMS, FIXTURES, companion, json_lines, serving
from tests.server.client import Client

SAMPLES = FIXTURES / "formats/first-release"
"""Written by the first release. `expected.json` holds what that release answered about them."""
EXPECTED = json.loads((SAMPLES / "expected.json").read_text("utf-8"))
FLAGS = {
    "serve": "--port --host --camera --deck --data-dir --no-browser",
    "watch": "--players --minutes --speak --game --seats --rule --record --record-film --deck",
    "judge": "--game --rule --players --chances",
    "read": "--annotate --out --deck",
    "teach": "--camera --cards --yes --replace",
    "doctor": "",
}


def holds(given, promised):
    """Fields may be added."""
    if isinstance(promised, dict):
        return all(name in given and holds(given[name], value) for name, value in promised.items())
    if isinstance(promised, list):
        return len(given) == len(promised) and all(map(holds, given, promised))
    return given == promised


def calls(done):
    assert done.returncode == 0, done.stderr
    return [line for line in json_lines(done.stdout) if "call" in line]


@pytest.fixture
def data(tmp_path):
    return shutil.copytree(SAMPLES / "data", tmp_path / "data")


def test_the_python_names():
    import companion.rules

    names = "FULL_DECK GAMES RANKS SUITS AmbiguousCardError Call Card Cards Counts Ending Game HouseRules Outcome Pasha"
    assert {*names.split(), "Rank", "Suit", "Time", "Turn", "Verdict"} <= set(companion.rules.__all__)
    assert [GAMES[name] for name in ("war", "war3", "pasha")] == [War, ThreePlayerWar, Pasha]
    call, game = War.deal(HouseRules(war_cards=3)).reveal(Card.parse("KH"), Card.parse("KS"))
    assert (call.verdict, call.winner, call.score, call.over, call.uncertain) == ("war", None, (26, 26), False, False)
    assert game.turns()[0].face_down == 3
    game = game.gap().set_counts(30, 22).time_up()
    assert (game.score, game.uncertain, game.outcome()) == ((30, 22), False, None)
    assert Pasha.deal(HouseRules(deck=36)).score == (18, 18)
    for error, misuse in {
        UnknownCardError: lambda: Card.parse("1X"),
        UnknownRuleError: lambda: HouseRules(deck=40),
        IllegalMoveError: lambda: game.set_counts(30, 21),
    }.items():
        with pytest.raises(error):
            misuse()


@pytest.mark.parametrize(("command", "flags"), FLAGS.items())
def test_the_flags(command, flags):
    words = companion(command, "--help").stdout.replace("[", " ").replace("]", " ").split()
    assert {"--json", "--language", *flags.split()} <= set(words)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16", "cp1251"])
def test_judge(tmp_path, encoding):
    typed = (
        "Sunday's game\n#: game=war deck=36\nKH 6S\n7h, 7п  # a war\nТп Дч\n?\n// note\n6c;8d\nвремя\n10d 7c\n= 16 20\n"
    )
    (tmp_path / "game.txt").write_text(typed, encoding, newline="\r\n")
    done = companion("judge", tmp_path / "game.txt", "--json", "--chances", "--rule", "war-cards=3", "--players", "A,B")
    lines = [
        {"cards": ["KH", "6S"], "call": "win", "winner": 0, "score": [19, 17], "over": False},
        {"cards": ["7H", "7S"], "call": "war", "winner": None, "score": [19, 17], "over": False},
        {"cards": ["AS", "QH"], "call": "win", "winner": 0, "score": [24, 12], "over": False},
        {"cards": ["6C", "8D"], "winner": 1, "score": [23, 13], "uncertain": True},
        {"cards": ["10D", "7C"], "winner": 0, "score": [24, 12], "over": False, "uncertain": True},
        {"ending": "time", "winner": 1, "score": [16, 20], "over": True},
    ]
    assert holds(json_lines(done.stdout), lines)
    assert [sum(call["chances"]) for call in calls(done)] == pytest.approx([1] * 5, abs=0.001)


def test_judge_refuses_an_impossible_line_with_status_2():
    done = companion("judge", "--json", typed="KH 5S\nQH QH\n")
    assert (done.returncode, len(done.stderr.splitlines()), "2" in done.stderr) == (2, 1, True)


def test_read(tmp_path):
    done = companion("read", "--json", "--annotate", "--out", tmp_path, "gone.jpg", FIXTURES / "photos/01.jpg")
    gone, photo = json_lines(done.stdout)
    assert (done.returncode, gone["file"], "error" in gone) == (1, "gone.jpg", True)
    assert {"file", "cards", "face_down", "unreadable", "jokers"} <= photo.keys()
    assert {"card", "confidence", "corners", "on_top", "shown"} <= photo["cards"][0].keys()
    assert photo["annotated"] == str(tmp_path / "01.seen.jpg")


@pytest.mark.thorough
def test_watch():
    done = companion("watch", FILMS / "pasha.mp4", "--game", "pasha", "--seats", "left,right", "--json")
    assert holds(calls(done), [line | {"t": pytest.approx(line["t"], abs=1)} for line in EXPECTED["recording"]])


def test_the_routes(tmp_path):
    with serving(tmp_path) as (_, urls):
        laptop, phone = Client(urls["url"]), Client(urls["phone_url"])
        assert (laptop("/api/game").status, phone("/api/game").status) == (404, 403)
        phone(phone.url)
        agreed = {
            "game": "war",
            "players": ["Аня", "Tom"],
            "seats": ["top", "bottom"],
            "minutes": 5,
            "counts": [30, 22],
        }
        agreed["rules"] = {"war-cards": "3"}
        game = phone("/api/game", agreed).json
        assert holds(game, agreed | {"score": [30, 22], "over": False, "outcome": None, "uncertain": False})
        reveal = {"cards": ["KH", "5S"], "id": "a", "after": game["event"]}
        call = {"cards": ["KH", "5S"], "call": "win", "winner": 0, "score": [31, 21], "over": False}
        assert holds([laptop("/api/reveals", reveal).json for _ in range(2)], [call, call])
        refusals = [
            laptop("/api/reveals", reveal | {"id": "b"}),
            laptop("/api/reveals", {"cards": ["QH", "5S"], "id": "a"}),
            laptop("/api/reveals", {"cards": ["KH", "KH"]}),
            laptop("/api/counts", {"counts": [30, 21]}),
            laptop("/api/undo", {}, Origin="http://other.invalid"),
            laptop("/api/undo", {"id": "x" * 20_000}),
        ]
        assert [answer.status for answer in refusals] == [409, 409, 400, 400, 403, 413]
        assert all(answer.json["error"] for answer in refusals)
        ended = {"score": [52, 0], "over": True, "outcome": {"winner": 0, "ending": "all-cards"}}
        assert holds(laptop("/api/counts", {"counts": [52, 0]}).json, ended)
        assert [laptop("/api/undo", {}).json["score"] for _ in range(2)] == [[31, 21], [30, 22]]
        seen = laptop("/api/frames", (FIXTURES / "photos/01.jpg").read_bytes(), content_type="image/jpeg").json
        assert {"cards", "face_down", "unreadable", "jokers"} <= seen.keys()


def test_its_games_and_settings_open_whole(data):
    with serving(data) as (_, urls):
        laptop, state = Client(urls["url"]), Client(urls["url"])("/api/page/state").json
        assert (state["faults"], state["decks"]["deck"], state["chances"]) == ([], "animals", True)
        assert holds(laptop("/api/game").json, EXPECTED["game"])
        assert holds(laptop("/api/page/games").json["games"], EXPECTED["games"])
        assert [event["event"] for event in laptop("/api/events?after=1").json["events"]] == [*range(2, 22), 23]
        for game in EXPECTED["games"]:
            exported = laptop(f"/api/page/games/{game['id']}.txt").body.decode("utf-8-sig")
            _, rules, *moves = exported.splitlines()
            _, old_rules, *old_moves = (SAMPLES / f"exports/game-{game['id']}.txt").read_text("utf-8").splitlines()
            assert (moves, set(rules.split()) >= set(old_rules.split())) == (old_moves, True)
        phone = Client(f"https://{urlsplit(urls['phone_url']).netloc}/")
        assert phone("/api/game", Cookie=f"companion_pairing={EXPECTED['cookie']}").status == 200
        assert laptop("/api/reveals", {"cards": ["AH", "2S"]}).json["score"] == [25, 27]


def test_its_taught_deck_is_read_with_todays_models(data):
    done = companion("read", "--json", SAMPLES / "taught-cards.jpg", "--deck", "animals", "--data-dir", data)
    assert {seen["card"] for seen in json_lines(done.stdout)[0]["cards"]} == set(EXPECTED["taught_cards"])


def test_its_recording_replays_to_the_same_calls():
    done = companion("watch", SAMPLES / "pasha.jsonl", "--game", "pasha", "--json")
    assert holds(calls(done), [line | {"t": pytest.approx(line["t"], abs=1)} for line in EXPECTED["recording"]])


@pytest.mark.parametrize("game", EXPECTED["games"], ids=lambda game: game["game"])
def test_its_text_exports_are_judged_to_the_same_score(game):
    done = companion("judge", "--json", SAMPLES / f"exports/game-{game['id']}.txt")
    assert (done.returncode, json_lines(done.stdout)[-1]["score"]) == (0, game["score"])
