"""A game's rules in pictures, in the reader's language."""

from dataclasses import replace

from companion.language import Language
from companion.rules import Game
from companion.rules.words import Example


def examples(game: Game, language: Language) -> list[Example]:
    return [replace(example, words=language.gettext(example.words)) for example in game.examples()]
