"""Players and past games."""

from playwright.sync_api import expect

from tests.helpers import WAR
from tests.server.client import Client
from tests.web.family import behind_the_door, press, reveal


def open_player(page, name):
    behind_the_door(page, "#players", f"dialog .person:has-text('{name}')", "#looks summary")


def test_a_player_is_renamed_and_a_taken_animal_is_refused_with_a_reason(open_page, server):
    Client(server.url)("/api/game", WAR)
    page = open_page(server.url)
    open_player(page, "Аня")
    page.check("[name=animal][value=bear]")
    press(page, "#looks .main")
    expect(page.locator(".notice")).to_contain_text("Tom")
    page.check("[name=animal][value=owl]")
    page.fill("[name=name]", "Мария")
    press(page, "#looks .main")
    expect(page.locator("dialog .person")).to_have_text(["Мария", "Tom"])
    expect(page.locator(".seat.owl .name")).to_have_text("Мария")


def test_another_game_after_a_player_was_deleted_asks_who_plays(open_page, server):
    laptop = Client(server.url)
    laptop("/api/game", WAR)
    page = open_page(server.url)
    behind_the_door(page, "#finish")
    open_player(page, "Аня")
    press(page, "#looks .delete")
    press(page, "#confirm")
    expect(page.locator("dialog .person")).to_have_text(["Tom"])
    press(page, "#close")
    press(page, "#rematch")
    expect(page.locator("button.person")).to_have_text(["Tom"])
    assert laptop("/api/page/rematch", {}).status == 400


def test_a_game_that_another_screen_has_deleted_is_only_said_to_be_gone(open_page, server):
    laptop = Client(server.url)
    starts = [laptop("/api/game", WAR).json["event"] for _ in range(2)]
    reveal(server, "KH 5S")
    page = open_page(server.url)
    behind_the_door(page, "#games", ".album button")
    expect(page.locator(".chart")).to_be_visible()
    press(page, "#back")
    laptop(f"/api/page/games/{starts[0]}/delete", {})
    press(page, ".album button:last-child")
    expect(page.locator(".notice")).to_contain_text("That game has been deleted.")
    expect(page.locator(".chart")).to_have_count(0)

    for selector in ".album button", ".delete", "#confirm":
        press(page, selector)
    expect(page.locator("#who")).to_be_visible()
