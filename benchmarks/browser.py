"""Plays a film, over and over, as a paired phone's camera in Chromium, with screens open on the laptop.

It gives the delay from cards at rest to the start of the server's voice, and what a long run does to the server.
"""

import argparse
import json
import math
import shutil
import tempfile
import time
from collections.abc import Iterator
from itertools import pairwise
from pathlib import Path

from playwright.sync_api import Page, sync_playwright

from benchmarks.films import ARGUMENT, Staged, spread
from benchmarks.listening import LISTEN, heard_on
from benchmarks.serving import Server, serving
from companion.camera.sources import Film
from companion.pictures import Picture
from companion.training.films import write_y4m

FLAGS = ["--disable-background-networking", "--use-fake-ui-for-media-stream", "--use-fake-device-for-media-stream"]
# A dot in the film's corner is lit while a reveal lies at rest. The phone notes when it comes on.
NOTE_RESTS = """() => {
  const [video, context] = [document.querySelector("video"), new OffscreenCanvas(1, 1).getContext("2d")];
  let wasLit = false;
  window.rests = [];
  (function look() {
    context.drawImage(video, 2, 2, 2, 2, 0, 0, 1, 1);
    const isLit = context.getImageData(0, 0, 1, 1).data[1] > 128;
    if (isLit && !wasLit) rests.push(Date.now() / 1000);
    wasLit = isLit;
    video.requestVideoFrameCallback(look);
  })();
}"""
LATE = 2
"""Seconds."""
SETTLED_MINUTES = 5


def dotted(film: Staged) -> Iterator[Picture]:
    truth = film.truth
    for frame in Film(film.path).frames():
        t, picture = frame.t, frame.picture
        picture[:8, :8] = 255 * any(line["t"] - 1e-3 <= t < line["until"] for line in truth)
        yield picture


def soak(server: Server, page: Page, minutes: float) -> str:
    sizes, began = [], time.monotonic()
    while (left := 60 * minutes - (time.monotonic() - began)) > 0:
        page.wait_for_timeout(1000 * min(left, 60))
        sizes.append(server.megabytes())
    settled = sizes[min(SETTLED_MINUTES, len(sizes)) - 1 :]
    return f"Memory: {settled[0]:.0f} MB once settled, then {min(settled):.0f} to {max(settled):.0f} MB"


def measure(server: Server, phone: Page, screens: list[Page], minutes: float) -> Iterator[str]:
    phone.evaluate(NOTE_RESTS)
    yield soak(server, phone, minutes)
    rests = phone.evaluate("rests")
    phone.close()
    screens[-1].wait_for_timeout(2000)
    # A call may come a little before its cards count as at rest.
    starts = [each.began for each in heard_on(screens[-1])]
    spans = pairwise([*rests, math.inf])
    delays = [next((max(t - rest, 0) for t in starts if rest < t + 0.5 < end), None) for rest, end in spans]
    spoken = [delay for delay in delays if delay is not None]
    late, unspoken = sum(delay > LATE for delay in spoken), len(rests) - len(spoken)
    yield f"Of {len(rests)} reveals, {unspoken} were not spoken before the next, and {late} late; {spread(spoken)}"
    match = json.loads(server("api/page/state"))["match"]
    if match["over"]:
        yield "The game ended, so the reveals after that count as not spoken. Give fewer minutes, or an even film."
    stored = len(json.loads(server(f"api/page/games/{match['start']}"))["scores"]) - 1
    score = [str(seat["score"]) for seat in match["seats"]]
    agree = [page.locator(".score b").all_text_contents() == score for page in screens]
    yield f"{stored} reveals stored; {sum(agree)} of {len(screens)} screens show the stored score"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("film", type=Staged.parse, **ARGUMENT)
    parser.add_argument("--minutes", type=float, default=1.3)
    parser.add_argument("--screens", type=int, default=1)
    parser.add_argument("--chromium", default=shutil.which("chromium"))
    arguments, errors = parser.parse_args(), list[object]()
    with tempfile.TemporaryDirectory() as folder, serving() as (server, _), sync_playwright() as playwright:
        write_y4m(dotted(arguments.film), camera := Path(folder) / "camera.y4m")
        flags = [*FLAGS, f"--use-file-for-fake-video-capture={camera}"]
        browser = playwright.chromium.launch(executable_path=arguments.chromium, args=flags)

        def open_page(url: str, width: int, height: int) -> Page:
            page = browser.new_page(ignore_https_errors=True, viewport={"width": width, "height": height})
            page.on("pageerror", lambda error: errors.append(error))
            page.on("response", lambda answer: errors.append(answer) if answer.status >= 400 else None)
            page.add_init_script(LISTEN)
            page.goto(url)
            return page

        server("api/game", arguments.film.setup.to_json())
        screens = [open_page(server.url, 1366, 768) for _ in range(arguments.screens)]
        screens[-1].click(".seat h2")  # A browser allows sound only after a tap.
        phone = open_page(server.phone_url, 360, 740)
        print(*measure(server, phone, screens, arguments.minutes), f"Errors: {errors or 'none'}", sep="\n")


if __name__ == "__main__":
    main()
