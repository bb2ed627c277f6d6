"""`python -m companion.training.voices`: brings the clips in `voices/` up to date with the texts and the names."""

from companion.language import Language
from companion.speech.sound.clips import pack_path
from companion.training.voices.phrases import phrases
from companion.training.voices.rendering import SPEAKERS, update_pack

for name, speaker in SPEAKERS.items():
    path, wanted = pack_path(name), phrases(Language(speaker.language))
    rendered = update_pack(path, wanted, speaker)
    print(f"{path.name}: {len(wanted)} clips, {rendered} of them new, {path.stat().st_size / 2**20:.1f} MB")
