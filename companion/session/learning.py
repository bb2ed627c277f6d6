"""Ties the pictures of cards to the calls that they led to, so that an example lasts only while its call stands."""

from collections import Counter
from typing import NamedTuple

from companion.match import Corrected, Match
from companion.rules import Card, Cards
from companion.vision.deck.model import DeckModel, RecentFace
from companion.vision.deck.templates import Exemplar

_PICTURES_OF_A_CARD = 2
_FACES_OF_A_ROUND = 5


class Answer(NamedTuple):
    """The picture of a card that a parent named when asked."""

    number: int
    """Of the reveal."""
    example: Exemplar


class _Called(NamedTuple):
    number: int
    seat: int
    face: RecentFace
    beside: frozenset[Card]
    """The cards that were called or surely read at that time."""


class DeckLearner:
    """Tells a deck model of each new game, and gives it that game's examples. For one thread at a time."""

    def __init__(self, deck: DeckModel) -> None:
        self._deck = deck
        self._game: int | None = None
        self._forget()

    def _forget(self) -> None:
        self._choice, self._number = self._deck.choice, 0
        self._called: list[_Called] = []
        self._answers: list[Answer] = []
        self._mended_by_hand: set[int] = set()

    def follow(self, match: Match, *answers: Answer) -> None:
        """To be given the match after each event. One that was given before is passed over."""
        if (match.start, self._deck.choice) != (self._game, self._choice):
            if match.start != self._game:
                self._deck.start_game(match.setup.extras.letters)
            self._game = match.start
            self._forget()
        if match.number <= self._number and not answers:
            return
        if isinstance(match.newest, Corrected) and not match.newest.by_referee:
            self._mended_by_hand.add(match.newest.number)
        calls = {step.number: step.call.cards for step in match.steps() if step.call}
        if match.number > self._number and match.number in calls:
            self._note_call(match.number, calls[match.number])
        self._number = max(self._number, match.number)
        self._answers += answers

        examples = [(number, each) for number, each in self._answers if each.card in calls.get(number, ())]
        examples += [(each.number, example) for each in self._called if (example := self._example(each, calls))]
        self._deck.learn([example for _, example in sorted(examples, key=lambda pair: pair[0])])

    def _note_call(self, number: int, cards: Cards) -> None:
        faces = self._deck.recent_faces
        beside = frozenset(filter(None, cards)) | {
            face.likeliest for face in faces[-_FACES_OF_A_ROUND:] if face.is_sure
        }
        for seat, card in enumerate(cards):
            if face := next((face for face in reversed(faces) if face.likeliest == card), None):
                self._called.append(_Called(number, seat, face, beside))
        later: Counter[Card] = Counter()
        kept = []
        for each in reversed(self._called):
            later[each.face.likeliest] += 1
            if later[each.face.likeliest] <= _PICTURES_OF_A_CARD or each.number in self._mended_by_hand:
                kept.append(each)
        self._called = kept[::-1]

    def _example(self, called: _Called, calls: dict[int, Cards]) -> Exemplar | None:
        face, cards = called.face, calls.get(called.number)
        if not cards:
            return None
        if face.likeliest in cards:
            return Exemplar(face.likeliest, face.template) if face.is_unaided else None
        card = cards[called.seat]
        if not card or called.number not in self._mended_by_hand:
            return None
        # A call is also mended when the wrong card was taken for the player's. That card was read rightly.
        is_a_near_miss = card.rank is face.likeliest.rank or card.suit is face.likeliest.suit
        was_misread = card not in called.beside and (is_a_near_miss or not face.is_sure)
        return Exemplar(card, face.template, face.likeliest) if was_misread else None
