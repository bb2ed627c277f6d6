"""A game that asks one child for cards, as its screen shows it."""

from msgspec import Struct

from companion.language import Language
from companion.match import Match
from companion.rules import SUITS, Card, Rank, Suit
from companion.rules.show_me import CARDS_IN_A_SITTING
from companion.rules.wishes import Wish
from companion.rules.words import Skill
from companion.speech.asker import Asker


class Wanted(Struct):
    words: str
    skill: Skill
    example: str
    """A card from which the page draws the wish: its colour, its suit or its rank."""


class Sitting(Struct):
    wanted: Wanted | None
    found: list[str | None]
    """For each wish that is done with, the card that met it."""
    length: int = CARDS_IN_A_SITTING


def sitting(match: Match, language: Language) -> Sitting | None:
    if not match.setup.deal().wish:
        return None
    done = [step.call for step in match.steps() if step.call and step.game.wish != match.before(step).wish]
    found = [None if call.winner is None else str(call.cards[0]) for call in reversed(done)]
    wish = match.game.wish
    wanted = Wanted(Asker(language, ()).request(wish), wish.skill, str(_example(wish))) if wish else None
    return Sitting(wanted, found)


def _example(wish: Wish) -> Card:
    if wish.skill is Skill.COLOURS:
        return Card(Rank.ACE, (Suit.HEARTS, Suit.SPADES)[wish.value])
    return Card(Rank.ACE, SUITS[wish.value]) if wish.skill is Skill.SUITS else Card(Rank(wish.value), Suit.HEARTS)
