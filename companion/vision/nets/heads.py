"""What the networks' outputs mean. Training and playing both go by this file."""

from enum import IntEnum

from companion.rules import SUITS, Rank
from companion.vision.deck.letters import LETTERS

FINDER_CLASSES = ("face", "back")
# The finder gives a card's corners twice. Any one order of the corners must jump at some angle, and near it a
# network averages the two orders into a point. These two orders jump at different angles, and it picks the safe one.
CORNER_ORDERS = (
    ((-1, -1), (1, -1), (1, 1), (-1, 1)),
    ((0, -1), (1, 0), (0, 1), (-1, 0)),
)


class Kind(IntEnum):
    """What the reader takes one half of a crop for."""

    FACE = 0
    SIDEWAYS = 1
    BACK = 2
    JOKER = 3
    NOTHING = 4


COURTS = (Rank.JACK, Rank.QUEEN, Rank.KING)
OTHER_SUIT = len(SUITS)
READER_OUTPUTS = {
    "kind": len(Kind),
    "letter": len(LETTERS),
    "suit": len(SUITS) + 1,
    "figure": len(COURTS),
    "mirrored": 1,
    "shown": 1,
    "corners": 4,
}
"""The size of each. `figure` is the court that the picture shows, whatever the index says."""
CORNER_UNIT = 10.0
"""Crop pixels in one unit of the reader's `corners`, its correction to the two corners of a half."""
