"""`judge --audio` and `watch --speak`."""

from contextlib import closing
from pathlib import Path

import miniaudio
import pytest

from companion.camera.sources import Live
from companion.cli import main
from companion.language import Language
from companion.speech.sentences import Priority
from companion.speech.sound.loudspeaker import Loudspeaker
from companion.speech.sound.pacing import Part
from companion.speech.sound.samples import as_pcm, silence
from companion.speech.sound.terminal import SpokenGame
from companion.speech.sound.voice import Voice
from companion.table import Doubt, Trouble
from tests.helpers import FIXTURES, json_lines, played, setup
from tests.speech.games import tone


class Device:
    """Stands for a sound card, which a test machine may not have. `played` takes what it would play next."""

    def __init__(self, **_):
        Device.newest = self

    def start(self, samples):
        self._samples = samples

    def played(self, seconds=60):
        return self._samples.send(len(silence(seconds)))

    def close(self):
        pass


@pytest.fixture
def sound_card(monkeypatch):
    monkeypatch.setattr(miniaudio, "PlaybackDevice", Device)
    monkeypatch.setattr(Loudspeaker, "finish", lambda _: None)


def sound_of(text):
    with closing(Voice()) as voice:
        return as_pcm(voice.say(text, Language("en")))


def judge(tmp_path, folder):
    (game := tmp_path / "game.txt").write_text("KH 5S\n?\n7H 7S\n")
    return main(["judge", str(game), "--json", "--players", "Kate,Петя", "--language", "ru", "--audio", str(folder)])


def test_judge_writes_each_call_as_words_and_sound(tmp_path, capsys):
    assert judge(tmp_path, tmp_path / "новая" / "папка") == 0
    win, war = json_lines(capsys.readouterr().out)
    assert win["said"] == "Кейт, забирай!"
    with closing(Voice()) as voice:
        for call in win, war:
            assert Path(call["audio"]).read_bytes().endswith(as_pcm(voice.say(call["said"], Language("ru"))))
    assert 0.6 < miniaudio.wav_get_info(Path(win["audio"]).read_bytes()).duration < 2


def test_judge_names_a_folder_that_it_cannot_write_into(tmp_path, capsys):
    assert judge(tmp_path, tmp_path / "game.txt") == 2
    assert "game.txt" in capsys.readouterr().err


def test_a_reveal_lets_the_sentence_end_and_drops_all_that_is_not_required(sound_card):
    priorities = Priority.HEADLINE, Priority.REASON, Priority.REQUIRED, Priority.HEADLINE
    parts = [Part("", priority, tone(1, 200 + 50 * number), silence(0)) for number, priority in enumerate(priorities)]
    loudspeaker = Loudspeaker()
    loudspeaker.play(parts[:3])
    sound = Device.newest.played(0.5)
    loudspeaker.make_way(for_reveal=True)
    loudspeaker.play(parts[3:])
    assert sound + Device.newest.played(2.5) == b"".join(as_pcm(parts[kept].speech) for kept in (0, 2, 3))


def test_watch_speaks_its_calls(sound_card, capsys):
    flags = "--speak", "--language", "en", "--players", "Anna,Tom"
    assert main(["watch", str(FIXTURES / "formats/sightings-v1.jsonl"), *flags]) == 0
    sound = Device.newest.played()
    assert sound_of("Anna") in sound or sound_of("Tom") in sound


def test_watch_says_aloud_that_it_has_lost_the_camera(sound_card, monkeypatch):
    unplugged = Live(lambda: (picture for picture in ()), patience=0)
    monkeypatch.setattr("companion.cli.watch.open_source", lambda _: unplugged)
    assert main(["watch", "0", "--speak", "--language", "en"]) == 2
    assert sound_of("Check the camera.") in Device.newest.played()


def test_the_last_minute_is_called_once_and_a_lost_picture_puts_it_off(sound_card):
    warning, match, warnings = sound_of("One minute left!"), played("KH 5S"), []
    with closing(SpokenGame(setup(minutes=2), Language("en"))) as game:
        for t, news in (0, match), (10, Doubt(Trouble.NO_PICTURE)), (65, match), (120, match), (125, match):
            game.say(t, news)
            warnings.append(Device.newest.played(15).count(warning))
    assert warnings == [0, 0, 0, 1, 0]
