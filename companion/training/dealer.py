"""Plays a game with a real, shuffled deck: the truth behind a staged film, and a check on the rules."""

import math
import random
from collections.abc import Iterator
from dataclasses import replace
from enum import StrEnum
from typing import NamedTuple

from companion.rules import Call, Card, Game


class Keeping(StrEnum):
    """What the players do with the cards that they win."""

    UNDER = "under"
    HEAP = "heap"
    """They lie face down beside the stock, and take its place when it has run out."""
    SHUFFLED_HEAP = "shuffled-heap"
    SHUFFLED = "shuffled"
    """They are shuffled into the stock."""


class Played(NamedTuple):
    face_down: tuple[tuple[Card, ...], ...]
    """By seat, what was laid under the revealed card."""
    new: tuple[Card | None, ...]
    """The cards that were turned up, as in `call.cards`; `None` for a player who is out or whose card stands."""
    turned_over: tuple[bool, ...]
    """By seat, whether the pile became the stock first."""
    call: Call
    game: Game
    """The position after the call."""
    stocks: tuple[tuple[Card, ...], ...]
    """By seat and from the top, the cards that were not on the table during the reveal."""


def play(
    game: Game, chance: random.Random, keeping: Keeping = Keeping.UNDER, misgiven_from: float = math.inf
) -> Iterator[Played]:
    """Plays a freshly dealt game to its end. A round's cards are shuffled, or a game could cycle for ever.

    The first round to end from reveal `misgiven_from` on, counted from 0, is taken by the wrong player.
    """
    deck = chance.sample(game.rules.cards, len(game.rules.cards))
    stocks = [[deck.pop() for _ in range(count)] for count in game.stocks]
    piles: list[list[Card]] = [[] for _ in stocks]
    heaps: list[list[Card]] = [[] for _ in stocks]

    def draw(seat: int) -> Card:
        if not stocks[seat]:
            stocks[seat], heaps[seat] = heaps[seat][::-1], []
            if keeping is Keeping.SHUFFLED_HEAP:
                chance.shuffle(stocks[seat])
        return stocks[seat].pop(0)

    while not game.outcome():
        turns = game.turns()
        face_down, turned_over = [], []
        new: list[Card | None] = []
        for seat, (turn, stock, pile) in enumerate(zip(turns, stocks, piles, strict=True)):
            lays = turn is not None and not turn.standing
            turned_over.append(lays and not stock and not heaps[seat])
            if turned_over[-1]:
                stock[:], pile[:] = pile, []
            drawn = [draw(seat) for _ in range(turn.face_down + turn.face_up)] if turn and lays else []
            pile += drawn
            face_down.append(tuple(drawn[: -game.face_up]))
            new += drawn[-game.face_up :] or [None] * game.face_up
        standing = (turn.standing if turn else None for turn in turns for _ in range(game.face_up))
        call, game = game.reveal(*(card or stands for card, stands in zip(new, standing, strict=True)))
        unplayed = tuple((*stock, *heap) for stock, heap in zip(stocks, heaps, strict=True))
        won, taker = _cleared(call, game, stocks, heaps, piles, chance), call.winner
        if taker is not None:
            losers = [seat for seat in range(game.players) if seat != taker and seat not in game.out]
            if misgiven_from <= 0 and losers and game.stocks[taker] >= len(won) + game.face_up:
                counts, misgiven_from = list(game.stocks), math.inf
                counts[taker], counts[losers[0]] = counts[taker] - len(won), counts[losers[0]] + len(won)
                game, taker = replace(game, stocks=tuple(counts)), losers[0]
                call = replace(call, score=game.score)
            (heaps if keeping in (Keeping.HEAP, Keeping.SHUFFLED_HEAP) else stocks)[taker] += won
            if keeping is Keeping.SHUFFLED:
                chance.shuffle(stocks[taker])
        misgiven_from -= 1
        yield Played(tuple(face_down), tuple(new), tuple(turned_over), call, game, unplayed)


def _cleared(
    call: Call,
    game: Game,
    stocks: list[list[Card]],
    heaps: list[list[Card]],
    piles: list[list[Card]],
    chance: random.Random,
) -> list[Card]:
    """Takes the won cards off the table, and gives them."""
    won: list[Card] = []
    for seat, (stock, heap, pile) in enumerate(zip(stocks, heaps, piles, strict=True)):
        if seat in game.out or call.shuffle:
            pile += stock + heap
            stock[:], heap[:] = [], []
        if call.shuffle:
            stock[:], pile[:] = chance.sample(pile, len(pile)), []
        if call.winner is not None and not (game.winner_keeps_pile and seat == call.winner):
            won += pile
            pile.clear()
    chance.shuffle(won)
    return won
