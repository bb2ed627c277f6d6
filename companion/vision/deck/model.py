"""The deck in play: its letters and suits, its backs, its taught and remembered cards, and whether it is strange."""

import threading
from collections import deque
from collections.abc import Sequence
from dataclasses import replace
from enum import StrEnum
from typing import NamedTuple

from companion.pictures import Floats, Picture
from companion.rules import Card
from companion.sightings import SURE, Showing, Sighting
from companion.vision.deck.backs import Backs
from companion.vision.deck.letters import set_likelihoods, set_probabilities
from companion.vision.deck.remembered import RememberedCards
from companion.vision.deck.style import DeckStyle, other_suit_odds
from companion.vision.deck.taught import TaughtDeck
from companion.vision.deck.templates import Exemplar, Template
from companion.vision.nets import crops
from companion.vision.nets.finder import LIKELY_SCORE, Detection
from companion.vision.nets.heads import OTHER_SUIT, Kind
from companion.vision.nets.reader import BEYOND_DOUBT, CardReading
from companion.vision.outlines import WHOLE, corners_of

_RECENT = 12
"""Different faces: about six rounds."""
_FACES_FOR_ADVICE = 2
_SURELY_STRANGE = 0.8
_LIKELY_UNKNOWN = 0.75
"""One plainly unknown letter gives a deck of no known set this probability, unless known ones were read too."""
_SAME_FACE = 0.9
"""The rough correlation from which two unread faces count as one that was read twice."""
_MIRROR_VOTES = 5


class DeckAdvice(StrEnum):
    """What a parent should be told about the deck."""

    TEACH = "strange-deck"
    """The cards are of no deck that the reader knows."""
    ORDINARY = "ordinary-deck"
    """A taught deck is chosen, and ordinary cards lie there."""


class RecentFace(NamedTuple):
    """A whole face that was examined lately."""

    template: Template
    likeliest: Card
    is_sure: bool
    is_unaided: bool
    """The reader was sure of it with no help from examples, and it is in colour, so it may become one."""
    advice: DeckAdvice | None
    other_suit: float | None
    """The probability that its suit is no French one, if the reader took it for a face."""

    def is_seen_again_as(self, later: "RecentFace") -> bool:
        if self.is_sure:
            return later.is_sure and self.likeliest == later.likeliest
        return bool(self.template.rough_correlations(later.template).max() >= _SAME_FACE)


class DeckModel:
    """One thread shows it cards. Another may read its state and give it examples."""

    def __init__(self, taught: TaughtDeck | None = None) -> None:
        self._lock = threading.RLock()
        self._mirror_votes: deque[bool] = deque(maxlen=_MIRROR_VOTES)
        self._said = ""
        self.choice = 0
        """Counts the changes of deck. What was read or learnt before one does not hold after it."""
        self.choose(taught)

    def choose(self, taught: TaughtDeck | None, kept: Sequence[Exemplar] = ()) -> None:
        """Changes to a taught deck, or to an ordinary one with the examples that were `kept` from earlier games."""
        with self._lock:
            self.keep(taught, kept)
            self.start_game(self._said)
            self.choice += 1

    def keep(self, taught: TaughtDeck | None, kept: Sequence[Exemplar]) -> None:
        """Takes the same deck with more examples, for the games to come."""
        self._stored = taught, kept

    def start_game(self, letters: str) -> None:
        """Forgets what it has seen. `letters` are what a parent says that the deck prints."""
        with self._lock:
            self.advice: DeckAdvice | None = None
            self.backs = Backs()
            self.style = DeckStyle(set_probabilities(printed=letters))
            (self._as_taught, self._kept), self._said = self._stored, letters
            self._letter_evidence: list[tuple[RecentFace, Floats]] = []
            self.recent_faces: list[RecentFace] = []
            """Oldest first."""
            self.learn([])

    def learn(self, examples: Sequence[Exemplar]) -> None:
        """Takes this game's examples, oldest first, in place of those given before."""
        with self._lock:
            self.remembered = RememberedCards([*self._kept, *examples])
            self.taught = self._as_taught and TaughtDeck([*self._as_taught.examples, *self.remembered.named])

    @property
    def is_mirrored(self) -> bool:
        """Whether a mirror image is expected. Cards are read either way, and sooner the way that is expected."""
        return sum(self._mirror_votes) > _MIRROR_VOTES / 2

    def observe(
        self, picture: Picture, found: Detection, sighting: Sighting | None, reading: CardReading | None
    ) -> Sighting | None:
        """Learns from what the recognizer made of an outline, and gives that as the deck's other cards revise it."""
        if sighting and sighting.showing is Showing.BACK:
            if found.is_back:
                return sighting if self.backs.accepts(picture, found.corners) else None
            if self.backs.resembles(picture, found.corners):
                return sighting
            # The finder sees a face, and it is unlike the stocks: a card with a picture and no index.
            sighting = replace(sighting, showing=Showing.FACE) if found.score >= LIKELY_SCORE else None
        if not sighting or sighting.showing is not Showing.FACE or sighting.shown < WHOLE:
            return sighting
        read, seen = sighting.card, Template(crops.cut(picture, reading.corners if reading else corners_of(sighting)))
        if not self.taught:
            sighting = replace(sighting, probabilities=self.remembered.reconsidered(seen, sighting.probabilities))
        is_sure = sighting.card is not None
        is_unaided = is_sure and sighting.card == read and not self.taught and not seen.is_grey
        advice = self._advice_on(reading) if reading and not is_sure else None
        other_suit = reading.suits[OTHER_SUIT] if reading and reading.kind is Kind.FACE else None
        face = RecentFace(seen, sighting.probabilities.likeliest, is_sure, is_unaided, advice, other_suit)
        with self._lock:
            self._note_face(face)
            if reading and reading.shows_its_letter:
                self._note_letter(face, reading)
            if reading and reading.confidence >= SURE and max(reading.mirrored, 1 - reading.mirrored) > SURE:
                self._mirror_votes.append(reading.mirrored > 0.5)
        return sighting

    def _advice_on(self, unread: CardReading) -> DeckAdvice | None:
        if self.taught:
            return DeckAdvice.ORDINARY if unread.confidence >= BEYOND_DOUBT else None
        return DeckAdvice.TEACH if unread.strangeness >= _SURELY_STRANGE else None

    def _note_face(self, face: RecentFace) -> None:
        self.recent_faces = [*(each for each in self.recent_faces if not each.is_seen_again_as(face)), face][-_RECENT:]
        suits = (each.other_suit for each in self.recent_faces if each.other_suit is not None)
        self.style = self.style._replace(other_suit_odds=other_suit_odds(suits))
        if face.advice and sum(each.advice is face.advice for each in self.recent_faces) >= _FACES_FOR_ADVICE:
            self.advice = face.advice

    def _note_letter(self, face: RecentFace, reading: CardReading) -> None:
        """A card counts once, however often it is read, and only the last few count, should the deck be changed."""
        if (evidence := set_likelihoods(reading.letters)).min() < 0.5:
            earlier = [item for item in self._letter_evidence if not item[0].is_seen_again_as(face)]
            self._letter_evidence = [*earlier, (face, evidence)][-_RECENT:]
            letter_sets = set_probabilities((each for _, each in self._letter_evidence), self._said)
            self.style = self.style._replace(letter_sets=letter_sets)
            if face.advice is DeckAdvice.TEACH and letter_sets[-1] >= _LIKELY_UNKNOWN:
                self.advice = DeckAdvice.TEACH
