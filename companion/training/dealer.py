"""Plays a game with a real, shuffled deck: the truth behind a staged film, and a check on the rules."""

import random
from collections.abc import Iterator
from typing import NamedTuple

from companion.rules import Call, Card, Game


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


def play(game: Game, chance: random.Random) -> Iterator[Played]:
    """Plays a freshly dealt game to its end. Won cards are shuffled, or a game could cycle for ever."""
    deck = chance.sample(game.rules.cards, len(game.rules.cards))
    stocks = [[deck.pop() for _ in range(count)] for count in game.stocks]
    piles: list[list[Card]] = [[] for _ in stocks]
    while not game.outcome():
        turns = game.turns()
        face_down, turned_over = [], []
        new: list[Card | None] = []
        for turn, stock, pile in zip(turns, stocks, piles, strict=True):
            lays = turn is not None and not turn.standing
            turned_over.append(lays and not stock)
            if turned_over[-1]:
                stock[:], pile[:] = pile, []
            drawn = [stock.pop(0) for _ in range(turn.face_down + turn.face_up)] if turn and lays else []
            pile += drawn
            face_down.append(tuple(drawn[: -game.face_up]))
            new += drawn[-game.face_up :] or [None] * game.face_up
        standing = (turn.standing if turn else None for turn in turns for _ in range(game.face_up))
        call, game = game.reveal(*(card or stands for card, stands in zip(new, standing, strict=True)))
        _move_cards(call, game, stocks, piles, chance)
        yield Played(tuple(face_down), tuple(new), tuple(turned_over), call, game)


def _move_cards(
    call: Call, game: Game, stocks: list[list[Card]], piles: list[list[Card]], chance: random.Random
) -> None:
    won: list[Card] = []
    for seat, (stock, pile) in enumerate(zip(stocks, piles, strict=True)):
        if seat in game.out or call.shuffle:
            pile += stock
            stock.clear()
        if call.shuffle:
            stock[:], pile[:] = chance.sample(pile, len(pile)), []
        stays = game.winner_keeps_pile and seat == call.winner
        if call.winner is not None and not stays:
            won += pile
            pile.clear()
    if call.winner is not None:
        chance.shuffle(won)
        stocks[call.winner] += won
