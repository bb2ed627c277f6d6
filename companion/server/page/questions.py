"""What the referee asks: a learner's question, a card that it can't read, and a yes or no about the whole game."""

from msgspec import Struct

from companion.language import Language
from companion.match import Match
from companion.match.events import Answer, seat_codes
from companion.referee import Topic
from companion.rules.calls import hands_of
from companion.rules.words import Skill
from companion.server.page.mends import Reveal
from companion.server.page.seats import hand_codes
from companion.server.page.sight import as_base64
from companion.session.state import State
from companion.speech import Narrator
from companion.teaching import open_quiz


class Quiz(Struct):
    event: int
    learner: int
    skill: Skill
    choices: tuple[Answer, ...]


class Guess(Struct):
    card: str
    cards: Reveal
    """The whole reveal, if that card is right."""


class UnreadCard(Struct):
    jpeg: str
    known: list[list[str]]
    """By seat, the reveal's cards that were read."""
    likely: list[str]
    likeliest: Guess | None
    """Unless a second card is in doubt, so that one tap would not be enough."""


class Query(Struct):
    topic: Topic
    seat: int | None
    words: str


def quiz(match: Match) -> Quiz | None:
    asked = open_quiz(match)
    return Quiz(asked.step.number, asked.learner, asked.skill, asked.choices) if asked else None


def unread_card(match: Match, state: State) -> UnreadCard | None:
    if not (state.doubt and (question := state.doubt.question) and state.sight):
        return None
    game, turns, guess = match.game, match.game.turns(), None
    missing = [place for place, card in enumerate(question.known) if not card and turns[place // game.face_up]]
    if question.likely and len(missing) == 1:
        cards = tuple(question.likely[0] if [place] == missing else card for place, card in enumerate(question.known))
        guess = Guess(str(question.likely[0]), seat_codes(cards, game.players))
    known = [hand_codes(hand) for hand in hands_of(question.known, game.players)]
    return UnreadCard(as_base64(state.sight.crop(question.corners)), known, hand_codes(question.likely), guess)


def query(match: Match, state: State, language: Language) -> Query | None:
    if not (asked := state.query) or state.demo:
        return None
    return Query(asked.topic, asked.seat, Narrator(language, match.setup.players).remarks.about(asked))
