"""A game on a phone whose browser has Safari's engine, or Firefox's."""

import shutil
import time
from base64 import b64encode
from itertools import islice, takewhile

import pytest

from companion.camera.sources import Film
from companion.pictures import encode_jpeg
from tests.browsers.drivers import DriverError, firefox, loudspeaker, wait_for, webkit
from tests.helpers import FILMS, truth
from tests.server.client import Client

pytestmark = pytest.mark.thorough

# Longer than the page's guard against double taps.
BETWEEN_TAPS = 0.5
# This notes script errors, what the page asks the voice to say, and each sound that has been played to its end.
LISTEN = """
const notes = (window.notes = { errors: [], asked: [], played: 0 });
for (const type of ["error", "unhandledrejection"])
  addEventListener(type, (event) => notes.errors.push(String(event.message ?? event.reason)));
const [realFetch, realStart] = [window.fetch, AudioBufferSourceNode.prototype.start];
window.fetch = (url, options) => {
  if (url.endsWith("/speech")) notes.asked.push(options.body);
  if (url.endsWith("/frames")) window.nextPicture?.();
  return realFetch.call(window, url, options);
};
AudioBufferSourceNode.prototype.start = function (...times) {
  const isAudible = this.buffer.getChannelData(0).some((sample) => sample > 0.1);
  if (isAudible) this.addEventListener("ended", () => notes.played++);
  realStart.apply(this, times);
};
"""
# A mock camera shows no cards, so a film takes its place. It moves on as frames are sent, however slow the computer.
SHOW_FILM = """
const jpegs = [...arguments[0]];
const canvas = document.createElement("canvas");
let picture = null;
const draw = () => canvas.getContext("2d").drawImage(picture, 0, 0);
window.nextPicture = async () => {
  if (!jpegs.length) return;
  const bytes = Uint8Array.from(atob(jpegs.shift()), (letter) => letter.charCodeAt(0));
  picture = await createImageBitmap(new Blob([bytes], { type: "image/jpeg" }));
};
MediaDevices.prototype.getUserMedia = async () => {
  await window.nextPicture();
  Object.assign(canvas, { width: picture.width, height: picture.height });
  draw();
  setInterval(draw, 66);
  return canvas.captureStream();
};
"""


@pytest.fixture(params=[(webkit, "WebKitWebDriver"), (firefox, "firefox-esr")], ids=["webkit", "firefox"])
def phone(request, server, tmp_path_factory):
    launch, program = request.param
    if not (shutil.which(program) and shutil.which("pulseaudio")):
        pytest.skip(f"it needs {program} and pulseaudio, which `.ci/extras` installs on Debian")
    home = tmp_path_factory.mktemp("home")
    with loudspeaker(home), launch(home) as browser:
        yield browser


def tap(phone, *selectors):
    for selector in selectors:
        time.sleep(BETWEEN_TAPS)
        wait_for(lambda selector=selector: phone.click(selector) or True, DriverError)


def texts(phone, selector):
    return phone.evaluate("return [...document.querySelectorAll(arguments[0])].map((one) => one.textContent)", selector)


def expect_score(phone, score):
    wait_for(lambda: texts(phone, ".score b") == [str(count) for count in score])


def film_until(seconds):
    frames = takewhile(lambda frame: frame.t < seconds, Film(FILMS / "demo.mp4").frames())
    return [b64encode(encode_jpeg(frame.picture)).decode() for frame in islice(frames, 0, None, 3)]


def test_a_phone_pairs_films_speaks_and_mends(phone, server):
    laptop, (first, second, *_) = Client(server.url), truth("demo")
    phone.open(server.phone_url)
    phone.evaluate(LISTEN)
    wait_for(lambda: server.session.state().camera == "on")
    tap(phone, "#door", "#cameras", "#camera-off", "#back", "#voice", "[name=speaks]", "#close")
    for name in "Аня", "Tom":
        phone.type("[name=newcomer]", name)
        tap(phone, ".person .plus")
    tap(phone, "#start", "#no-talk-through")
    wait_for(lambda: laptop("/api/game").status == 200)
    assert laptop("/api/game").json["players"][0] == "Аня"

    phone.evaluate(SHOW_FILM, film_until(second["until"]))
    tap(phone, "#camera-on")
    expect_score(phone, first["score"])
    expect_score(phone, second["score"])
    tap(phone, "#door", "#cameras", "#camera-off", "#close")
    events = laptop("/api/events?after=0").json["events"]
    assert [event["cards"] for event in events if "call" in event] == [first["cards"], second["cards"]]
    wait_for(lambda: phone.evaluate("return window.notes.played") >= 3)
    assert "Anya" in "".join(phone.evaluate("return window.notes.asked"))

    tap(phone, "#oops", f"#rounds [value='{second['cards'][0]}']", ".deck [value='AS']")
    expect_score(phone, [28, 24])
    assert phone.evaluate("return window.notes.errors") == []
