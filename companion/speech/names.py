"""What the voice calls each player."""

import re
from collections.abc import Collection, Iterator
from enum import StrEnum
from functools import cache
from typing import NamedTuple

from companion import resources
from companion.language import Language
from companion.match import Setup
from companion.speech.spelling import STRESS, for_english_reader, phrase_key, transliterated, words

_LATIN_VARIANTS = {"kh": "h", "x": "ks", "[jy]": "i", "i+": "i", "^ie": "e"}
"""Folds the ways to write a Russian name in Latin letters: Alexei and Aleksey, Yulia and Juliya."""


class Source(StrEnum):
    """Where the sound of a name comes from, best first."""

    RECORDED = "recorded"
    CLIP = "clip"
    ANIMAL = "animal"
    SYNTHESIZED = "synthesized"


class SpokenName(NamedTuple):
    text: str
    source: Source


class ListedName(NamedTuple):
    """A name of the shipped lists, in one language."""

    written: str
    pronounced: str
    """What the synthesizer is given when the clip is made."""


def spoken_name(
    name: str, language: Language, *, respelt: str = "", picture: str = "", recorded: Collection[str] = ()
) -> SpokenName:
    """The best way to say a name. `recorded` holds the names that the family has recorded."""
    if phrase_key(name) in map(phrase_key, recorded):
        return SpokenName(_plain(name), Source.RECORDED)
    parts = _plain(respelt or name).split()
    listed = [_listed(part, language) for part in parts]
    if parts and all(listed):
        return SpokenName(" ".join(listed), Source.CLIP)
    if (picture and not respelt) or not parts:
        return SpokenName(_animals(language).get(picture, language.gettext("Player")), Source.ANIMAL)
    letters = (known or transliterated(part, language.code) for known, part in zip(listed, parts, strict=True))
    return SpokenName(" ".join(letters), Source.SYNTHESIZED)


def spoken_names(
    setup: Setup, language: Language, recorded: Collection[str] = (), *, animals: bool = False
) -> list[str]:
    """By seat, the names for a narrator whose words go to the voice. `animals` says that the players can see theirs."""
    names, extras = [], setup.extras
    for seat, name in enumerate(setup.players):
        picture = extras.picture_at(seat) if animals else ""
        if seat == extras.animal_seat:
            name = _animals(language)[extras.picture_at(seat)]
        names.append(spoken_name(name, language, respelt=extras.spoken_at(seat), picture=picture, recorded=recorded))
    return [name.text for name in names]


def listed_names() -> Iterator[dict[str, ListedName]]:
    """Each name of the shipped lists, by language. English names come first."""
    for english, russian, *respelt in _rows("en"):
        yield {"en": ListedName(english, "".join(respelt) or english), "ru": _russian(russian)}
    for (russian,) in _rows("ru"):
        english = transliterated(russian.replace(STRESS, ""), "en")
        yield {"en": ListedName(english, for_english_reader(english)), "ru": _russian(russian)}


def _plain(name: str) -> str:
    """A name without its punctuation, which the voice would take for the end of a sentence."""
    return " ".join(word for word, _ in words(name))


def _animals(language: Language) -> dict[str, str]:
    _ = language.gettext
    return {"fox": _("Fox"), "bear": _("Bear"), "frog": _("Frog"), "cat": _("Cat"), "owl": _("Owl"), "hare": _("Hare")}


def _listed(word: str, language: Language) -> str:
    """One word of a name as the voice knows it in this language; empty if it has no clip."""
    spellings, key = _spellings(language.code), phrase_key(word)
    return spellings.get(key) or spellings.get(_folded(key), "")


@cache
def _spellings(code: str) -> dict[str, str]:
    """The name in one language, for each way to type it."""
    language, names = Language(code), list(listed_names())
    folded = {
        _folded(transliterated(spelling, "en").lower()): name[code].written
        for name in names[len(_rows("en")) :]
        for spelling in (name["ru"].written, phrase_key(name["ru"].written))
    }
    # Where both lists have a spelling, its own list decides: David is Дэвид, and Лиза is Liza.
    cyrillic = {phrase_key(name["ru"].written): name[code].written for name in names}
    latin = {phrase_key(name["en"].written): name[code].written for name in reversed(names)}
    stand_ins = (*_animals(language).values(), language.gettext("Player"), *"1234")
    return folded | cyrillic | latin | {phrase_key(word): word for word in stand_ins}


def _folded(latin: str) -> str:
    for variant, usual in _LATIN_VARIANTS.items():
        latin = re.sub(variant, usual, latin)
    return latin


def _russian(stressed: str) -> ListedName:
    return ListedName(stressed.replace(STRESS, ""), stressed)


def _rows(code: str) -> list[list[str]]:
    lines = (resources.VOICES / f"names-{code}.txt").read_text("utf-8").splitlines()
    return [line.split() for line in lines if not line.startswith("#")]
