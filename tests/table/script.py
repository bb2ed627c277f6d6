"""Scripted sightings: a table with no pixels."""

from companion.match import Match, Revealed, Setup
from companion.match.events import codes
from companion.rules import RANKS, SUITS, Card
from companion.sightings import Odds, Showing, Sighting
from companion.table import Table, expectation_of
from tests.helpers import setup

WIDTH = 100
LEFT, RIGHT, TOP = (-1.1, 0), (1.1, 0), (0, -1.5)
FRAME = 1 / 15


def odds(code, rank=0.995, suit=0.995):
    card = Card.parse(code)
    return Odds(
        tuple(rank if each is card.rank else (1 - rank) / 12 for each in RANKS),
        tuple(suit if each is card.suit else (1 - suit) / 3 for each in SUITS),
    )


def at(place, code=None, *, shown=1.0, showing=Showing.FACE, **sureness):
    """A card at a place in card widths. With no code it is unreadable."""
    x, y = (WIDTH * (5 + each) for each in place)
    corners = ((x - 50, y - 70), (x + 50, y - 70), (x + 50, y + 70), (x - 50, y + 70))
    return Sighting(corners, showing, odds(code, **sureness) if code else Odds(), shown)


def pair(first, second):
    return at(LEFT, first), at(RIGHT, second)


class Script:
    def __init__(self, game="war", seats=None, **rules):
        agreed = setup(game, **rules)
        self.match = Match(Setup.from_json(agreed.to_json() | {"seats": seats}) if seats else agreed)
        self.table = Table(self.match.setup.seats)
        self.t = 0
        self.heard = []

    def show(self, seconds, *sightings):
        for _ in range(round(seconds / FRAME)):
            self.t += FRAME
            for move in self.table.see(self.t, sightings, expectation_of(self.match)):
                self.do(move)
                is_reveal = isinstance(move, Revealed)
                self.heard.append(" ".join(code or "-" for code in codes(move.cards)) if is_reveal else "?")
        return self

    def do(self, event):
        self.match = self.match.after(event)
        return self

    def round(self, first, second):
        return self.show(1, *pair(first, second)).show(1)
