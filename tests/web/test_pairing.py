"""Phones and televisions, as the laptop sees them."""

import pytest
from playwright.sync_api import expect

from tests.helpers import FILMS, WAR
from tests.server.client import Client
from tests.web.family import behind_the_door, expect_score, press, reveal


@pytest.fixture
def laptop(open_page, server):
    """It shows the code, on a clock that the test winds."""
    page = open_page(server.url)
    page.clock.install()
    behind_the_door(page, "#cameras", "#use-phone")
    expect(page.locator("#code")).to_have_attribute("src", Client(server.url)("/api/page/pairing").json["code"])
    return page


def test_when_no_phone_comes_it_says_what_to_try_in_order(laptop):
    expect(laptop.locator("#phone-help li").first).to_be_hidden()
    laptop.clock.fast_forward(31_000)
    expect(laptop.locator("#phone-help li:visible")).to_contain_text(["same Wi-Fi", "hotspot", "firewall", "VPN"])


def test_two_phones_are_told_apart_the_one_that_films_is_marked_and_an_unpaired_one_is_told(laptop, open_page, server):
    Client(server.phone_url)(server.phone_url, user_agent="Android")
    phone = open_page(server.phone_url, film=FILMS / "pasha.mp4", user_agent="Android")
    expect(laptop.locator("#devices li > span")).to_have_text(["Android 1", "Android 2 filming"])
    press(laptop, "#devices li:last-child button")
    expect(phone.locator("main")).to_contain_text("not paired")


def test_another_address_can_be_chosen_and_a_lost_network_is_named(laptop, server, set_addresses):
    first_code = laptop.get_attribute("#code", "src")
    set_addresses("127.0.0.1", "127.0.0.2")
    server.services.follow_network()
    press(laptop, "#phone-help summary")
    press(laptop, "[name=address][value='127.0.0.2']")
    expect(laptop.locator("#code")).not_to_have_attribute("src", first_code)
    assert server.phone_url.startswith("https://127.0.0.2:")
    set_addresses()
    server.services.follow_network()
    expect(laptop.locator("#no-network")).to_contain_text("hotspot")


def test_a_television_joins_by_a_code_that_the_laptop_approves_and_only_watches(open_page, server):
    laptop = open_page(server.url)
    behind_the_door(laptop, "#television")
    television = open_page(laptop.inner_text(".code.address"))
    television.fill("#code", laptop.inner_text("#short-code"))
    television.keyboard.press("Enter")
    expect(television.locator("main")).to_contain_text("on the laptop")
    press(laptop, "#admit")
    expect(television.locator("h1")).to_have_text("Waiting for a game")
    Client(server.url)("/api/game", WAR)
    reveal(server, "KH 5S")
    expect_score(television, 27, 25)
    expect(television.locator("button")).to_have_count(0)
