"""The question that a learner gets before a call."""

import random
from collections.abc import Iterator
from dataclasses import dataclass

from companion.match import Answered, Match, Setup, Step
from companion.match.events import Answer
from companion.match.extras import Fact
from companion.rules import SUITS, Card, Cards, Game, Hand
from companion.rules.calls import hands_of
from companion.rules.words import Skill

SAME, DIFFERENT = "same", "different"
KNOWN_FACT_ASKED_EVERY = 3
"""Reveals. Asking less often about what is known leaves more of the questions for what is not."""
_SUMS_OFFERED = 3


@dataclass(frozen=True, slots=True)
class Quiz:
    step: Step
    learner: int
    cards: Cards
    choices: tuple[Answer, ...]
    """Seats and `SAME` in comparing; `SAME` and `DIFFERENT` in matching; numbers in adding."""
    right: Answer

    @property
    def skill(self) -> Skill:
        return self.step.game.skill

    @property
    def hands(self) -> tuple[Hand, ...]:
        return hands_of(self.cards, self.step.game.players)

    def fact(self, answer: Answer) -> Fact:
        """What an answer has shown to be known or not: two ranks, two suits, or two numbers to be added."""
        if self.skill is Skill.ADDING:
            return tuple(sorted(self.step.game.value(card.rank) for card in self.hands[self.learner]))
        cards = self.mixed_up(answer)
        return tuple(
            sorted(SUITS.index(card.suit) if self.skill is Skill.MATCHING else int(card.rank) for card in cards)
        )

    def answer_by_taking(self, seat: int) -> Answer | None:
        """Who takes the cards says nothing of one player's sum."""
        return None if self.skill is Skill.ADDING else SAME if self.skill is Skill.MATCHING else seat

    def mixed_up(self, answer: Answer) -> tuple[Card, ...]:
        """The two cards that a wrong answer did not tell apart, the stronger first."""
        strengths = self.step.game.strengths(self.cards)
        best, *others = sorted(strengths, key=strengths.__getitem__, reverse=True)
        rival = answer if isinstance(answer, int) and answer in others else others[0]
        return self.hands[best] + self.hands[rival]


def open_quiz(match: Match) -> Quiz | None:
    step = match.last_move
    return _quiz_at(match.setup, step) if step and step.number == match.unanswered else None


def position_on_table(match: Match) -> Game:
    """The position as the cards lie: those of a reveal are not taken while its question is open."""
    return match.before(quiz.step) if (quiz := open_quiz(match)) else match.game


def answered_quiz(match: Match) -> tuple[Quiz, Answer | None] | None:
    """If the newest event is an answer: its question, and what was said."""
    step = match.last_reveal
    if isinstance(match.newest, Answered) and step and (quiz := _quiz_at(match.setup, step)):
        return quiz, match.newest.answer
    return None


def answers_given(match: Match) -> Iterator[tuple[Quiz, Answer]]:
    """Each question that got an answer, newest first. A reveal that was taken back no longer counts."""
    said = {each.number: each.answer for each in match.answers}
    for step in match.steps() if said else ():
        if (answer := said.get(step.number)) is not None and (quiz := _quiz_at(match.setup, step)):
            yield quiz, answer


def _quiz_at(setup: Setup, step: Step) -> Quiz | None:
    call = step.call
    if not call or call.unfought or call.over or step.game.wish:
        return None
    quizzes = [quiz for seat in setup.extras.learners if call.hands[seat] and (quiz := _quiz_for(seat, step))]
    in_need = _most_in_need(setup, quizzes) or (quizzes if step.reveals % KNOWN_FACT_ASKED_EVERY == 0 else [])
    return in_need[(step.reveals - 1) % len(in_need)] if in_need else None


def _quiz_for(learner: int, step: Step) -> Quiz | None:
    call, game = step.call, step.game
    assert call
    strengths = game.strengths(call.cards)
    if len(strengths) < 2:
        return None
    if game.skill is Skill.MATCHING:
        return Quiz(step, learner, call.cards, (SAME, DIFFERENT), DIFFERENT if call.winner is None else SAME)
    if game.skill is Skill.ADDING:
        total = sum(game.value(card.rank) for card in call.hands[learner])
        least = max(total - random.Random(str(call.cards)).randrange(_SUMS_OFFERED), 1)
        return (
            None if call.guessed else Quiz(step, learner, call.cards, tuple(range(least, least + _SUMS_OFFERED)), total)
        )
    if call.winner is None and len(set(strengths.values())) > 1:
        return None  # Some of the cards are at war, and "whose is higher" has no plain answer.
    return Quiz(step, learner, call.cards, (*strengths, SAME), SAME if call.winner is None else call.winner)


def _most_in_need(setup: Setup, quizzes: list[Quiz]) -> list[Quiz]:
    """Those whose learners miss what is asked; else those whose learners may not know it."""
    missed = {(each.seat, fact) for each in setup.extras.practice for fact in each.missed}
    known = {(each.seat, fact) for each in setup.extras.practice for fact in each.known}
    asked = [(quiz, (quiz.learner, quiz.fact(quiz.right))) for quiz in quizzes]
    return [quiz for quiz, key in asked if key in missed] or [quiz for quiz, key in asked if key not in known]
