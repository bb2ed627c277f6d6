"""The two steps before play, and how little they ask of a family."""

from playwright.sync_api import expect

from companion.camera.sources import Film
from tests.helpers import FILMS, WAR, truth
from tests.server.client import Client
from tests.web.family import (
    behind_the_door,
    choose,
    controls_and_words,
    expect_score,
    heard,
    press,
    reveal,
    set_up,
    showing,
    start,
    tap,
    type_names,
)

COUNT_TAPS = "window.taps = 0; addEventListener('click', ({ detail }) => (taps += detail), { capture: true });"
MOST_CONTROLS, MOST_WORDS, MOST_CONTROLS_IN_PLAY = 8, 30, 4


def assert_simple(page):
    controls, words = controls_and_words(page)
    assert 0 < controls <= MOST_CONTROLS
    assert words <= MOST_WORDS


def test_a_new_family_needs_three_taps_and_the_next_evening_one(open_page, server):
    page, first = open_page(server.url, film=FILMS / "demo.mp4", before=COUNT_TAPS), truth("demo")[0]
    type_names(page, "Anna", "Tom")
    assert_simple(page)
    press(page, "#start")
    press(page, "#no-talk-through")
    heard(page, "Show me the table")
    assert_simple(page)
    press(page, "#camera-on")
    expect(page.locator(f".best [data-card='{first['cards'][0]}']")).to_be_visible()
    assert page.evaluate("taps") == 3
    assert page.locator(".bar button").count() == 3

    page.goto(server.url + "licence")
    page.evaluate("localStorage.setItem('seen-at', Date.now() - 24 * 3600 * 1000)")
    page.goto(server.url)
    expect(page.locator(".person[aria-pressed=true]")).to_have_text(["Anna", "Tom"])
    assert_simple(page)
    yesterday = server.session.state().match.start
    press(page, "#start")
    expect(page.locator("#game")).to_be_visible()
    assert server.session.state().match.start > yesterday
    # The film has been running since the page opened, so any of its rounds may be this game's first.
    expect(page.locator(".best [data-card]")).to_be_visible()
    assert page.evaluate("taps") == 1


def test_a_large_family_and_four_animals_on_the_picture_stay_within_the_limits(open_page, server):
    laptop = Client(server.url)
    for players in ["Лев", "Маша"], ["Ann", "Bob"], ["Eve", "Max"]:
        laptop("/api/game", WAR | {"players": players})
    page = open_page(server.url)
    behind_the_door(page, "#new-game")
    expect(page.locator("#someone-else")).to_be_visible()
    assert_simple(page)
    press(page, "#someone-else")
    for name in "Лев", "Маша":
        press(page, f"dialog .person:has-text('{name}')")
    press(page, "#close")
    assert_simple(page)
    press(page, "#start")
    with showing(server, next(iter(Film(FILMS / "war3.mp4").frames())).picture):
        expect(page.locator(".sitter")).to_have_count(4)
        assert_simple(page)
    agreed = laptop("/api/game").json
    assert (agreed["game"], len(set(agreed["extras"]["pictures"]))) == ("war4", 4)
    press(page, "#no-camera")
    expect(page.locator("#enter")).to_be_visible()
    assert controls_and_words(page)[0] == MOST_CONTROLS_IN_PLAY


def test_with_no_picture_the_clock_waits_until_the_family_plays_by_tap(open_page, server):
    page = open_page(server.url)
    set_up(page, "Anna", "Tom")
    assert not server.session.state().clock_running
    press(page, "#no-camera")
    behind_the_door(page, "#finish")
    press(page, "#rematch")
    heard(page, "I can't see the table.")
    for _ in "pause", "play on":
        press(page, "#pause")
        expect(page.locator("#blind")).to_be_visible(visible=_ == "play on")
    assert not server.session.state().clock_running
    press(page, "#blind .no")
    expect(page.locator("#clock")).not_to_have_class("waits")


def test_an_animal_is_dragged_to_the_other_stock_and_a_key_moves_it_back(open_page, server):
    page = open_page(server.url)
    set_up(page, "Anna", "Tom")
    with showing(server, next(iter(Film(FILMS / "demo.mp4").frames())).picture):
        anna, tom = page.locator(".sitter button").first, page.locator(".sitter button").last
        expect(page.locator(".sitter .asked")).to_be_visible()
        anna.drag_to(tom)
        Client(server.url).state_when(lambda _: server.session.state().setup.seats == ("right", "left"))
        page.wait_for_function("""() => {
          const [anna, tom] = [...document.querySelectorAll(".sitter")].map((node) => node.getBoundingClientRect().x);
          return anna > tom;
        }""")
        anna.press("Enter")
        Client(server.url).state_when(lambda _: server.session.state().setup.seats == ("left", "right"))


def test_the_russian_game_with_a_head_start_and_another_spelling_is_remembered(open_page, server):
    page = open_page(server.url, locale="ru-RU")
    type_names(page, "Аня", "Петя")
    choose(page, game="drunkard", length="3")
    press(page, "#options")
    press(page, "#entrants summary")
    page.locator("[name=count]").first.fill("20")
    expect(page.locator("[name=count]").last).to_have_value("16")
    page.locator("[name=spoken]").first.fill("Анечка")
    press(page, "#done")
    start(page)
    tap(page, "6H", "AS")
    heard(page, "Анечка")
    expect_score(page, 21, 15)
    expect(page.locator(".laid .card > text")).to_have_text(["6", "Т"])
    page.reload()
    behind_the_door(page, "#new-game")
    expect(page.locator("#options")).to_have_text("Пьяница · 36 карт · 3 минуты")


def test_a_learner_is_asked_in_any_seat_and_a_child_leaves_or_joins_with_one_tap(open_page, server):
    page = open_page(server.url)
    start(page, "Anna", "Tom", "Лев", learner=True)
    behind_the_door(page, "#finish")
    press(page, "#change-players")
    for name in "Anna", "Лев", "Anna":
        press(page, f".person:has-text('{name}')")
    press(page, "#start")
    press(page, "#no-camera")
    expect(page.locator(".seat .name")).to_have_text(["Tom", "Anna"])
    reveal(server, "KH 5S")
    expect(page.locator("#headline")).to_have_text("Anna, whose card is higher?")


def test_a_child_alone_plays_with_an_animal_who_does_not_join_the_family(open_page, server):
    page = open_page(server.url)
    start(page, "Anna")
    expect(page.locator(".seat .name")).to_have_text(["Anna", "Bear"])
    assert server.session.state().setup.extras.animal_seat == 1
    behind_the_door(page, "#new-game")
    expect(page.locator("button.person")).to_have_text(["Anna"])
    expect(page.locator("#start")).to_have_text("Play with me!")


def test_the_set_up_outlasts_a_change_of_language_and_the_game_waits_behind_it(open_page, server):
    laptop, page = Client(server.url), open_page(server.url)
    start(page, "Anna", "Tom")
    behind_the_door(page, "#new-game")
    laptop.state_when(lambda state: state["match"]["paused"])
    type_names(page, "Маша")
    choose(page, game="pasha")
    behind_the_door(page, "[name=language][value=ru]")
    expect(page.locator("#start")).to_have_text("Играть")
    expect(page.locator(".person[aria-pressed=true]")).to_have_text(["Anna", "Tom", "Маша"])
    press(page, "#start")
    expect(page.locator(".notice")).to_contain_text("таким числом не играют")
    press(page, "#leave-plan")
    laptop.state_when(lambda state: state["match"]["clock_running"])
