"""Renders phrases with RHVoice into a pack of clips. A clip whose recipe has not changed is kept."""

import hashlib
import io
import os
import shutil
import subprocess
import tempfile
import zipfile
from collections.abc import Mapping
from pathlib import Path
from typing import NamedTuple

import av
from tqdm import tqdm

from companion.speech.sound.clips import SUFFIX
from companion.speech.sound.samples import RATE, Samples, decoded, levelled, trimmed
from companion.speech.spelling import STRESS

_PROGRAM = "RHVoice-test"
_BIT_RATE = 40_000
_CONFIGURATION = "stress_marker=+\nquality=max\n"


class Speaker(NamedTuple):
    language: str
    profile: str
    rate: int
    """Per cent of the voice's own speed."""


SPEAKERS = {
    "en": Speaker("en", "clb", 100),
    "ru": Speaker("ru", "aleksandr-hq", 108),
    "ru-woman": Speaker("ru", "elena", 105),
}
"""By pack. Several other voices of RHVoice forbid derived works. `voices/CREDITS.md` has the licences of these."""


def recipe(text: str, speaker: Speaker) -> bytes:
    """A digest of all that a clip depends on. It is stored as the comment of the clip's entry."""
    return (
        hashlib.sha256(repr((text, speaker.profile, speaker.rate, _CONFIGURATION, _BIT_RATE)).encode())
        .hexdigest()[:12]
        .encode()
    )


def update_pack(path: Path, phrases: Mapping[str, str], speaker: Speaker) -> int:
    """Makes the pack hold these phrases and no others, and returns how many had to be rendered."""
    clips: dict[bytes, bytes] = {}
    if path.exists():
        with zipfile.ZipFile(path) as pack:
            clips = {entry.comment: pack.read(entry) for entry in pack.infolist()}
    missing = [text for text in phrases.values() if recipe(text, speaker) not in clips]
    for text in tqdm(missing, path.name, disable=None):
        clips[recipe(text, speaker)] = _as_mp3(render(text, speaker))
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w") as pack:
        for key, text in phrases.items():
            entry = zipfile.ZipInfo(key + SUFFIX)  # Its date is fixed, so the same clips give the same file.
            entry.comment = recipe(text, speaker)
            pack.writestr(entry, clips[entry.comment])
    path.write_bytes(file.getvalue())
    return len(missing)


def render(text: str, speaker: Speaker) -> Samples:
    if not shutil.which(_PROGRAM):
        raise SystemExit("Install rhvoice, rhvoice-english and rhvoice-russian from Debian's non-free, and try again.")
    # RHVoice wants its stress mark before the vowel.
    marked = "".join(
        f"+{letter}" if after == STRESS else letter for letter, after in zip(text, text[1:] + " ", strict=True)
    )
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "RHVoice.conf").write_text(_CONFIGURATION)
        wav = Path(folder, "clip.wav")
        subprocess.run(
            [_PROGRAM, "--profile", speaker.profile, "--rate", str(speaker.rate), "--output", str(wav)],
            input=marked.replace(STRESS, "").encode(),
            env=os.environ | {"RHVOICE_CONFIG_PATH": folder},
            capture_output=True,
            check=True,
        )
        return levelled(trimmed(decoded(wav.read_bytes())))


def _as_mp3(samples: Samples) -> bytes:
    encoder = av.AudioCodecContext.create("libmp3lame", "w")
    assert isinstance(encoder, av.AudioCodecContext)
    encoder.sample_rate, encoder.layout, encoder.format, encoder.bit_rate = RATE, "mono", "fltp", _BIT_RATE
    frame = av.AudioFrame.from_ndarray(samples[None], format="fltp", layout="mono")
    frame.sample_rate = RATE
    return b"".join(bytes(packet) for packet in (*encoder.encode(frame), *encoder.encode(None)))
