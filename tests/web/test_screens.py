"""Every state of every screen, at each size, in both languages. `SCREENSHOTS=FOLDER` saves a picture of each."""

import os
from pathlib import Path

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from companion.camera.sources import Film
from companion.match import Gap
from tests.helpers import FILMS
from tests.server.client import Client
from tests.web.family import behind_the_door, press, reveal, showing, type_names

NAMES = {
    "en": ["Anna", "Tom", "Bartholomew", "Maximilian Wolfgang"],
    "ru": ["Маша", "Петя", "Александра-Виктория", "Лев"],
}
GAMES = {2: "war", 3: "war3", 4: "war4"}
PHONE, PHONE_ON_ITS_SIDE, LAPTOP, TELEVISION = (360, 640), (740, 360), (1366, 657), (1920, 1080)
QUICK = [(PHONE, "ru", 4), (LAPTOP, "en", 2)]
THOROUGH = [
    (PHONE, "en", 2),
    (PHONE_ON_ITS_SIDE, "en", 4),
    (PHONE_ON_ITS_SIDE, "ru", 2),
    (LAPTOP, "ru", 3),
    (TELEVISION, "en", 4),
    (TELEVISION, "ru", 2),
]
FAULTS = Path(__file__).with_name("layout_faults.js").read_text("utf-8").split("export default ")[1]
AXE_CHECKED = ("who", "quiz", "options")
"""Unless the run is thorough: axe takes ten times as long as the other checks."""
every_case = pytest.mark.parametrize(
    ("size", "language", "players"),
    [
        pytest.param(*case, id=f"{case[0][0]}-{case[1]}-{case[2]}", marks=() if case in QUICK else pytest.mark.thorough)
        for case in QUICK + THOROUGH
    ],
)


@pytest.fixture
def page(open_page, server, size, language):
    return open_page(
        server.phone_url if size[0] < 800 else server.url,
        viewport={"width": size[0], "height": size[1]},
        locale=language,
        device_scale_factor=1 if "SCREENSHOTS" in os.environ else 0.5,
        before="sessionStorage.setItem('films', 'false')",
    )


@pytest.fixture
def check(page, request, thorough):
    """Waits for something to show, and notes what is cut off, covered or inaccessible."""
    folder, faults = os.environ.get("SCREENSHOTS"), []

    def check(screen, shown):
        expect(page.locator(shown).first).to_be_visible()
        needed = ["dialog", ".sheet-top > *"] if page.is_visible("dialog") else ["main", "main button:not(.answer)"]
        faults.extend(f"{screen}: {fault}" for fault in page.evaluate(FAULTS, needed))
        if folder:
            page.screenshot(path=Path(folder) / f"{request.node.callspec.id}-{screen}.png")
        if thorough or screen in AXE_CHECKED:
            found = Axe().run(page, options={"resultTypes": ["violations"]}).response["violations"]
            faults.extend(f"{screen}: {each['id']} at {each['nodes'][0]['target']}" for each in found)

    yield check
    assert faults == []


@every_case
def test_the_set_up(page, check, server, language, players):
    check("first", "#start")
    type_names(page, *NAMES[language][:players])
    check("who", ".person")
    press(page, "#options")
    page.check("[name=deck][value='36']")
    check("options", ".take-out")
    press(page, "#done")
    press(page, "#start")
    check("offer", "#talk-through")
    press(page, "#no-talk-through")
    check("no-camera", "#camera-on")
    if page.is_visible("#use-phone"):
        press(page, "#use-phone")
        check("phone", "#code")
    with showing(server, next(iter(Film(FILMS / ("demo.mp4" if players == 2 else "war3.mp4")).frames())).picture):
        check("table", ".sitter .asked" if players < 4 else ".sitter")
        press(page, "#ready")
        check("begin", ".monitor img")


@every_case
def test_the_game(page, check, server, language, players):
    laptop = Client(server.url)
    game = {"game": GAMES[players], "players": NAMES[language][:players], "minutes": 10, "rules": {"war-cards": "2"}}

    def play(*reveals):
        reveal(server, *(" ".join(cards.split()[:players]) for cards in reveals))

    def check_sheet(screen, shown, *taps):
        for selector in taps:
            press(page, selector)
        check(screen, shown)
        page.keyboard.press("Escape")

    laptop("/api/game", game | {"extras": {"learners": [0]}, "rules": {"first-to": "5"}, "minutes": None})
    check("blind", "#blind")
    play("10H 9S 2C 3D")
    check("quiz", ".seat .answer")
    press(page, ".answer[value='1']")
    check("ladder", ".ladder")

    laptop("/api/game", game)
    play("AH 5S 2C 3D", "4C 8D 3S 2H", "2S JD 4H 7C", "7H QC 5D 6S")
    check("win", ".best [data-card=QC]")
    laptop("/api/page/chances", {"shown": True})
    check("chances", ".chance")
    laptop("/api/page/chances", {"shown": False})
    play("9D 9C 4S 5H")
    check("war", ".drum")
    play("6H KD 3C 2D")
    check("war-won", ".best [data-card=KD]")
    press(page, "#oops")
    press(page, "#rounds .who:enabled")
    check("mended", ".handover")
    page.keyboard.press("u")
    expect(page.locator(".best [data-card=KD]")).to_be_visible()
    check_sheet("oops", "#rounds", "#oops")
    check_sheet("picker", ".deck", "#enter")
    check_sheet("counts", ".counts", "#oops", "#count-cards")
    check_sheet("recording", "#save", "#oops", "#recording")
    check_sheet("door", "#finish", "#door")
    for tile, shown in {
        "rules": ".example",
        "cameras": "#camera-on",
        "voice": "#sound-check",
        "saved": "#report",
    }.items():
        check_sheet(tile, shown, "#door", f"#{tile}")
    check_sheet("teach", "progress", "#door", "#decks", "#teach")
    check("paused", ".paused")
    press(page, "#pause")
    behind_the_door(page, "#last-round")
    check("last-round", "#clock.last")
    server.session.submit(Gap())
    play("KH JS 4D 3H")
    check("count", "#count")
    laptop(
        "/api/counts",
        {
            "counts": [
                (total := sum(laptop("/api/game").json["score"])) // 2 + 3,
                total - total // 2 - players - 1,
                1,
                1,
            ][:players]
        },
    )
    check("over", ".medal")
    check_sheet("story", ".chart", "#door", "#story")
    check_sheet("games", ".album button", "#door", "#games")
    check_sheet("player", ".portrait", "#door", "#players", "dialog .person", "#looks summary", "#lessons summary")
    press(page, "#change-players")
    press(page, ".person")
    check("next-evening", "[aria-pressed=false]")


@every_case
def test_the_games_with_piles_and_with_two_cards(page, check, server, language, players):
    laptop, names = Client(server.url), NAMES[language][:2]
    laptop("/api/game", {"game": "sums", "players": names})
    reveal(server, "7H+5S 9D+2C")
    check("sums", ".best")
    reveal(server, "4H+4S 6D+2D")
    check("sums-war", ".drum")
    laptop("/api/game", {"game": "sums", "players": names, "extras": {"learners": [0]}})
    reveal(server, "7H+5S 9D+2C")
    check("adding", ".answer[value='12']")
    laptop("/api/game", {"game": "pasha", "players": names})
    reveal(server, "7H 5S", "9D 2C", "KS 4H")
    check("piles", "[data-card=KS]")
    laptop("/api/game", {"game": "pasha", "players": names, "extras": {"learners": [1]}})
    reveal(server, "7H 5S")
    check("suits", ".answer[value=different]")
