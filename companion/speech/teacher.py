"""The words of the talk-through and of the learning mode. They explain and praise, and never scold."""

from collections.abc import Sequence

from companion.language import Language
from companion.match import Match
from companion.match.events import Answer
from companion.rules import Rank
from companion.rules.words import Skill
from companion.speech.card_names import rank_name, suit_name
from companion.speech.reasons import is_upset
from companion.speech.sentences import Cue, Sentence, counting, split
from companion.speech.variety import chance_at
from companion.teaching import SAME, Prompt, Quiz


class Teacher:
    def __init__(self, language: Language, players: Sequence[str]) -> None:
        self._language = language
        self._players = players

    def question(self, quiz: Quiz) -> str:
        return self._language.gettext(quiz.step.game.words.question, name=self._players[quiz.learner])

    def reply(self, quiz: Quiz, answer: Answer | None) -> list[Sentence]:
        _ = self._language.gettext
        if answer == quiz.right:
            return split([chance_at(quiz.step, "praise").choice([_("That's right!"), _("Well done!"), _("Exactly!")])])
        if quiz.skill is not Skill.ADDING:
            return [Sentence(_("Let's look together.")), *self._why(quiz, SAME if answer is None else answer)]
        hand = sorted(quiz.hands[quiz.learner], key=lambda card: -card.rank)
        if answer is None:  # The call says the sums, and a child who has just taken the cards is not held up.
            return []
        if any(card.rank > Rank.TEN for card in hand):
            return split([_("Let's look together."), _("A picture counts as ten, and an ace as one.")])
        return [Sentence(_("Let's count together.")), *counting(hand)]

    def prompt(self, prompt: Prompt, match: Match) -> str:
        _, call, words = self._language.gettext, match.last.call if match.last else None, match.game.words
        name = self._players[call.winner] if call and call.winner is not None else ""
        if prompt is Prompt.DEAL:
            jokers = _("Take the jokers out first.") + " " if match.setup.extras.jokers else ""
            return jokers + self._deal(match)
        if prompt is Prompt.TAKE_THE_POT and not match.setup.rules.war_cards:
            return _("{name}, take all the cards from the middle.", name=name)
        face_down = max((turn.face_down for turn in match.game.turns() if turn), default=0)
        more_down = [_("Go on face down, {face_down} in all.", face_down=face_down)] * (face_down > 1)
        sentences = {
            Prompt.FIRST_TURN: [_(words.first_turn)],
            Prompt.TURN: [_(words.turn)],
            Prompt.YOUR_TURN: [_(words.your_turn)],
            Prompt.TAKE: [_(words.take)],
            Prompt.TAKE_THE_POT: [_("{name}, take all the cards from the middle, the face-down ones too.")],
            Prompt.LEAVE: [_("Leave the cards lying. Turn your next card on top of your own.")],
            Prompt.FACE_DOWN: [_(words.tie)],
            Prompt.FACE_UP: [*more_down, _(words.last_turn), _(words.decides)],
        }[prompt]
        return " ".join(sentences).format(name=name)

    def _deal(self, match: Match) -> str:
        _, score = self._language.gettext, match.game.score
        dealing = _("Shuffle, and deal the cards face down, as you have agreed.")
        if len(set(score)) == 1:
            dealing = self._language.ngettext(
                "Shuffle, and deal {each} card to each player, face down.",
                "Shuffle, and deal {each} cards to each player, face down.",
                score[0],
                each=score[0],
            )
        choosing = {
            36: [_("We play with the sixes and all above them. Put the other cards away.")],
            20: [_("We play with the twos, threes, fours, fives and sixes. Put the other cards away.")],
            "numbers": [_("We play with the numbers from two to ten. Put the other cards away.")],
        }.get(match.setup.rules.deck, [])
        return " ".join(
            [*choosing, dealing, _("Put them in a stack in front of you, and don't peek. That is your stock.")]
        )

    def _why(self, quiz: Quiz, answer: Answer) -> list[Sentence]:
        _, (stronger, weaker) = self._language.gettext, quiz.mixed_up(answer)
        if quiz.skill is Skill.MATCHING:
            first, second = (suit_name(self._language, card.suit) for card in (stronger, weaker))
            if first == second:
                return split([_("Both cards are {suit}.", suit=first)])
            return split([_("These are {first}, and those are {second}.", first=first, second=second)])
        if stronger.rank is weaker.rank:
            return split([_("The cards stand on the same step of the ladder.")])
        if is_upset(quiz.step.game, stronger.rank, weaker.rank):
            return split([_("In this game the lowest card beats the ace.")])
        if (highest := max(stronger.rank, weaker.rank)) <= Rank.TEN:
            between = Sentence(_("And now this one."), cue=Cue(str(stronger), 0))
            return [*counting([weaker]), between, *counting([stronger])]
        return split([_("{rank} stands higher on the ladder.", rank=rank_name(self._language, highest))])
