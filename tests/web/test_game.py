"""The game screen: rounds, wars, endings and questions."""

import cv2
from playwright.sync_api import expect

from companion.match import Gap
from tests.helpers import WAR
from tests.server.client import Client
from tests.vision.staged import staged
from tests.web.family import behind_the_door, double_tap, expect_score, heard, keep_showing, press, reveal, start, tap

MIDDLES = "all => all.map((node) => (({ x, width }) => x + width / 2)(node.getBoundingClientRect()))"


def test_a_war_shows_what_to_lay_and_its_cards_fly_to_the_winners_stock(open_page, server):
    page = open_page(server.url, reduced_motion="no-preference")
    start(page, "Anna", "Tom", war_cards="3")
    reveal(server, "7H 7S")
    expect(page.locator(".to-lay .card")).to_have_count(4)
    expect(page.locator(".pot")).to_have_text("2")
    expect(page.locator(".player .alarm")).to_have_count(2)
    reveal(server, "2C 9D")
    expect(page.locator(".laid.won")).to_have_count(10)
    for seat, mood in enumerate(("sulk", "cheer")):
        expect(page.locator(".player .animal").nth(seat)).to_contain_class(mood)
    page.evaluate("document.querySelectorAll('.laid').forEach((card) => card.getAnimations()[0].finish())")
    stock = page.locator(".stock").last.bounding_box()
    assert all(0 < x - stock["x"] < stock["width"] for x in page.eval_on_selector_all(".laid", MIDDLES))


def test_with_reduced_motion_nothing_moves(open_page, server):
    page = open_page(server.url, reduced_motion="reduce")
    start(page, "Anna", "Tom")
    reveal(server, "7H 7S", "2C 9D")
    behind_the_door(page, "#finish")
    expect(page.locator(".medal").first).to_be_visible()
    assert page.evaluate("document.getAnimations().length") == 0


def test_the_last_rounds_winner_is_marked_though_the_other_wins_and_everyone_gets_a_medal(open_page, server):
    page, other = open_page(server.url), open_page(server.phone_url, before="sessionStorage.setItem('films', 'false')")
    start(page, "Anna", "Tom")
    reveal(server, "AH 5S", "9C 2D", "QC 3D")
    behind_the_door(page, "#last-round")
    expect(other.locator("#clock.last")).to_be_visible()
    reveal(server, "JH KS")
    expect(page.locator(".best .card")).to_have_attribute("data-card", "KS")
    expect(page.locator(".seat:has(.picture-crown) .name")).to_have_text("Anna")
    expect(page.locator(".medals")).to_have_text(["3 wins in a row Played 1 ace", "Won 1 round"], use_inner_text=True)
    press(other, "#rematch")
    expect_score(page, 26, 26)
    behind_the_door(page, "#players", "dialog .person")
    expect(page.locator(".portrait .medal")).to_have_count(3)


def test_first_to_ten_rounds_and_an_end_in_a_pause(open_page, server):
    page = open_page(server.url)
    for selector in "#options", "label:has-text('First to 10 rounds')", "#done":
        press(page, selector)
    start(page, "Anna", "Tom")
    reveal(server, *["KH 5S"] * 10)
    expect(page.locator(".seat:has(.player .picture-crown) .name")).to_have_text("Anna")
    press(page, "#rematch")
    press(page, "#blind .no")
    press(page, "#pause")
    behind_the_door(page, "#finish")
    expect(page.locator("#game")).to_have_class("scene over")


def test_an_uncertain_end_asks_for_a_count_and_changes_nothing_that_was_typed(open_page, server):
    page = open_page(server.url)
    start(page, "Anna", "Tom")
    server.session.submit(Gap())
    behind_the_door(page, "#finish")
    press(page, "#count .yes")
    first, second = page.locator("[name=count]").all()
    first.fill("25")
    expect(second).to_have_value("27")
    second.fill("26")
    expect(page.locator("dialog .hint")).to_contain_text("That makes 51, and I expected 52.")
    press(page, "dialog .main")
    expect_score(page, 25, 26)
    expect(page.locator(".seat:has(.picture-crown) .name")).to_have_text("Tom")


def test_piles_that_are_left_at_the_end_make_room_for_the_medals(open_page, server):
    Client(server.url)("/api/game", WAR | {"game": "pasha"})
    reveal(server, "7H 5S", "9D 2C")
    page = open_page(server.url)
    expect(page.locator(".laid:visible")).to_have_count(4)
    behind_the_door(page, "#finish")
    expect(page.locator(".medal").first).to_be_visible()
    expect(page.locator(".laid:visible")).to_have_count(0)


