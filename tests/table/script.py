"""Scripted sightings: a table with no pixels."""

import numpy as np

from companion.match import Gap, Match, Revealed, Setup, Side
from companion.match.events import codes, to_json
from companion.referee import Referee
from companion.rules import RANKS, SUITS, Card
from companion.sightings import BEARINGS, Probabilities, Showing, Sighting
from companion.training.simulator.camera import corners_at
from companion.training.staging.scene import Place
from tests.helpers import setup

LEFT, RIGHT, TOP, MIDDLE = (-1.1, 0), (1.1, 0), (0, -1.5), (0, 0)
FRAME = 1 / 15


def reading(code, rank=0.9999, suit=0.9999):
    card = Card.parse(code)
    return Probabilities(
        tuple(rank if each is card.rank else (1 - rank) / (len(RANKS) - 1) for each in RANKS),
        tuple(suit if each is card.suit else (1 - suit) / (len(SUITS) - 1) for each in SUITS),
    )


def trail(side):
    """Motion from one side of the picture, or from none."""
    return tuple(0.9 if side and np.dot(Side(side).direction, each) > 0.95 else 0.05 for each in BEARINGS)


def at(place, code=None, *, by="", shown=1.0, size=1.0, showing=Showing.FACE, light=0.8, read=None, **sureness):
    """A card at a place in card widths, laid from the nearest side or `by` another. With no code it is unreadable."""
    read = read or (reading(code, **sureness) if code else Probabilities())
    side = max(("left", "top", "right", "bottom"), key=lambda each: np.dot(Side(each).direction, place))
    return Sighting(corners_at(Place(*place), size), showing, read, shown, light, trail(side if by == "" else by))


def pair(first, second):
    return at(LEFT, first), at(RIGHT, second)


class Script:
    def __init__(self, game="war", seats=None, **rules):
        agreed = setup(game, **rules)
        self.match = Match(Setup.from_json(agreed.to_json() | {"seats": seats}) if seats else agreed)
        self.referee = Referee(self.match)
        self.t = 0
        self.heard = []

    def show(self, seconds, *sightings, is_burnt_out=False):
        for _ in range(round(seconds / FRAME)):
            self.t += FRAME
            for event in self.referee.step(self.t, list(sightings), is_burnt_out=is_burnt_out):
                self.do(event)
                self.heard.append(_in_short(event))
        return self

    def take(self, by, *sightings, towards=None, while_lying=()):
        """The table is bare where these cards lay. Cards that are pushed away leave a faint trail of their own."""
        went = tuple(np.maximum(trail(by), np.multiply(trail(towards), 0.25)).tolist())
        bare = (Sighting(each.corners, Showing.TAKEN, came_from=went) for each in sightings)
        return self.show(0.3, *while_lying).show(FRAME, *while_lying, *bare)

    def blind(self, seconds):
        self.t += seconds
        return self

    def do(self, event):
        self.match = self.match.after(event)
        self.referee.follow(self.match)
        return self

    def round(self, first, second, taken_by=None):
        return self.show(1, *pair(first, second)).take(taken_by, *pair(first, second)).show(1)


def under_way(game="war", **rules):
    """After one plain reveal the referee knows where the players lay."""
    script = Script(game, **rules)
    script.show(1, *pair("KH", "6S")) if game == "pasha" else script.round("KH", "6S")
    script.heard.clear()
    return script


def _in_short(event):
    if isinstance(event, Revealed):
        return " ".join(code or "-" for code in codes(event.cards))
    return "?" if isinstance(event, Gap) else to_json(event)[0]
