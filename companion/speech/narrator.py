"""What there is to say about a match as it stands, from all who speak."""

from collections.abc import Sequence
from dataclasses import replace

from companion.language import Language
from companion.match import Counted, DeckChanged, Event, Extended, Match, Recounted, Reseated, TimeUp
from companion.speech.announcer import Announcer
from companion.speech.asker import Asker
from companion.speech.commentator import Commentator
from companion.speech.mending import mending
from companion.speech.playmate import Playmate
from companion.speech.remarks import Remarks
from companion.speech.sentences import Priority, Sentence, split, texts
from companion.speech.teacher import Teacher
from companion.teaching import Prompt, answered_quiz, open_quiz, position_on_table


class Narrator:
    def __init__(self, language: Language, players: Sequence[str]) -> None:
        self._language = language
        self._players = players
        self._commentator = Commentator(language, players)
        self._playmate = Playmate(language)
        self._asker = Asker(language, players)
        self.announcer = Announcer(language, players)
        self.remarks = Remarks(language, players)
        self.teacher = Teacher(language, players)

    def spoken(self, match: Match) -> list[Sentence]:
        """All that the voice may say about the newest event: the news, and the commentary on it."""
        news = self._news(match)
        if _asks_for_cards(match):
            return news
        if match.newest is None:
            return [*self._commentator.welcome(match), *self._playmate.welcome(match), *news]
        if _sets_the_score(match.newest) and not match.game.outcome():
            return news + self.score(match)
        is_call = answered_quiz(match) or (match.last and match.last.number == match.number and not open_quiz(match))
        if not is_call:
            return news
        comments, reaction = self._commentator.comments(match, news), self._playmate.reaction(match)
        if match.game.outcome():
            return news + comments + reaction
        is_score = any(each.priority is Priority.SCORE for each in comments)
        return news + (comments if is_score else reaction or comments)

    def prompt(self, prompt: Prompt, match: Match) -> list[Sentence]:
        """A step of the talk-through. New cards end it, so its last sentences may give way to their call."""
        return self._playmate.prompt(prompt, match) or split([self.teacher.prompt(prompt, match)], Priority.HEADLINE)

    def score(self, match: Match) -> list[Sentence]:
        """The score as the cards lie, so that it gives no open question away."""
        return self._commentator.score(position_on_table(match))

    def news(self, match: Match) -> list[str]:
        """What the newest event has brought. An old call is never said again."""
        news = self._news(match)
        is_plain_call = match.last and not _asks_for_cards(match) and news == self.announcer.sentences(match)
        return self.announcer.news(match) if is_plain_call else texts(news)

    def board(self, match: Match) -> list[str]:
        """What stays in view: a headline, then the rest."""
        if _asks_for_cards(match) or isinstance(match.newest, Extended):
            return texts(self._news(match))
        if mended := mending(match, self._language, self._players):
            return mended
        if quiz := open_quiz(match):
            return [self.teacher.question(quiz)]
        if answered_quiz(match):
            return self.news(match)
        if match.last is None and match.setup.extras.talk_through:
            return [self._language.gettext("Let's learn the game!")]
        news = self.announcer.news(match)
        if match.last and isinstance(match.last.move, TimeUp) and not match.last.move.at_once:
            # The round on the table goes on, so its orders stay in view.
            return self.announcer.news(replace(match, last=match.last.before)) + news
        return news

    def _news(self, match: Match) -> list[Sentence]:
        _ = self._language.gettext
        if _asks_for_cards(match):
            return self._asker.sentences(match)
        if isinstance(match.newest, Extended):
            return split([_("Five more minutes!") if match.minutes else _("Play on!")])
        if mended := mending(match, self._language, self._players):
            return split(mended)
        if isinstance(match.newest, Reseated):
            return split([_("The seats have changed.")])
        if answered := answered_quiz(match):
            call = self.announcer.sentences(replace(match, last=answered[0].step))
            return self.teacher.reply(*answered) + call
        if (quiz := open_quiz(match)) and quiz.step.number == match.number:
            return [Sentence(self.teacher.question(quiz))]
        if match.last is None:
            is_start = match.newest is None and not match.setup.extras.talk_through
            return self.announcer.sentences(match) if is_start else []
        return self.announcer.sentences(match) if match.last.number == match.number else []


def _asks_for_cards(match: Match) -> bool:
    return match.setup.deal().wish is not None


def _sets_the_score(event: Event | None) -> bool:
    return bool(event.order) if isinstance(event, Reseated) else isinstance(event, Counted | Recounted | DeckChanged)
