"""The film's frames are handed to the session one by one, so that a tap can come at an exact moment."""

from itertools import count

from playwright.sync_api import expect

from companion.rules import SUITS, HouseRules
from companion.training.art import sheets
from companion.training.art.novelty import novelty_deck
from companion.training.chance import Chance
from companion.training.films import Order, staged
from companion.training.staging import lens
from companion.training.strange_decks import suit_photo
from tests.helpers import cards
from tests.vision.staged import staged as still
from tests.web.family import behind_the_door, expect_score, heard, keep_showing, press, set_up, showing, start

RATE = 15


def project(server, page, pictures, times=None, taps=None):
    """After each change the page gets time to show it. `taps` gives the answer to tap at a reveal."""
    seen, taps = None, dict(taps or {})
    for picture, t in zip(pictures, times or count(0, 1 / RATE), strict=False):
        server.session.cameras.look(picture, "film", t)
        if (state := server.session.state()).version != seen:
            seen = state.version
            page.wait_for_timeout(300)
        if state.match.last and (answer := taps.pop(state.match.last.reveals, None)) is not None:
            press(page, f".answer[value='{answer}']")
            expect(page.locator(".answer")).to_have_count(0)


def slow_deal(each):
    """A child lays a card face down every second, on one pile and then on the other."""
    chance, laid = Chance(1), []
    for number in range(2 * each):
        laid.append(
            ("back", (-2.6, 2.6)[number % 2] + chance.gauss(0, 0.1), chance.gauss(0, 0.1), chance.gauss(0, 0.15))
        )
        picture = still(*laid)[0]
        yield from (lens.noisy(picture, chance, 2) for _ in range(RATE))


def test_a_talk_through_gives_one_order_at_a_time_from_a_slow_deal_to_the_first_war(open_page, server):
    page, times, deal = open_page(server.url), count(0, 1 / RATE), list(slow_deal(4))
    set_up(page, "Anna", "Tom", talk_through=True)
    project(server, page, deal, times)
    assert server.session.state().seating == "deal"
    assert "Anna" not in " ".join(heard(page, "deal 26 cards to each player"))
    project(server, page, deal[-RATE:] * 3, times)
    assert "Good" not in " ".join(heard(page, "Anna, touch your cards"))
    press(page, "#ready")
    heard(page, "turn your top card")
    frames, truth = staged(Order("war", 81, 4))
    project(server, page, frames, times)
    heard(page, "Anna, take the cards", "Tom, take the cards", "Nobody takes equal cards.", "Tom, take all the cards")
    expect_score(page, *truth[-1].call.score)
    expect(page.locator("#query")).to_be_hidden()


def test_a_learner_answers_by_taking_or_by_tap_and_a_wrong_answer_lights_the_pips(open_page, server):
    page = open_page(server.url)
    start(page, "Anna", "Tom", learner=True)
    page.evaluate("""() => {
      window.lit = new Set();
      const note = () => lit.add(document.querySelectorAll("[data-card^='6'] .lit").length);
      new MutationObserver(note).observe(document.body, { childList: true, subtree: true });
    }""")
    order = Order("war", 81, 4, width=800, wrong_way=frozenset([2]))
    project(server, page, staged(order)[0], taps={3: "same", 4: 0})
    expect(page.locator(".ladder .held")).to_have_text(["5", "6"])
    page.wait_for_function("() => lit.has(6)")
    assert page.evaluate("[...lit].sort()") == list(range(7))
    behind_the_door(page, "#games", ".album button")
    expect(page.locator("#facts")).to_contain_text("Anna: 2 of 4 answers were right.")


def test_a_strange_deck_gets_one_notice_is_taught_and_then_followed_in_a_film(open_page, server, tmp_path):
    page, deck = open_page(server.url), novelty_deck(Chance(4))

    def laid_out(some, seed):
        return lens.relit(suit_photo(deck, some, Chance(seed)), Chance(seed))

    start(page, "Аня", "Tom", deck="36")
    for seed, pair in enumerate(["8S JH", "KC 7D", "9H QS"]):
        for picture in laid_out([], seed), laid_out(cards(pair), seed):
            for _ in range(15):
                server.session.cameras.look(picture, "test")
                page.wait_for_timeout(30)
    with showing(server, picture):
        expect(page.locator("#strange-deck")).to_be_visible()
        expect(page.locator(".question, .notice")).to_have_count(1)
        press(page, "#strange-deck .yes")
    press(page, "dialog .main")
    for suit in SUITS:
        expect(page.locator(".spread .card")).to_have_count(9)
        laid = [card for card in HouseRules(deck=36).cards if card.suit is suit]
        server.session.cameras.look(suit_photo(deck, laid, Chance(suit.value)), "test")
        press(page, "dialog .main")
        expect(page.locator(".spread img")).to_have_count(9)
        press(page, "dialog .main")
    keep_showing(server, laid_out(cards("AS 10H"), 5), until=lambda: page.locator("#checked .card").count() == 2)
    server.session.cameras.turn_off("test")
    press(page, "dialog .main")

    behind_the_door(page, "#new-game", "#start")
    expect(page.locator("#table")).to_be_visible()
    sheets.save(deck, tmp_path / "deck.png")
    frames, truth = staged(Order("war", 5, 2, deck=tmp_path / "deck.png", rules=HouseRules(deck=36)))
    project(server, page, frames)
    expect_score(page, *truth[-1].call.score)
    assert [step.call.cards for step in server.session.state().match.steps()][::-1] == [
        each.call.cards for each in truth
    ]
