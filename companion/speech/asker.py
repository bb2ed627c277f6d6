"""The animal that asks a small child for cards. It names whatever it is shown, and never says no."""

from collections.abc import Sequence

from msgspec.structs import replace

from companion.language import Language
from companion.match import Match, Step
from companion.rules import Card, Rank
from companion.rules.wishes import Wish
from companion.rules.words import Skill
from companion.speech.card_names import of_suit, rank_forms
from companion.speech.sentences import Effect, Priority, Sentence, counting, split
from companion.speech.variety import chance_at


class Asker:
    def __init__(self, language: Language, players: Sequence[str]) -> None:
        self._language = language
        self._players = players

    def sentences(self, match: Match) -> list[Sentence]:
        """About the newest event. All but a card's name and the end give way to the next card."""
        _, step, wish = self._language.gettext, match.last, match.game.wish
        if match.newest is None:
            said = split([_("{name}, hello!", name=self._players[0]), _("Help me find some cards.")], Priority.HEADLINE)
        else:
            said = self._reply(match, step) if step and step.number == match.number else []
        if wish:
            said += split([self.request(wish)], Priority.HEADLINE)
        else:
            said += [Sentence(_("That's all, thank you!"), effect=Effect.END), Sentence(_("Here is a medal for you!"))]
        return [replace(each, speaker=match.setup.extras.picture_at(0)) for each in said]

    def request(self, wish: Wish) -> str:
        _ = self._language.gettext
        if wish.skill is Skill.COLOURS:
            return (_("Show me a red card!"), _("Show me a black card!"))[wish.value]
        if wish.skill is Skill.SUITS:
            suits = _("Show me a club!"), _("Show me a diamond!"), _("Show me a heart!"), _("Show me a spade!")
            return suits[wish.value]
        wording = (
            _("Show me {a_rank}!") if wish.skill is Skill.RANKS else _("Show me a card higher than this {of_rank}!")
        )
        return wording.format(**rank_forms(self._language, Rank(wish.value)))

    def _reply(self, match: Match, step: Step) -> list[Sentence]:
        _, call, wish = self._language.gettext, step.call, match.before(step).wish
        if not call or not wish:
            return []
        ((card,),) = call.hands
        forms = rank_forms(self._language, card.rank) | {"of_suit": of_suit(self._language, card.suit)}
        said = [Sentence(_("That's the {the_rank} {of_suit}.", **forms)), *self._what_it_has(card, wish)]
        chance = chance_at(step, "asker")
        if call.winner is not None:
            praises = _("That's right!"), _("Well done!"), _("Just what I wanted!"), _("You found it!")
            return [
                *said,
                Sentence(chance.choice(praises), Priority.HEADLINE, effect=Effect(match.setup.extras.picture_at(0))),
            ]
        if step.game.wish == wish:
            wordings = [_("Let's look some more."), _("Let's try another."), _("A nice card too!")]
            return said + split([chance.choice(wordings)], Priority.HEADLINE)
        return said + split([_("We'll find that one next time.")], Priority.HEADLINE)

    def _what_it_has(self, card: Card, wish: Wish) -> list[Sentence]:
        """Its colour, if that was asked for, and its pips, counted aloud."""
        _ = self._language.gettext
        colour = [_("It's red.") if card.suit.is_red else _("It's black.")] if wish.skill is Skill.COLOURS else []
        return split(colour, Priority.HEADLINE) + (counting([card]) if card.rank <= Rank.TEN else [])
