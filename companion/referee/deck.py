"""Checks the deck against the cards that are played: whether it is a shorter one, and whether a card is lost."""

import math
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from companion.match import Change, DeckChanged, Match, Recounted, Revealed
from companion.referee.queries import Query, Topic
from companion.rules import FULL_DECK, Card
from companion.rules.house import CHOICES
from companion.sightings import Showing, Sighting
from companion.table.habits import Habits
from companion.table.hypotheses import Reveal

# Preferences
OTHER_DECK, SURELY_OTHER_DECK = 1e-4, 1e-7
"""It asks, and acts unasked, when the deck that was set up would so seldom show only the cards that were seen."""
ANSWER_TIME = 6
"""Seconds for which a card, and then an answer, is waited for."""
MOST_LOST = 2
"""Cards."""


class DeckCheck:
    """Asks each question once. Unanswered, it acts when the cards seen leave no room for doubt."""

    def __init__(self) -> None:
        self.query: Query | None = None
        self._declined: set[Query | None] = set()
        self._is_sure = False
        self._cards: set[Card] = set()
        self._stocks: dict[int, float] = {}
        """By seat, when a back was last seen on that player's side of the cards."""

    def decline(self) -> None:
        self._declined.add(self.query)
        self.query = None

    def note(self, match: Match, reveal: Reveal) -> None:
        self._cards.update(filter(None, (laid.views[0].sighting.card for laid in reveal.laid)))
        rules, seen = match.setup.rules, len(self._cards)
        if seen == len(FULL_DECK) == len(rules.cards):
            self.query = None
            return
        decks = [replace(rules, deck=deck) for deck in CHOICES["deck"].values()]
        deck = min((each for each in decks if self._cards.issubset(each.cards)), key=lambda each: len(each.cards))
        # How often the deck that was set up would have shown only these cards.
        luck = math.comb(len(deck.cards), seen) / max(math.comb(len(rules.cards), seen), 1)
        foreign = len(self._cards.difference(rules.cards))
        query = Query(Topic.DECK, None, change := DeckChanged(deck.deck))
        is_other = (luck < OTHER_DECK or foreign > 1) and query not in self._declined and match.allows(change)
        self.query, self._is_sure = query if is_other else None, luck < SURELY_OTHER_DECK

    def see(self, t: float, sightings: Sequence[Sighting], reveal: Reveal, match: Match) -> Change | None:
        """Asks about a player who keeps the others waiting, if the stock has gone or the count may be wrong."""
        if self.query and self.query.topic is Topic.DECK:
            return self.query.yes if self._is_sure else None
        game, waited, self.query = match.game, t - reveal.t, None
        if not math.isfinite(waited):
            return None
        reveal = reveal.unfinished
        if game.uncertain or min(game.stocks) <= MOST_LOST + game.rules.war_cards * 2 + game.face_up:
            self._stocks |= dict.fromkeys(_seats_with_backs(sightings, reveal.position.habits), t)
        owing = set(reveal.owed)
        if waited <= ANSWER_TIME or not owing or (game.uncertain and len(owing) > 1):
            return None
        seat = min(owing, key=game.score.__getitem__)
        turn = reveal.position.turns[seat]
        spare = (game.score if game.has_piles else game.stocks)[seat] - (turn.face_down + turn.face_up if turn else 0)
        is_in_view = t - self._stocks.get(seat, -math.inf) < ANSWER_TIME / 2
        unseen = len(set(game.rules.cards) - self._cards) - (len(game.rules.cards) - sum(game.score))
        query = Query(Topic.RUN_OUT, seat, self._running_out(seat, reveal, match))
        is_short = game.uncertain or (spare < min(unseen, MOST_LOST) and not (is_in_view and not game.ties))
        self.query = query if is_short and query not in self._declined else None
        is_beyond_doubt = (
            not game.uncertain and not is_in_view and match.last and match.last.order.stocks[seat].is_thinner(spare)
        )
        return query.yes if self.query and is_beyond_doubt and waited > 2 * ANSWER_TIME else None

    @staticmethod
    def _running_out(seat: int, reveal: Reveal, match: Match) -> Change:
        game = match.game
        if game.uncertain:
            return Revealed(reveal.in_order(tuple(FULL_DECK[each.chances.argmax()] for each in reveal.laid)))
        return Recounted(tuple(count * (each != seat) for each, count in enumerate(game.score)))


def _seats_with_backs(sightings: Sequence[Sighting], habits: Habits) -> list[int]:
    """Those on whose side a back lies, beyond the places where cards are played."""
    backs = [each for each in sightings if each.showing is Showing.BACK]
    if not backs or not habits.examples:
        return []
    middle = np.mean([each.middle for each in habits.examples], axis=0)
    offsets = (np.array([each.middle for each in backs]) - middle) / backs[0].width
    directions = np.array([side.direction for side in habits.sides])
    return [int(beyond.argmax()) for beyond in offsets @ directions.T if beyond.max() > 2]
