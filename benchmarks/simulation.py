"""Plays simulated games of every habit and conduct to the referee, with the reader's noise, and counts its calls."""

import argparse
import json
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from dataclasses import replace

from companion.table.parameters import Parameters, shipped
from companion.training.fitting import SHIPPED_EVIDENCE
from companion.training.fitting.games import script_of
from companion.training.fitting.regression import Evidence, fitted
from companion.training.simulator import games
from companion.training.simulator.faults import Faults
from companion.training.simulator.noise import SHIPPED_NOISE, Noise
from companion.training.staging.conduct import KINDS

GAMES = ("war", "war3", "pasha", "sums")
ALL_CONDUCT = dict.fromkeys(KINDS, 0.01)
ONE_KIND = 0.1
"""How often a kind comes when it is measured alone."""
RECORDED = SHIPPED_NOISE.with_name("simulation.json")
"""The figures of a short run, which a test holds the referee to."""
RECORDED_REVEALS, RECORDED_SEED = 100, 900


def figures(
    game: str, reveals: int = RECORDED_REVEALS, seed: int = RECORDED_SEED, blind: bool = False
) -> dict[str, int]:
    script = games.Script(games.setup_of(game), seed, conduct=ALL_CONDUCT, faults=Faults(blind_every=20 * blind))
    return _listed(games.figures(script, reveals, Noise.load(), shipped()))


def left_out(kind: str, reveals: int, seed: int) -> dict[str, int]:
    """War with one kind of conduct, refereed with weights that were fitted to the games without it."""
    script = games.Script(games.setup_of("war"), seed, conduct={kind: ONE_KIND})
    return _listed(games.figures(script, reveals, Noise.load(), _fitted_without(kind)))


def _fitted_without(kind: str) -> Parameters:
    evidence = Evidence.load(SHIPPED_EVIDENCE)
    with_it = (seed for seed in set(evidence.games.tolist()) if seed >= 0 and kind in script_of(seed).conduct)
    return replace(shipped(), weights=fitted(evidence.without_games(with_it), shipped().weights).weights)


def _listed(tally: Counter[str]) -> dict[str, int]:
    return {name: tally[name] for name in games.FIGURES}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--reveals", type=int, default=25_000, help="of each game, or each kind")
    parser.add_argument("--seed", type=int, default=10_000, help="the first; those below 1,000 are for fitting")
    parser.add_argument("--blind", action="store_true", help="lose the picture for some seconds, again and again")
    parser.add_argument("--left-out", nargs="+", choices=list(KINDS), metavar="KIND", help="measure each kind alone")
    parser.add_argument("--record", action="store_true", help=f"write the short run's figures into {RECORDED.name}")
    arguments = parser.parse_args()
    reveals, seed = (RECORDED_REVEALS, RECORDED_SEED) if arguments.record else (arguments.reveals, arguments.seed)
    with ProcessPoolExecutor() as pool:
        jobs = {kind: pool.submit(left_out, kind, reveals, seed) for kind in arguments.left_out or ()}
        jobs = jobs or {game: pool.submit(figures, game, reveals, seed, arguments.blind) for game in GAMES}
        for name, job in jobs.items():
            print(name, json.dumps(job.result()), flush=True)
    if arguments.record:
        RECORDED.write_text(json.dumps({name: job.result() for name, job in jobs.items()}, indent=2) + "\n", "utf-8")


if __name__ == "__main__":
    main()
