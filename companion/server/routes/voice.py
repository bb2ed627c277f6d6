"""The built-in voice: sentences as sound, its settings, and the names that a family records."""

from dataclasses import replace
from functools import partial
from typing import Annotated, Any

import msgspec
from flask import Blueprint, request

from companion.errors import N_, InputError
from companion.match.setup import check_name
from companion.server import requests, spoken
from companion.server.services import Services
from companion.speech.names import Source, SpokenName, spoken_name
from companion.speech.remarks import Remarks
from companion.speech.sentences import Cue, Priority, Sentence, split
from companion.speech.sound.pacing import paced
from companion.speech.sound.recording import as_clip
from companion.speech.sound.samples import as_wav, seconds
from companion.speech.spelling import for_voice, phrase_key
from companion.store.voice import VoiceSettings

LONGEST_TEXT = 1000
LARGEST_RECORDING = 2**19
_MOST = msgspec.Meta(max_length=40)


class _Speech(msgspec.Struct):
    sentences: Annotated[list[Sentence], _MOST]
    intervals: Annotated[list[Annotated[float, msgspec.Meta(ge=0)]], _MOST] = []
    """Seconds between the latest reveals."""


class Sound(msgspec.Struct):
    text: str
    priority: Priority
    wav: bytes
    words_end: float
    """Seconds into the sound. A browser that says the text itself plays only what follows."""
    cue: Cue | None


class _Player(msgspec.Struct):
    name: str
    spoken: str = ""
    picture: str = ""


class _Greeting(msgspec.Struct):
    players: Annotated[list[_Player], msgspec.Meta(max_length=4)]
    introduced: bool = True


def routes(services: Services) -> Blueprint:
    api, session = Blueprint("voice", __name__, url_prefix="/api/page"), services.session

    def recordings() -> dict[str, bytes]:
        return {phrase_key(name): wav for name, wav in services.recorded_names.wavs().items()}

    def name_of(player: _Player) -> SpokenName:
        for name in (player.name, *filter(None, [player.spoken])):
            check_name(name)
        picture = "" if services.settings.preferences.voice.browser_voice else player.picture
        recorded = services.recorded_names.wavs()
        return spoken_name(player.name, requests.language(), respelt=player.spoken, picture=picture, recorded=recorded)

    @api.post("/speech")
    def speech() -> Any:
        """As much of the sentences as there is time for, each with its sound."""
        asked = requests.body(_Speech)
        if sum(len(each.text) + len(each.brief or "") for each in asked.sentences) > LONGEST_TEXT:
            raise InputError(N_("That is too long to say. Use up to {limit} letters."), limit=LONGEST_TEXT)
        language = requests.language()
        chosen = services.settings.preferences.voice
        say = partial(services.voice.say, language=language, recordings=recordings(), woman=chosen.woman)
        parts = paced(asked.sentences, say, chosen, asked.intervals)
        return msgspec.to_builtins(
            [
                Sound(
                    for_voice(part.text, language), part.priority, as_wav(part.samples), seconds(part.speech), part.cue
                )
                for part in parts
            ]
        )

    @api.get("/voice/score")
    def score() -> Any:
        match = services.match()
        sentences = spoken.narrator_for(match, session.state(), requests.language()).score(match)
        return msgspec.to_builtins([Sentence(each.text, Priority.HEADLINE) for each in sentences])

    @api.post("/voice/greeting")
    def greeting() -> Any:
        asked = requests.body(_Greeting)
        remarks = Remarks(requests.language(), [name_of(player).text for player in asked.players])
        words = [remarks.introduction()] * asked.introduced + remarks.greetings()
        return msgspec.to_builtins(split(words, Priority.HEADLINE))

    @api.post("/voice/settings")
    def settings() -> Any:
        chosen = requests.body(VoiceSettings)
        services.settings.change(lambda old: replace(old, voice=chosen))
        services.voice_changed()
        return {}

    @api.post("/voice/name")
    def name() -> Any:
        """What the voice will call a player, and where the sound comes from."""
        _, said = requests.language().gettext, name_of(requests.body(_Player))
        words = {
            Source.RECORDED: _("The voice plays your recording. It is kept on the laptop."),
            Source.CLIP: _("The voice knows this name. If it sounds wrong, record it."),
            Source.ANIMAL: _(
                "The voice does not know this name. Until you record it, it says “{text}”.", text=said.text
            ),
            Source.SYNTHESIZED: _("The voice does not know this name, and may say it badly. Record it."),
        }
        return said._asdict() | {"words": words[said.source]}

    @api.post("/voice/recording")
    def record() -> Any:
        """The body is a WAV file."""
        request.max_content_length, name = LARGEST_RECORDING, request.args.get("name", "")
        check_name(name)
        if not phrase_key(name):
            raise InputError(N_("Only a name with letters in it can be recorded. Type one first."))
        services.recorded_names.save(name, as_clip(request.get_data()))
        services.voice_changed()
        return {}

    @api.post("/voice/recording/delete")
    def delete_recording() -> Any:
        check_name(name := requests.body(_Player).name)
        services.recorded_names.forget(name)
        services.voice_changed()
        return {}

    return api
