"""Calls in words. A name only ever stands as it was typed, so no language has to decline it or guess a gender."""

from collections.abc import Sequence
from typing import TypeVar

from companion.language import Language
from companion.match import Counted, Gap, Match, Recounted, Revealed, Step, TimeUp
from companion.rules import RANKS, Call, Ending, Game, Outcome, Pasha, Rank, Verdict
from companion.speech.sentences import Effect, Priority, Sentence, split, texts

T = TypeVar("T")


class Announcer:
    """A winner's name always comes first. What is said often has several wordings, which take turns."""

    def __init__(self, language: Language, players: Sequence[str]) -> None:
        self._language = language
        self._players = players

    def news(self, match: Match) -> list[str]:
        """The words for the last move: a headline, then why, or what to do next."""
        return texts(self.sentences(match))

    def sentences(self, match: Match) -> list[Sentence]:
        """As `news`, with what the voice needs to shorten it."""
        _, step = self._language.gettext, match.last
        if step is None:
            counts = ", ".join(map(str, match.setup.counts or ()))
            jokers = [_("Take the jokers out first.")] if match.setup.extras.jokers else []
            uneven = [_("The deal is uneven: {counts}.", counts=counts)] if counts else []
            return split([_("Turn your top cards!"), *jokers, *uneven])
        if outcome := step.game.outcome():
            return [Sentence(self.outcome(outcome), effect=Effect.END), *self._why_it_ended(outcome, match, step)]
        count = [_("Time is up. Count your cards to see who has won.")] if step.game.needs_count else []
        return self._move(match, step) + split(count)

    def outcome(self, outcome: Outcome) -> str:
        if outcome.winner is None:
            return self._language.gettext("It's a draw!")
        return self._language.gettext("{name} wins the game!", name=self._players[outcome.winner])

    def war_orders(self, game: Game, *, again: bool = False) -> list[Sentence]:
        """What to lay in the open war. `again` words it for a tie inside a war."""
        _ = self._language.gettext
        turns = {seat: turn for seat, turn in enumerate(game.turns()) if turn}
        face_down = max(turn.face_down for turn in turns.values())
        full, brief = self._lay(face_down)
        sentences = [Sentence(brief) if again else Sentence(full, brief=brief)]
        for seat, turn in turns.items():
            if turn.standing:
                sentences.append(Sentence(_("{name}, your card stays.", name=self._players[seat])))
            elif turn.face_down < face_down:
                sentences.append(Sentence(_("{name}, turn up your last card.", name=self._players[seat])))
        return sentences

    def _lay(self, face_down: int) -> tuple[str, str]:
        """A war's orders in full and in brief. One and two are spelt out, since Russian declines them."""
        _ = self._language.gettext
        if face_down == 0:
            return _("Lay one more card face up."), _("One more card.")
        if face_down == 1:
            return _("Lay one card face down, then one face up."), _("One down, one up.")
        if face_down == 2:
            return _("Lay two cards face down, then one face up."), _("Two down, one up.")
        full = self._language.ngettext(
            "Lay {face_down} card face down, then one face up.",
            "Lay {face_down} cards face down, then one face up.",
            face_down,
            face_down=face_down,
        )
        return full, _("{face_down} down, one up.", face_down=face_down)

    def _move(self, match: Match, step: Step) -> list[Sentence]:
        _ = self._language.gettext
        match step.move:
            case Gap() as gap:
                advice = _("The score may be off until you count the cards.")
                return [Sentence(self._cause(gap)), Sentence(advice, Priority.SCORE)]
            case Counted() | Recounted():
                return split([_("The score is set.")])
            case TimeUp():
                return split([_("Time is up!"), _("This is the last round.")])
        assert step.call
        before = match.before(step)
        if step.call.winner is not None:
            sentences = self._win(match, step, step.call, self._players[step.call.winner])
        elif step.call.verdict is Verdict.NO_MATCH:
            sentences = self._no_match(step, step.call)
        else:
            sentences = self._war(step, step.call)
        sentences += split(_("{name} is out.", name=self._players[seat]) for seat in sorted(step.game.out - before.out))
        if step.before and isinstance(step.before.move, Gap):
            sentences.append(Sentence(_("The score may be off."), Priority.COMMENT))
        return sentences

    def _cause(self, gap: Gap) -> str:
        _ = self._language.gettext
        if gap.cards:
            return _("That card does not fit my count.")
        return _("I lost the picture for a while.") if gap.no_picture else _("I missed a round.")

    def _win(self, match: Match, step: Step, call: Call, name: str) -> list[Sentence]:
        _, ngettext = self._language.gettext, self._language.ngettext
        why = self._reason(match, step, call)
        if isinstance(step.game, Pasha):
            wordings = [
                _("{name} takes the pile!", name=name),
                _("{name} wins the pile!", name=name),
                _("{name}, the pile is yours!", name=name),
            ]
            match_wordings = _("The suits match."), _("The same suit.")
            why = [Sentence(in_turn(match_wordings, step), _reason_priority(match)), *why]
        elif call.taken > len(call.cards):
            wordings = [
                _("{name} wins the war!", name=name),
                ngettext("{name} takes {count} card!", "{name} takes {count} cards!", call.taken, name=name),
                _("{name} takes them all!", name=name),
            ]
        else:
            wordings = [wording.format(name=name) for wording in self._plain_wins()]
        return [Sentence(in_turn(wordings, step), Priority.HEADLINE, f"{name}!", Effect.WIN), *why]

    def _plain_wins(self) -> list[str]:
        """Their number shares no factor with that of the reasons, so that the same pair is slow to come back."""
        _ = self._language.gettext
        return [
            _("{name} takes it!"),
            _("{name} wins this one!"),
            _("{name} gets the cards!"),
            _("{name}, the cards are yours!"),
            _("{name} has the higher card!"),
            _("{name} wins the round!"),
            _("{name}, pick them up!"),
            _("{name} takes this round!"),
            _("{name}, what a card!"),
            _("{name} collects the cards!"),
            _("{name}, this one is yours!"),
            _("{name} is in luck!"),
            _("{name}, take the cards!"),
            _("{name} comes out on top!"),
            _("{name}, your card wins!"),
            _("{name} adds to the stack!"),
            _("{name}, lucky you!"),
        ]

    def _no_match(self, step: Step, call: Call) -> list[Sentence]:
        _ = self._language.gettext
        wordings = [
            _("No match."),
            _("Next cards."),
            _("Different suits."),
            _("Keep going."),
            _("Not this time."),
            _("Turn again."),
            _("The piles are growing."),
        ]
        shuffle = [_("You are going round in circles. Each shuffle all your cards into a new stock.")]
        return [Sentence(in_turn(wordings, step), Priority.HEADLINE, _("Next!")), *split(shuffle * call.shuffle)]

    def _war(self, step: Step, call: Call) -> list[Sentence]:
        _, ties = self._language.gettext, step.game.ties
        if call.verdict is Verdict.DOUBLE_WAR:
            headline = Sentence(_("Double war!"), effect=Effect.WAR)
        else:
            first = _("War!"), _("It's war!"), _("A tie means war!")
            later = _("War again!"), _("The war goes on!")
            headline = Sentence(in_turn(first if ties == 1 else later, step), brief=first[0], effect=Effect.WAR)
        # The second tie of a round gets the brief orders, unless it changes them.
        repeats = ties % 2 == 0 and call.verdict is Verdict.WAR
        return [headline, *self.war_orders(step.game, again=repeats)]

    def _reason(self, match: Match, step: Step, call: Call) -> list[Sentence]:
        _ = self._language.gettext
        if call.unfought:
            return split([_("There are too few cards left for a war.")])
        if isinstance(step.move, Revealed) and step.move.guessed:
            return []  # The winner is sure, but a rank is not.
        strengths = step.game.strengths(call.cards)
        order = sorted(strengths, key=strengths.__getitem__, reverse=True)
        ranks = [call.hands[seat][0].rank for seat in order]
        if step.game.face_up > 1 and len(ranks) > 1:
            return []
        if len(ranks) < 2:
            return split([_("Nobody else has a card.")])
        wordings = [
            _("{higher} beats {lower}."),
            _("{higher} wins over {lower}."),
            _("{higher} is higher than {rival}."),
        ]
        return [
            Sentence(in_turn(wordings, step).format(**rank_forms(self._language, *ranks[:2])), _reason_priority(match))
        ]

    def _why_it_ended(self, outcome: Outcome, match: Match, step: Step) -> list[Sentence]:
        _ = self._language.gettext
        if outcome.ending is Ending.DEADLOCK:
            return split([_("There are too few cards left for a war.")])
        if outcome.ending is Ending.ALL_CARDS:
            return self._reason(match, step, step.call) if step.call else []
        # The last round may have gone to the game's loser, who must still hear it.
        if step.call and step.call.winner is not None:
            return split([_("Time is up!"), _("{name} takes the last round.", name=self._players[step.call.winner])])
        return split([_("Time is up!")])


def in_turn(wordings: Sequence[T], step: Step) -> T:
    """One of several wordings. Two reveals in a row never get the same one."""
    return wordings[(step.reveals - 1) % len(wordings)]


def rank_name(language: Language, rank: Rank) -> str:
    names = language.gettext("Two Three Four Five Six Seven Eight Nine Ten Jack Queen King Ace")
    return names.split()[RANKS.index(rank)]


def rank_forms(language: Language, higher: Rank, lower: Rank) -> dict[str, str]:
    """The placeholders of a reason. Russian names a rank differently as a subject and as an object."""
    objects = language.gettext("two three four five six seven eight nine ten jack queen king ace").split()
    return {
        "higher": rank_name(language, higher),
        "lower": objects[RANKS.index(lower)],
        "rival": rank_name(language, lower).lower(),
    }


def _reason_priority(match: Match) -> Priority:
    """Children who are learning hear the reason at any pace."""
    extras = match.setup.extras
    return Priority.HEADLINE if extras.learners or extras.talk_through else Priority.REASON
