"""What the board shows of the game in play, and which controls it offers."""

from collections.abc import Iterator
from itertools import islice
from typing import Any

from companion.language import Language
from companion.match import (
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
from companion.match.chances import chances
from companion.match.events import codes
from companion.match.lines import call_line
from companion.match.match import CLOCK_RAN_OUT, Action
from companion.rules import Ending, Time
from companion.rules.words import Skill
from companion.server import spoken
from companion.server.sights import as_base64
from companion.session.cameras import Camera
from companion.session.state import State
from companion.speech import Narrator
from companion.speech.mending import mending, orders
from companion.teaching import answered_quiz, open_quiz, position_on_table

RECENT_CALLS = 4


def board(match: Match, state: State, language: Language) -> dict[str, Any]:
    game, quiz, last = match.game, open_quiz(match), match.last_move
    shown = position_on_table(match)  # While a learner thinks, the board must not give the answer away.
    to_do = orders(match, language, match.setup.players)
    news, remark = _news(match, language), spoken.remark(state, language)
    if state.paused and remark and not match.last:  # The opening's headline would tell them to begin.
        news, remark = [remark], None
    answered = answered_quiz(match)
    recent = islice((step for step in match.steps() if step.call), bool(quiz), RECENT_CALLS)
    return {
        "start": match.start,
        "call": {"cards": codes(quiz.cards)} if quiz else last and last.call and call_line(last.call),
        "news": [sentence for sentence in news if sentence not in to_do],
        "orders": to_do,
        "remark": remark,
        "question": _question(state),
        "query": _query(match, state, language),
        "quiz": quiz and {"event": quiz.step.number, "learner": quiz.learner, "choices": quiz.choices},
        "guessed": last.move.guessed if last and isinstance(last.move, Revealed) else (),
        "ladder": bool(answered and answered[1] != answered[0].right and answered[0].skill is Skill.COMPARING),
        "score": shown.score,
        "stocks": shown.stocks,
        "on_table": shown.laid,
        "out": sorted(shown.out),
        "at_war": game.name != "pasha" and any(shown.faces) and not quiz and not game.outcome(),
        "turns": [
            turn and {"face_down": turn.face_down, "standing": turn.standing and str(turn.standing)}
            for turn in game.turns()
        ],
        "lying": [] if game.uncertain else sorted(map(str, game.lying())),
        "seconds_left": state.seconds_left,
        "clock_running": state.clock_running,
        "paused": state.paused,
        "chances": chances(match, state.reveals_left) if state.chances_shown and not quiz else None,
        "recent": [] if state.demo else [_mends(match, step) for step in recent],
        "undo": match.undoable and _action(match.undoable, language),
        "redo": match.redoable and _action(match.redoable, language),
        "controls": ["end-demo"] if state.demo else list(_controls(match, state)),
    }


def _news(match: Match, language: Language) -> list[str]:
    """A headline, then the rest."""
    narrator = Narrator(language, match.setup.players)
    if match.newest == CLOCK_RAN_OUT and match.previous:  # The round on the table goes on, so its news stays in view.
        return [*_news(match.previous, language), language.gettext("Time is up!")]
    if mended := mending(match, language, match.setup.players):
        return [mended[-1], *mended[:-1]] if open_quiz(match) else mended
    return narrator.board(match)


def _controls(match: Match, state: State) -> Iterator[str]:
    """Each of these is accepted if it is used on this state."""
    game, outcome, holds = match.game, match.game.outcome(), state.clock_holds
    is_timed = bool(match.minutes)
    offered = {
        "pause": not outcome,
        "more-time": (is_timed or game.time is not Time.RUNNING) and (not outcome or outcome.ending is Ending.TIME),
        "last-round": not outcome and game.time is Time.RUNNING,
        "dealt": "deal" in holds and not state.paused and not outcome,
        "no-camera": not outcome and (state.camera is Camera.LOST or (is_timed and holds == {"camera"})),
        "rematch": outcome,
        "story": outcome,
        "undo": match.undoable,
        "redo": match.redoable,
        "correct": match.last_reveal and not open_quiz(match),
        "enter": not outcome,
        "count": not outcome,
        "swap": state.camera is not Camera.OFF and _may_swap(match),
        "new-game": True,
    }
    return (name for name, is_offered in offered.items() if is_offered)


def seats_swapped(match: Match) -> Reseated:
    """The event which says that two players have sat the other way round."""
    return Reseated(match.setup.seats[::-1], (1, 0))


def _may_swap(match: Match) -> bool:
    # Trying it replays the whole game, which is needless while no count tells the two players apart.
    is_counted = match.setup.counts or any(isinstance(step.move, Counted | Recounted) for step in match.steps())
    return match.game.players == 2 and (not is_counted or match.allows(seats_swapped(match)))


def _query(match: Match, state: State, language: Language) -> dict[str, Any] | None:
    if not (query := state.query) or state.demo:
        return None
    words = Narrator(language, match.setup.players).remarks.about(query)
    return {"topic": query.topic, "seat": query.seat, "words": words, "takes_yes": query.yes is not None}


def _action(action: Action, language: Language) -> dict[str, Any]:
    """What Undo or Redo would act on: a reveal's cards, or else words."""
    _, event = language.gettext, action.event
    if isinstance(event, Revealed):
        return {"event": action.number, "cards": codes(event.cards)}
    words = {
        Gap: _("missed round"),
        Counted: _("new score"),
        Recounted: _("new score"),
        TimeUp: _("last round"),
        Extended: _("more time"),
        Corrected: _("mended call"),
        Reseated: _("new seats"),
        DeckChanged: _("other deck"),
        Undone: _("struck-out move"),
    }
    return {"event": action.number, "words": words[type(event)]}


def _mends(match: Match, step: Step) -> dict[str, Any]:
    """A call with the one-tap mends that the later moves allow."""
    assert step.call
    before = match.before(step)
    turns = zip(step.call.cards, before.turns(), strict=True)
    swapped = (step.cards_won_by(seat) for seat in range(step.game.players))
    return call_line(step.call) | {
        "event": step.number,
        "turned": [seat for seat, (card, turn) in enumerate(turns) if card and not (turn and turn.standing)],
        "lying": [] if before.uncertain else sorted(map(str, before.lying())),
        "if_won_by": [
            codes(cards) if cards and match.allows(Corrected(step.number, cards)) else None for cards in swapped
        ],
        "may_be_no_round": match.allows(Undone(step.number)),
    }


def _question(state: State) -> dict[str, Any] | None:
    if not (state.doubt and (question := state.doubt.question) and state.sight):
        return None
    return {
        "seat": state.doubt.seat,
        "known": codes(question.known),
        "likely": codes(question.likely),
        "jpeg": as_base64(state.sight.crop(question.corners)),
    }
