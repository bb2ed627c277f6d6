"""The voice of the commands: aloud for `watch --speak`, and into files for `judge --audio`."""

from collections import deque
from collections.abc import Sequence
from functools import partial
from itertools import pairwise
from pathlib import Path

import numpy as np

from companion.errors import N_, CompanionError, reason_of
from companion.language import Language
from companion.match import Match, Revealed, Setup
from companion.referee import Query
from companion.speech.names import spoken_names
from companion.speech.narrator import Narrator
from companion.speech.remarks import is_last_minute
from companion.speech.sentences import Sentence, split
from companion.speech.sound.loudspeaker import Loudspeaker
from companion.speech.sound.pacing import INTERVALS_HEEDED, Part, paced
from companion.speech.sound.samples import as_wav, silence
from companion.speech.sound.voice import Voice
from companion.store.voice import VoiceSettings
from companion.table import Doubt, Hint, Trouble

_LEAD_IN = 0.12
"""Seconds. A short name that begins at a file's very first sample is easily lost."""


class AudioFiles:
    """Writes each call as the voice says it at an easy pace, with no sound effects."""

    def __init__(self, folder: Path, language: Language, *, woman: bool = False) -> None:
        self._folder, self._language, self._voice = folder, language, Voice()
        self._say = partial(self._voice.say, language=language, woman=woman)
        self._written = 0

    def write(self, match: Match) -> tuple[str, Path]:
        """The words for the newest event, and their WAV file."""
        narrator = Narrator(self._language, spoken_names(match.setup, self._language))
        parts, self._written = (
            paced(narrator.spoken(match), self._say, VoiceSettings(sounds=False), ()),
            self._written + 1,
        )
        said, path = " ".join(part.text for part in parts), self._folder / f"{self._written:04}.wav"
        wav = as_wav(np.concatenate([silence(_LEAD_IN), *(part.samples for part in parts)]))
        try:
            self._folder.mkdir(parents=True, exist_ok=True)
            path.write_bytes(wav)
        except OSError as error:
            message = N_("Can't write the sound into {path}: {reason}. Choose another folder.")
            raise CompanionError(message, path=self._folder, reason=reason_of(error)) from error
        return said, path

    def close(self) -> None:
        self._voice.close()


class SpokenGame:
    """Says a game through this computer's loudspeaker, at the pace at which its reveals come."""

    def __init__(self, setup: Setup, language: Language, *, woman: bool = False) -> None:
        self._narrator = Narrator(language, spoken_names(setup, language))
        self._loudspeaker, self._voice = Loudspeaker(), Voice()
        self._say = partial(self._voice.say, language=language, woman=woman)
        self._revealed_at: deque[float] = deque(maxlen=INTERVALS_HEEDED + 1)
        self._minutes = setup.minutes
        """None once the last minute has been called."""
        self._played = 0.0
        self._playing_since: float | None = None

    def say(self, t: float, news: Match | Doubt | Hint | Query) -> None:
        """Returns at once. `t` is the source's time."""
        if not isinstance(news, Match):
            self.remark(news)
        elif sentences := self._narrator.spoken(news):
            is_reveal = isinstance(news.newest, Revealed)
            self._revealed_at.extend([t] * is_reveal)
            intervals = [later - earlier for earlier, later in pairwise(self._revealed_at) if is_reveal]
            self._loudspeaker.make_way(for_reveal=is_reveal)
            self._loudspeaker.play(self._parts(sentences, intervals))
        self._mind_the_time(t, news)

    def remark(self, matter: Doubt | Hint | Query) -> None:
        """A doubt ends with the next call, so only a hint or a question is sure of its turn."""
        parts = self._parts(split([self._narrator.remarks.about(matter)]))
        (self._loudspeaker.remark if isinstance(matter, Doubt) else self._loudspeaker.play)(parts)

    def finish(self) -> None:
        """Waits until all is said."""
        self._loudspeaker.finish()

    def close(self) -> None:
        self._loudspeaker.close()
        self._voice.close()

    def _mind_the_time(self, t: float, news: Match | Doubt | Hint | Query) -> None:
        """Calls the last minute. Like the game's clock, this count stands still while there is no picture."""
        self._played += 0 if self._playing_since is None else t - self._playing_since
        self._playing_since = None if news == Doubt(Trouble.NO_PICTURE) else t
        if self._minutes and is_last_minute(self._minutes, 60 * self._minutes - self._played):
            self._minutes = None
            self._loudspeaker.play(self._parts([Sentence(self._narrator.remarks.last_minute())]))

    def _parts(self, sentences: Sequence[Sentence], intervals: Sequence[float] = ()) -> list[Part]:
        return paced(sentences, self._say, VoiceSettings(), intervals)
