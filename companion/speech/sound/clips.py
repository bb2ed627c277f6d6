"""The clips of one voice: a zip of MP3 files, each named by the key of its phrase."""

import zipfile
from pathlib import Path

from companion import resources
from companion.errors import N_, CompanionError
from companion.speech.sound.samples import Samples, decoded

SUFFIX = ".mp3"
_WOMEN = {"en": "en", "ru": "ru-woman"}
"""By language, the pack in a woman's voice."""
_ENCODER_DELAY = 1105
"""The samples of silence that LAME puts before a sound."""


def pack_name(language_code: str, *, woman: bool = False) -> str:
    return _WOMEN[language_code] if woman else language_code


def pack_path(name: str) -> Path:
    return resources.VOICES / f"{name}.zip"


class Clips:
    """Only the index is kept in memory. A clip is decoded when it is said, which takes a millisecond."""

    def __init__(self, path: Path) -> None:
        self._damaged = CompanionError(N_("The voice in {path} can't be read. Install the program again."), path=path)
        try:
            self._pack = zipfile.ZipFile(path)
        except (OSError, zipfile.BadZipFile) as error:
            raise self._damaged from error
        self.keys = frozenset(name.removesuffix(SUFFIX) for name in self._pack.namelist())

    def __getitem__(self, key: str) -> Samples:
        try:
            return decoded(self._pack.read(key + SUFFIX))[_ENCODER_DELAY:]
        except (OSError, zipfile.BadZipFile) as error:
            raise self._damaged from error

    def close(self) -> None:
        self._pack.close()
