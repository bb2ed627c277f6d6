"""Finds the weights under which the right hypotheses are likeliest: a conditional random field, by Newton's method."""

from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from companion.table.parameters import ALWAYS, Weights
from companion.training.fitting.contests import Contest, Term

SHRINKAGE = 0.3
"""A preference: how hard each weight is pulled towards 0, against the log-likelihood of one moment."""
_CLOSE_ENOUGH = 2e-3
Floats = NDArray[np.float64]


class Evidence(NamedTuple):
    """Contests as arrays, with a row for each rival."""

    terms: list[Term]
    cues: NDArray[np.float16]
    """Less those of the first rival of the contest."""
    rest: NDArray[np.float16]
    is_right: NDArray[np.bool_]
    starts: NDArray[np.int32]
    """For each contest, its first row."""
    weights: NDArray[np.float16]
    games: NDArray[np.int32]
    """For each contest, the seed of its game."""

    @staticmethod
    def of(contests: Sequence[tuple[int, Contest]]) -> "Evidence":
        rivals = [rival for _, contest in contests for rival in contest.rivals]
        columns = {term: n for n, term in enumerate(sorted({term for rival in rivals for term in rival.cues}))}
        cues, sizes = np.zeros((len(rivals), len(columns)), np.float32), [len(each.rivals) for _, each in contests]
        for row, rival in zip(cues, rivals, strict=True):
            row[[columns[term] for term in rival.cues]] = list(rival.cues.values())
        starts, rest = np.cumsum([0, *sizes[:-1]], dtype=np.int32), np.array([each.rest for each in rivals])
        first = np.repeat(starts, sizes)
        # Sixteenths are fine enough, and pack well.
        cues, rest = ((np.round((each - each[first]) * 16) / 16).astype(np.float16) for each in (cues, rest))
        weights = np.array([each.weight for _, each in contests], np.float16)
        games = np.array([seed for seed, _ in contests], np.int32)
        return Evidence(list(columns), cues, rest, np.array([each.is_right for each in rivals]), starts, weights, games)

    @staticmethod
    def joined(parts: Sequence["Evidence"]) -> "Evidence":
        terms = sorted({term for part in parts for term in part.terms})
        firsts = np.cumsum([0, *(len(part.cues) for part in parts)], dtype=np.int32)
        cues = np.zeros((firsts[-1], len(terms)), np.float16)
        for part, first in zip(parts, firsts, strict=False):
            cues[first : first + len(part.cues), list(map(terms.index, part.terms))] = part.cues
        parts = [part._replace(starts=part.starts + first) for part, first in zip(parts, firsts, strict=False)]
        return Evidence(terms, cues, *(np.concatenate(arrays) for arrays in list(zip(*parts, strict=True))[2:]))

    @staticmethod
    def load(path: Path) -> "Evidence":
        with np.load(path) as arrays:
            terms = [(move, cue) for move, cue in arrays["terms"].tolist()]
            return Evidence(terms, *(arrays[name] for name in Evidence._fields[1:]))

    def save(self, path: Path) -> None:
        np.savez_compressed(path, **self._replace(cues=np.asfortranarray(self.cues))._asdict())

    def without_games(self, seeds: Iterable[int]) -> "Evidence":
        return self._replace(weights=self.weights * ~np.isin(self.games, list(seeds)))

    def without_term(self, term: Term) -> "Evidence":
        kept = [number for number, each in enumerate(self.terms) if each != term]
        return self._replace(terms=[self.terms[each] for each in kept], cues=self.cues[:, kept])


class Fit(NamedTuple):
    weights: Weights
    loss: float
    """Minus the log-likelihood of the right hypotheses, with the shrinkage."""
    worth: dict[Term, float]
    """By how much the loss would rise if a term were taken out and the others fitted again, to second order."""


def fitted(evidence: Evidence, start: Weights, steps: int = 100) -> Fit:
    """The start only saves steps."""
    cues, shrinkage = evidence.cues.astype(np.float32), SHRINKAGE * np.eye(len(evidence.terms))
    sizes = np.diff([*evidence.starts, len(cues)])
    counts = np.repeat(evidence.weights.astype(float), sizes)

    def softmax(scores: Floats) -> tuple[Floats, Floats]:
        best = np.maximum.reduceat(scores, evidence.starts)
        odds = np.exp(scores - np.repeat(best, sizes))
        totals = np.add.reduceat(odds, evidence.starts)
        return odds / np.repeat(totals, sizes), best + np.log(totals)

    def evaluate(weights: Floats) -> tuple[float, Floats, Floats]:
        scores = (cues @ weights.astype(np.float32) + evidence.rest).astype(float)
        (chances, of_all), (if_right, of_right) = softmax(scores), softmax(np.where(evidence.is_right, scores, -1e9))
        return float(evidence.weights @ (of_all - of_right) + weights @ shrinkage @ weights / 2), chances, if_right

    def covariance(chances: Floats) -> Floats:
        means = np.add.reduceat(cues * chances[:, None].astype(np.float32), evidence.starts)
        centred = (cues - np.repeat(means, sizes, axis=0)) * np.sqrt(counts * chances)[:, None].astype(np.float32)
        return np.asarray(centred.T @ centred, float)

    least = np.array([-np.inf if cue == ALWAYS else 0 for _, cue in evidence.terms])
    weights = np.maximum([start.get(move, {}).get(cue, 0.0) for move, cue in evidence.terms], least)
    loss, chances, if_right = evaluate(weights)
    for _ in range(steps):
        # Several right hypotheses make the loss not quite convex, so their part of the curvature is held back a little.
        spread = covariance(chances)
        values, vectors = np.linalg.eigh(spread - 0.95 * covariance(if_right))
        curvature = vectors * np.abs(values) @ vectors.T + shrinkage
        slope = (counts * (chances - if_right)).astype(np.float32) @ cues + shrinkage @ weights
        free, step = (weights > least + _CLOSE_ENOUGH) | (slope < 0), np.zeros_like(weights)
        step[free] = np.linalg.solve(curvature[np.ix_(free, free)], slope[free])
        while (tried := evaluate(np.maximum(weights - step, least)))[0] > loss and np.abs(step).max() > _CLOSE_ENOUGH:
            step /= 2
        weights, (loss, chances, if_right) = np.maximum(weights - step, least), tried
        if np.abs(step).max() <= _CLOSE_ENOUGH:
            break
    by_move: dict[str, dict[str, float]] = {}
    for (move, cue), weight in zip(evidence.terms, weights.tolist(), strict=True):
        by_move.setdefault(move, {})[cue] = round(weight, 2)
    worth = weights**2 / np.diag(np.linalg.inv(curvature)) / 2
    return Fit(by_move, loss, dict(zip(evidence.terms, worth.tolist(), strict=True)))
