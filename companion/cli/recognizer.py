"""The recognizer that `--deck` asks for."""

import argparse

from companion.vision.deck import deck_files
from companion.vision.deck.taught import TaughtDeck
from companion.vision.recognizer import Recognizer


def recognizer_from(arguments: argparse.Namespace) -> Recognizer:
    return Recognizer(
        taught=TaughtDeck(deck_files.load(arguments.data_dir, arguments.deck)) if arguments.deck else None
    )
