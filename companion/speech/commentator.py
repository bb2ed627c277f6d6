"""Greetings, the score, and now and then a remark on what has happened."""

from collections.abc import Sequence
from itertools import islice

from msgspec.structs import replace

from companion.language import Language
from companion.match import Match, Step
from companion.match.steps import back_from
from companion.rules import Call, Game
from companion.speech.card_names import rank_forms
from companion.speech.highlights import Highlight, Occasion, highlights
from companion.speech.reasons import comparison
from companion.speech.sentences import Priority, Sentence, split
from companion.speech.variety import chance_at

SCORE_EVERY = 16
"""Reveals. It falls due somewhere in the second half of each such stretch, and waits for the end of a war."""
_SHARE_REMARKED = {
    Occasion.ACE_TAKEN: 0.7,
    Occasion.ACE_OVER_KING: 0.7,
    Occasion.LEAD: 0.5,
    Occasion.RUN: 0.4,
    Occasion.LEVEL: 0.3,
    Occasion.NARROW: 0.25,
    Occasion.TRAVELLER: 0.12,
    Occasion.PLAIN: 0.08,
}
"""How often what is common gets a remark, so that about one round in five has one. The other kinds always do."""


class Commentator:
    def __init__(self, language: Language, players: Sequence[str]) -> None:
        self._language = language
        self._players = players

    def welcome(self, match: Match) -> list[Sentence]:
        _, extras = self._language.gettext, match.setup.extras
        words = [
            _("{name}, hello!", name=name) for seat, name in enumerate(self._players) if seat != extras.animal_seat
        ]
        if last := extras.last_game:
            if last.winner is None:
                words.append(_("Last time it was a draw."))
            else:
                words.append(_("{name}, the last game was yours.", name=self._players[last.winner]))
            words.append(_("Who will be lucky today?"))
        return split(words, Priority.HEADLINE)

    def comments(self, match: Match, said: Sequence[Sentence] = ()) -> list[Sentence]:
        """What may follow the call on the last reveal: the score when it is due, or else one remark at most."""
        step = match.last
        if not step or not step.call:
            return []
        if step.call.over:
            return self._farewell(step.game)
        if step.call.found or _is_score_due(step):
            return self._score_after(step, step.call)
        chance = chance_at(step, "remark")
        for highlight in highlights(match, step):
            if chance.random() < _SHARE_REMARKED.get(highlight.kind, 1):
                remark = chance.choice(self._wordings(highlight, step))
                return [] if any(remark == each.text for each in said) else [Sentence(remark, Priority.COMMENT)]
        return []

    def score(self, game: Game, opening: str = "") -> list[Sentence]:
        """Each player's cards, or rounds if those decide, the leader's first. The voice may stop after any of them."""
        _, score = self._language.gettext, game.rounds_won if game.rules.first_to else game.score
        if game.rules.first_to:
            opening = _("Here are the rounds won.")
        elif game.uncertain:
            opening = _("Here is the score, as far as I know.")
        seats = sorted((seat for seat in range(game.players) if game.score[seat]), key=lambda seat: -score[seat])
        counts = [_("{name} has {count}", name=self._players[seat], count=score[seat]) for seat in seats]
        words = [opening or _("Here is the score."), *(f"{count}," for count in counts[:-1])]
        return split([*words, *(f"{count}." for count in counts[-1:])], Priority.SCORE)

    def _score_after(self, step: Step, call: Call) -> list[Sentence]:
        """In brief, the round's winner is told their own count."""
        _ = self._language.gettext
        wordings = _("Let's see the score."), _("Here is the score."), _("How many cards do you have?")
        opening, *counts = self.score(step.game, chance_at(step, "score").choice(wordings))
        if call.winner is None or step.game.uncertain or step.game.rules.first_to:
            return [opening, *counts]
        own = self._language.ngettext("You have {count} card.", "You have {count} cards.", call.score[call.winner])
        return [replace(opening, brief=own), *(replace(count, brief="") for count in counts)]

    def _farewell(self, game: Game) -> list[Sentence]:
        score = self.score(game) if sum(map(bool, game.score)) > 1 else []
        return [*score, Sentence(self._language.gettext("Well played, everyone!"), Priority.COMMENT)]

    def _wordings(self, highlight: Highlight, step: Step) -> list[str]:
        assert step.call
        _, language = self._language.gettext, self._language
        if highlight.kind is Occasion.PLAIN:
            return [comparison(language, step.game, *highlight.ranks)]
        if highlight.kind is Occasion.RUN:
            run = highlight.run
            return [language.ngettext("That's {run} round in a row!", "That's {run} rounds in a row!", run, run=run)]
        wordings = {
            Occasion.WAR_AFTER_WAR: [_("One war after another!"), _("And we have only just had one!")],
            Occasion.COMEBACK: [_("What a comeback! {name} is ahead!")],
            Occasion.UNDERDOG: [_("At last, even the {the_rank} takes something!")],
            Occasion.ACE_TAKEN: [_("An ace changes hands!"), _("You have caught an ace!")],
            Occasion.ACE_OVER_KING: [_("The ace is higher even than the king!"), _("Even the king bows to the ace!")],
            Occasion.LEAD: [_("{name} is ahead!"), _("{name} is in front now!"), _("{name}, now you have the most!")],
            Occasion.TRAVELLER: [_("That's the third time I've seen this {the_rank} change hands!")],
            Occasion.LEVEL: [_("The score is level!"), _("It's neck and neck!")],
            Occasion.NARROW: [_("That was close!"), _("Just one step apart!"), _("Nearly the same!")],
        }[highlight.kind]
        name = "" if step.call.winner is None else self._players[step.call.winner]
        forms = rank_forms(language, highlight.ranks[0]) if highlight.ranks else {}
        return [wording.format(name=name, **forms) for wording in wordings]


def _is_score_due(step: Step) -> bool:
    if step.game.ties:
        return False
    recent = [each for each in islice(back_from(step), 4 * SCORE_EVERY) if each.call]
    last_round = next((each.reveals for each in recent[1:] if not each.game.ties), 0)
    starts = (each for each in recent if each.reveals % SCORE_EVERY == 1)
    due = (each.reveals + chance_at(each, "due").randrange(SCORE_EVERY // 2, SCORE_EVERY) for each in starts)
    return any(last_round < reveals <= step.reveals for reveals in due)
