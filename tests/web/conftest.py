import pytest
from playwright.sync_api import expect, sync_playwright

from benchmarks.listening import LISTEN
from companion.camera.sources import Film
from companion.training.films import write_y4m
from tests import chromium

expect.set_options(timeout=40_000)

FLAGS = ["--disable-background-networking", "--disable-component-update"]
USUAL = {"locale": "en-GB", "reduced_motion": "reduce", "device_scale_factor": 0.5}
"""Without a graphics card, drawing is most of a test's time."""
# Headless Chromium has no voices. This gives it one for each language, and notes what they are asked to say.
WITH_VOICES = """
window.SpeechSynthesisUtterance = class { constructor(text) { this.text = text; } };
speechSynthesis.getVoices = () => [
  { lang: "en-US", localService: false, default: true },
  ...["en-GB", "ru-RU"].map((lang) => ({ lang, localService: true })),
];
speechSynthesis.speak = (utterance) => {
  if (utterance.text) spoken.push({ voice: utterance.lang, text: utterance.text });
  utterance.onstart?.();
  setTimeout(() => utterance.onend?.(), 50);
};
"""
FAST_FORWARD = """{
  const { start } = AudioBufferSourceNode.prototype;
  AudioBufferSourceNode.prototype.start = function (...times) {
    this.playbackRate.value = 30;
    start.apply(this, times);
  };
}"""


@pytest.fixture(scope="package")
def launch():
    with sync_playwright() as playwright:
        yield lambda *flags: playwright.chromium.launch(
            executable_path=chromium.find(playwright), args=[*FLAGS, *flags]
        )


@pytest.fixture(scope="package")
def browser(launch):
    return launch()


@pytest.fixture
def open_page(launch, browser, server, tmp_path, caplog):
    """Opens a page on an address, with a film as its camera if one is given. `before` is a script to run first.

    A script error, or an exception that the server did not expect, fails the test.
    Speech takes next to no time, unless it is to play in `real_time`.
    """
    opened, errors, camera = [], [], tmp_path / "camera.y4m"

    def open_page(url, film=None, real_time=False, before="", **options):
        chosen = browser
        if film:
            write_y4m((frame.picture for frame in Film(film).frames()), camera)
            fake = "--use-fake-ui-for-media-stream", "--use-fake-device-for-media-stream"
            opened.append(chosen := launch(*fake, f"--use-file-for-fake-video-capture={camera}"))
        opened.append(page := chosen.new_page(ignore_https_errors=True, **USUAL | options))
        page.on("pageerror", lambda error: errors.append(error))
        page.on("console", lambda note: "Content Security Policy" in note.text and errors.append(note.text))
        page.add_init_script(LISTEN + WITH_VOICES + ("" if real_time else FAST_FORWARD) + before)
        page.goto(url)
        return page

    yield open_page
    for each in reversed(opened):
        each.close()
    camera.unlink(missing_ok=True)
    failures = [each.exc_text for each in caplog.get_records("call") if each.name.startswith("companion")]
    assert errors + list(filter(None, failures)) == []
