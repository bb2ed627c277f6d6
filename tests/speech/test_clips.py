"""When these fail after a change of wording, run `python -m companion.training.voices`."""

import zipfile
from contextlib import closing, suppress
from dataclasses import asdict

import pytest

from companion import resources
from companion.errors import CompanionError
from companion.language import LANGUAGES, Language
from companion.match import Counted, DeckChanged, Extended, Gap, Match, Reseated, Restored, Reverted, TimeUp, Undone
from companion.match.events import Answered
from companion.match.extras import ANIMALS
from companion.referee import Query, Topic
from companion.rules import GAMES, RANKS, IllegalMoveError
from companion.rules.wishes import wishes_for
from companion.speech import Narrator
from companion.speech.names import Source, listed_names, spoken_name, spoken_names
from companion.speech.sentences import texts
from companion.speech.sound.clips import SUFFIX, Clips, pack_path
from companion.speech.sound.voice import phrases
from companion.speech.spelling import phrase_key
from companion.table import Doubt, Hint, Slip, Trouble
from companion.teaching import Prompt
from companion.training.voices import phrases as wanted
from companion.training.voices.rendering import SPEAKERS, recipe
from tests.helpers import setup
from tests.speech.games import matches

SETUPS = [
    *(setup(game, minutes=10, war_cards=5, deck=20, first_to=20) for game in GAMES),
    setup("war", short_war="last-card", deck=20, extras={"animal_seat": 1, "last_game": {"winner": 0}}),
    setup("war", wins="lowest", extras={"learners": [0], "talk_through": True}),
    setup("sums", extras={"learners": [0], "talk_through": True}),
    setup("show-me", players=["Аня"], extras={"wishes": [asdict(wish) for wish in wishes_for(RANKS)[::4]]}),
    setup("war", deck=36, low_beats_ace=True, war_cards=0, extras={"learners": [0], "jokers": True}),
    setup("war4", deck="numbers", low_beats_ace=True, war_cards=2),
    setup("pasha", extras={"learners": [1]}, pasha_pile="take"),
    setup("war3", war_cards=3, tie="highest"),
]


@pytest.fixture(params=LANGUAGES)
def language(request):
    return Language(request.param)


@pytest.fixture
def keys(language):
    with closing(Clips(pack_path(language.code))) as clips:
        return clips.keys


def with_interruptions(match):
    """The match, and the match after each thing that the family or the referee could do now."""
    yield match
    seats, gaps = match.setup.seats, [Gap(), Gap(no_picture=True), Gap(match.last.call.cards)]
    swap = Reseated(seats[::-1], tuple(reversed(range(len(seats)))), hand_over=True)
    struck = [Undone(match.number), Undone(match.number, by_referee=True), Reverted(match.number)]
    answers = [Answered(match.number, answer) for answer in (0, "same", None)]
    others = [swap, Reseated(seats), Counted(match.game.score), DeckChanged(52), TimeUp(), Extended(5)]
    for event in (*gaps, *struck, *answers, *others):
        with suppress(IllegalMoveError):
            yield (later := match.after(event))
            yield later.after(Restored(match.number))


def everything_said(agreed, language, seed):
    narrator = Narrator(language, spoken_names(agreed, language))
    yield from texts(narrator.spoken(Match(agreed)))
    for match in matches(agreed, seed, 60):
        for each in with_interruptions(match) if match.number % 3 == 0 else [match]:
            for sentence in (*narrator.spoken(each), *narrator.score(each)):
                yield from (sentence.text, sentence.brief or "")
        if match.number % 10 == 0:
            yield from (each.text for prompt in Prompt for each in narrator.prompt(prompt, match))


@pytest.mark.parametrize(("name", "speaker"), SPEAKERS.items())
def test_the_pack_holds_a_clip_of_each_phrase_as_it_is_worded_now(name, speaker):
    recipes = {key + SUFFIX: recipe(text, speaker) for key, text in wanted.phrases(Language(speaker.language)).items()}
    with zipfile.ZipFile(pack_path(name)) as pack:
        assert pack.testzip() is None
        assert {entry.filename: entry.comment for entry in pack.infolist()} == recipes


def test_all_that_is_said_in_games_is_covered_by_clips(language, keys):
    said = {text for seed, agreed in enumerate(SETUPS) for text in everything_said(agreed, language, seed)}
    assert len(said) > 400
    assert [text for text in said if not all(phrase.has_clip for phrase in phrases(text, keys))] == []


def test_each_doubt_hint_and_question_has_words_of_its_own_and_clips(language, keys):
    remarks = Narrator(language, spoken_names(setup(), language)).remarks
    decks = [Query(Topic.DECK, yes=DeckChanged(deck)) for deck in (52, 36, 20, "numbers")]
    matters = [*(Doubt(trouble, 0) for trouble in Trouble), *(Hint(slip, 0) for slip in Slip), *decks]
    said = [remarks.about(matter) for matter in (*matters, *(Query(topic, 1) for topic in Topic))]
    assert len(set(said)) == len(said)
    said += [remarks.about(Doubt(trouble)) for trouble in Trouble]
    assert [text for text in said if not all(phrase.has_clip for phrase in phrases(text, keys))] == []


def test_each_listed_name_in_either_alphabet_and_each_animal_has_a_clip(language, keys):
    typed = [spelling.written for name in listed_names() for spelling in name.values()]
    names = [spoken_name(name, language) for name in typed]
    assert {name.source for name in names} == {Source.CLIP}
    names += [spoken_name("Zebulon", language, picture=animal) for animal in ANIMALS]
    assert {phrase_key(name.text) for name in names} <= keys


def test_each_voice_adds_at_most_12_megabytes():
    assert max(path.stat().st_size for path in resources.VOICES.iterdir()) < 12e6


def test_a_damaged_pack_is_named(tmp_path):
    (path := tmp_path / "en.zip").write_bytes(pack_path("en").read_bytes()[:100_000])
    with pytest.raises(CompanionError, match=r"en\.zip can't be read"):
        Clips(path)
