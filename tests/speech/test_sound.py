import re
from contextlib import closing
from functools import partial

import numpy as np
import pytest

from companion.language import LANGUAGES, Language
from companion.match.extras import ANIMALS
from companion.speech import Narrator
from companion.speech.names import listed_names, spoken_names
from companion.speech.sentences import Effect, Priority, Sentence, texts
from companion.speech.sound.effects import effect_sound, in_animal_voice
from companion.speech.sound.pacing import paced
from companion.speech.sound.samples import at_speed, seconds
from companion.speech.sound.voice import Voice
from companion.speech.spelling import for_voice
from companion.store.voice import VoiceSettings
from tests.helpers import played, setup
from tests.speech.games import matches, pitch, tone

ENGLISH = Language("en")
TO_THE_SCORE = " / ".join((["KH 5S", "5H KS"] * 8)[:11])


@pytest.fixture(scope="module")
def voice():
    with closing(Voice()) as voice:
        yield voice


def said(voice, match, intervals, language=ENGLISH, **settings):
    sentences = Narrator(language, spoken_names(match.setup, language)).spoken(match)
    return paced(sentences, partial(voice.say, language=language), VoiceSettings(**settings), intervals)


def length(parts):
    return sum(seconds(part.samples) for part in parts)


@pytest.mark.parametrize(
    ("script", "intervals", "settings", "words"),
    [
        ("KH 5S", [], {}, "Anya takes it!"),
        ("AH KS", [1.9, 5, 5, 5], {}, "Anya takes it! .* king.*"),
        ("AH KS", [5, 5, 1.9], {}, "Anya takes it!"),
        ("KH 5S", [1], {}, "Anya!"),
        ("KH 5S", [], {"brief": True}, "Anya!"),
        ("7H 7S", [0], {"brief": True}, "War! One down, one up!"),
        (TO_THE_SCORE, [3], {}, r"\w+! You have \d+ cards."),
        (TO_THE_SCORE, [8], {}, r"\w+ takes it! .* \w+ has \d+, \w+ has \d+."),
        ("= 51 1 / KH 5S", [1], {}, "Anya takes it! The game is over. Anya wins the game! Well played, everyone!"),
    ],
)
def test_a_call_is_fitted_to_the_pace(voice, script, intervals, settings, words):
    assert re.fullmatch(words, " ".join(texts(said(voice, played(script), intervals, **settings))))


def test_children_who_are_learning_hear_the_reason_at_any_pace_and_unhurried(voice):
    match = played("KH 5S", extras={"talk_through": True})
    parts = said(voice, match, [1], brief=True)
    assert texts(parts) == ["Anya!", "King is higher than five."]
    assert np.array_equal(parts[1].speech, voice.say("King is higher than five.", ENGLISH))


@pytest.mark.parametrize("code", LANGUAGES)
@pytest.mark.parametrize("apart", [1, 2])
def test_at_a_quick_pace_each_call_names_its_winner_and_ends_in_time(voice, code, apart):
    language, agreed = Language(code), setup(players=["Alexandra", "Константин"])
    names = spoken_names(agreed, language)
    for match in matches(agreed, seed=1, reveals=60):
        parts, winner = said(voice, match, [apart], language), match.last.call.winner
        assert winner is None or (names[winner] in parts[0].text and length(parts) < apart)


@pytest.mark.parametrize("code", LANGUAGES)
def test_in_brief_a_plain_win_takes_a_second_at_most_with_the_longest_names(voice, code):
    say = partial(voice.say, language=Language(code))
    for name in sorted((name[code].written for name in listed_names()), key=len)[-25:]:
        win = [Sentence(f"{name} takes it!", Priority.HEADLINE, f"{name}!", Effect.FOX)]
        assert length(paced(win, say, VoiceSettings(brief=True), [])) <= 1


def test_the_sounds_follow_the_words_and_can_be_turned_off(voice):
    (win,), (quiet,) = (said(voice, played("KH 5S"), [], sounds=sounds) for sounds in (True, False))
    assert np.array_equal(win.after, effect_sound(Effect.FOX))
    assert win.after.any()
    assert not quiet.after.any()


@pytest.mark.parametrize(("code", "differs"), [("ru", True), ("en", False)])
def test_a_womans_voice_can_be_chosen_where_the_usual_one_is_a_mans(voice, code, differs):
    usual, woman = (voice.say("26", Language(code), woman=each).tobytes() for each in (False, True))
    assert (usual != woman) == differs


def test_each_animal_has_a_sound_and_a_voice_of_its_own():
    assert len({effect_sound(Effect(animal)).tobytes() for animal in ANIMALS}) == len(ANIMALS)
    voices = {animal: in_animal_voice(tone(1, 200), animal) for animal in ANIMALS}
    assert {seconds(samples) for samples in voices.values()} == {1}
    assert pitch(voices["bear"]) < 190 < 210 < pitch(voices["fox"])


def test_there_is_time_to_add_unless_the_rounds_come_too_quickly(voice):
    match = played("7H+5S 9D+2C", "sums")
    assert seconds(said(voice, match, [15])[0].after) == 3
    assert texts(said(voice, match, [3])) == ["Anya takes it!"]


@pytest.mark.parametrize("speed", [0.8, 1.4])
def test_the_speed_changes_the_length_and_keeps_the_pitch(voice, speed):
    usual, changed = (length(said(voice, played("KH 5S"), [], speed=each)) for each in (1, speed))
    assert changed == pytest.approx(usual / speed, abs=0.01)
    assert pitch(at_speed(tone(1, 200), speed)) == pytest.approx(200, abs=2)


@pytest.mark.parametrize(("code", "text"), [("en", "Giraffes never shuffle."), ("ru", "Жирафы не тасуют.")])
def test_words_with_no_clip_are_spoken_even_after_the_synthesizer_has_died(code, text):
    with closing(Voice()) as voice:
        once = seconds(voice.say(text, Language(code)))
        voice._espeak._child.kill()
        assert 0.5 < once < 0.6 * seconds(voice.say(f"{text}\n\x01 {text}", Language(code)))


def test_cards_are_counted_in_the_feminine():
    assert for_voice("1 карту, 2 карты, 12 карт, 21 карту, 32 карты", Language("ru")) == (
        "одну карту, две карты, 12 карт, двадцать одну карту, тридцать две карты"
    )
