"""Fits the decoder's weights: decodes games whose truth is known, and makes the right hypotheses win."""

import json
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from dataclasses import replace
from functools import cache, partial

import numpy as np

from companion.rules import FULL_DECK
from companion.table.parameters import FITTED, Parameters, Weights, shipped
from companion.training.chance import Chance
from companion.training.fitting import games
from companion.training.fitting.contests import Contest, contests
from companion.training.fitting.regression import Evidence, fitted
from companion.training.simulator.noise import SHIPPED_NOISE, Noise

SHIPPED_EVIDENCE = SHIPPED_NOISE.parents[1] / "benchmarks" / "contests.npz"
RECORDED = -1
"""In place of a seed."""
_LEAST_WORTH, _BATCH = 2, 20


def fit(count: int) -> Iterator[str]:
    """Rewrites the shipped weights, and the evidence that they follow from. Yields lines of progress.

    Which hypotheses are rivals depends on the weights. So it begins with the shipped ones, and after each batch of
    games takes a step towards the best for all games so far.
    """
    parameters, seeds, gathered = replace(shipped(), sharpness=sharpness(_noise())), [RECORDED, *range(count)], []
    with ProcessPoolExecutor() as pool:
        for batch in (seeds[first : first + _BATCH] for first in range(0, len(seeds), _BATCH)):
            by_game = pool.map(partial(contests_of, parameters=parameters), batch)
            gathered.append(
                Evidence.of([(seed, each) for seed, own in zip(batch, by_game, strict=True) for each in own])
            )
            result = fitted(evidence := Evidence.joined(gathered), parameters.weights, steps=2)
            parameters = replace(parameters, weights=_halfway(parameters.weights, result.weights))
            yield f"{batch[-1] + 1} games, {len(evidence.starts)} contests, loss {result.loss:.0f}"
    result = fitted(evidence, parameters.weights)
    evidence.save(SHIPPED_EVIDENCE)
    FITTED.write_text(
        json.dumps({"sharpness": parameters.sharpness, "weights": result.weights}, indent=2) + "\n", "utf-8"
    )
    for (move, cue), worth in result.worth.items():
        if worth < _LEAST_WORTH:
            yield f"This term earns next to nothing, {worth:.1f}: {move}: {cue}"


def sharpness(noise: Noise) -> float:
    """The power of the reader's probabilities under which its recorded readings are likeliest."""
    read = [each for each in noise.readings if each.shown]
    logs = np.log([np.outer(each.probabilities.ranks, each.probabilities.suits).ravel() for each in read])
    true = logs[range(len(read)), [FULL_DECK.index(each.card) for each in read]]
    powers = np.arange(0.5, 3, 0.05)
    fits = [(power * true - np.logaddexp.reduce(power * logs, axis=1)).sum() for power in powers]
    return round(float(powers[np.argmax(fits)]), 2)


def contests_of(seed: int, parameters: Parameters) -> list[Contest]:
    if seed == RECORDED:
        known = list(games.from_recordings(parameters))
    else:
        known = [games.from_simulator(games.script_of(seed), _noise(), parameters)]
    return [each for game in known for each in contests(*game, parameters, Chance(seed))]


def _halfway(old: Weights, new: Weights) -> Weights:
    between = {move: dict(weights) for move, weights in old.items()}
    for move, weights in new.items():
        own = between.setdefault(move, {})
        own |= {cue: (own.get(cue, 0) + weight) / 2 for cue, weight in weights.items()}
    return between


_noise = cache(Noise.load)
