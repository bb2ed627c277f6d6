"""The built-in voice: any text as sound, joined from clips."""

import threading
from collections.abc import Container, Mapping
from functools import lru_cache
from types import MappingProxyType
from typing import NamedTuple

import numpy as np

from companion.language import Language
from companion.speech.sound.clips import Clips, pack_name, pack_path
from companion.speech.sound.espeak import Espeak
from companion.speech.sound.samples import Samples, decoded, levelled, silence, trimmed
from companion.speech.spelling import for_voice, phrase_key, words

Recordings = Mapping[str, bytes]
"""The WAV files of recorded names, by phrase key."""
NO_RECORDINGS: Recordings = MappingProxyType({})
SENTENCE_PAUSE = 0.2
_CLAUSE_PAUSE, _WORD_PAUSE = 0.12, 0.03
_MOST_WORDS_IN_A_CLIP = 24


class Phrase(NamedTuple):
    text: str
    """With the punctuation that follows it."""
    has_clip: bool


def phrases(text: str, *known: Container[str]) -> list[Phrase]:
    """Covers a text with known phrases: as few words as possible are left over, in as few pieces as possible."""
    parts = words(text)
    keys = [phrase_key(word) for word, _ in parts]
    # For each length of the text's start: the words left over and the pieces, and how its last piece begins.
    best = [((0, 0), 0, False)]
    for end in range(1, len(parts) + 1):
        choices = []
        for start in range(max(end - _MOST_WORDS_IN_A_CLIP, 0), end):
            has_clip = any(" ".join(keys[start:end]) in each for each in known)
            left_over, pieces = best[start][0]
            choices.append(((left_over + (0 if has_clip else end - start), pieces + 1), start, has_clip))
        best.append(min(choices))
    found, end = [], len(parts)
    while end:
        _, start, has_clip = best[end]
        found.append(Phrase("".join(map("".join, parts[start:end])), has_clip))
        end = start
    return found[::-1]


class Voice:
    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._clips: dict[str, Clips] = {}
        self._espeak = Espeak()
        self._synthesized = lru_cache(maxsize=8)(self._espeak.wav)

    def say(
        self, text: str, language: Language, recordings: Recordings = NO_RECORDINGS, *, woman: bool = False
    ) -> Samples:
        """Each phrase comes from a recording, or else from a clip, or else from eSpeak."""
        clips, sounds = self._clips_of(pack_name(language.code, woman=woman)), []
        for phrase in phrases(text, recordings, clips.keys):
            if (key := phrase_key(phrase.text)) in recordings:
                sound = decoded(recordings[key])
            elif phrase.has_clip:
                sound = clips[key]
            else:
                sound = levelled(trimmed(decoded(self._synthesized(for_voice(phrase.text, language), language.code))))
            sounds += [sound, silence(_pause_after(phrase.text))]
        return np.concatenate([silence(0), *sounds[:-1]])

    def close(self) -> None:
        self._espeak.close()
        with self._lock:
            while self._clips:
                self._clips.popitem()[1].close()

    def _clips_of(self, pack: str) -> Clips:
        with self._lock:
            if pack not in self._clips:
                self._clips[pack] = Clips(pack_path(pack))
            return self._clips[pack]


def _pause_after(phrase: str) -> float:
    marks = words(phrase)[-1][1].strip()
    if any(mark in marks for mark in ".!?"):
        return SENTENCE_PAUSE
    return _CLAUSE_PAUSE if marks else _WORD_PAUSE
