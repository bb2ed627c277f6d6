"""The games, pure and immutable: a position and a reveal give a call and the next position.

>>> game = War.deal(HouseRules(war_cards=3))
>>> call, game = game.reveal(Card.parse("KH"), Card.parse("KS"))
>>> call.verdict, game.turns()[0].face_down, game.outcome()
(<Verdict.WAR: 'war'>, 3, None)
"""

from companion.rules.calls import Call, Cards, Counts, Ending, Hand, Outcome, Turn, Verdict
from companion.rules.cards import FULL_DECK, RANKS, SUITS, Card, Rank, Suit
from companion.rules.catalogue import GAMES
from companion.rules.errors import AmbiguousCardError, IllegalMoveError, UnknownCardError, UnknownRuleError
from companion.rules.game import Game, Time
from companion.rules.house import HouseRules
from companion.rules.pasha import Pasha
from companion.rules.sums import Sums
from companion.rules.war import FourPlayerWar, ThreePlayerWar, War

__all__ = [
    "FULL_DECK",
    "GAMES",
    "RANKS",
    "SUITS",
    "AmbiguousCardError",
    "Call",
    "Card",
    "Cards",
    "Counts",
    "Ending",
    "FourPlayerWar",
    "Game",
    "Hand",
    "HouseRules",
    "IllegalMoveError",
    "Outcome",
    "Pasha",
    "Rank",
    "Suit",
    "Sums",
    "ThreePlayerWar",
    "Time",
    "Turn",
    "UnknownCardError",
    "UnknownRuleError",
    "Verdict",
    "War",
]
