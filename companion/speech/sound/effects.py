"""The short sounds for a war and for the end of a game, and each animal's call and voice."""

from functools import cache
from typing import NamedTuple

import numpy as np

from companion.match.extras import Animal
from companion.speech.sentences import Effect
from companion.speech.sound.samples import RATE, Samples, at_speed, silence


class _Sound(NamedTuple):
    notes: tuple[tuple[float, ...], ...]
    """When each starts, in seconds, and then the pitches that it glides through, in hertz."""
    lasts: float
    """Seconds, for each note."""
    partials: tuple[float, ...] = (1.0, 0.4, 0.2)
    decay: float = 3
    """The power with which a note dies away: a bell's is high, and a throat's low."""
    rattle: float = 0
    """Pulses a second, for a growl or a croak."""


_SOUNDS = {
    Effect.WAR: _Sound(((0, 196), (0.08, 196), (0.16, 262)), 0.14),
    Effect.END: _Sound(((0, 523), (0.13, 659), (0.26, 784), (0.42, 523), (0.42, 784), (0.42, 1047)), 0.6),
    Effect.FOX: _Sound(((0, 700, 1250, 900), (0.12, 750, 1400, 950)), 0.09, (1, 0.6, 0.3), 0.7),
    Effect.BEAR: _Sound(((0, 95, 130, 80),), 0.3, (1, 0.9, 0.8, 0.7, 0.5, 0.4, 0.3), 0.5, 28),
    Effect.FROG: _Sound(((0, 260, 330), (0.14, 300, 390)), 0.11, (0.5, 1, 0.9, 0.6, 0.4), 0.4, 55),
    Effect.CAT: _Sound(((0, 560, 820, 760, 480),), 0.32, (0.8, 1, 0.7, 0.4, 0.2), 0.6),
    Effect.OWL: _Sound(((0, 400, 430, 390), (0.17, 360, 380, 330)), 0.14, (1, 0.08), 0.6),
    Effect.HARE: _Sound(((0, 220, 660), (0.12, 280, 880)), 0.11, (1, 0.3), 1),
}
_PITCHES: dict[Animal, float] = {"fox": 1.14, "bear": 0.88, "frog": 1.08, "cat": 1.11, "owl": 0.94, "hare": 1.18}
"""Of an animal's speech, against the referee's."""
_PEAK = 0.35
_ATTACK_SECONDS = 0.006


@cache
def effect_sound(effect: Effect) -> Samples:
    notes, lasts, partials, decay, rattle = _SOUNDS[effect]
    t = np.arange(round(lasts * RATE)) / RATE
    envelope = np.minimum(t / _ATTACK_SECONDS, 1) * (1 - t / t[-1]) ** decay * np.cos(np.pi * rattle * t) ** 2
    sound = silence(notes[-1][0] + lasts + 0.01)
    for start, *pitches in notes:
        phase = 2 * np.pi * np.cumsum(np.interp(t, np.linspace(0, lasts, len(pitches)), pitches)) / RATE
        tone = sum(weight * np.sin(n * phase) for n, weight in enumerate(partials, 1))
        sound[round(start * RATE) :][: len(t)] += envelope * tone
    return sound * float(_PEAK / np.abs(sound).max())


def in_animal_voice(speech: Samples, animal: Animal) -> Samples:
    """The same words, as long as they were, at the animal's pitch."""
    if not len(speech):
        return speech
    stretched = at_speed(speech, 1 / _PITCHES[animal])
    places = np.linspace(0, len(stretched) - 1, len(speech))
    return np.interp(places, np.arange(len(stretched)), stretched).astype(np.float32)
