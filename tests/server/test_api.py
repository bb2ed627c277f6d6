import io
import socket
import zipfile
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from urllib.parse import urlsplit

from companion.pictures import encode_jpeg
from tests.helpers import WAR, frame_of, truth
from tests.server.client import Client


def test_before_any_game(server):
    laptop = Client(server.url)
    for answer in laptop("/api/game"), laptop("/api/undo", {}), laptop("/api/reveals", {"cards": ["KH", "5S"]}):
        assert (answer.status, answer.json) == (404, {"error": "No game has been started. Start one first."})


def test_a_game_by_its_routes(laptop):
    line = laptop("/api/reveals", {"cards": ["KH", "5S"]}).json
    assert line == {"cards": ["KH", "5S"], "call": "win", "winner": 0, "score": [27, 25], "over": False}
    assert laptop("/api/game").json.items() >= (WAR | {"score": [27, 25], "over": False}).items()
    assert laptop("/api/undo", {}).json["score"] == [26, 26]
    assert laptop("/api/counts", {"counts": [0, 52]}).json["outcome"] == {"ending": "all-cards", "winner": 1}


def test_a_retry_counts_once_and_a_stale_request_not_at_all(laptop):
    reveal = {"cards": ["KH", "5S"], "id": "tap", "after": laptop("/api/game").json["event"]}
    assert laptop("/api/reveals", reveal).json == laptop("/api/reveals", reveal).json
    assert laptop("/api/reveals", reveal | {"id": "another"}).status == 409
    assert laptop("/api/game").json["score"] == [27, 25]


def test_a_retry_whose_game_was_deleted_does_not_land_in_the_game_before(laptop):
    start, reveal = laptop("/api/game", WAR).json["event"], {"cards": ["9C", "2D"], "id": "r1"}
    laptop("/api/reveals", reveal)
    laptop(f"/api/page/games/{start}/delete", {})
    assert laptop("/api/reveals", reveal).status == 404
    assert [game["score"] for game in laptop("/api/page/games").json["games"]] == [[26, 26]]


