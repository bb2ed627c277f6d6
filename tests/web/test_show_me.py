import random

from playwright.sync_api import expect

from companion.rules import FULL_DECK
from companion.training import held_up
from tests.server.client import Client
from tests.vision.staged import deck
from tests.web.family import choose, heard, press, reveal, type_names


def start_sitting(page):
    type_names(page, "Anna")
    choose(page, game="show-me")
    press(page, "#start")
    expect(page.locator("#sitting .wish")).to_be_visible()


def test_a_sitting_from_cards_held_up_to_a_medal_and_the_childs_page(open_page, server):
    page, cards = open_page(server.url), random.Random(3).sample(FULL_DECK, 2)
    start_sitting(page)
    for t, picture in list(held_up.frames(cards, deck().faces, 3))[::3]:
        server.session.cameras.look(picture, "test", t)
    assert [step.call.cards[0] for step in server.session.state().match.steps()] == cards[::-1]
    expect(page.locator(".shown .card")).to_have_attribute("data-card", str(cards[1]))
    heard(
        page, "Anna, hello!", *(f"That's the {card.rank.name.lower()} of {card.suit.name.lower()}." for card in cards)
    )

    while wish := server.session.state().match.game.wish:
        reveal(server, str(next(filter(wish.is_met_by, FULL_DECK))))
    expect(page.locator(".found .card")).to_have_count(8)
    expect(page.locator(".medal")).to_contain_text("Found")
    answers = Client(server.url)("/api/page/player?name=Anna").json["progress"]["total"][-1]
    assert answers[1] == server.session.state().match.last.reveals

    press(page, "#rematch")
    expect(page.locator(".found .card")).to_have_count(0)
