"""What a simulated camera gets wrong, besides the reader's recorded noise."""

from dataclasses import dataclass
from enum import Enum, auto

from companion.rules import RANKS, SUITS
from companion.sightings import Probabilities
from companion.training.chance import Chance


class StockView(Enum):
    IN_VIEW = auto()
    HIDDEN = auto()
    """Out of the picture, or in a hand."""
    ANOTHER_PILE = auto()
    """Hidden too, and a pile that is not drawn from lies on that side."""


@dataclass(frozen=True)
class Faults:
    """The defaults are those of a good camera on a stand. Each number with no unit is how often it happens."""

    glimpse: float = 0.01
    """A card in motion is sighted in a frame."""
    phantom: float = 0.0003
    """Something that is no card begins to be sighted as one in a frame."""
    fragment: float = 0.03
    """The part that shows of a covered card is taken for a whole, smaller one."""
    fingered: float = 0.01
    """A third of a card or more stays hidden by a hand."""
    not_seen_bare: float = 0.1
    """A card leaves, and its place is not reported."""
    unreadable: float = 0
    overlooked: float = 0
    misread: float = 0
    """A card that is partly hidden is surely taken for another."""
    sizes: float = 0.03
    """How far outlines differ in size, as a share."""
    trails: tuple[float, ...] = (1,) * 5
    """By hand, how much of its trail is traced."""
    stocks: tuple[StockView, ...] = (StockView.IN_VIEW,) * 4
    """By seat."""
    stock_lost: float = 0.05
    """A stock in view is not told of."""
    shadow: float = 0.005
    """Something passes over a stock in a frame, with no hand at it."""
    spoilt: tuple[range, int | None] = range(0), None
    """Reveals in which one seat's cards are hidden, or with no seat all cards are unreadable."""
    blind_every: float = 0
    """Seconds from one loss of the picture to the next; 0 for none."""


def drawn(chance: Chance, players: int, reveals: int) -> Faults:
    """Any camera, from good to poor."""

    def sometimes(often: float, most: float) -> float:
        return chance.uniform(0, most) if chance.happens(often) else 0

    trails = tuple(chance.choice([1, 1, 1, 0.7, 0.2]) for _ in Faults.trails)
    start, seat = chance.randrange(reveals), chance.choice([None, *range(players)])
    any_stocks = tuple(chance.choice(list(StockView)) for _ in Faults.stocks)
    return Faults(
        glimpse=chance.scale(0.003, 0.03),
        phantom=chance.scale(0.0001, 0.0015),
        fragment=chance.scale(0.01, 0.2),
        fingered=chance.choice([0.003, 0.01, 0.08]),
        not_seen_bare=chance.choice([0.03, 0.1, 0.1, 0.3, 0.9]),
        unreadable=sometimes(0.25, 0.06),
        overlooked=sometimes(0.15, 0.012),
        misread=sometimes(0.5, 0.06),
        sizes=chance.choice([0.03, 0.03, 0.12]),
        trails=chance.choices([Faults.trails, trails, (0,) * len(trails)], (7, 2, 1))[0],
        stocks=chance.choices([Faults.stocks, any_stocks, (StockView.HIDDEN,) * len(any_stocks)], (5, 2, 3))[0],
        shadow=chance.scale(0.002, 0.05),
        spoilt=(range(start, start + chance.randint(2, 3) * chance.happens(0.07)), seat),
        blind_every=chance.uniform(8, 25) * chance.happens(0.2),
    )


def vague(chance: Chance) -> Probabilities:
    """A reading that says little."""
    power = chance.choice([1, 3, 6])
    ranks, suits = ([chance.random() ** power + 1e-3 for _ in each] for each in (RANKS, SUITS))
    return Probabilities(tuple(each / sum(ranks) for each in ranks), tuple(each / sum(suits) for each in suits))