def test_a_chore_that_fails_is_shown_and_stops_neither_the_clock_nor_its_next_turn(laptop, server, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(type(server.services.decks), "status", property(lambda _: 1 / 0))
        laptop.state_when(lambda state: state["faults"])
        laptop("/api/game", WAR | {"minutes": 0.002})
        laptop("/api/reveals", {"cards": ["KH", "5S"]})
        laptop.state_when(lambda state: "Time is up!" in state["match"]["news"])
    assert laptop.state_when(lambda state: not state["faults"])["match"]["seconds_left"] == 0


def test_bad_requests_are_refused_and_change_nothing(laptop):
    before = laptop("/api/game").json
    for path, body, status in [
        ("reveals", {"cards": ["KH", "KH"]}, 400),
        ("reveals", {"cards": ["KH", "\ud800"]}, 400),
        ("reveals", {"cards": ["KH", ""]}, 400),
        ("reveals", {"cards": "KH 5S"}, 400),
        ("reveals", {"cards": ["KH", 5]}, 400),
        ("reveals", {"cards": ["KH", "5S"], "id": "\ud800"}, 400),
        ("reveals", {"cards": ["KH", "5S"], "after": "1"}, 400),
        ("reveals", b"[" * 9000, 400),
        ("reveals", b"\xff\xfe{", 400),
        ("reveals", b" " * 20_000, 413),
        ("counts", {"counts": [True, 51]}, 400),
        ("counts", {"counts": [-1, 53]}, 400),
        ("counts", {"counts": []}, 400),
        ("game", WAR | {"rules": {"deck": 54}}, 400),
        ("game", {}, 400),
        ("game", WAR | {"counts": [52, 0]}, 400),
        ("game", WAR | {"players": ["x" * 41, "Tom"]}, 400),
        ("game", WAR | {"extras": {"learners": [2]}}, 400),
        ("game", WAR | {"more": [[[[[[[[1]]]]]]]]}, 400),
        ("page/speech", {"sentences": [{"text": "a" * 1001}]}, 400),
        ("page/stream", {"url": "file:///film.mp4"}, 400),
        ("page/answer", {"event": 1, "answer": 0}, 409),
        ("page/games/99", None, 404),
        ("undo", {}, 400),
        ("page/mend", {"event": 1}, 400),
        ("page/mend", {"event": "2", "cards": ["KH", "5S"]}, 400),
        ("page/no-round", {"event": 1}, 400),
        ("page/undo", {"event": 1}, 400),
        ("page/start", WAR | {"players": ["Аня", "аня "]}, 400),
        ("undo", None, 405),
        ("frames", b"not a JPEG", 400),
        ("nothing", None, 404),
    ]:
        answer = laptop(f"/api/{path}", body)
        assert (answer.status, list(answer.json)) == (status, ["error"]), (path, body)
    assert laptop("/api/game").json == before


def test_a_learners_answer_that_comes_twice_counts_once(laptop):
    laptop("/api/game", WAR | {"extras": {"learners": [0]}})
    laptop("/api/reveals", {"cards": ["KH", "5S"]})
    answer = {"event": laptop("/api/game").json["event"], "answer": 0}
    first, second = laptop("/api/page/answer", answer), laptop("/api/page/answer", answer)
    assert (first.status, second.status, second.json) == (200, 200, first.json)
    assert laptop("/api/page/answer", answer | {"answer": 1}).status == 409


def said(utterance):
    return " ".join(sentence["text"] for sentence in utterance["sentences"])


def test_when_time_runs_out_the_open_war_stays_in_view(laptop):
    laptop("/api/game", WAR | {"minutes": 1e-9})
    laptop("/api/reveals", {"cards": ["7H", "7S"]})
    state = laptop.state_when(lambda state: "Time is up!" in state["match"]["news"])
    assert (state["match"]["at_war"], "war" in state["match"]["news"][0].lower()) == (True, True)
    assert said(state["say"][-1]) == "Time is up! This is the last round."


def test_a_refusal_is_in_the_language_of_the_browser(laptop):
    answer = laptop("/api/reveals", {"cards": ["KH", "KH"]}, accept_language="de,ru-RU;q=0.9,en;q=0.8")
    assert answer.json["error"] == "K♥ указана дважды. Проверьте масти."
    answer = laptop("/api/page/start", WAR | {"seats": ["left", "left"]}, accept_language="ru")
    assert answer.json["error"] == "Каждому из 2 игроков нужна своя сторона. Выберите разные."


def test_a_browser_that_is_not_paired_gets_a_page_in_its_language(server):
    phone = Client(server.phone_url)
    answer = phone("/", accept="text/html", accept_language="ru")
    assert (answer.status, answer.headers.get_content_type(), phone("/gate.css").status) == (403, "text/html", 200)
    assert "<p>Это устройство" in answer.body.decode()


def test_uploaded_frames_are_read_and_refereed_once(laptop):
    jpeg, first = encode_jpeg(frame_of("demo", 0)), truth("demo")[0]
    while laptop("/api/game").json["score"] == [26, 26]:
        seen = laptop("/api/frames", jpeg, content_type="image/jpeg").json
        assert sorted(card["card"] for card in seen["cards"]) == sorted(first["cards"])
    for _ in range(20):
        laptop("/api/frames", jpeg, content_type="image/jpeg")
    assert laptop("/api/game").json["score"] == first["score"]


def test_open_pages_all_hear_a_call_though_other_connections_stay_silent(laptop, server):
    version = laptop("/api/page/state").json["version"]
    with ExitStack() as stack, ThreadPoolExecutor(20) as pool:
        for url in [server.url, server.phone_url] * 10:
            stack.enter_context(socket.create_connection(("127.0.0.1", urlsplit(url).port)))
        pages = [pool.submit(laptop, f"/api/page/state?seen={version}") for _ in range(20)]
        laptop("/api/reveals", {"cards": ["KH", "5S"]})
        assert {said(page.result().json["say"][-1]) for page in pages} == {"Anya takes it!"}


def test_a_connection_that_stays_silent_is_closed(server, monkeypatch):
    monkeypatch.setattr("companion.server.connections.SILENCE_SECONDS", 0)
    with socket.create_connection(("127.0.0.1", urlsplit(server.url).port), timeout=60) as silent:
        assert silent.recv(1) == b""


def test_the_page_links_to_the_licence_and_the_source(laptop):
    assert b"GNU AFFERO" in laptop("/licence").body
    with zipfile.ZipFile(io.BytesIO(laptop("/source.zip").body)) as source:
        assert {"LICENSE", "companion/rules/war.py", "web/static/main.js"} <= set(source.namelist())
