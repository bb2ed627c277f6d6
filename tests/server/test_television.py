import pytest

from companion.server.television import CODE_SECONDS, MOST_GUESSES, Televisions
from tests.helpers import WAR, Clock
from tests.server.client import Client

FORM = {"content_type": "application/x-www-form-urlencoded"}


@pytest.fixture
def television(server):
    return Client(server.services.pairing.origin)


@pytest.fixture
def code(laptop):
    laptop("/api/page/television/invite", {})
    return laptop("/api/page/pairing").json["television"]["code"]


def type_code(television, code):
    return television("/tv", f"code={code}".encode(), **FORM).status


def test_the_right_code_lets_nobody_in_until_the_laptop_says_yes_and_then_only_to_watch(laptop, television, code):
    assert type_code(television, code) == 200
    assert television("/api/page/state").status == 403
    assert television("/api/page/television/decide", {"yes": True}).status == 403
    laptop("/api/page/television/decide", {"yes": True})
    television("/tv")
    assert television("/api/page/state").status == 200
    for path, body in ("/api/game", WAR), ("/api/page/pause", {"paused": True}), ("/api/page/games", None):
        assert "only watches" in television(path, body).json["error"]


def test_a_no_ends_the_invitation(laptop, television, code):
    type_code(television, code)
    laptop("/api/page/television/decide", {"yes": False})
    television("/tv")
    assert (television("/api/page/state").status, type_code(television, code)) == (403, 403)


def test_a_second_screen_cannot_use_a_code_or_its_approval(server, laptop, television, code):
    other = Client(television.url)
    assert (type_code(television, code), type_code(other, code)) == (200, 403)
    laptop("/api/page/television/decide", {"yes": True})
    other("/tv")
    assert other("/api/page/state").status == 403


def test_a_few_wrong_guesses_void_the_code(laptop, television, code):
    assert {type_code(television, "x") for _ in range(MOST_GUESSES)} == {403}
    assert (type_code(television, code), laptop("/api/page/pairing").json["television"]["code"]) == (403, None)


def test_a_code_expires():
    televisions = Televisions(clock := Clock())
    televisions.invite()
    code = televisions.invitation.code
    clock.now += CODE_SECONDS
    assert televisions.ask(code, "192.168.1.9") is None
