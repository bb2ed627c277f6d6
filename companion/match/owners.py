"""Who can hold each card that has been seen."""

from collections.abc import Mapping

from companion.rules import Call, Card, Game

Owners = Mapping[Card, frozenset[int]]
"""A card that is not listed may be anybody's."""


def owners_after(owners: Owners, before: Game, call: Call, after: Game) -> Owners:
    known = {**owners, **{card: frozenset([seat]) for seat, card in enumerate(call.cards) if card}}
    if call.winner is None:
        return known
    winner = frozenset([call.winner])
    taken = set(filter(None, call.cards)) | before.lying()
    taken -= {card for faces in after.faces for card in faces}
    # Any card of a loser's may have gone into the pot face down, or into a pile that nobody saw.
    if call.taken > len(taken):
        known = {card: seats | winner for card, seats in known.items()}
    return known | dict.fromkeys(taken, winner)
