"""Leads a first game step by step. It waits for the table to show each step, and drops those that are known."""

from collections.abc import Sequence
from enum import StrEnum
from itertools import islice

from companion.match import Match, Step
from companion.rules import Verdict
from companion.sightings import Sighting

TIMES_TOLD = {Verdict.WIN: 3, Verdict.NO_MATCH: 3, Verdict.WAR: 2, Verdict.DOUBLE_WAR: 1}
LONGEST_LESSON = 200
"""Reveals. By then the players know the game."""
SHOWN_FOR = 0.6
"""Seconds for which the table must show that a step is done. A passing hand hides a card for less."""
WAITED_FOR = 3.0
"""Seconds after which a player who has not turned a card is reminded."""


class Prompt(StrEnum):
    DEAL = "deal"
    FIRST_TURN = "first-turn"
    TURN = "turn"
    YOUR_TURN = "your-turn"
    TAKE = "take"
    TAKE_THE_POT = "take-the-pot"
    LEAVE = "leave"
    FACE_DOWN = "face-down"
    FACE_UP = "face-up"


_NEXT = {
    Prompt.FIRST_TURN: Prompt.YOUR_TURN,
    Prompt.TURN: Prompt.YOUR_TURN,
    Prompt.TAKE: Prompt.TURN,
    Prompt.TAKE_THE_POT: Prompt.TURN,
    Prompt.FACE_DOWN: Prompt.FACE_UP,
}


class Guide:
    """For the position after one move. Each move gets a new one."""

    def __init__(self, match: Match) -> None:
        self._cards_owed = (match.game.players - len(match.game.out)) * match.game.face_up
        self._call = match.last.call if match.last else None
        self._old = {*(self._call.cards if self._call else ()), *match.game.lying()}
        self._done_since: float | None = None
        self.prompt = first_prompt(match)
        # An animal can't turn its own card, so it always asks when one is missing.
        self._waits_for_animal = match.setup.extras.animal_seat is not None and not match.game.outcome()

    def dealt(self) -> None:
        if self.prompt is Prompt.DEAL:
            self.prompt = Prompt.FIRST_TURN

    def see(self, t: float, sightings: Sequence[Sighting]) -> None:
        step = self.prompt or (Prompt.TURN if self._waits_for_animal else None)
        if step not in _NEXT or not self._is_done(step, [seen for seen in sightings if seen.on_top]):
            self._done_since = None
        elif self._done_since is None:
            self._done_since = t
        elif t - self._done_since >= (WAITED_FOR if _NEXT[step] is Prompt.YOUR_TURN else SHOWN_FOR):
            self.prompt, self._done_since = _NEXT[step], None

    def _is_done(self, step: Prompt, tops: list[Sighting]) -> bool:
        call, faces = self._call, {seen.card for seen in tops if seen.card}
        if step in (Prompt.FIRST_TURN, Prompt.TURN):
            return 0 < len(faces - self._old) < self._cards_owed
        assert call
        return faces.isdisjoint(card for seat, hand in enumerate(call.hands) for card in hand if seat != call.winner)


def first_prompt(match: Match) -> Prompt | None:
    """What the talk-through has to say after the last move."""
    step = match.last
    if not match.setup.extras.talk_through or match.game.players == 1:
        return None
    if step is None:
        return Prompt.DEAL
    if not step.call or step.call.over or step.reveals > LONGEST_LESSON:
        return None
    prompt = _prompt_after(match, step)
    earlier = (each for each in islice(match.steps(), 1, None) if each.call)
    told = sum(_prompt_after(match, each) is prompt for each in earlier)
    return prompt if told < TIMES_TOLD[step.call.verdict] else None


def _prompt_after(match: Match, step: Step) -> Prompt:
    call = step.call
    assert call
    if call.verdict is Verdict.NO_MATCH:
        return Prompt.LEAVE
    if call.winner is None:
        return Prompt.FACE_DOWN if match.setup.rules.war_cards else Prompt.FACE_UP
    return Prompt.TAKE_THE_POT if match.before(step).ties else Prompt.TAKE
