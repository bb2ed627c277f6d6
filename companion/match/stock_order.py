"""Finds the score from the order in which won cards come up again.

Won cards go under the stock, so the number of draws until one returns tells how thick the stock was. The draws and the
winnings since then are known from the calls, which gives its thickness now. Nothing here assumes that a family keeps
this order: cards that come out of turn only end the evidence.
"""

from __future__ import annotations

import math
from typing import NamedTuple

from companion.rules import FULL_DECK, Call, Card, Counts, Game, Hand

BEYOND_DOUBT = math.log(1e6)
"""A preference: the cards must be a million times likelier to come in turn than from shuffled stocks."""
_ANY = len(FULL_DECK)
"""A difference that no count can exceed."""


class Batch(NamedTuple):
    """Cards that went under a stock together, in any order. Its holder's draws are numbered from 0."""

    cards: frozenset[Card]
    """Those that were seen, and have not returned."""
    first: int
    end: int
    """By the calls alone, they are the draws from `first` up to this one."""
    won_after: int
    """How many draws its holder had made."""
    reveal: int
    returned: int = 0


class Streak(NamedTuple):
    """The latest cards of one stock, as long as they agree on how much thicker it is than the calls have it."""

    least: int = -_ANY
    most: int = _ANY
    evidence: float = 0
    """Log odds against a shuffled stock."""
    batches: int = 0

    @property
    def is_measured(self) -> bool:
        # One batch stays together in a heap too.
        return self.batches > 1 and self.evidence > 0


class Stock(NamedTuple):
    """One player's cards. Its counts follow the calls even below zero, since they may have begun wrong."""

    end: int
    """The number of the draw that a newly won card would be."""
    pile: int | None
    """How many cards the player has on the table; `None` if that is not known."""
    faces: tuple[Card, ...]
    """Those of them that were surely read."""
    drawn: int = 0
    batches: tuple[Batch, ...] = ()
    streak: Streak = Streak()
    is_out: bool = False

    def due(self, draws: range) -> frozenset[Card]:
        """The cards that may be so many draws deep, if won cards have been coming back in turn."""
        if not self.streak.is_measured:
            return frozenset()
        first, last = self.drawn + draws.start - self.streak.most, self.drawn + draws.stop - self.streak.least
        return frozenset().union(*(each.cards for each in self.batches if each.first < last and each.end > first))

    def is_thinner(self, by_more_than: int) -> bool:
        """Whether the cards have shown it to be thinner than the calls have it."""
        return self.streak.evidence > BEYOND_DOUBT and self.streak.most < -by_more_than

    def bears_out(self, thickness: int, instead_of: int) -> bool:
        suited = range(self.end - self.drawn + self.streak.least, self.end - self.drawn + self.streak.most + 1)
        return self.is_out or (thickness in suited and (self.streak.is_measured or instead_of not in suited))

    def after_laying(self, face_down: int, hand: Hand, sure: Hand, reveal: int) -> Stock:
        stock = self
        if any(card in self.faces for card in sure):  # The pile was turned over, so the stock had run out.
            size = len(self.faces) if self.pile is None else self.pile
            turned = Batch(frozenset(self.faces), self.drawn, self.drawn + size, self.drawn - size, reveal)
            stock = Stock(turned.end, self.pile and 0, (), self.drawn, (turned,))
        draws = range(stock.drawn + face_down, stock.drawn + face_down + len(hand))
        is_together = len(sure) == len(hand) and any(each.cards.issuperset(sure) for each in stock.batches)
        for card in sure:
            stock = stock._after_return(card, draws, is_together=is_together)
        pile = None if stock.pile is None else stock.pile + face_down + len(hand)
        return Stock(stock.end, pile, stock.faces + sure, draws.stop, stock.batches, stock.streak)

    def after_winning(self, won: list[Stock], reveal: int) -> Stock:
        cards = frozenset(card for each in won for card in each.faces)
        if any(each.pile is None for each in won):  # What was known of its thickness ends at a pile of unknown size.
            batch = Batch(cards, self.end - _ANY, self.end, self.drawn, reveal)
            return self._replace(batches=(batch,), streak=Streak())
        batch = Batch(cards, self.end, self.end + sum(each.pile or 0 for each in won), self.drawn, reveal)
        return self._replace(end=batch.end, batches=(*self.batches[-_ANY:], batch))

    def _after_return(self, card: Card, draws: range, *, is_together: bool) -> Stock:
        """The card was one of these draws. If its hand was won together, they are all of its batch."""
        number = next((n for n in reversed(range(len(self.batches))) if card in self.batches[n].cards), None)
        if number is None:
            return self
        batch, streak = self.batches[number], self.streak
        early, late = (draws[-1], draws[0]) if is_together else (draws[0], draws[-1])
        least, most = early - batch.end + 1, late - batch.first
        waited, left = draws.stop - batch.won_after, max(batch.end - batch.first - batch.returned, 1)
        evidence = math.log(max((waited - batch.returned) / (left + len(draws) - 1), 1))
        if streak.batches and least <= streak.most and most >= streak.least:
            least, most = max(least, streak.least), min(most, streak.most)
            streak = Streak(least, most, streak.evidence + evidence, streak.batches + (not batch.returned))
        else:  # Any one card suits some thickness.
            streak = Streak(least, most, evidence - math.log(max(waited, 1)), 1)
        # The cards above it that never showed were laid face down.
        rest = batch._replace(cards=batch.cards - {card}, returned=batch.returned + 1), *self.batches[number + 1 :]
        return self._replace(batches=rest, streak=streak)


