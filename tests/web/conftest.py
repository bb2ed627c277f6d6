import pytest
from playwright.sync_api import expect, sync_playwright

from companion.camera.sources import Film
from companion.camera.stills import encode_jpeg
from tests import chromium

expect.set_options(timeout=30_000)

# Headless Chromium has no voices, so what it is asked to say is noted on the way in.
LISTEN = """
window.spoken = [];
const speak = speechSynthesis.speak.bind(speechSynthesis);
speechSynthesis.speak = (utterance) => {
  if (utterance.text) spoken.push([utterance.lang.slice(0, 2), utterance.text]);
  speak(utterance);
};
"""


@pytest.fixture(scope="package")
def playwright():
    with sync_playwright() as playwright:
        yield playwright


@pytest.fixture
def open_page(playwright, server, tmp_path):
    """Opens a browser on an address, with a film as its camera if one is given. A script error fails the test."""
    browsers, errors = [], []

    def open_page(url, film=None, **options):
        flags = ["--disable-background-networking", "--disable-component-update", "--use-fake-ui-for-media-stream"]
        if film:
            # Chromium plays an MJPEG file at 30 frames a second.
            (tmp_path / "camera.mjpeg").write_bytes(
                b"".join(encode_jpeg(frame.picture) * 2 for frame in Film(film).frames())
            )
            flags += [
                "--use-fake-device-for-media-stream",
                f"--use-file-for-fake-video-capture={tmp_path}/camera.mjpeg",
            ]
        browsers.append(playwright.chromium.launch(executable_path=chromium.find(playwright), args=flags))
        page = browsers[-1].new_page(ignore_https_errors=True, **{"locale": "en-GB"} | options)
        page.on("pageerror", lambda error: errors.append(error))
        page.on("console", lambda note: "Content Security Policy" in note.text and errors.append(note.text))
        page.add_init_script(LISTEN)
        page.goto(url)
        return page

    yield open_page
    for browser in browsers:
        browser.close()
    assert errors == []
