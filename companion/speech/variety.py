"""Chance for the choice of words. It comes from the game itself, so a game replays the same and no two are alike."""

import random

from companion.match import Step


def chance_at(step: Step, purpose: str) -> random.Random:
    """A generator that depends on one move and its place in the game. Each purpose gets other numbers."""
    cards = step.call.cards if step.call else ()
    return random.Random(f"{purpose} {step.reveals} {step.game.score} {' '.join(map(str, cards))}")
