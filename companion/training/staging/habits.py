"""How a family lays and takes its cards, for staged films and for the simulator. Distances are in card widths."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from enum import StrEnum

from companion.match import Side
from companion.training.chance import Chance
from companion.training.dealer import Played

Point = tuple[float, float]
REVEALS_A_HABIT = 25
"""How long changing habits last, on average."""


class Laying(StrEnum):
    OWN_SIDE = "own-side"
    ABREAST = "abreast"
    """Next to each other, each to the player's own right."""
    ANYWHERE = "anywhere"
    """Often past another player's card."""
    ONE_PILE = "one-pile"


@dataclass(frozen=True)
class Habits:
    laying: Laying = Laying.OWN_SIDE
    rest: tuple[float, float] = (1.2, 1.8)
    """Seconds for which a whole reveal lies."""
    move: float = 0.5
    """Seconds that one movement of a hand takes."""
    scatter: float = 0.1
    mess: float = 0
    """How often each comes: a hovering hand, a nudge, an early card, a card at the lens, a toy, a bump, a lamp."""
    heaps: bool = False
    """Won cards lie face up beside the stock."""
    finger_on: bool = False
    """A finger stays on each card until the round is over."""
    throws: bool = False
    """A card is let go halfway."""
    war_in_a_row: bool = False
    """A war's face-down cards lie beside the others, not on them, and its next card may end their row."""
    lag: float = 0.5
    """Seconds that a player may take to begin."""
    middle: Point = 0, 0
    """Of the part of the table where the cards are played."""
    dawdling: float = 0
    """How often it is some seconds more."""
    apart: float = 1.1
    """From the middle to a card that is laid on its player's side."""

    def place(self, sides: Sequence[Side], seat: int, others: Sequence[Point], chance: Chance) -> Point:
        """Where a player lays, given where the others have laid in this round."""
        x, y = sides[seat].direction
        if self.laying is Laying.ANYWHERE:
            places = ((chance.gauss(0.25 * x, 1), chance.uniform(-1.1, 1.1)) for _ in range(1000))
            return next(at for at in places if abs(at[0]) < 1.9 and all(math.dist(at, each) > 1.3 for each in others))
        if self.laying is Laying.ONE_PILE:
            x, y = chance.gauss(0, 0.15), chance.gauss(0, 0.15)
        elif self.laying is Laying.ABREAST and len(sides) == 2:
            x, y = 0.85 * y, -0.85 * x
        else:
            x, y = self.apart * x + 0.25 * x * (len(sides) > 2), 1.2 * y + 0.4 * (len(sides) == 3)
        return self.middle[0] + x + chance.gauss(0, self.scatter), self.middle[1] + y + chance.gauss(0, self.scatter)


CALM = Habits()
MESSY = Habits(rest=(0.6, 1.2), move=0.35, scatter=0.17, mess=0.06, heaps=True)


def drawn(chance: Chance, mess: float) -> Habits:
    """Any mixture of habits."""
    paces = [(CALM.rest, CALM.move), (MESSY.rest, MESSY.move), ((0.35, 0.6), 0.3), ((1.5, 5), 0.6)]
    rest, move = chance.choices(paces, (3, 3, 3, 1))[0]
    heaps, finger_on, throws, war_in_a_row = (chance.happens(often) for often in (0.35, 0.2, 0.15, 0.3))
    laying = chance.choice(list(Laying))
    finger_on &= laying in (Laying.OWN_SIDE, Laying.ABREAST)  # Or one player's arm would hide another's card.
    scatter, lag = chance.uniform(0.06, 0.22), move * chance.choice([1, 1, 4, 6])
    return Habits(
        laying,
        rest,
        move,
        scatter,
        mess,
        heaps,
        finger_on,
        throws,
        war_in_a_row,
        lag,
        dawdling=chance.choice([0.03, 0.2]),
    )


def changing(game: Iterator[Played], chance: Chance, mess: float) -> Iterator[tuple[Played, Habits]]:
    """A game's reveals, with habits that change now and then between two rounds."""
    habits, layout = drawn(chance, mess), chance.choice([Laying.OWN_SIDE, Laying.ABREAST])
    apart = chance.choice([0.9, 1.1, 2.1])
    for played in game:
        # Where cards stay in piles, each player has one of their own.
        yield played, replace(habits, laying=layout, apart=apart) if played.game.has_piles else habits
        if played.call.winner is not None and chance.happens(1 / REVEALS_A_HABIT):
            habits = drawn(chance, mess)
            if chance.happens(0.3) and not played.game.has_piles:
                habits = replace(habits, middle=(chance.uniform(-1, 1), chance.uniform(-0.6, 0.6)))
