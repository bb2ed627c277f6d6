"""What the referee says between calls: doubts, hints, questions about the game, and the clock."""

from collections.abc import Sequence

from companion.language import Language
from companion.match import DeckChanged
from companion.referee import Query, Topic
from companion.table import Doubt, Hint, Slip, Trouble


def is_last_minute(minutes: float | None, seconds_left: float | None) -> bool:
    """Whether "one minute left" is news and near enough to the truth."""
    return minutes is not None and minutes > 1 and seconds_left is not None and 45 < seconds_left <= 60


class Remarks:
    def __init__(self, language: Language, players: Sequence[str]) -> None:
        self._language = language
        self._players = players

    def about(self, matter: Doubt | Hint | Query) -> str:
        name = "" if matter.seat is None else self._players[matter.seat]
        if isinstance(matter, Doubt):
            wording = self._doubt(matter)
        else:
            wording = self._hint(matter) if isinstance(matter, Hint) else self._query(matter)
        return wording.format(name=name)

    def paused(self) -> str:
        return self._language.gettext("The game is paused.")

    def clock_stopped(self) -> str:
        return self._language.gettext("The clock is stopped.")

    def last_minute(self) -> str:
        return self._language.gettext("One minute left!")

    def strange_deck(self) -> str:
        return self._language.gettext("I don't know this deck. A grown-up can teach it to me.")

    def show_table(self) -> str:
        return self._language.gettext("Show me the table!")

    def deal(self) -> str:
        return self._language.gettext("Deal the cards: a face-down pile for each player.")

    def demo_over(self) -> str:
        return self._language.gettext("That was the demo. Now it's your turn!")

    def introduction(self) -> str:
        return self._language.gettext("I am your referee.")

    def greetings(self) -> list[str]:
        """One for each player, so that the family hears how the names sound."""
        return [self._language.gettext("{name}, hello!", name=name) for name in self._players]

    def _doubt(self, doubt: Doubt) -> str:
        _ = self._language.gettext
        to_one_player = {
            Trouble.COVERED: _("{name}, something is on your card. Move your hand away."),
            Trouble.UNREADABLE: _("{name}, I can't read your card. Move it a little."),
            Trouble.UNSEEN: _("{name}, I can't see your cards. Lay them in the middle."),
        }
        to_all = {
            Trouble.NO_PICTURE: _("I can't see the table. Check the camera."),
            Trouble.JOKER: _("That looks like a joker. Take it out, or teach me this deck."),
            Trouble.ASIDE: _("Lay your cards in the middle of the table."),
            Trouble.DARK: _("It is too dark to read the cards. Turn on a lamp."),
            Trouble.BRIGHT: _("It is too bright to read the cards. Dim the lamp."),
            Trouble.FAR: _("The cards are too far away. Move the camera closer."),
            Trouble.OUT_OF_STEP: _("I have lost my place. Turn your next cards at the same time."),
            Trouble.UNREADABLE: _("I can't read the cards. Move them a little."),
            Trouble.COVERED: _("Something is on the cards. Move your hands away."),
            Trouble.UNSEEN: _("I can't see all the cards. Lay them in the middle."),
            Trouble.WHOSE: _("I can't tell whose card is whose. Lay each one nearer to its player."),
            Trouble.NOT_IN_DECK: _("That card is not in this game's deck. Take it out."),
        }
        return (to_all if doubt.seat is None else to_all | to_one_player)[doubt.trouble]

    def _hint(self, hint: Hint) -> str:
        _ = self._language.gettext
        return {
            Slip.SKIPPED_FACE_DOWN: _("{name}, you skipped the face-down card. Add it to the pile."),
            Slip.RACED_PAST: _("{name}, wait! The suits matched before. Hand over the pile under your top card."),
            Slip.WRONG_WAY: _("Wait! {name} takes those cards."),
        }[hint.slip]

    def _query(self, query: Query) -> str:
        _ = self._language.gettext
        if isinstance(query.yes, DeckChanged):
            return {
                "52": _("Are you playing with the whole deck?"),
                "36": _("Are you playing with sixes to aces?"),
                "20": _("Are you playing with twos to sixes?"),
                "numbers": _("Are you playing with twos to tens?"),
            }[str(query.yes.deck)]
        return {
            Topic.SHOW_SEAT: _("{name}, touch your cards to call your animal."),
            Topic.SWAPPED: _("Is each animal beside its own cards?"),
            Topic.DECK: _("Is this another deck? Ask a grown-up to check the screen."),
            Topic.RUN_OUT: _("{name}, have you run out of cards?"),
        }[query.topic]
