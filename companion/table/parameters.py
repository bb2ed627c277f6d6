"""Every number of the decoder: ten that are set by hand, and the weights that are fitted."""

import math
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import msgspec

Cues = Mapping[str, float]
"""What was observed, by name. Each is 0 where it says nothing."""
Weights = Mapping[str, Mapping[str, float]]
"""By move and cue, what a unit of the cue adds to a hypothesis' log score."""
FITTED = Path(__file__).with_name("fitted.json")
ALWAYS = "how common it is"
"""The cue that is always 1."""
READING = "the reading"
"""A cue that is a log-likelihood already, and so has no weight."""


@dataclass(frozen=True)
class Parameters:
    # Fitted by `python -m companion.training fit`
    weights: Weights
    sharpness: float
    """The power of the reader's probabilities that makes them true."""

    # Preferences
    sure: float = 0.99
    """A wrong call, or a wrong reproach, costs 100 times a wait or a question."""
    risk: float = 0.1
    """The score is marked at these odds of its being wrong."""
    patience: float = 0.8
    """Seconds for which a reveal lies before the referee asks, or settles for a guessed suit."""
    beam: int = 8
    """How many hypotheses are kept."""
    memory: int = 12
    """How many tracks and reveals are kept, to compare with and to learn from."""

    # What counts as one card at rest
    settle: float = 0.12
    """Seconds. A card in mid-slide is sharp for a frame, but not for three."""
    flicker: float = 0.7
    """Seconds for which a passing or a laying hand hides a card."""
    same_place: float = 0.2
    """Card widths. The outline of a card at rest wanders less."""
    other_size: float = 1.5
    """An outline that is so many times larger than usual is held to the lens; an unsure smaller one is a fragment."""
    misread: float = 3e-5
    """The probability that a card is another, whatever was read."""

    @property
    def last_chance(self) -> float:
        """Once a reveal has lain for a while, the choice is a call or a gap. The odds lie between those for each."""
        return 1 - math.sqrt((1 - self.sure) * self.risk)

    @property
    def negligible(self) -> float:
        """As unlikely as two sure things being wrong, and a likely one."""
        return (1 - self.sure) ** 2 * self.risk

    @property
    def reach(self) -> int:
        """How many rounds hypotheses may differ in: about as many as there are tracks for."""
        return self.memory // 3

    def terms(self, move: str, cues: Cues) -> dict[str, float]:
        """What each cue adds to the log score of a move."""
        weights = self.weights.get(move, {})
        return {name: value * weights.get(name, name == READING) for name, value in cues.items()}

    def score(self, move: str, cues: Cues) -> float:
        """The sum of the terms."""
        weight = self.weights.get(move, {}).get
        return sum([value * weight(name, name == READING) for name, value in cues.items()])


@cache
def shipped() -> Parameters:
    return msgspec.json.decode(FITTED.read_bytes(), type=Parameters)
