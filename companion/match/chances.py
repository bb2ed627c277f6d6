"""Each player's chance of winning, from how many cards they have and how high those probably are."""

import math
import operator
import random
from collections.abc import Sequence
from typing import NamedTuple

from companion.match.holdings import Holdings, balanced
from companion.match.match import Match
from companion.rules import Card, Game, Rank, Time

RANKS_COUNTED = 9
"""Ranks below the top that a card's worth is reckoned from. Lower cards are worth as much as the last of these."""
LAST_ROUND_SAMPLES = 1000
"""How often the last round is simulated. The standard error is then at most 1.6 points."""


class Weights(NamedTuple):
    cards: float
    """The power of a player's share of the cards."""
    strength: float
    """The power of their share of the cards' worth."""
    fall: float
    """What a card is worth, against one a rank higher."""
    floor: float
    """The worth of no cards at all: luck."""
    lead: float
    """How much a lead in cards counts with one reveal left."""
    horizon: float
    """With this many reveals left, the end of the game counts as much as the present score."""


# From `benchmarks/chances.py --fit`. Aces change hands only face down or in ties, so the rules for wars matter most.
WEIGHTS = {
    "short wars": Weights(0.113, 0.943, 0.152, 0.016, 61, 23),
    "long wars": Weights(0.173, 0.828, 0.269, 0.003, 49, 18),
    "open wars": Weights(0.014, 0.834, 0.012, 0.001, 63, 40),
    "beatable aces": Weights(0.27, 1.162, 0.373, 0.222, 51, 8),
    "many players": Weights(0.088, 1.137, 0.24, 0.047, 53, 20),
    "two cards": Weights(0.001, 1.58, 0.48, 0.237, 31, 0.96),
    "piles": Weights(0.53, 0, 1, 1, 9.4, 12),
}


class Standing(NamedTuple):
    """One player's place in a game."""

    share: float
    """Of the cards, with those on the table split evenly: anyone may take them."""
    by_rank: Sequence[float]
    """How many cards they probably hold of each rank, from the strongest down."""


def chances(match: Match, reveals_left: float | None = None) -> list[float]:
    """By seat. In a game against the clock, with so many reveals left, it is the chance of leading at the end."""
    game = match.game
    if outcome := game.outcome():
        return [float(seat == outcome.winner) for seat in range(game.players)]
    holdings = match.last.holdings if match.last else {}
    if game.time is Time.LAST_ROUND and not game.uncertain:
        return last_round_chances(game, holdings)
    left = reveals_left if game.time is Time.RUNNING else 1
    return chances_of(standings(game, holdings), WEIGHTS[kind_of(game)], left)


def last_round_chances(game: Game, holdings: Holdings) -> list[float]:
    """By seat, the share of simulated last rounds that they win the game with. The rest of them are draws."""
    chance, wins = random.Random(0), [0] * game.players  # Seeded, so that one position always gives one answer.
    shares = dict(zip(game.rules.cards, balanced(holdings, game), strict=True))

    def next_reveal(position: Game) -> list[Card | None]:
        cards: list[Card | None] = []
        free = dict(shares)
        for card in position.lying():
            del free[card]
        for seat, turn in enumerate(position.turns()):
            if not turn or turn.standing:
                cards += [turn.standing if turn else None] * position.face_up
                continue
            for _ in range(turn.face_up):
                # No weight is zero, because a card can turn up where the cards seen so far say that it can't be.
                (card,) = chance.choices(list(free), [share[seat] + 1e-4 for share in free.values()])
                del free[card]
                cards.append(card)
        return cards

    for _ in range(LAST_ROUND_SAMPLES):
        position = game
        while not (outcome := position.outcome()):
            _, position = position.reveal(*next_reveal(position))
        if outcome.winner is not None:
            wins[outcome.winner] += 1
    return [count / LAST_ROUND_SAMPLES for count in wins]


def kind_of(game: Game) -> str:
    """The key of a game's weights."""
    if game.has_piles:
        return "piles"
    if game.face_up > 1:
        return "two cards"
    if game.players > 2:
        return "many players"
    if game.rules.low_beats_ace and game.rules.highest is Rank.ACE:
        return "beatable aces"
    return {0: "open wars", 1: "short wars"}.get(game.rules.war_cards, "long wars")


def standings(game: Game, holdings: Holdings) -> list[Standing | None]:
    """`None` for a player who is out."""
    ranking = game.ranking
    by_rank = [[0.0] * RANKS_COUNTED for _ in range(game.players)]
    for card, shares in zip(game.rules.cards, balanced(holdings, game), strict=True):
        for seat, share in enumerate(shares):
            by_rank[seat][min(ranking.index(card.rank), RANKS_COUNTED - 1)] += share
    pot = sum(game.laid) / (game.players - len(game.out))
    return [
        None if seat in game.out else Standing((stock + pot) / sum(game.score), by_rank[seat])
        for seat, stock in enumerate(game.stocks)
    ]


def chances_of(players: Sequence[Standing | None], weights: Weights, reveals_left: float | None) -> list[float]:
    worth = [weights.fall**below for below in range(RANKS_COUNTED)]
    left = math.inf if reveals_left is None else max(reveals_left, 1)
    now = weights.horizon / (weights.horizon + left)

    def log_odds(player: Standing) -> float:
        strength = sum(map(operator.mul, worth, player.by_rank)) / 4 + weights.floor
        in_the_end = weights.cards * math.log(player.share + 1e-3) + weights.strength * math.log(strength)
        return (1 - now) * in_the_end + now * weights.lead * player.share / math.sqrt(left)

    odds = [math.exp(log_odds(player)) if player else 0 for player in players]
    return [each / sum(odds) for each in odds]
