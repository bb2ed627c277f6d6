"""Each player as the game screen shows them, with the cards that lie before them."""

from collections.abc import Iterator
from itertools import islice

from msgspec import Struct

from companion.match import Match, Step, TimeUp
from companion.match.chances import chances
from companion.match.extras import Animal
from companion.match.medals import Medal, medals_of
from companion.rules import Hand, Turn
from companion.session.state import State
from companion.teaching import open_quiz, position_on_table

MOST_LAYERS = 12
"""Of a pile. Those below would not show."""

Layer = list[str | None]
"""The cards that were laid together, side by side. `None` lies face down."""


class NextTurn(Struct):
    face_down: int
    face_up: int
    standing: str | None
    turns_pile: bool


class Seat(Struct):
    name: str
    animal: Animal
    score: int
    stock: int
    rounds_won: int
    out: bool
    pile: list[Layer]
    """From the bottom up. The cards of a round that has just been won are still in it."""
    stays: bool
    """Whether the pile has cards that stay on the table."""
    turn: NextTurn | None
    chance: float | None
    medals: list[Medal]


def seats(match: Match, state: State) -> list[Seat]:
    game, quiz = match.game, open_quiz(match)
    shown = position_on_table(match)  # While a learner thinks, nothing may give the answer away.
    odds = (
        chances(match, state.reveals_left)
        if state.chances_shown and not (quiz or game.outcome() or game.wish)
        else None
    )
    medals = medals_of(match)
    piles = [_pile(match, state, seat) for seat in range(game.players)]
    if round_on_table(match, state):
        _turn_up(piles, state.turned_up)
    return [
        Seat(
            name=name,
            animal=match.setup.extras.picture_at(seat),
            score=shown.score[seat],
            stock=shown.stocks[seat],
            rounds_won=shown.rounds_won[seat],
            out=seat in shown.out,
            pile=piles[seat],
            stays=bool(piles[seat] and (quiz or game.laid[seat] or any(state.laid))),
            turn=_next_turn(turn) if turn else None,
            chance=odds[seat] if odds else None,
            medals=medals[seat],
        )
        for seat, (name, turn) in enumerate(zip(match.setup.players, game.turns(), strict=True))
    ]


def round_on_table(match: Match, state: State) -> Step | None:
    """The last reveal, until something else happens or a card of the next one is laid."""
    step = match.last_move
    return step if step and step.call and (open_quiz(match) or not any(state.laid)) else None


def hand_codes(hand: Hand) -> list[str]:
    return [str(card) for card in hand]


def _next_turn(turn: Turn) -> NextTurn:
    return NextTurn(turn.face_down, turn.face_up, str(turn.standing) if turn.standing else None, turn.turns_pile_over)


def _pile(match: Match, state: State, seat: int) -> list[Layer]:
    is_called, turn = round_on_table(match, state), match.game.turns()[seat]
    layers = list(islice(_layers_laid(match, seat), MOST_LAYERS)) if is_called or match.game.laid[seat] else []
    if is_called or not (turn and state.laid and state.laid[seat]):
        return layers[::-1]
    below = [] if turn.turns_pile_over else layers[::-1]
    return [*below, *_face_down(turn), [*hand_codes(state.laid[seat])]]


def _face_down(turn: Turn) -> list[Layer]:
    return [[None] for _ in range(turn.face_down)]


def _layers_laid(match: Match, seat: int) -> Iterator[Layer]:
    """From the top down, back to when this seat last had nothing on the table."""
    for step in (step for step in match.steps() if not isinstance(step.move, TimeUp)):
        before = match.before(step)
        if not step.call:
            return
        if (turn := before.turns()[seat]) and not turn.standing and (hand := step.call.hands[seat]):
            yield [*hand_codes(hand)]
            yield from _face_down(turn)
        if not before.laid[seat] or (turn and turn.turns_pile_over):
            return


def _turn_up(piles: list[list[Layer]], cards: Hand) -> None:
    """Shows a war's hidden cards. Nobody knows whose each one was, so they fill the places in order."""
    hidden = (layer for pile in piles for layer in pile if layer == [None])
    for layer, card in zip(hidden, cards, strict=False):
        layer[0] = str(card)
