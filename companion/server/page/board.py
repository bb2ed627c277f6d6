"""The game in play, as the screens show it."""

from typing import Literal

from msgspec import Struct

from companion.language import Language
from companion.match import Match
from companion.match.extras import Extras
from companion.match.match import CLOCK_RAN_OUT
from companion.rules import Counts, Ending, Outcome, Time
from companion.rules.words import Skill
from companion.server import spoken
from companion.server.page import questions
from companion.server.page.boot import offer_behind
from companion.server.page.mends import Action, Mendable, action, recent_calls, surely_lying
from companion.server.page.seats import Seat, hand_codes, round_on_table, seats
from companion.server.page.sitting import Sitting, sitting
from companion.session.camera_status import Camera
from companion.session.seating import SeatingStep
from companion.session.state import State
from companion.speech import Narrator
from companion.speech.mending import handovers, mending, orders
from companion.table import Trouble
from companion.teaching import answered_quiz, open_quiz

Sign = Literal["blind", "abacus", "lamp", "look", "hand", "shuffle", "turn-over"]
"""A picture that says what is wanted, for those who can't read."""
Control = Literal["more-time", "last-round", "finish"]


class Agreed(Struct):
    game: str
    rules: dict[str, str]
    minutes: float | None
    counts: Counts | None
    extras: Extras


class Round(Struct):
    event: int
    hands: list[list[str]]
    winner: int | None


class Board(Struct):
    start: int
    event: int
    setup: Agreed
    choice: str
    seating: SeatingStep | None
    seats: list[Seat]
    round: Round | None
    sitting: Sitting | None
    at_war: bool
    pot: int
    lying: list[str]
    uncertain: bool
    over: bool
    outcome: Outcome | None
    draw_chance: float

    news: list[str]
    """A headline, then the rest."""
    orders: list[str]
    remark: str | None
    is_alert: bool
    """The remark matters more than the last call."""
    sign: Sign | None
    handovers: list[tuple[int, int, int]]
    """After a mend: who gives whom how many cards."""
    addressed: int | None
    """The seat that the remark is meant for."""
    is_explaining: bool
    """A learner was wrong, and the cards are being looked at together."""
    ladder: bool
    quiz: questions.Quiz | None
    question: questions.UnreadCard | None
    query: questions.Query | None

    minutes: float | None
    seconds_left: float | None
    clock_running: bool
    is_last_round: bool
    paused: bool
    by_tap: bool
    controls: list[Control]
    recent: list[Mendable]
    undo: Action | None
    redo: Action | None


def board(match: Match, state: State, language: Language) -> Board:
    setup, game, outcome, quiz = match.setup, match.game, match.game.outcome(), open_quiz(match)
    players, step, answered = seats(match, state), round_on_table(match, state), answered_quiz(match)
    to_do, remark, sign = orders(match, language, setup.players), spoken.remark(state, language), _sign(match, state)
    news = [sentence for sentence in _news(match, language) if sentence not in to_do]
    if game.needs_count:
        remark = " ".join(to_do)
    is_explaining = bool(step and answered and answered[1] != answered[0].right)
    matter = state.doubt or state.hint
    return Board(
        start=match.start,
        event=match.number,
        setup=Agreed(setup.game, setup.rules.typed(), setup.minutes, setup.counts, setup.extras),
        choice=offer_behind(setup, language),
        seating=state.seating,
        seats=players,
        round=_round(match, state),
        sitting=sitting(match, language),
        at_war=bool(game.ties) and not quiz,
        pot=sum(game.laid),
        lying=surely_lying(game),
        uncertain=game.uncertain,
        over=outcome is not None,
        outcome=outcome,
        draw_chance=_chance_of_a_draw(players),
        news=news,
        orders=to_do,
        remark=remark,
        is_alert=bool(matter or state.paused or state.demo_is_over or sign in ("blind", "abacus")),
        sign=sign,
        handovers=list(handovers(match)),
        addressed=matter.seat if matter else None,
        is_explaining=is_explaining,
        ladder=is_explaining and game.skill is Skill.COMPARING,
        quiz=questions.quiz(match),
        question=questions.unread_card(match, state),
        query=questions.query(match, state, language),
        minutes=match.minutes,
        seconds_left=state.seconds_left,
        clock_running=state.clock_running,
        is_last_round=game.time is Time.LAST_ROUND and not outcome,
        paused=state.paused and not outcome,
        by_tap=state.camera is Camera.OFF and not state.is_blind,
        controls=[] if state.demo else _controls(match),
        recent=[] if state.demo else recent_calls(match),
        undo=action(match.undoable, language),
        redo=action(match.redoable, language),
    )


def _round(match: Match, state: State) -> Round | None:
    if not ((step := round_on_table(match, state)) and step.call):
        return None
    winner = None if open_quiz(match) else step.call.winner
    return Round(step.number, [hand_codes(hand) for hand in step.call.hands], winner)


def _news(match: Match, language: Language) -> list[str]:
    if match.newest == CLOCK_RAN_OUT and match.previous:  # The round on the table goes on, so its news stays in view.
        return [*_news(match.previous, language), language.gettext("Time is up!")]
    if mended := mending(match, language, match.setup.players):
        return [mended[-1], *mended[:-1]] if open_quiz(match) else mended
    return Narrator(language, match.setup.players).board(match)


def _sign(match: Match, state: State) -> Sign | None:
    game, call = match.game, match.last.call if match.last else None
    due: dict[Sign, object] = {
        "abacus": game.needs_count,
        "blind": state.is_blind,
        "lamp": state.doubt and state.doubt.trouble in (Trouble.DARK, Trouble.BRIGHT),
        "look": state.doubt,
        "hand": state.hint,
        "shuffle": call and call.shuffle,
        "turn-over": any(turn and turn.turns_pile_over for turn in game.turns()),
    }
    return None if game.outcome() else next((sign for sign, holds in due.items() if holds), None)


def _chance_of_a_draw(players: list[Seat]) -> float:
    known = [seat.chance for seat in players if seat.chance is not None]
    return round(1 - sum(known), 2) if known else 0


def _controls(match: Match) -> list[Control]:
    """Each of these is accepted if it is used on this match."""
    game, outcome = match.game, match.game.outcome()
    has_an_end = bool(match.minutes) or game.time is not Time.RUNNING
    offered: dict[Control, bool] = {
        "more-time": has_an_end and (not outcome or outcome.ending is Ending.TIME),
        "last-round": not outcome and game.time is Time.RUNNING,
        "finish": not outcome and not game.needs_count,
    }
    return [name for name, is_offered in offered.items() if is_offered]
