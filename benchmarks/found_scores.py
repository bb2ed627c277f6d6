"""Plays seeded games with one mishap each, and counts how soon the order of the cards gives the right score."""

import argparse
import statistics
from collections.abc import Iterator
from enum import StrEnum
from itertools import islice
from random import Random
from typing import NamedTuple

from companion.match import Gap, Match, Revealed, Setup
from companion.rules import GAMES, IllegalMoveError
from companion.training import dealer
from companion.training.dealer import Keeping

WITHIN, FOLLOWED = 60, 150
"""Reveals after the mishap."""


class Mishap(StrEnum):
    NONE = "none"
    GAP = "gap"
    """One to three rounds pass unseen, and the referee knows."""
    UNSEEN_ROUND = "unseen-round"
    UNEVEN_DEAL = "uneven-deal"
    WRONG_TAKER = "wrong-taker"


class Trial(NamedTuple):
    right_after: int | None
    """How many reveals after the mishap the score was right and unmarked for good."""
    lasted: int
    """How many reveals were played after it."""
    misled: bool
    """Whether a score that was found was wrong."""
    found: bool


def trial(name: str, mishap: Mishap, keeping: Keeping, seed: int) -> Trial:
    chance, setup = Random(seed), Setup.from_json({"game": name, "players": list("ABCD")[: GAMES[name].players]})
    dealt, start = setup.deal(), 0 if mishap is Mishap.UNEVEN_DEAL else chance.randrange(5, 40)
    if mishap is Mishap.UNEVEN_DEAL:
        more = chance.choice([-2, -1, 1, 2]) * dealt.face_up
        dealt = dealt.set_counts(dealt.score[0] + more, dealt.score[1] - more, *dealt.score[2:])
    game = dealer.play(dealt, chance, keeping, start if mishap is Mishap.WRONG_TAKER else float("inf"))
    match = Match(setup)
    for played in islice(game, start):
        match = match.after(Revealed(played.call.cards))
    if mishap in (Mishap.GAP, Mishap.UNSEEN_ROUND) and not match.game.outcome():
        _skip_rounds(game, chance.randint(1, 3) if mishap is Mishap.GAP else 1)
        match = match.after(Gap()) if mishap is Mishap.GAP else match
    last_wrong = lasted = 0
    misled = found = False
    for played in islice(game, FOLLOWED):
        lasted += 1
        if match.game.outcome():
            last_wrong = lasted
            continue
        try:
            match = match.after(Revealed(played.call.cards))
        except IllegalMoveError:  # As the referee does when the cards contradict the game.
            match = match.after(Gap()).after(Revealed(played.call.cards))
        assert match.last
        assert match.last.call
        is_wrong = match.game.score != played.call.score
        found, misled = found or match.last.call.found, misled or (match.last.call.found and is_wrong)
        last_wrong = lasted if is_wrong or match.game.uncertain else last_wrong
    return Trial(last_wrong + 1 if last_wrong < lasted else None, lasted, misled, found)


def _skip_rounds(game: Iterator[dealer.Played], rounds: int) -> None:
    for played in game:
        if not (rounds := rounds - (not played.game.ties)):
            return


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=500, help="for each line")
    parser.add_argument("--seed", type=int, default=1000, help="the first; those below 1,000 are for tuning")
    parser.add_argument("--only", choices=list(GAMES))
    arguments = parser.parse_args()
    cases = [*((mishap, Keeping.UNDER) for mishap in Mishap), *((Mishap.GAP, keeping) for keeping in list(Keeping)[1:])]
    print(f"game, mishap, won cards: games of {WITHIN} more reveals, right by then, median; found in; wrongly in")
    for name in [arguments.only] if arguments.only else GAMES:
        for mishap, keeping in cases:
            trials = [trial(name, mishap, keeping, arguments.seed + number) for number in range(arguments.games)]
            long = [each.right_after or FOLLOWED for each in trials if each.lasted >= WITHIN]
            soon = sum(each <= WITHIN for each in long) / len(long)
            found, misled = sum(each.found for each in trials), sum(each.misled for each in trials)
            median = statistics.median(long)
            print(f"{name}, {mishap}, {keeping}: {len(long)}, {soon:.1%}, {median:.0f}; {found}; {misled}", flush=True)


if __name__ == "__main__":
    main()
