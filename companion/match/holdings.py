"""Who probably holds each card, from the cards that were seen."""

from collections.abc import Mapping

from companion.rules import Call, Card, Game

Shares = tuple[float, ...]
"""By seat; they add up to 1."""
Holdings = Mapping[Card, Shares]
"""A card that is not listed is as it was dealt."""
_BALANCING_PASSES = 4


def holdings_after(holdings: Holdings, before: Game, call: Call, after: Game) -> Holdings:
    seats = range(after.players)
    shown = {card: seat for seat, hand in enumerate(call.hands) for card in hand}
    if call.winner is not None:
        kept = {card for faces in after.faces for card in faces}
        lying = before.lying()
        shown |= {card: seat for seat, faces in enumerate(before.faces) for card in faces if card in lying}
        unseen = [max(before.score[seat] - after.score[seat] - list(shown.values()).count(seat), 0) for seat in seats]
        if any(unseen):
            lost = [count / max(count + after.score[seat], 1) for seat, count in zip(seats, unseen, strict=True)]
            holdings = {
                card: _moved(holdings.get(card) or _even(after.players), lost, call.winner)
                for card in after.rules.cards
            }
        shown = {card: seat if card in kept else call.winner for card, seat in shown.items()}
    return {**holdings, **{card: tuple(float(each == seat) for each in seats) for card, seat in shown.items()}}


def balanced(holdings: Holdings, game: Game) -> list[Shares]:
    """For each card of the deck. Shares are scaled until each player's add up to about their score."""
    rows = [holdings.get(card) or _even(game.players) for card in game.rules.cards]
    for _ in range(_BALANCING_PASSES):
        columns = zip(game.score, zip(*rows, strict=True), strict=True)
        scales = [(count + 1e-6) / (sum(column) + 1e-6) for count, column in columns]
        scaled = ([share * scale for share, scale in zip(row, scales, strict=True)] for row in rows)
        rows = [tuple(share / total for share in row) for row in scaled if (total := sum(row))]
    return rows


def _even(players: int) -> Shares:
    return (1 / players,) * players


def _moved(shares: Shares, lost: list[float], winner: int) -> Shares:
    """Any card of a loser's may be among those that were lost face down."""
    kept = [share * (1 - part) for share, part in zip(shares, lost, strict=True)]
    kept[winner] += 1 - sum(kept)
    return tuple(kept)
