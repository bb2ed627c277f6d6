from itertools import takewhile

import pytest
from playwright.sync_api import expect

from companion.camera.sources import Film
from companion.pictures import Frame
from companion.session.recording import filmed
from tests.helpers import FILMS, truth
from tests.server.client import Client
from tests.vision.faults import turned
from tests.web.family import behind_the_door, expect_score, heard, press, set_up, start, voices

WATCHING = "sessionStorage.setItem('films', 'false')"
NOT_ALLOWED = "MediaDevices.prototype.getUserMedia = () => Promise.reject(new DOMException('', 'NotAllowedError'))"


@pytest.mark.parametrize(
    ("game", "locale", "names"),
    [
        ("war", "en-GB", ["Anya", "Tom", "Tom", "Tom", "Anya", "Anya"]),
        ("pasha", "ru-RU", ["Аня", "Том"]),
        pytest.param("war", "ru-RU", ["Аня", "Том", "Том", "Том", "Аня", "Аня"], marks=pytest.mark.thorough),
    ],
)
def test_a_paired_phone_is_the_camera_and_the_laptop_speaks(open_page, server, game, locale, names):
    film, laptop = "demo" if game == "war" else game, open_page(server.url, locale=locale)
    set_up(laptop, "Аня", "Tom", game=game)
    phone = open_page(server.phone_url, film=FILMS / f"{film}.mp4", viewport={"width": 360, "height": 740})
    heard(laptop, *names)
    expect_score(laptop, *truth(film)[-1]["score"])
    expect(laptop.locator(".monitor img")).to_be_visible()
    assert (voices(laptop), voices(phone)) == ({"built-in"}, set())
    phone.close()
    heard(laptop, "The clock is stopped." if locale == "en-GB" else "Часы остановлены.")


def test_a_picture_that_turns_in_mid_game_keeps_the_players_in_their_seats(open_page, server, tmp_path):
    turn, reveals = turned(5, "half"), truth("demo")[:2]
    frames = takewhile(lambda frame: frame.t < 11, Film(FILMS / "demo.mp4").frames())
    list(filmed((Frame(each.t, turn(each.t, each.picture)) for each in frames), film := tmp_path / "turning.avi"))
    laptop = open_page(server.url)
    set_up(laptop, "Аня", "Tom")
    open_page(server.phone_url, film=film)
    expect(laptop.locator(f".best [data-card='{reveals[1]['cards'][1]}']")).to_be_visible()
    events = Client(server.url)("/api/events?after=0").json["events"]
    assert [each["cards"] for each in events if "call" in each][:2] == [each["cards"] for each in reveals]


def test_a_phone_that_joins_in_mid_game_shows_its_viewfinder_and_a_new_tab_films_at_once(open_page, server):
    start(open_page(server.url), "Аня", "Tom", game="pasha")
    phone = open_page(server.phone_url, film=FILMS / "pasha.mp4")
    expect(phone.locator("#table .live img")).to_be_visible()
    address = phone.url
    phone.evaluate("sessionStorage.clear()")
    phone.goto("about:blank")
    with phone.expect_response("**/api/frames") as sent:
        phone.goto(address)
    assert sent.value.ok
    press(phone, "#ready")
    expect(phone.locator("#game")).to_be_visible()


def test_the_laptops_own_camera_comes_back_after_a_reload_and_is_not_missed_when_turned_off(open_page, server):
    page = open_page(server.url, film=FILMS / "pasha.mp4")
    set_up(page, "Аня", "Tom", game="pasha")
    press(page, "#camera-on")
    expect(page.locator(".live img")).to_be_visible()
    page.reload()
    expect(page.locator("#game .live img")).to_be_visible()
    behind_the_door(page, "#cameras", "#camera-off")
    Client(server.url).state_when(lambda state: state["camera"] == "off")


def test_one_device_speaks_and_asks_to_be_heard_with_the_silent_switch_on(open_page, server):
    laptop, phone = (
        open_page(server.url),
        open_page(server.phone_url, before=f"{WATCHING}; navigator.audioSession = {{}}"),
    )
    behind_the_door(phone, "#voice", "[name=speaks]")
    Client(server.url).state_when(lambda state: state["speaker"])
    start(laptop, "Аня", "Tom")
    heard(phone, "Turn your top cards!")
    assert (voices(laptop), phone.evaluate("navigator.audioSession.type")) == (set(), "playback")


def test_a_refused_camera_names_the_systems_settings_and_the_notice_stays_closed(open_page, server):
    phone = open_page(server.phone_url, before=NOT_ALLOWED, viewport={"width": 360, "height": 640})
    expect(phone.locator(".notice")).to_contain_text("system's settings")
    expect(phone.locator(".notice")).to_be_in_viewport(ratio=1)
    press(phone, ".notice button")
    start(phone, "Аня", "Tom")
    expect(phone.locator(".notice")).to_have_count(0)
