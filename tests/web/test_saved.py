"""A report, and the past games just after an upgrade."""

import json
import zipfile

from playwright.sync_api import expect

from tests.helpers import WAR, frame_of
from tests.server.client import Client
from tests.web.family import behind_the_door, press


def test_a_report_is_one_tap_and_holds_the_recording_if_that_is_ticked(open_page, server, monkeypatch):
    monkeypatch.setattr("companion.server.report.findings", lambda data: [])  # They are slow, and tested elsewhere.
    Client(server.url)("/api/game", WAR)
    server.session.cameras.look(frame_of("demo", 0), "film")
    page = open_page(server.url)
    behind_the_door(page, "#saved")
    page.check("[name=with-recording]")
    with page.expect_download() as download:
        press(page, "#report")
    with zipfile.ZipFile(download.value.path()) as report:
        assert "recording.jsonl" in report.namelist()
        assert "Chrome" in json.loads(report.read("report.json"))["browsers"][0]


def test_the_tally_waits_until_every_game_is_counted(open_page, server, monkeypatch):
    monkeypatch.setattr("companion.session.history.REPLAYS_TO_A_REQUEST", 1)
    for undone in "summarize_game_in_play", "summarize_one":
        monkeypatch.setattr(server.session.history, undone, lambda: False)
    laptop = Client(server.url)
    for _ in range(2):
        laptop("/api/game", WAR)
        laptop("/api/counts", {"counts": [52, 0]})
    laptop("/api/game", WAR)
    page = open_page(server.url)
    behind_the_door(page, "#games")
    expect(page.locator("#uncounted")).to_be_visible()
    expect(page.locator("#tally")).to_be_empty()
    press(page, "#earlier")
    expect(page.locator("#tally")).to_contain_text("Аня: 2 of 2")
    expect(page.locator(".album button")).to_have_count(3)
