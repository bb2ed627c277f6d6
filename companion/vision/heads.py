"""What the networks' outputs mean. Training and playing both go by this file."""

from enum import IntEnum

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


READER_OUTPUTS = ("kind", "rank", "suit", "shown", "corners")
CORNER_UNIT = 10.0
"""Crop pixels in one unit of the reader's `corners`, its correction to the two corners of a half."""
