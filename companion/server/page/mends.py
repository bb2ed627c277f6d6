"""What "Oops" offers: the last rounds with the mends that fit them, and what Undo and Redo would do."""

from itertools import islice

from msgspec import Struct

from companion.language import Language
from companion.match import (
    FINISH_NOW,
    Corrected,
    Counted,
    DeckChanged,
    Extended,
    Gap,
    Match,
    Recounted,
    Reseated,
    Revealed,
    Step,
    TimeUp,
    Undone,
)
from companion.match.events import seat_codes
from companion.match.match import Action as Done
from companion.rules import Game
from companion.server.page.seats import hand_codes
from companion.teaching import open_quiz

RECENT_CALLS = 6
"""A few more than are shown, since play may go on while a parent mends."""

Reveal = list[str | list[str] | None]
"""As the routes take it."""


class Action(Struct):
    event: int
    cards: list[str]
    words: str | None
    """For anything but a reveal."""


class Mendable(Struct):
    event: int
    hands: list[list[str]]
    winner: int | None
    turned: list[int]
    """The seats whose cards were turned up in this reveal, and so may have been misread."""
    lying: list[str]
    if_won_by: list[Reveal | None]
    """By seat, the cards with which it would have won, if the later moves allow that."""
    may_be_no_round: bool


def recent_calls(match: Match) -> list[Mendable]:
    """Newest first, without one that a learner is being asked about."""
    calls = islice((step for step in match.steps() if step.call), bool(open_quiz(match)), RECENT_CALLS)
    return [_mendable(match, step) for step in calls]


def surely_lying(game: Game) -> list[str]:
    return [] if game.uncertain else sorted(map(str, game.lying()))


def action(done: Done | None, language: Language) -> Action | None:
    if done is None:
        return None
    _, event = language.gettext, done.event
    if isinstance(event, Revealed):
        return Action(done.number, [str(card) for card in event.cards if card], None)
    words = {
        Gap: _("missed round"),
        Counted: _("new score"),
        Recounted: _("new score"),
        TimeUp: _("the finish") if event == FINISH_NOW else _("last round"),
        Extended: _("more time"),
        Corrected: _("mended call"),
        Reseated: _("new seats"),
        DeckChanged: _("other deck"),
        Undone: _("struck-out move"),
    }
    return Action(done.number, [], words[type(event)])


def _mendable(match: Match, step: Step) -> Mendable:
    assert step.call
    before, players = match.before(step), step.game.players
    turns = zip(step.call.hands, before.turns(), strict=True)
    swapped = (step.cards_won_by(seat) for seat in range(players))
    return Mendable(
        event=step.number,
        hands=[hand_codes(hand) for hand in step.call.hands],
        winner=step.call.winner,
        turned=[seat for seat, (hand, turn) in enumerate(turns) if hand and not (turn and turn.standing)],
        lying=surely_lying(before),
        if_won_by=[
            seat_codes(cards, players) if cards and match.allows(Corrected(step.number, cards)) else None
            for cards in swapped
        ],
        may_be_no_round=match.allows(Undone(step.number)),
    )
