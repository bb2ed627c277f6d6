"""Whole games, and sounds, for the voice's tests."""

import random
from itertools import islice

import numpy as np

from companion.match import Match, Revealed
from companion.speech.sound.samples import RATE, as_wav, silence
from companion.training import dealer


def matches(setup, seed, reveals):
    """The match after each reveal of a game with a shuffled deck."""
    match = Match(setup)
    while match.game.wish and match.number < reveals:
        yield (match := match.after(Revealed((random.Random(seed + match.number).choice(match.setup.rules.cards),))))
    for played in islice(dealer.play(match.game, random.Random(seed)), reveals):
        yield (match := match.after(Revealed(played.call.cards)))


def tone(seconds, hertz=440, loudness=0.3):
    return (loudness * np.sin(2 * np.pi * hertz * np.arange(round(seconds * RATE)) / RATE)).astype(np.float32)


def recording(seconds=0.6):
    """A WAV file of a tone between silences, which stands for a name."""
    return as_wav(np.concatenate([silence(0.5), tone(seconds), silence(1)]))


def pitch(samples):
    return np.abs(np.fft.rfft(samples)).argmax() * RATE / len(samples)