def test_a_player_with_no_stock_is_shown_to_turn_the_pile_over(open_page, server):
    Client(server.url)("/api/game", WAR | {"game": "pasha", "counts": [2, 50]})
    reveal(server, "7H 5S", "9D 2C")
    page = open_page(server.url)
    expect(page.locator(".seat:has(.picture-turn-over) .name")).to_have_text("Аня")
    expect(page.locator(".laid:not(.won)")).to_have_count(4)


def test_a_double_tap_does_what_one_tap_does(open_page, server):
    laptop, page = Client(server.url), open_page(server.url)
    laptop("/api/game", WAR | {"minutes": 10, "extras": {"learners": [0]}})
    reveal(server, "KH 5S")
    double_tap(page, ".answer[value='0']", apart=250)
    expect_score(page, 27, 25)
    double_tap(page, "#pause")
    expect(page.locator(".paused")).to_be_visible()
    press(page, "#door")
    double_tap(page, "#more-time")
    press(page, "#oops")
    double_tap(page, "#undo")
    laptop("/api/counts", {"counts": [52, 0]})
    double_tap(page, "#rematch", apart=30)
    expect_score(page, 26, 26)
    kinds = [event["kind"] for event in laptop("/api/events?after=1").json["events"]]
    assert kinds[2:] == ["more-time", "undo", "counts", "start"]


def test_a_whole_game_by_keyboard(open_page, server):
    page = open_page(server.url)

    def tab_to(selector):
        page.locator(selector).first.wait_for()
        for _ in range(70):
            if page.evaluate("selector => document.activeElement.matches(selector)", selector):
                return
            page.keyboard.press("Tab")
        raise AssertionError(f"{selector} is out of the keyboard's reach")

    def use(*selectors):
        for selector in selectors:
            tab_to(selector)
            page.keyboard.press("Enter")

    tab_to("[name=newcomer]")
    page.keyboard.type("Anna\nTom\n")
    use("#start", "#no-talk-through", "#no-camera", "#enter", ".deck [value='2C']", ".deck [value='3C']")
    expect_score(page, 25, 27)
    use("#oops", "#rounds .who[value='0']")
    expect_score(page, 27, 25)
    expect(page.locator("#oops")).to_be_focused()
    page.keyboard.press("u")
    expect_score(page, 25, 27)
    use("#door", "#finish", "#rematch")
    expect_score(page, 26, 26)


def test_a_name_stays_text(open_page, server):
    page, name = open_page(server.url), "<img src=x onerror=alert(1)>"
    start(page, name, "{name} & Co")
    tap(page, "KH", "5S")
    expect(page.locator("#headline")).to_contain_text(name)
    behind_the_door(page, "#games", ".album button")
    expect(page.locator(".sheet-body > .podium")).to_contain_text(name)
    assert page.locator("img[src=x]").count() == 0


def test_the_demo_needs_no_camera_and_gives_the_game_back(open_page, server):
    page = open_page(server.url)
    start(page, "Anna", "Tom")
    tap(page, "2H", "5S")
    behind_the_door(page, "#demo")
    heard(page, "Fox")
    press(page, "#end-demo")
    expect_score(page, 25, 27)
    assert server.session.state().clock_running


def test_a_screen_that_has_lost_the_program_says_so_and_stops_its_clock(open_page, server):
    page = open_page(server.url)
    start(page, "Anna", "Tom")
    page.route("**/api/**", lambda route: route.abort())
    reveal(server, "KH 5S")
    expect(page.locator("#headline")).to_contain_text("I can't reach the referee.")
    expect(page.locator("#clock")).to_have_class("waits")
    page.unroute("**/api/**")
    expect(page.locator("#headline")).to_contain_text("Anna")


def test_an_unreadable_card_is_asked_about_and_remembered(open_page, server):
    page, kept = open_page(server.url), server.services.data / "decks/ordinary.cards.zip"
    start(page, "Anna", "Tom")
    picture, (_, corners) = staged(("KH", -1.1, 0, 0), ("QC", 1.1, 0, 0))
    for x, y in corners[::2].astype(int):
        picture[y - 36 : y + 36, x - 34 : x + 34] = cv2.blur(picture[y - 36 : y + 36, x - 34 : x + 34], (41, 41))

    keep_showing(server, picture, until=page.locator("#unread").is_visible)
    expect(page.locator(".question button")).to_have_count(2)
    press(page, "#unread .no")
    keep_showing(server, picture, until=page.locator(".deck [value=QC]").is_visible)
    press(page, ".deck [value=QC]")
    expect_score(page, 27, 25)
    behind_the_door(page, "#finish")
    expect(page.locator("#keep-cards")).to_be_visible()
    assert not kept.exists()
    press(page, "#keep-cards .yes")
    expect(page.locator("#keep-cards")).to_be_hidden()
    assert kept.exists()
