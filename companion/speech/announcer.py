"""Calls in words. A name only ever stands as it was typed, so no language has to decline it or guess a gender."""

from collections.abc import Sequence

from companion.language import Language
from companion.match import Counted, Gap, Match, Recounted, Step, TimeUp
from companion.rules import Call, Ending, Game, Outcome, Verdict
from companion.speech.card_names import cards_down
from companion.speech.reasons import addition, by_strength, comparison, is_upset
from companion.speech.sentences import Effect, Priority, Sentence, split, texts
from companion.speech.variety import chance_at

TIME_TO_ADD = 3.0
"""Seconds of silence before the sums are said."""


class Announcer:
    """An ordinary round always gets the same short call."""

    def __init__(self, language: Language, players: Sequence[str]) -> None:
        self._language = language
        self._players = players

    def news(self, match: Match) -> list[str]:
        """The last move as it is read: a headline, then why, or what to do next."""
        words = texts([*self._call(match), *self._sums(match)])
        if outcome := match.game.outcome():
            words.sort(key=lambda text: text != self.outcome(outcome))
        return words

    def sentences(self, match: Match) -> list[Sentence]:
        """The last move as it is said. Sums come before the call, after a time in which to add them."""
        _, sums = self._language.gettext, self._sums(match)
        if match.last and sums and not match.setup.extras.learners:
            wordings = _("Add them up!"), _("How many is that?"), _("Let's add!"), _("What does that make?")
            sums.insert(0, Sentence(chance_at(match.last, "add").choice(wordings), Priority.REASON, pause=TIME_TO_ADD))
        return [*sums, *self._call(match)]

    def outcome(self, outcome: Outcome) -> str:
        if outcome.winner is None:
            return self._language.gettext("It's a draw!")
        return self._language.gettext("{name} wins the game!", name=self._players[outcome.winner])

    def count_order(self) -> list[Sentence]:
        return split([self._language.gettext("Time is up! Count your cards to see who has won.")])

    def orders(self, game: Game) -> list[Sentence]:
        """What is to be laid next, if that is anything but the usual."""
        _ = self._language.gettext
        turns = {seat: turn for seat, turn in enumerate(game.turns()) if turn}
        face_down, orders = max(turn.face_down for turn in turns.values()), []
        if game.ties:
            wording = game.words.war if face_down else game.words.open_war
            orders.append(_(wording, down=cards_down(self._language, face_down)))
        for seat, turn in turns.items():
            if turn.standing:
                orders.append(_("{name}, your card stays.", name=self._players[seat]))
            elif turn.turns_pile_over:
                orders.append(_("{name}, turn your pile over.", name=self._players[seat]))
            elif turn.face_down < face_down:
                orders.append(_("{name}, turn up your last card.", name=self._players[seat]))
        return split(orders)

    def _call(self, match: Match) -> list[Sentence]:
        _, step = self._language.gettext, match.last
        if step is None:
            counts = ", ".join(map(str, match.setup.counts or ()))
            jokers = [_("Take the jokers out first.")] if match.setup.extras.jokers else []
            uneven = [_("The deal is uneven: {counts}.", counts=counts)] if counts else []
            return split([_(match.game.words.start), *jokers, *uneven])
        if outcome := step.game.outcome():
            return self._ending(outcome, match, step)
        return self._move(match, step) + (self.count_order() if step.game.needs_count else [])

    def _ending(self, outcome: Outcome, match: Match, step: Step) -> list[Sentence]:
        """The last round, which may have gone to the game's loser; that the game is over; and who has won it."""
        _, call = self._language.gettext, step.call
        last_round = []
        if call and (call.unfought or call.verdict is Verdict.DRAW):
            last_round = split([_("There are too few cards left for a war.")])
        if call and call.winner is not None:
            last_round += [Sentence(self._takes(match, step, call)), *self._reason(match, step, call)]
        is_time_up = outcome.ending is Ending.TIME and call
        over = [_("Time is up!"), _("The game is over.")] if is_time_up else [_("The game is over.")]
        return [*last_round, *split(over), Sentence(self.outcome(outcome), effect=Effect.END)]

    def _move(self, match: Match, step: Step) -> list[Sentence]:
        _, game = self._language.gettext, step.game
        match step.move:
            case Gap() as gap:
                return [Sentence(self._cause(gap)), Sentence(_("The score may be off for a while."), Priority.SCORE)]
            case Counted() | Recounted():
                return split([_("The score is set.")])
            case TimeUp():
                return [] if game.needs_count else split([_("Time is up!"), _("This is the last round.")])
        call = step.call
        assert call
        if call.winner is not None:
            name, sound = self._players[call.winner], Effect(match.setup.extras.picture_at(call.winner))
            sentences = [Sentence(self._takes(match, step, call), Priority.HEADLINE, f"{name}!", sound)]
            sentences += self._reason(match, step, call)
        else:
            sentences = self._no_match(step, call) if call.verdict is Verdict.NO_MATCH else [self._war(step, call)]
        sentences += split([_("I have found the score again.")] * call.found)
        sentences += [] if game.needs_count else self.orders(game)
        gone = sorted(game.out - match.before(step).out)
        return sentences + split(_("{name} is out.", name=self._players[seat]) for seat in gone)

    def _cause(self, gap: Gap) -> str:
        _ = self._language.gettext
        if gap.cards:
            return _("That card does not fit my count.")
        return _("I lost the picture for a while.") if gap.no_picture else _("I missed a round.")

    def _takes(self, match: Match, step: Step, call: Call) -> str:
        assert call.winner is not None
        name = self._players[call.winner]
        if match.before(step).ties:
            return self._language.ngettext(
                "{name} takes {count} card!", "{name} takes {count} cards!", call.taken, name=name
            )
        return self._language.gettext(step.game.words.call, name=name)

    def _no_match(self, step: Step, call: Call) -> list[Sentence]:
        _ = self._language.gettext
        wordings = [
            _("No match."),
            _("Next cards."),
            _("Different suits."),
            _("Keep going."),
            _("Not this time."),
            _("Turn again."),
            _("Not the same."),
        ]
        shuffle = [_("You are going round in circles. Each shuffle all your cards into a new stock.")]
        headline = Sentence(chance_at(step, "no match").choice(wordings), Priority.HEADLINE, _("Next!"))
        return [headline, *split(shuffle * call.shuffle)]

    def _war(self, step: Step, call: Call) -> Sentence:
        _ = self._language.gettext
        if call.verdict is Verdict.DOUBLE_WAR:
            return Sentence(_("Double war!"), effect=Effect.WAR)
        first = _("War!"), _("It's war!"), _("A tie means war!")
        later = _("War again!"), _("The war goes on!")
        wording = chance_at(step, "war").choice(first if step.game.ties == 1 else later)
        return Sentence(wording, brief=first[0], effect=Effect.WAR)

    def _reason(self, match: Match, step: Step, call: Call) -> list[Sentence]:
        """It is for children who are learning, and for a result that would look like a mistake."""
        _, hands = self._language.gettext, by_strength(step.game, call)
        if call.unfought:
            return [] if call.over else split([_("There are too few cards left for a war.")])
        if len(hands) < 2:
            return split([_("Nobody else has a card.")])
        if call.guessed or step.game.face_up > 1:
            return []
        ranks = hands[0][0].rank, hands[1][0].rank
        if not (_is_learning(match) or is_upset(step.game, *ranks)):
            return []
        return [Sentence(comparison(self._language, step.game, *ranks), _reason_priority(match))]

    def _sums(self, match: Match) -> list[Sentence]:
        call = match.last.call if match.last else None
        if not call or call.guessed:
            return []
        hands = (hand for hand in call.hands if len(hand) > 1)
        return split((addition(self._language, match.game, hand) for hand in hands), _reason_priority(match))


def _is_learning(match: Match) -> bool:
    return bool(match.setup.extras.learners or match.setup.extras.talk_through)


def _reason_priority(match: Match) -> Priority:
    """Children who are learning hear the reason at any pace."""
    return Priority.HEADLINE if _is_learning(match) else Priority.REASON