class StockOrder(NamedTuple):
    stocks: tuple[Stock, ...]
    reveals: int = 0

    @staticmethod
    def of(game: Game) -> StockOrder:
        """With no card known to lie under a stock."""
        if game.uncertain:
            return StockOrder(tuple(Stock(stock, None if game.has_piles else 0, ()) for stock in game.stocks))
        return StockOrder(tuple(map(Stock, game.stocks, game.laid, game.faces)))

    def after(self, before: Game, call: Call, game: Game) -> StockOrder:
        """With one more reveal."""
        hands, reveal, stocks = call.hands, self.reveals + 1, list(self.stocks)
        guessed = [call.cards[place] for place in call.guessed]
        for seat, (hand, turn) in enumerate(zip(hands, before.turns(), strict=True)):
            if not hand:
                stocks[seat] = stocks[seat]._replace(is_out=True)
            elif not (turn and turn.standing):
                sure = tuple(card for card in hand if card not in guessed) if guessed else hand
                stocks[seat] = stocks[seat].after_laying(turn.face_down if turn else 0, hand, sure, reveal)
        if (winner := call.winner) is not None:
            cleared = [seat for seat in range(game.players) if seat != winner or not game.winner_keeps_pile]
            # Whoever was too short for the war has put an unknown number of cards into the pot.
            won = [stocks[seat] for seat in cleared]
            won = [each._replace(pile=None) if each.is_out and each.pile else each for each in won]
            stocks[winner] = stocks[winner].after_winning(won, reveal)
            for seat in cleared:
                stocks[seat] = stocks[seat]._replace(pile=0, faces=())
        return StockOrder.of(game) if call.shuffle else StockOrder(tuple(stocks), reveal)

    def since(self, cards: frozenset[Card | None], game: Game) -> StockOrder:
        """What still holds when these cards have turned up with the wrong player: the rounds after they were won."""
        won = [batch.reveal for stock in self.stocks for batch in stock.batches if batch.cards & cards]
        if not won:
            return StockOrder.of(game)
        kept = (tuple(batch for batch in stock.batches if batch.reveal > max(won)) for stock in self.stocks)
        stocks = (each._replace(batches=own, streak=Streak()) for each, own in zip(self.stocks, kept, strict=True))
        return self._replace(stocks=tuple(stocks))

    def found(self, game: Game) -> Game | None:
        """The position with the counts that the cards show, if it is uncertain or has others."""
        if len(game.out) == game.players - 1 or not (counts := self._counts(game)):
            return None
        stocks, piles = counts
        # To overturn a score, each stock must bear it out: a card that was put back under one shifts that one alone.
        is_borne_out = map(Stock.bears_out, self.stocks, stocks, game.stocks)
        if game.uncertain or (counts != (game.stocks, game.laid) and all(is_borne_out)):
            return game.found(stocks, piles, tuple(each.faces for each in self.stocks))
        return None

    def _counts(self, game: Game) -> tuple[Counts, Counts] | None:
        """The stocks and the piles, if the cards leave only one count for each. One may follow from the others."""
        playing = [each for each in self.stocks if not each.is_out]
        unknown = sum((not each.streak.is_measured) + (each.pile is None) for each in playing)
        evidence = sum(each.streak.evidence for each in playing if each.streak.is_measured)
        if unknown > 1 or evidence < BEYOND_DOUBT:
            return None
        ranges = [*map(_thickness, self.stocks), *map(_pile_size, self.stocks)]
        least, most, total = sum(each[0] for each in ranges), sum(each[1] for each in ranges), sum(game.score)
        counts = []
        for low, high in ranges:
            if (count := max(low, total - most + high)) != min(high, total - least + low):
                return None
            counts.append(count)
        return tuple(counts[: game.players]), tuple(counts[game.players :])


def _thickness(stock: Stock) -> tuple[int, int]:
    if stock.is_out:
        return 0, 0
    streak, counted = stock.streak, stock.end - stock.drawn
    return (max(counted + streak.least, 0), counted + streak.most) if streak.is_measured else (0, _ANY)


def _pile_size(stock: Stock) -> tuple[int, int]:
    return (len(stock.faces), _ANY) if stock.pile is None else (stock.pile, stock.pile)
