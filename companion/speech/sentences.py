"""A sentence to be spoken, with how much it matters when time is short."""

import re
from collections.abc import Iterable
from enum import IntEnum, StrEnum
from typing import Annotated

import msgspec

from companion.match.extras import Animal
from companion.rules import Card


class Priority(IntEnum):
    """Sentences below `HEADLINE` are said only if there is time. The page's `playback.js` has these numbers too."""

    REASON = 1
    COMMENT = 2
    SCORE = 3
    HEADLINE = 4
    """Always said, unless the next reveal comes before it has begun."""
    REQUIRED = 5
    """Never dropped: orders, questions and corrections."""


class Effect(StrEnum):
    """A round is marked with the sound of its winner's animal."""

    WAR = "war"
    END = "end"
    FOX = "fox"
    BEAR = "bear"
    FROG = "frog"
    CAT = "cat"
    OWL = "owl"
    HARE = "hare"


class Cue(msgspec.Struct, frozen=True):
    """The pip that is being counted."""

    card: str
    pip: int
    """From 1."""


class Sentence(msgspec.Struct, frozen=True, omit_defaults=True):
    text: str
    priority: Priority = Priority.REQUIRED
    brief: str | None = None
    """A shorter wording, if there is one. It is empty where the brief wording of another sentence does for both."""
    effect: Effect | None = None
    """The sound that follows it."""
    speaker: Animal | None = None
    """The animal that says it, in place of the referee."""
    pause: Annotated[float, msgspec.Meta(ge=0, le=5)] = 0
    """Seconds of silence after it, in which to think."""
    cue: Cue | None = None


def split(
    texts: Iterable[str], priority: Priority = Priority.REQUIRED, speaker: Animal | None = None
) -> list[Sentence]:
    """Each sentence of the texts by itself, so that the voice can stop between them."""
    return [Sentence(part, priority, speaker=speaker) for text in texts for part in re.split(r"(?<=[.!?])\s+", text)]


def counting(cards: Iterable[Card]) -> list[Sentence]:
    """The pips of number cards, counted on from one card to the next."""
    cues = (Cue(str(card), pip) for card in cards for pip in range(1, card.rank + 1))
    return [Sentence(f"{number}.", Priority.HEADLINE, cue=cue) for number, cue in enumerate(cues, 1)]


def texts(sentences: Iterable[Sentence]) -> list[str]:
    """What there is to read. Counting is only heard."""
    return [sentence.text for sentence in sentences if not sentence.cue]
