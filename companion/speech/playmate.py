"""The animal that plays against a child who is alone. The child turns its cards too."""

from companion.language import Language
from companion.match import Match
from companion.speech.sentences import Priority, Sentence, split
from companion.speech.variety import chance_at
from companion.teaching import Prompt

_SHARE_ANSWERED = 0.35
"""Of ordinary rounds. It always has something to say about a war."""


class Playmate:
    """It says nothing in a game that has no animal's seat."""

    def __init__(self, language: Language) -> None:
        self._language = language

    def welcome(self, match: Match) -> list[Sentence]:
        words = self._language.gettext("I am playing with you! I only have paws, so please turn my cards for me.")
        return _said_by_animal(match, words, Priority.HEADLINE)

    def reaction(self, match: Match) -> list[Sentence]:
        """To the last reveal, or to the end of the game."""
        _, step, seat = self._language.gettext, match.last, match.setup.extras.animal_seat
        if not step or seat is None:
            return []
        if outcome := step.game.outcome():
            if outcome.winner in (seat, None):
                return _said_by_animal(match, _("Thank you for turning my cards! Shall we play again?"))
            return _said_by_animal(match, _("You have beaten me! Well done! Shall we play again?"))
        if not step.call:
            return []
        chance, after_a_war = chance_at(step, "playmate"), match.before(step).ties
        if not (step.game.ties or after_a_war or chance.random() < _SHARE_ANSWERED):
            return []
        asks = [_("Turn my card too, please!"), _("What have I got next?")]
        if step.game.ties:
            wordings = [_("Lay my cards too, please!"), _("Ooh, how exciting!"), _("I can't look!")]
        elif step.call.winner is None:
            wordings = asks
        elif after_a_war:
            wordings = [_("Hooray, what a heap!")] if step.call.winner == seat else [_("Oh no, so many of my cards!")]
        elif step.call.winner == seat:
            wordings = [_("Hooray, those are mine!"), _("Lucky me!"), _("Put them under my stock, please!"), *asks]
        else:
            wordings = [_("Oh, my poor card!"), _("Lucky you!"), _("Oh, I liked that one!"), *asks]
        return _said_by_animal(match, chance.choice(wordings))

    def prompt(self, prompt: Prompt, match: Match) -> list[Sentence]:
        """Its own words for a step that concerns its cards."""
        _, call = self._language.gettext, match.last.call if match.last else None
        if prompt is Prompt.YOUR_TURN:
            return _said_by_animal(match, _("Turn for yourself, and for me too!"), Priority.HEADLINE)
        if prompt in (Prompt.TAKE, Prompt.TAKE_THE_POT) and call and call.winner == match.setup.extras.animal_seat:
            return _said_by_animal(match, _("Put the cards that I have won under my stock, please."), Priority.HEADLINE)
        return []


def _said_by_animal(match: Match, words: str, priority: Priority = Priority.COMMENT) -> list[Sentence]:
    extras = match.setup.extras
    return [] if extras.animal_seat is None else split([words], priority, extras.picture_at(extras.animal_seat))
