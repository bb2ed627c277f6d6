"""The question that a learner gets before a call, and how the answers went."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field

from companion.match import Answered, Match, Setup, Step
from companion.match.events import Answer
from companion.match.extras import RankPair
from companion.rules import Card, Cards, Game, Pasha, Rank, Suit

SAME, DIFFERENT = "same", "different"
KNOWN_PAIR_ASKED_EVERY = 3
"""Reveals. Asking less often about what is known leaves more of the questions for what is not."""


@dataclass(frozen=True, slots=True)
class Quiz:
    step: Step
    learner: int
    cards: Cards
    choices: tuple[Answer, ...]
    right: Answer

    @property
    def is_about_suits(self) -> bool:
        return DIFFERENT in self.choices

    @property
    def pair(self) -> RankPair | None:
        """The two ranks that decide the answer."""
        return None if self.is_about_suits else _deciding_pair(self.step)

    def answer_by_taking(self, seat: int) -> Answer:
        return SAME if self.is_about_suits else seat

    def mixed_up(self, answer: Answer) -> tuple[Card, ...]:
        """The two cards that a wrong answer did not tell apart, the stronger first."""
        strengths = self.step.game.strengths(self.cards)
        best, *others = sorted(strengths, key=strengths.__getitem__, reverse=True)
        rival = answer if isinstance(answer, int) and answer in others else others[0]
        return tuple(filter(None, (self.cards[best], self.cards[rival])))


@dataclass
class Result:
    asked: int = 0
    right: int = 0
    confused: Counter[tuple[Rank | Suit, ...]] = field(default_factory=Counter)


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


def closed_quizzes(match: Match) -> Iterator[tuple[Quiz, Answer | None]]:
    """Each question with its answer, if it got one; newest first. A reveal that was taken back no longer counts."""
    said = {each.number: each.answer for each in match.answers}
    for step in match.steps() if match.setup.extras.learners else ():
        if step.number != match.unanswered and (quiz := _quiz_at(match.setup, step)):
            yield quiz, said.get(step.number)


def results(match: Match) -> dict[int, Result]:
    """By learner. A question that got no answer was still asked."""
    by_learner = {seat: Result() for seat in match.setup.extras.learners}
    for quiz, answer in closed_quizzes(match):
        result = by_learner[quiz.learner]
        result.asked += 1
        result.right += answer == quiz.right
        if answer is not None and answer != quiz.right:
            cards = quiz.mixed_up(answer)
            suits = sorted((card.suit for card in cards), key=lambda suit: suit.value)
            result.confused[tuple(suits) if quiz.is_about_suits else tuple(card.rank for card in cards)] += 1
    return by_learner


def _quiz_at(setup: Setup, step: Step) -> Quiz | None:
    call = step.call
    learners = [seat for seat in setup.extras.learners if call and call.cards[seat]]
    if not call or not learners or call.unfought or call.over:
        return None
    if isinstance(step.game, Pasha):
        right = DIFFERENT if call.winner is None else SAME
        return Quiz(step, _in_turn(learners, step), call.cards, (SAME, DIFFERENT), right)
    seats = [seat for seat, card in enumerate(call.cards) if card]
    if len(seats) < 2 or (call.winner is None and len({card.rank for card in call.cards if card}) > 1):
        return None  # Some of the cards are at war, and "whose is higher" has no plain answer.
    if not (learners := _most_in_need(setup, step, learners)):
        return None
    return Quiz(
        step, _in_turn(learners, step), call.cards, (*seats, SAME), SAME if call.winner is None else call.winner
    )


def _most_in_need(setup: Setup, step: Step, learners: list[int]) -> list[int]:
    """Those who miss this pair of ranks; else those who may not know it; else, now and then, all."""
    pair = _deciding_pair(step)
    miss = {each.seat for each in setup.extras.practice if pair in each.missed}
    know = {each.seat for each in setup.extras.practice if pair in each.known}
    in_need = [seat for seat in learners if seat in miss] or [seat for seat in learners if seat not in know]
    return in_need or (learners if step.reveals % KNOWN_PAIR_ASKED_EVERY == 0 else [])


def _in_turn(learners: list[int], step: Step) -> int:
    return learners[(step.reveals - 1) % len(learners)]


def _deciding_pair(step: Step) -> RankPair:
    assert step.call
    cards, strengths = step.call.cards, step.game.strengths(step.call.cards)
    strongest = sorted(strengths, key=strengths.__getitem__)[-2:]
    lower, higher = sorted(int(card.rank) for seat in strongest if (card := cards[seat]))
    return lower, higher
