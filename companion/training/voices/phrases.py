"""Every phrase that the voice needs a clip for, found in the source of `companion.speech` and in the games' words."""

import re
from collections.abc import Iterator
from dataclasses import astuple
from itertools import permutations, product
from pathlib import Path
from string import Formatter

from babel.messages.extract import extract_from_file

import companion.speech
from companion.language import Language
from companion.rules import GAMES, RANKS, SUITS, Card, Game
from companion.rules.house import CHOICES
from companion.speech.card_names import cards_down, of_suit, rank_forms, suit_name
from companion.speech.highlights import RUNS
from companion.speech.names import listed_names
from companion.speech.reasons import addition, comparison
from companion.speech.spelling import STRESS, for_voice, phrase_key

Values = dict[str, int | str]

_JOINED = ("name", "giver", "taker", "counts")
"""Placeholders whose values have clips of their own. A sentence is rendered whole for each value of any other."""
_JOIN = "|"
_COMPARED = {"rank", "of_rank", "number", "of_number"}
_NOT_WHOLE_SENTENCES = ("card_names", "reasons")
"""Modules whose texts are rendered only as other code puts them together."""
_NUMBERS = range(53)
_MOST_FACE_DOWN = 10
_HOMOGRAPHS = (
    "стои́т",
    "стоя́т",
    "войны́",
    "войну́",
    "положи́те",
    "туза́",
    "ма́сти",
    "бу́бны",
    "че́рви",
    "кре́сти",
    "кресте́й",
    "тузу́",
    "пото́м",
    "коло́ду",
    "бубе́н",
    "короля́",
    "черве́й",
    "пи́ки",
    "вале́та",
)
"""Russian words whose stress a synthesizer can't tell from their spelling, or may not know."""


def phrases(language: Language) -> dict[str, str]:
    """By its key, the text that the synthesizer is given for each clip."""
    sentences = [part for text in _texts(language) for part in re.split(rf"(?<=[.!?])\s+|[{_JOIN}]", text)]
    found = {phrase_key(text): _pronounced(text, language) for text in (*map(str, _NUMBERS), *sorted(sentences))}
    names = (name[language.code] for name in listed_names())
    found = {phrase_key(name.written): name.pronounced for name in names} | found
    return {key: text.strip() for key, text in sorted(found.items()) if key}


def _pronounced(text: str, language: Language) -> str:
    text = for_voice(text.lstrip(" ,:—"), language)
    for stressed in _HOMOGRAPHS:
        text = re.sub(rf"\b{stressed.replace(STRESS, '')}\b", stressed, text, flags=re.IGNORECASE)
    return text


def _texts(language: Language) -> Iterator[str]:
    games, choices = list(_games()), _placeholder_values(language)
    yield from (text for game in games for text in _reasons(language, game))
    for message in {*_messages(), *(text for game in games for text in astuple(game.words))}:
        english = message if isinstance(message, str) else message[0]
        used = _placeholders(english) - set(_JOINED)
        if len(used) > 1 and used <= _COMPARED:
            continue  # Only true comparisons are needed, and those are among the reasons.
        values = next((each for each in choices if used <= each[0].keys()), None)
        if values is None:
            raise LookupError(f"{english!r}: list the values of its placeholders in {__file__}")
        for value in values:
            filled: Values = dict.fromkeys(_JOINED, _JOIN) | value
            if isinstance(message, str):
                yield language.gettext(message, **filled)
            else:
                (number,) = value.values()
                filled.pop("count", None)
                yield language.ngettext(message[0], message[1], int(number), **filled)


def _games() -> Iterator[Game]:
    """Each game with each value of each house rule that it takes, on both decks that have aces."""
    for kind, deck in product(GAMES.values(), ("52", "36")):
        for name in kind.house_rules:
            yield from (kind.deal(kind.parse_rules({"deck": deck, name: value})) for value in CHOICES[name])


def _reasons(language: Language, game: Game) -> Iterator[str]:
    hands = [(Card(first, SUITS[0]), Card(second, SUITS[1])) for first, second in product(game.rules.ranks, repeat=2)]
    if game.face_up > 1:
        yield from (addition(language, game, hand) for hand in hands)
    elif game.players == 2:
        for hand in hands:
            if (strengths := game.strengths(hand))[0] > strengths[1]:
                yield comparison(language, game, hand[0].rank, hand[1].rank)


def _messages() -> Iterator[str | tuple[str, ...]]:
    """The texts of the package's own modules. Those of `sound/` are error messages, which are not spoken."""
    for path in sorted(Path(companion.speech.__file__).parent.glob("*.py")):
        if path.stem not in _NOT_WHOLE_SENTENCES:
            yield from (message for _, message, _, _ in extract_from_file("python", path))


def _placeholders(text: str) -> set[str]:
    return {name for _, name, _, _ in Formatter().parse(text) if name}


def _placeholder_values(language: Language) -> list[list[Values]]:
    """For each group of placeholders that occur together, all their values."""
    suits = [suit_name(language, suit) for suit in SUITS]
    ranks: list[Values] = [dict(rank_forms(language, rank)) for rank in RANKS]
    return [
        [{}],
        [{"count": count} for count in _NUMBERS],
        [{"each": count} for count in _NUMBERS[1:27]],
        [{"face_down": count} for count in range(2, _MOST_FACE_DOWN + 1)],
        [{"down": cards_down(language, count)} for count in range(1, _MOST_FACE_DOWN + 1)],
        [{"run": count} for count in RUNS],
        ranks,
        [forms | {"of_suit": of_suit(language, suit)} for forms in ranks for suit in SUITS],
        [{"suit": suit} for suit in suits],
        [{"first": first, "second": second} for first, second in permutations(suits, 2)],
    ]
