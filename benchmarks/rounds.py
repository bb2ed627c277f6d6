"""Plays many games on the rules, and compares their mean length with an independent simulation's."""

import argparse
import random
import statistics
import sys

from tqdm import trange

from companion.rules import HouseRules, Verdict, War
from companion.training import dealer

EXPECTED = {HouseRules(): 441, HouseRules(war_cards=3, short_war="last-card"): 282}
TOLERANCE = 0.02


def rounds(rules: HouseRules, chance: random.Random) -> int:
    """A war counts with its round."""
    return sum(played.call.verdict is not Verdict.WAR for played in dealer.play(War.deal(rules), chance))


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=20_000)
    games, met = parser.parse_args().games, True
    for rules, expected in EXPECTED.items():
        chance = random.Random(0)
        lengths = [rounds(rules, chance) for _ in trange(games, leave=False, disable=None)]
        mean, error = statistics.mean(lengths), statistics.stdev(lengths) / games**0.5
        print(f"war-cards={rules.war_cards} short-war={rules.short_war}: {mean:.1f} ± {error:.1f}, expected {expected}")
        met = met and abs(mean / expected - 1) <= TOLERANCE
    return int(not met)


if __name__ == "__main__":
    sys.exit(main())
