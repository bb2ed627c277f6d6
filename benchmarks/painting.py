"""How soon a call is on the screen, at one round a second, in Chromium with every animation on."""

import argparse
import shutil
import time

from playwright.sync_api import sync_playwright

from benchmarks.films import spread
from benchmarks.serving import WAR, serving

# A task that is queued from an animation frame runs once that frame has been painted.
NOTE_PAINTS = """() => {
  window.painted = {};
  const note = () => {
    const card = document.querySelector(".best .card")?.dataset.card;
    if (!card || card in painted) return;
    painted[card] = null;
    requestAnimationFrame(() => setTimeout(() => (painted[card] = Date.now() / 1000)));
  };
  new MutationObserver(note).observe(document.body, { childList: true, subtree: true, attributes: true });
}"""
WINNERS = [rank + suit for suit in "CDH" for rank in ("5", "6", "7", "8", "9", "10", "J", "Q", "K", "A")]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--chromium", default=shutil.which("chromium"))
    with serving() as (server, _), sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=parser.parse_args().chromium)
        page = browser.new_page(viewport={"width": 1366, "height": 768})
        server("api/game", WAR)
        page.goto(server.url)
        page.click("#blind .no")
        page.evaluate(NOTE_PAINTS)
        sent = {}
        for number, card in enumerate(WINNERS):
            page.wait_for_timeout(1000 * (1 - time.time() % 1))
            sent[card] = time.time()
            server("api/reveals", {"cards": [card, "2S"] if number % 2 else ["2S", card]})
        page.wait_for_timeout(1000)
        delays = [at - sent[card] for card, at in page.evaluate("painted").items()]
        print(f"{len(delays)} of {len(sent)} calls were painted; from sending the reveal: {spread(delays)}")


if __name__ == "__main__":
    main()
