"""How the family wants the voice, and the names that it has recorded."""

import hashlib
import threading
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated

import msgspec

from companion import files
from companion.errors import N_, CompanionError, InputError
from companion.match.players import player_key

FOLDER = "names"
VERSION = 1
MOST_NAMES = 100
_SUFFIX = ".name.json"


@dataclass(frozen=True, slots=True)
class VoiceSettings:
    brief: bool = False
    """The winner's name alone, with no reasons and no commentary."""
    speed: Annotated[float, msgspec.Meta(ge=0.7, le=1.5)] = 1.0
    sounds: bool = True
    woman: bool = False
    """Whether a language that has two built-in voices is spoken in the woman's."""
    browser_voice: bool = False
    """Whether a device that has an offline voice of its own uses that."""


class _Versioned(msgspec.Struct):
    version: int


class _Recording(_Versioned):
    name: str
    wav: bytes


class RecordedNames:
    """One file for each name. A file is named by a hash, since a name may hold any character."""

    def __init__(self, data: Path) -> None:
        self._folder = data / FOLDER
        self._writing = threading.Lock()
        self._recordings: dict[str, _Recording] = {}
        """By `player_key`. It is replaced and never changed, so it can be read without a lock."""
        self.fault: CompanionError | None = None
        for path in self._folder.glob(f"*{_SUFFIX}"):
            self._load(path)

    def wavs(self) -> dict[str, bytes]:
        """By the name as it was typed."""
        return {each.name: each.wav for each in self._recordings.values()}

    def save(self, name: str, wav: bytes) -> None:
        recording = _Recording(VERSION, name, wav)
        with self._writing:
            recordings = self._recordings | {player_key(name): recording}
            if len(recordings) > MOST_NAMES:
                raise InputError(N_("{limit} names are recorded already. Delete one first."), limit=MOST_NAMES)
            files.write_privately(self.path_of(name), msgspec.json.encode(recording))
            self._recordings = recordings

    def forget(self, name: str) -> None:
        with self._writing:
            try:
                for path in self._folder.glob(self.path_of(name).name + "*"):  # Also one that was set aside.
                    path.unlink()
            except OSError as error:
                raise files.unwritable(self._folder, error) from error
            self._recordings = {key: each for key, each in self._recordings.items() if key != player_key(name)}

    def rename(self, old: str, new: str) -> None:
        """The recording goes with its player, unless the new name has one already."""
        if player_key(old) == player_key(new) or not (recording := self._recordings.get(player_key(old))):
            return
        if player_key(new) not in self._recordings:
            self.save(new, recording.wav)
        self.forget(old)

    def path_of(self, name: str) -> Path:
        return self._folder / (hashlib.sha256(player_key(name).encode()).hexdigest()[:32] + _SUFFIX)

    def _load(self, path: Path) -> None:
        try:
            contents = path.read_bytes()
            if msgspec.json.decode(contents, type=_Versioned).version > VERSION:
                raise files.from_a_newer_release(path)
            recording = msgspec.json.decode(contents, type=_Recording)
            self._recordings[player_key(recording.name)] = recording
        except OSError as error:
            raise files.unwritable(self._folder, error) from error
        except (msgspec.DecodeError, UnicodeError):
            message = N_("A recorded name was damaged, and is set aside in {path}. Record it again.")
            self.fault = CompanionError(message, path=files.set_aside(path))
