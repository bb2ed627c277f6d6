"""Decodes games whose truth is known, and keeps the rival hypotheses of each moment."""

import math
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import islice, takewhile
from typing import NamedTuple

from companion.match import Setup
from companion.rules import FULL_DECK
from companion.sightings import Seen
from companion.table.decoder import Beam, Decoder, merged
from companion.table.habits import Habits
from companion.table.hypotheses import Hypothesis, Laid
from companion.table.moves import after_waiting
from companion.table.parameters import READING, Parameters
from companion.table.position import CARD, Position
from companion.table.tracking import Arrived, Observation, Tracker
from companion.training.chance import Chance
from companion.training.fitting.oracle import Oracle

RIGHT_KEPT, WRONG_KEPT = 3, 8
MISTAKE_KEPT = 6
"""Observations: those of about one round, by when a call is made."""
LEAST_KEPT, ALWAYS_KEPT = 0.02, 0.05
"""This share of the plainest moments is kept, and each one whose wrong rivals have that probability."""
Term = tuple[str, str]
"""A move and a cue."""


class Rival(NamedTuple):
    is_right: bool
    cues: dict[Term, float]
    """The sum of each cue, over the moves in which the rivals differ."""
    rest: float
    """What its score has besides their terms."""


class Contest(NamedTuple):
    weight: float
    """For how many moments it stands."""
    rivals: list[Rival]


def observed(frames: Iterable[Seen], parameters: Parameters) -> list[Observation]:
    """In order, each arrival as it was best read."""
    tracker, latest = Tracker(parameters), dict[object, Observation]()
    for frame in (frame for frame in frames if frame.sightings is not None):
        for each in tracker.see(frame.t, frame.sightings or (), frame.frozen):
            latest[each.track if isinstance(each, Arrived) else object()] = each
    return sorted(latest.values(), key=lambda each: each.t)


def contests(
    setup: Setup, observations: list[Observation], oracle: Oracle, parameters: Parameters, chance: Chance
) -> Iterator[Contest]:
    """Those just after each observation, and just before the next. They end where no hypothesis can be right."""
    decoder = _GuidedDecoder(Position(setup, None, Habits(setup.seats), parameters), oracle)
    for number, observation in enumerate(observations):
        decoder.due = due = oracle.due[number]
        decoder.add(observation)
        if not (decoder.beam and decoder.right):
            return
        if (laid := decoder.right[0].reveal.laid) and laid[-1].views == (observation,):
            yield from _among_cards(decoder.right[0].reveal.position, laid[-1], chance)
        until = observations[number + 1].t if number + 1 < len(observations) else observation.t
        for t in (observation.t + parameters.settle, until)[: 2 * (until > observation.t)]:
            ended = sorted(
                (each for one in decoder.rivals for each in after_waiting(one, t)), key=lambda each: -each[0].score
            )
            judged = [(each, oracle.holds(each, due, lying)) for each, lying in ended]
            right, wrong = ([each for each, holds in judged if holds is wanted] for wanted in (True, False))
            if right and wrong:
                error = 1 / (1 + math.exp(min(right[0].score - wrong[0].score, 50)))
                if chance.happens(share := min(max(error / ALWAYS_KEPT, LEAST_KEPT), 1)):
                    yield Contest(1 / share, _rivals(right[:RIGHT_KEPT], wrong[:WRONG_KEPT], parameters))


def _among_cards(position: Position, laid: Laid, chance: Chance) -> Iterator[Contest]:
    """The card that was played, against the others. Decoding alone seldom meets a card that can't be there."""
    if not (card := laid.views[0].sighting.card):
        return
    own = position.whereabouts(laid.seat, card)
    if chance.happens(share := 1 if min(own.values(), default=0) <= -1 else 5 * LEAST_KEPT):
        others = Counter(tuple(position.whereabouts(laid.seat, each).items()) for each in FULL_DECK if each != card)
        rivals = [(True, own.items(), 1), *((False, cues, count) for cues, count in others.items())]
        named = ((is_right, {(CARD, name): value for name, value in cues}, count) for is_right, cues, count in rivals)
        yield Contest(1 / share, [Rival(is_right, cues, math.log(count)) for is_right, cues, count in named])


def _rivals(right: Beam, wrong: Beam, parameters: Parameters) -> list[Rival]:
    histories = [each.explaining(None).history for each in right + wrong]
    differing = [steps for steps in zip(*histories, strict=True) if any(each[1] is not steps[0][1] for each in steps)]
    rivals = []
    for number, hypothesis in enumerate(right + wrong):
        sums = Counter[Term]()
        for move, cues in (move for steps in differing for move in steps[number][1]):
            sums.update({(move, name): value for name, value in cues.items() if value and name != READING})
        terms = sum(parameters.score(move, {name: value}) for (move, name), value in sums.items())
        rivals.append(Rival(number < len(right), dict(sums), hypothesis.score - terms - right[0].score))
    return rivals


class _GuidedDecoder(Decoder):
    """Keeps the best right hypotheses, however badly they score."""

    def __init__(self, position: Position, oracle: Oracle) -> None:
        super().__init__(position)
        self._oracle, self.due = oracle, oracle.due[0]
        self.right = self.rivals = self.beam

    def _least(self, hypothesis: Hypothesis, beam: Beam) -> float:
        # The best right hypothesis is followed up in every way.
        return (
            -math.inf if self.right and hypothesis.reveal is self.right[0].reveal else super()._least(hypothesis, beam)
        )

    def _extended(self, beam: Beam, observation: Observation) -> Beam:
        extended = super()._extended(beam, observation)
        self.rivals = [each.explaining(observation) for each in self.rivals]
        return extended

    def _pruned(self, beam: Beam) -> Beam:
        ranked, negligible = iter(sorted(beam, key=lambda each: -each.score)), math.log(self._parameters.negligible)
        if not (best := next((each for each in ranked if self._oracle.holds(each, self.due)), None)):
            self.right = []
            return beam[:1]
        near = merged([best, *takewhile(lambda each: each.score > best.score + negligible, ranked)])[1:]
        self.right = [best, *islice((each for each in near if self._oracle.holds(each, self.due)), RIGHT_KEPT - 1)]
        # A mistake counts for a while, and not at every later moment.
        pasts = {id(each.history[-MISTAKE_KEPT]) for each in self.right if len(each.history) >= MISTAKE_KEPT}
        rivals = merged([each for each in beam if not pasts or id(each.history[-MISTAKE_KEPT]) in pasts])
        self.rivals = [
            *self.right,
            *(each for each in rivals[: RIGHT_KEPT + WRONG_KEPT] if not _is_among(each, self.right)),
        ]
        self.rivals.sort(key=lambda each: -each.score)
        if best.score < rivals[0].score + negligible:
            return self.right
        kept = super()._pruned(rivals)
        return kept + [each for each in self.right if not _is_among(each, kept)]


def _is_among(hypothesis: Hypothesis, beam: Beam) -> bool:
    return any(hypothesis is each for each in beam)
