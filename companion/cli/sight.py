"""The eye that `--deck` asks for."""

import argparse

from companion.vision import deck_files
from companion.vision.eye import Eye
from companion.vision.taught import TaughtDeck


def eye_from(arguments: argparse.Namespace) -> Eye:
    return Eye(taught=TaughtDeck(deck_files.load(arguments.data_dir, arguments.deck)) if arguments.deck else None)
