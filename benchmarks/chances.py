"""Scores the chances of winning on simulated games, against each player's share of the cards; or fits their weights."""

import argparse
import random
import statistics
import time
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from companion.match.chances import WEIGHTS, Standing, Weights, chances_of, kind_of, standings
from companion.match.holdings import Holdings, holdings_after
from companion.rules import Counts, FourPlayerWar, Game, HouseRules, Pasha, Sums, ThreePlayerWar, War
from companion.rules.game import sole_highest
from companion.training import dealer

RULES = {
    "short wars": War.deal(),
    "long wars": War.deal(HouseRules(war_cards=3, short_war="last-card")),
    "open wars": War.deal(HouseRules(war_cards=0, short_war="last-card")),
    "beatable aces": War.deal(HouseRules(deck=36, low_beats_ace=True, war_cards=0, short_war="last-card")),
    "three players": ThreePlayerWar.deal(),
    "four players": FourPlayerWar.deal(),
    "two cards": Sums.deal(),
    "piles": Pasha.deal(),
}
REVEALS_LEFT = (1, 5, 20, 60, 150)
FITTING_SEEDS = 10**6
"""Fitting starts from this seed, so that no game is both fitted and scored."""


class Position(NamedTuple):
    standings: list[Standing | None]
    score: Counts
    winner: int | None
    reveals_left: int | None
    leader: int | None
    """When those have been played."""


def positions(start: Game, seed: int, every: int, costs: list[float]) -> Iterator[Position]:
    """One in so many of a game's positions."""
    chance, picking = random.Random(seed), random.Random(-seed - 1)
    holdings: Holdings = {}
    game, scores, picked = start, [], []
    for number, played in enumerate(dealer.play(start, chance)):
        began = time.process_time()
        holdings, game = holdings_after(holdings, game, played.call, played.game), played.game
        scores.append(game.score)
        if picking.random() < 1 / every and not played.call.over:
            picked.append((number, standings(game, holdings)))
            chances_of(picked[-1][1], WEIGHTS[kind_of(game)], None)
            costs.append(time.process_time() - began)
    outcome = game.outcome()
    assert outcome
    for number, standing in picked:
        left = picking.choice(REVEALS_LEFT)
        leader = sole_highest(dict(enumerate(scores[min(number + left, len(scores) - 1)])))
        yield Position(standing, scores[number], outcome.winner, left, leader)


def forecasts(sample: list[Position], weights: Weights, *, timed: bool) -> tuple[np.ndarray, np.ndarray]:
    """For each position and seat: the chance given, and whether it came true."""
    given = [chances_of(each.standings, weights, each.reveals_left if timed else None) for each in sample]
    seats = range(len(given[0]))
    return np.array(given), np.array([[seat == (p.leader if timed else p.winner) for seat in seats] for p in sample])


def score(sample: list[Position], weights: Weights, *, timed: bool) -> str:
    given, true = forecasts(sample, weights, timed=timed)
    shares = np.array([np.array(each.score) / sum(each.score) for each in sample])
    ours, theirs = np.square(given - true).mean(), np.square(shares - true).mean()
    tenths = np.minimum(given * 10, 9).astype(int)
    worst = max(abs(given[tenths == n].mean() - true[tenths == n].mean()) for n in np.unique(tenths))
    return f"Brier {ours:.4f} against {theirs:.4f} ({1 - ours / theirs:.1%} better), worst tenth {100 * worst:.1f} off"


def fit(sample: list[Position]) -> Weights:
    from scipy.optimize import least_squares

    def fitted(weights: Weights, names: tuple[str, ...], upper: list[float], *, timed: bool) -> Weights:
        def tried(values: np.ndarray) -> Weights:
            return weights._replace(**dict(zip(names, values.tolist(), strict=True)))

        start = [getattr(weights, name) for name in names]
        best = least_squares(
            lambda values: np.subtract(*forecasts(sample, tried(values), timed=timed)).ravel(),
            start,
            bounds=(1e-3, upper),
            x_scale=start,
            ftol=1e-5,
        )
        return tried(best.x.round(3))

    weights = fitted(Weights(0.3, 1, 0.5, 0.1, 40, 40), Weights._fields[:4], [3, 6, 1, 5], timed=False)
    return fitted(weights, Weights._fields[4:], [300, 2000], timed=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("kinds", nargs="*", default=list(RULES), help=f"of: {'; '.join(RULES)}")
    parser.add_argument("--games", type=int, default=10_000)
    parser.add_argument("--every", type=int, default=100, help="score one position in so many")
    parser.add_argument("--fit", action="store_true", help="print weights for match/chances.py; needs SciPy")
    arguments = parser.parse_args()
    for kind in arguments.kinds:
        costs: list[float] = []
        seeds = range(FITTING_SEEDS * arguments.fit, FITTING_SEEDS * arguments.fit + arguments.games)
        sample = [each for seed in seeds for each in positions(RULES[kind], seed, arguments.every, costs)]
        weights = fit(sample) if arguments.fit else WEIGHTS[kind_of(RULES[kind])]
        print(f'"{kind}": {weights}, {arguments.games} games, {len(sample)} positions')
        print("  to the end:", score(sample, weights, timed=False))
        print("  timed:", score(sample, weights, timed=True))
        slow = statistics.quantiles(costs, n=100)[-1]
        print(f"  a reveal: {1000 * statistics.median(costs):.2f} ms, 99th percentile {1000 * slow:.2f} ms", flush=True)


if __name__ == "__main__":
    main()
