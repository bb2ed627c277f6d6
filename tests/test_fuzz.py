"""Seeded mutations of good inputs, over every parser and route. Each must be taken or clearly refused."""

import copy
import json
import random
from contextlib import suppress
from urllib.parse import quote

import numpy as np
import pytest

from companion.camera.stills import decode_frame
from companion.errors import CompanionError
from companion.match import Match, Setup
from companion.pictures import encode_jpeg
from companion.rules import Card, HouseRules
from companion.session.recording import opened
from companion.session.watching import watch
from companion.store import Settings
from companion.vision.deck import deck_files
from companion.vision.deck.taught import TaughtDeck
from tests.helpers import FIXTURES, WAR, moves, serving, setup
from tests.server.client import Client

ODD = [None, True, -1, 0, 99, 2**70, 10**400, 1e308, float("nan"), float("inf"), "", "\0", "\ud800", "я" * 99, "../x"]
ODD += ["KH", "{0}", "%s", [], {}, [[]], [None, None], [1e308, -1], ["KH", {}], {"a": [1]}, [[1, 2], [3]]]
SCRAPS = [b"\0", b"\xff", b"\n", b'"', b"[", b"-", b"1e999", b"NaN", b"9" * 30, "♥Т".encode(), b"=", b"#:", b" "]
BODIES = {
    "game": WAR
    | {"seats": ["left", "right"], "rules": {"deck": "36"}, "minutes": 5, "counts": [20, 16]}
    | {"extras": {"spoken": ["a", "b"], "pictures": ["fox", "owl"], "letters": "JQKA", "learners": [0]}},
    "reveals": {"cards": ["KH", "5S"], "id": "a"},
    "counts": {"counts": [30, 22]},
    "undo": {"id": "b"},
    "page/start": WAR | {"minutes": 5},
    "page/mend": {"event": 2, "cards": ["2H", "5S"]},
    "page/seats": {"spots": [[1, 2], [300, 4]], "reach": 90},
    "page/answer": {"event": 2, "answer": 0},
    "page/more-time": {"id": "c"},
    "page/last-round": {"id": "d"},
    "page/pause": {"paused": False},
    "page/chances": {"shown": True},
    "page/speech": {"sentences": [{"text": "War!", "priority": 4, "brief": "", "effect": "war"}], "intervals": [2]},
    "page/voice/greeting": {"players": [{"name": "Аня", "spoken": "a", "picture": "fox"}]},
    "page/voice/name": {"name": "Аня", "spoken": "", "picture": "owl"},
    "page/voice/settings": {"brief": True, "speed": 1.2, "sounds": False, "browser_voice": False},
    "page/voice/recording/delete": {"name": "Аня"},
    "page/speaker": {"device": "a"},
    "page/lenses": {"names": ["a"], "lens": 0, "owner": "a"},
    "page/lens": {"lens": 0},
    "page/stream": {"url": ""},
    "page/pairing/revoke": {"device": "a"},
    "page/decks/suit": {"suit": 0, "size": 36},
    "page/decks/finish": {"name": "a", "size": 36},
    "page/decks/choose": {"name": "a"},
    "page/decks/delete": {"name": "a"},
    "page/ready": {},
    "page/finish": {},
    "page/seat": {"seat": 0, "place": [0.9, 0.5]},
    "page/television/decide": {"yes": True},
    "page/camera-off": {},
    "page/demo/end": {},
}
ADDRESSES = ["/api/page/state?seen=", "/api/page/games?before=", "/api/page/games/", "/pair/", "/static/", "/api/game?"]


def scrambled(data, chance):
    for _ in range(chance.randint(1, 3)):
        at = chance.randrange(len(data) + 1)
        data = data[:at] + chance.choice([b"", chance.randbytes(1), *SCRAPS]) + data[at + chance.choice([0, 1, 4]) :]
    return data[: chance.randrange(len(data) + 1)] if chance.random() < 0.1 else data


