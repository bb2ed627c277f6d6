"""Chooses how much of a call to say, and how fast, so that it ends before the next reveal."""

import math
from collections.abc import Callable, Sequence
from functools import cache
from typing import NamedTuple

import numpy as np
from msgspec.structs import replace

from companion.match.extras import ANIMALS
from companion.speech.sentences import Cue, Effect, Priority, Sentence
from companion.speech.sound.effects import effect_sound, in_animal_voice
from companion.speech.sound.samples import Samples, at_speed, seconds, silence
from companion.speech.sound.voice import SENTENCE_PAUSE
from companion.store.voice import VoiceSettings

INTERVALS_HEEDED = 3
"""The quickest of the last few rounds sets the pace, since a war or a chat makes one round long."""
_SHARE_OF_A_ROUND = 0.9
_BRIEF_WIN_SECONDS = 0.99
_MOST_HURRY = 1.4
"""How much faster than recorded the voice may get to finish in time."""
_CHATTY_FORMS = (
    ((), True),
    ((Priority.REASON,), False),
    ((Priority.REASON,), True),
    ((Priority.COMMENT,), False),
    ((Priority.COMMENT,), True),
    ((Priority.COMMENT, Priority.REASON), True),
    ((Priority.SCORE,), False),
    ((Priority.SCORE,), True),
    ((Priority.SCORE, Priority.REASON), True),
    ((Priority.SCORE, Priority.COMMENT), True),
    ((Priority.SCORE, Priority.COMMENT, Priority.REASON), True),
)
"""From worst to best: which optional sentences are said, and whether in their full wording."""


class Part(NamedTuple):
    """A sentence as sound. A player never stops inside one."""

    text: str
    priority: Priority
    speech: Samples
    after: Samples
    """Its sound effect, or the pause before the next sentence."""
    cue: Cue | None = None

    @property
    def samples(self) -> Samples:
        return np.concatenate([self.speech, self.after])


def paced(
    sentences: Sequence[Sentence], say: Callable[[str], Samples], settings: VoiceSettings, intervals: Sequence[float]
) -> list[Part]:
    """The fullest form of a call that fits. `intervals` are the seconds between the latest reveals, oldest first."""
    say = cache(say)

    def length(form: Sequence[Sentence]) -> float:
        """At the voice's own speed."""
        return sum(seconds(say(each.text)) + seconds(_after(each, each is form[-1])) for each in form)

    shortest, *fuller = _forms(sentences, settings)
    room, effects = math.inf, {sentence.effect for sentence in sentences}
    if intervals and Effect.END not in effects:
        room = _SHARE_OF_A_ROUND * min(intervals[-INTERVALS_HEEDED:])
    if settings.brief and not effects.isdisjoint(ANIMALS) and len(shortest) == 1:
        room = min(room, _BRIEF_WIN_SECONDS)
    form = next((each for each in reversed(fuller) if length(each) <= room * settings.speed), shortest)
    # What can't be finished in time anyway is better said clearly.
    is_hurried = 0 < room * settings.speed < length(form) <= room * _MOST_HURRY
    speed = length(form) / room if is_hurried else settings.speed

    def part(each: Sentence) -> Part:
        speech = in_animal_voice(say(each.text), each.speaker) if each.speaker else say(each.text)
        after = at_speed(_after(each, each is form[-1]), speed)
        return Part(each.text, each.priority, at_speed(speech, speed), after, each.cue)

    return list(map(part, form))


def _forms(sentences: Sequence[Sentence], settings: VoiceSettings) -> list[list[Sentence]]:
    """The ways to say a call, each better than the one before if there is time for it."""

    def form(*optional: Priority, full: bool = False, sounds: bool = settings.sounds) -> list[Sentence]:
        return [
            replace(each, text=text, effect=each.effect if sounds else None)
            for each in sentences
            if each.priority >= Priority.HEADLINE or each.priority in optional
            if (text := each.text if full or each.brief is None else each.brief)
        ]

    forms = [form(sounds=False), form()]
    if settings.brief:
        return forms
    # A form that lacks what it is ranked for must not outrank the others.
    present = {sentence.priority for sentence in sentences}
    return forms + [form(*optional, full=full) for optional, full in _CHATTY_FORMS if present >= set(optional)]


def _after(sentence: Sentence, is_last: bool) -> Samples:
    if sentence.effect:
        return effect_sound(sentence.effect)
    return silence(0 if is_last else sentence.pause or SENTENCE_PAUSE)
