"""Enters a game at a steady pace, and hears in Chromium when each winner's name is said and whether it is whole."""

import argparse
import json
import shutil
import time
from collections.abc import Iterator
from itertools import islice

from playwright.sync_api import sync_playwright

from benchmarks.films import spread
from benchmarks.listening import LISTEN, Heard, heard_on
from benchmarks.serving import serving
from companion.match.events import codes
from companion.rules import War
from companion.training import dealer
from companion.training.chance import Chance

NAMES = {"en": ["Kate", "Tom"], "ru": ["Маша", "Петя"]}
LONG_GAME = 0
"""A seed whose game lasts for more than 400 reveals."""


def report(wins: list[tuple[float, str, bool]], heard: list[Heard], apart: float) -> Iterator[str]:
    """Each win has its time, its winner, and whether a war came just before. A war's orders are never dropped."""
    for name, after_a_war in ("Wins", False), ("Wins just after a war's orders", True):
        these = [(t, winner) for t, winner, was_war in wins if was_war == after_a_war]
        said = [
            next((each.began - t for each in heard if each.began > t and winner in each.text), None)
            for t, winner in these
        ]
        delays = [delay for delay in said if delay is not None and delay < 2 * apart]
        yield f"{name}: {len(delays)} of {len(these)} names heard" + (f", {spread(delays)}" if delays else "")
    yield f"{sum(not each.is_whole for each in heard)} of {len(heard)} sentences were cut off"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("language", choices=NAMES)
    parser.add_argument("--reveals", type=int, default=200)
    parser.add_argument("--apart", type=float, default=2, help="seconds")
    parser.add_argument("--chromium", default=shutil.which("chromium"))
    arguments = parser.parse_args()
    names, wins, was_war = NAMES[arguments.language], [], False
    with serving() as (server, _), sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=arguments.chromium).new_page(locale=arguments.language)
        page.add_init_script(LISTEN)
        server("api/game", {"game": "war", "players": names})
        page.goto(server.url)
        page.click(".seat h2")  # A page may make no sound before a tap.
        due = time.time()
        for played in islice(dealer.play(War.deal(), Chance(LONG_GAME)), arguments.reveals):
            page.wait_for_timeout(1000 * max((due := due + arguments.apart) - time.time(), 0))
            sent = time.time()
            winner = json.loads(server("api/reveals", {"cards": codes(played.call.cards)}))["winner"]
            wins += [] if winner is None else [(sent, names[winner], was_war)]
            was_war = winner is None
        page.wait_for_timeout(10_000)
        print(*report(wins, heard_on(page), arguments.apart), sep="\n")


if __name__ == "__main__":
    main()
