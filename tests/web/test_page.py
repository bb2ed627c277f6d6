import cv2
from playwright.sync_api import expect

from tests.helpers import FILMS, truth
from tests.vision.staged import staged


def start(page, *names, game="war", rules=None):
    page.locator("[data-action=new-game]:visible").click()
    page.check(f"[name=game][value={game}]")
    for seat, name in enumerate(names):
        page.locator("[name=player]").nth(seat).fill(name)
    for name, value in (rules or {}).items():
        page.select_option(f"[name={name}]", value)
    page.click("#setup .primary")
    expect(page.locator(".player .name")).to_have_text(list(names))


def tap(page, *codes):
    page.click("#enter")
    for code in codes:
        page.click(f".deck [value='{code}']")


def expect_score(page, *score):
    expect(page.locator(".score")).to_have_text([str(count) for count in score])


def expect_film_on_the_board(page, film):
    for line in truth(film):
        for seat, code in enumerate(line["cards"]):
            expect(page.locator(f".player[data-seat='{seat}'] .card")).to_have_attribute("data-card", code)
        expect_score(page, *line["score"])


def spoken(page, language):
    utterances = page.evaluate("spoken")
    assert {tag for tag, _ in utterances} == {language}
    return [text for _, text in utterances]


def test_a_film_in_the_webcam_is_shown_and_spoken(open_page, server):
    page = open_page(server.url, film=FILMS / "demo.mp4")
    start(page, "Аня", "Tom")
    page.click("#camera-on")
    expect_film_on_the_board(page, "demo")
    expect(page.locator("#picture")).to_be_visible()
    assert spoken(page, "en") == [
        "Turn your top cards!",
        "Аня takes it! King beats six.",
        "Tom takes it! Jack beats two.",
        "War! Lay one card face down, then one face up.",
        "Tom takes 6 cards! Six beats five.",
        "Tom takes it! Five beats two.",
        "Аня takes it! Eight beats three.",
        "Аня takes it! Queen beats four.",
    ]


def test_a_paired_phone_is_the_camera_and_the_laptop_speaks_russian(open_page, server):
    laptop = open_page(server.url, locale="ru-RU")
    phone = open_page(server.phone_url, film=FILMS / "pasha.mp4", viewport={"width": 360, "height": 740})
    start(laptop, "Аня", "Лев", game="pasha")
    phone.click("#camera-on")
    expect_film_on_the_board(laptop, "pasha")
    assert spoken(laptop, "ru") == [
        "Откройте верхние карты!",
        "Масти разные.",
        "Масти разные.",
        "Аня забирает стопку! Масти совпали. Десятка бьёт четвёрку.",
        "Масти разные.",
        "Масти разные.",
        "Лев забирает стопку! Масти совпали. Дама бьёт тройку.",
        "Масти разные.",
    ]
    assert phone.evaluate("spoken") == []


def test_the_demo_needs_no_camera_and_gives_the_game_back(open_page, server):
    page = open_page(server.url)
    start(page, "Аня", "Tom")
    tap(page, "2H", "5S")
    expect_score(page, 25, 27)
    page.click("#demo")
    expect(page.locator("#headline")).to_have_text("Fox takes it!")
    expect(page.locator("#sight-words")).to_have_text("I see 2 cards face up.")
    page.click("#end-demo")
    expect(page.locator("#headline")).to_have_text("Tom takes it!")
    expect_score(page, 25, 27)


def test_a_game_by_tap_with_undo_a_count_and_a_reload(open_page, server):
    page = open_page(server.url)
    start(page, "Аня", "Tom", "Лев", game="war3", rules={"deck": "36"})
    tap(page, "KH", "6S", "6D")
    expect(page.locator("#headline")).to_have_text("War!")
    tap(page, "7H", "AS", "9D")
    expect_score(page, 9, 18, 9)
    page.click("#undo")
    expect_score(page, 12, 12, 12)
    assert spoken(page, "en")[-1].startswith("Taken back. Tom gives Аня 3 cards.")

    page.click("#count")
    page.locator("#counts input").first.fill("30")
    page.click("#counts .primary")
    expect(page.locator("#counts .problem")).to_contain_text("add up to 36")
    for field, count in zip(page.locator("#counts input").all(), ["35", "0", "1"], strict=True):
        field.fill(count)
    page.click("#counts .primary")
    expect_score(page, 35, 0, 1)

    page.select_option("#language", "ru")
    expect(page.locator("#headline")).to_have_text("Счёт записан.")
    tap(page, "AH", "QS")
    expect(page.locator("#headline")).to_have_text("Аня побеждает в игре!")
    expect(page.locator(".player .card b:first-child")).to_have_text(["Т", "Д"])


def test_a_name_stays_text(open_page, server):
    page, name = open_page(server.url), "<img src=x onerror=alert(1)>"
    start(page, name, "{name} & Co")
    tap(page, "KH", "5S")
    expect(page.locator("#headline")).to_have_text(f"{name} takes it!")
    assert page.locator("main img[src=x]").count() == 0


def test_with_no_camera_the_page_says_what_to_do(open_page, server):
    page = open_page(server.url)
    page.evaluate(
        "() => { navigator.mediaDevices.getUserMedia = () => Promise.reject(new DOMException('', 'NotFoundError')) }"
    )
    page.click("#camera-on")
    expect(page.locator("#camera-problem")).to_contain_text("No camera was found")


def test_an_earlier_call_is_mended_in_two_taps(open_page, server):
    page = open_page(server.url)
    start(page, "Аня", "Tom")
    for reveal, score in (("KH", "5S"), (27, 25)), (("QH", "4S"), (28, 24)):
        tap(page, *reveal)
        expect_score(page, *score)
    page.locator("#recent button").last.click()
    page.get_by_text("The winner is Tom").click()
    expect_score(page, 26, 26)
    assert spoken(page, "en")[-1] == "Corrected. Аня gives Tom 2 cards."
    page.locator("#recent button").first.click()
    page.click("#no-round")
    expect_score(page, 25, 27)
    page.locator("#recent button").first.click()
    page.click("#other-cards")
    for code in "AS", "2C":
        page.click(f".deck [value='{code}']")
    expect_score(page, 27, 25)


def test_a_card_that_cannot_be_read_is_asked_about_and_seats_can_be_dragged(open_page, server):
    page = open_page(server.url)
    start(page, "Аня", "Tom")
    page.click("#dealt")
    expect(page.locator("#dealt")).to_be_hidden()
    picture, (_, corners) = staged(("KH", -1.1, 0, 0), ("QC", 1.1, 0, 0))
    for x, y in corners[::2].astype(int):
        picture[y - 36 : y + 36, x - 34 : x + 34] = cv2.blur(picture[y - 36 : y + 36, x - 34 : x + 34], (41, 41))

    def film(until):
        while not until():
            server.session.look(picture, "test")

    film(until=page.locator("#question").is_visible)
    assert spoken(page, "en")[-1].startswith("Tom, ")
    page.locator("#question [data-action=enter]").click()
    page.click(".deck [value=QC]")
    expect_score(page, 27, 25)

    film(until=page.locator("#spots").is_visible)
    page.locator("#spots button").first.drag_to(
        page.locator("#picture"), target_position={"x": 30, "y": 30}, force=True
    )
    film(until=lambda: server.session.state().match.spots)
    assert max(server.session.state().match.spots[0]) < 120