def bent(value, chance):
    """The same JSON, with one part of it replaced."""
    if not isinstance(value, dict | list) or not value or chance.random() < 0.15:
        return chance.choice(ODD)
    value = copy.copy(value)
    key = chance.choice(list(value) if isinstance(value, dict) else range(len(value)))
    value[key] = bent(value[key], chance)
    return value


def malformed(value, chance):
    if chance.random() < 0.25:
        return scrambled(json.dumps(value).encode(), chance)
    return json.dumps(bent(value, chance)).encode()


def typed_game(chance, _):
    match = Match(setup())
    for move in moves(scrambled("#: game=war deck=52\nKH 5S\n7♥ 7п\n?\n= 30 22\ntime\nТч 2c".encode(), chance)):
        match = match.after(move)


def card(chance, _):
    Card.parse(scrambled(b"10H", chance).decode(errors="replace"))


def rules(chance, _):
    name, _, value = scrambled(b"war-cards=3", chance).decode("latin-1").partition("=")
    HouseRules.parse({name: value})


def agreement(chance, _):
    Setup.from_json(
        BODIES["game"] | {name: bent(BODIES["game"][name], chance) for name in chance.sample([*BODIES["game"]], 1)}
    )


def taught_deck(chance, folder):
    (folder / "decks").mkdir(exist_ok=True)
    (folder / "decks/a.deck.zip").write_bytes(scrambled((FIXTURES / "formats/decks/v1.deck.zip").read_bytes(), chance))
    TaughtDeck(deck_files.load(folder, "a"))


def recording(chance, folder):
    lines = (FIXTURES / "formats/sightings-v1.jsonl").read_bytes().splitlines()
    number = chance.randrange(len(lines))
    lines[number] = malformed(json.loads(lines[number]), chance)
    (folder / "a.jsonl").write_bytes(b"\n".join(lines))
    list(watch(opened(folder / "a.jsonl"), setup()))


def settings(chance, folder):
    (folder / "settings.json").write_bytes(
        malformed(json.loads((FIXTURES / "formats/settings.json").read_bytes()), chance)
    )
    assert isinstance(Settings(folder).preferences.devices, dict)
    for aside in folder.glob("*damaged*"):
        aside.unlink()


def frame(chance, _):
    decode_frame(scrambled(encode_jpeg(np.full((40, 60, 3), 90, np.uint8)), chance))


@pytest.mark.parametrize("parse", [typed_game, card, rules, agreement, taught_deck, recording, settings, frame])
def test_a_parser_takes_or_clearly_refuses(parse, tmp_path, thorough):
    for seed in range(1000 if thorough else 100):
        with suppress(CompanionError):
            parse(random.Random(seed), tmp_path)


def test_no_request_breaks_the_server_and_a_refused_one_changes_nothing(tmp_path, thorough):
    chance, refused = random.Random(0), 0
    with (tmp_path / "errors").open("w") as errors, serving(tmp_path / "data", stderr=errors) as (_, urls):
        laptop = Client(urls["url"])
        laptop("/api/game", WAR)
        laptop("/api/reveals", {"cards": ["QH", "4S"]})
        game = laptop("/api/game").json
        while refused < (10_000 if thorough else 500):
            path, body = chance.choice([*BODIES.items(), ("frames", {}), (None, None)])
            if path:
                sent = (
                    f"/api/{path}",
                    malformed(body | ({"after": game["event"]} if chance.random() < 0.3 else {}), chance),
                )
            else:
                sent = chance.choice(ADDRESSES) + quote(scrambled(b"1.csv", chance)), None
            answer = laptop(*sent)
            assert answer.status < 500, sent
            before, game = game, laptop("/api/game").json
            if answer.status == 200:
                assert laptop("/api/page/state").status == 200, sent
            else:
                refused += 1
                assert (list(answer.json), game) == (["error"], before), sent
    assert (tmp_path / "errors").read_text() == ""
