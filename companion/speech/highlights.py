"""What was remarkable about a round. It all follows from the log, so undo needs no care."""

from collections.abc import Iterator
from enum import Enum, auto
from itertools import islice, takewhile
from typing import NamedTuple

from companion.match import Match, Step
from companion.match.steps import back_from
from companion.rules import Card, Game, Rank
from companion.rules.game import sole_highest
from companion.speech.reasons import by_strength, is_upset

RUNS = (3, 5, 7, 10)
COMEBACK_FROM = 10
"""Cards behind the leader."""
_LONG_WAIT = 10
"""Moves after which a first win has come "at last"."""
_MEMORY = 300
"""How many moves are looked back over. What happens for the first or third time is noticed only in so many."""


class Occasion(Enum):
    WAR_AFTER_WAR = auto()
    COMEBACK = auto()
    UNDERDOG = auto()
    """One of the two weakest ranks has taken cards for the first time."""
    ACE_TAKEN = auto()
    ACE_OVER_KING = auto()
    RUN = auto()
    LEAD = auto()
    TRAVELLER = auto()
    """A card was seen to change hands for the third time."""
    LEVEL = auto()
    NARROW = auto()
    PLAIN = auto()
    """One rank has taken another, which can be said too."""


class Highlight(NamedTuple):
    kind: Occasion
    ranks: tuple[Rank, ...] = ()
    run: int = 0


def highlights(match: Match, step: Step) -> list[Highlight]:
    """The rarest first."""
    assert step.call
    history = list(islice(back_from(step.before), _MEMORY))
    if (winner := step.call.winner) is None:
        follows_a_war = history and history[0].call and match.before(history[0]).ties
        return [Highlight(Occasion.WAR_AFTER_WAR)] if step.game.ties == 1 and follows_a_war else []
    found = list(_of_the_cards(match, step, history))
    if not step.game.uncertain:
        counted = takewhile(lambda each: each.call and not each.game.uncertain and not each.call.found, history)
        found += _of_the_score(step, winner, list(counted))
    winners = (each.call.winner for each in takewhile(lambda each: each.call, history) if each.call)
    run = 1 + len(list(takewhile(lambda seat: seat == winner, (seat for seat in winners if seat is not None))))
    if run in RUNS:
        found.append(Highlight(Occasion.RUN, run=run))
    return sorted(found, key=lambda highlight: highlight.kind.value)


def _of_the_cards(match: Match, step: Step, history: list[Step]) -> Iterator[Highlight]:
    call, game = step.call, step.game
    assert call
    hands = by_strength(game, call)
    if call.guessed or call.unfought or len(hands) < 2:
        return
    best, second = sorted(game.strengths(call.cards).values(), reverse=True)[:2]
    lost, is_whole = _lost(match, step), len(history) < _MEMORY
    if is_whole:
        earlier = [card for each in history for card in _lost(match, each)]
        yield from (Highlight(Occasion.TRAVELLER, (card.rank,)) for card in lost if earlier.count(card) == 2)
    if game.face_up > 1:
        yield from [Highlight(Occasion.NARROW)] * (best - second == 1)
        return
    ranks = hands[0][0].rank, hands[1][0].rank
    if is_whole and len(history) >= _LONG_WAIT and not any(each.game.uncertain for each in history):
        for rank in _won_with(match, step).intersection(game.ranking[-2:]):
            if not any(rank in _won_with(match, each) for each in history):
                yield Highlight(Occasion.UNDERDOG, (rank,))
    if is_upset(game, *ranks):
        return
    if game.ranking[0] is Rank.ACE and any(card.rank is Rank.ACE for card in lost):
        yield Highlight(Occasion.ACE_TAKEN)
    if ranks == (Rank.ACE, Rank.KING):
        yield Highlight(Occasion.ACE_OVER_KING)
    elif best - second == 1:
        yield Highlight(Occasion.NARROW)
    yield Highlight(Occasion.PLAIN, ranks)


def _lost(match: Match, step: Step) -> list[Card]:
    """The cards that were surely seen to go from a loser to the winner."""
    call, before = step.call, match.before(step)
    if not call or call.winner is None or call.guessed:
        return []
    lying, seats = before.lying(), (seat for seat in range(before.players) if seat != call.winner)
    shown = (card for seat in seats for card in (*filter(lying.__contains__, before.faces[seat]), *call.hands[seat]))
    return list(dict.fromkeys(shown))


def _won_with(match: Match, step: Step) -> set[Rank]:
    """The ranks that the winner has turned up in this round."""
    call, before = step.call, match.before(step)
    if not call or call.winner is None:
        return set()
    in_the_war = before.faces[call.winner] if before.ties else ()
    return {card.rank for card in (*in_the_war, *call.hands[call.winner]) if card not in before.guesses}


def _of_the_score(step: Step, winner: int, history: list[Step]) -> Iterator[Highlight]:
    score = step.game.score
    if step.game.rules.first_to:  # Cards do not say who is ahead.
        return
    if len(set(filter(None, score))) == 1 and history and history[0].game.score != score:
        yield Highlight(Occasion.LEVEL)
    leaders = (leader for each in history if (leader := _leader(each.game)) is not None)
    if _leader(step.game) == winner and next(leaders, winner) != winner:
        trailing = takewhile(lambda each: _leader(each.game) != winner, history)
        deficit = max(max(each.game.score) - each.game.score[winner] for each in trailing)
        yield Highlight(Occasion.COMEBACK if deficit >= COMEBACK_FROM else Occasion.LEAD)


def _leader(game: Game) -> int | None:
    return sole_highest(dict(enumerate(game.score)))
