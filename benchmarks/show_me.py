"""Plays a film of cards held up as the laptop's camera, and hears in Chromium how soon and how often each is named."""

import argparse
import random
import shutil
import tempfile
from collections.abc import Iterator, Sequence
from pathlib import Path

from playwright.sync_api import sync_playwright

from benchmarks.films import spread
from benchmarks.listening import LISTEN, heard_on
from benchmarks.serving import serving
from companion.pictures import Picture
from companion.rules import FULL_DECK, Card, Suit
from companion.training import held_up
from companion.training.art import sheets
from companion.training.films import CC0_DECK, write_y4m

LEAD_IN = 6
"""Seconds with no card, in which the camera starts and the greeting is said."""
# The film's first pixels turn white while a card is up, so the page can note when that was by its own clock.
NOTE_CARDS = """
window.shownAt = [];
{
  const pixel = new OffscreenCanvas(1, 1).getContext("2d", { willReadFrequently: true });
  let wasUp = false;
  setInterval(() => {
    const video = document.querySelector("video");
    if (!video?.videoWidth) return;
    pixel.drawImage(video, 2, 2, 1, 1, 0, 0, 1, 1);
    const isUp = pixel.getImageData(0, 0, 1, 1).data[0] > 128;
    if (isUp && !wasUp) shownAt.push(Date.now() / 1000);
    wasUp = isUp;
  }, 30);
}
"""


def film(cards: Sequence[Card], seed: int, apart: float) -> Iterator[Picture]:
    """With a rest before each card, as a child listens before looking for the next."""
    for number, (t, picture) in enumerate(held_up.frames(cards, sheets.load(CC0_DECK).faces, seed)):
        picture[:8, :8] = 255 * (t % held_up.EVERY >= held_up.shown_at(0) - 1e-6)
        is_first_of_a_card = number % round(held_up.EVERY * held_up.RATE) == 0
        picture[:8, :8] *= not is_first_of_a_card
        rest = (LEAD_IN if number == 0 else apart - held_up.EVERY) if is_first_of_a_card else 0
        yield from [picture] * (1 + round(rest * held_up.RATE))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--cards", type=int, default=12, help="at most 24")
    parser.add_argument("--apart", type=float, default=6, help="seconds")
    parser.add_argument("--seed", type=int, default=100)
    parser.add_argument("--chromium", default=shutil.which("chromium"))
    arguments = parser.parse_args()
    # Only clubs are asked for and none is shown, so that the sitting lasts.
    cards = random.Random(arguments.seed).sample(
        [card for card in FULL_DECK if card.suit is not Suit.CLUBS], arguments.cards
    )
    sitting = {"game": "show-me", "players": ["Kate"], "extras": {"wishes": [{"skill": "suit", "value": 0}]}}
    with serving() as (server, _), sync_playwright() as playwright, tempfile.TemporaryDirectory() as folder:
        write_y4m(film(cards, arguments.seed, arguments.apart), camera := Path(folder, "camera.y4m"), held_up.RATE)
        fake = "--use-fake-ui-for-media-stream", "--use-fake-device-for-media-stream"
        browser = playwright.chromium.launch(
            executable_path=arguments.chromium, args=[*fake, f"--use-file-for-fake-video-capture={camera}"]
        )
        page = browser.new_page(locale="en", reduced_motion="reduce", device_scale_factor=0.5)
        page.add_init_script(LISTEN + NOTE_CARDS)
        server("api/game", sitting)
        page.goto(server.url)
        page.click("#camera-on")
        page.wait_for_function("count => shownAt.length >= count", arg=len(cards), timeout=0)
        page.wait_for_timeout(4000)
        shown_at, named = page.evaluate("shownAt"), [each for each in heard_on(page) if " of " in each.text]
    words = [f"That's the {card.rank.name.lower()} of {card.suit.name.lower()}." for card in cards]
    delays = [each.began - shown_at[words.index(each.text)] for each in named if each.text in words]
    heard = [each.text for each in named]
    print(f"{len(set(heard) & set(words))} of {len(cards)} cards named, {len(set(heard) - set(words))} wrongly,")
    print(
        f"{len(heard) - len(set(heard))} twice"
        + (f"; {spread(delays)}, the slowest {max(delays):.2f} s" if delays else "")
    )


if __name__ == "__main__":
    main()
