"""Mending, also from two screens at once."""

from playwright.sync_api import expect

import companion
from companion.camera.sources import Film
from tests.helpers import FILMS, WAR, cards, truth
from tests.server.client import Client
from tests.web.family import behind_the_door, expect_score, heard, press, reveal, start, tap


def oops(page, *selectors):
    for selector in "#oops", *selectors:
        press(page, selector)


def test_each_kind_of_mend_takes_two_or_three_taps(open_page, server):
    page = open_page(server.url)
    start(page, "Anna", "Tom")
    tap(page, "KH", "5S")
    reveal(server, "QH 4S")
    expect_score(page, 28, 24)
    oops(page, "#rounds li:last-child .who[value='1']")
    expect_score(page, 26, 26)
    heard(page, "Anna gives Tom 2 cards.")
    oops(page, ".no-round")
    expect_score(page, 25, 27)
    oops(page, "#rounds [value='5S']", ".deck [value=AS]")
    expect_score(page, 27, 25)
    oops(page, "#undo")
    expect_score(page, 25, 27)
    oops(page, "#redo")
    expect_score(page, 27, 25)


def test_a_mend_keeps_what_another_screen_has_mended_meanwhile(open_page, server):
    page, other = open_page(server.url), open_page(server.url)
    start(page, "Anna", "Tom")
    reveal(server, "2C 8D")
    expect_score(page, 25, 27)
    oops(page, "#rounds [value='8D']")
    oops(other, "#rounds [value='2C']", ".deck [value=AC]")
    expect_score(page, 27, 25)
    press(page, ".deck [value='9D']")
    expect(other.locator(".laid [data-card='9D']")).to_be_visible()
    assert server.session.state().match.last_reveal.call.cards == cards("AC 9D")


def test_five_more_minutes_from_two_screens_at_once_are_five(open_page, server):
    Client(server.url)("/api/game", WAR | {"minutes": 10})
    page, other = open_page(server.url), open_page(server.url)
    press(other, "#door")
    held = []
    other.route("**/more-time", lambda route: held.append(route))
    press(other, "#more-time")
    behind_the_door(page, "#more-time")
    expect(other.locator("#clock")).to_have_text("15:00")
    held[0].continue_()
    expect(other.locator(".notice")).to_contain_text("The game has moved on")
    assert server.session.state().match.minutes == 15


def test_a_count_pauses_the_game_and_is_refused_once_that_has_moved_on(open_page, server):
    page = open_page(server.url)
    start(page, "Anna", "Tom")
    oops(page, "#count-cards")
    expect(page.locator(".paused")).to_be_visible()
    reveal(server, "9C 2D")
    page.locator("[name=count]").first.fill("30")
    press(page, "dialog .main")
    expect(page.locator(".notice")).to_contain_text("The game has moved on")
    press(page, "dialog .main")
    expect_score(page, 30, 22)
    expect(page.locator(".paused")).to_be_hidden()


def test_a_recording_is_saved_on_request_replays_with_no_flags_and_can_be_deleted(open_page, server):
    page, folder = open_page(server.url), server.services.data / "recordings"
    start(page, "Аня", "Tom", game="pasha")
    for frame in Film(FILMS / "pasha.mp4").frames():
        server.session.cameras.look(frame.picture, "film", frame.t)
    oops(page, "#recording")
    assert not folder.exists()
    press(page, "#save")
    expect(page.locator("#recording-saved")).to_contain_text(".jsonl")
    [path] = folder.iterdir()
    calls = [line.cards for line in companion.watch(path) if isinstance(line, companion.CallLine)]
    assert calls == [cards(" ".join(each["cards"])) for each in truth("pasha")]

    press(page, "#close")
    behind_the_door(page, "#saved", "li:has-text('A recording of play') .delete", "#confirm")
    expect(page.locator("li:has-text('A recording of play')")).to_have_count(0)
    assert not path.exists()
