"""A real scanner reads staged reveals, a real session logs them, and the deck model learns from both."""

import pytest

from companion.errors import CompanionError
from companion.match import Corrected, Revealed, Reverted, Undone
from companion.pictures import Frame
from companion.rules import SUITS, HouseRules
from companion.session.decks import Decks
from companion.session.session import Session
from companion.store import Settings, Store
from companion.training.art.novelty import novelty_deck
from companion.training.chance import Chance
from companion.training.staging import lens
from companion.training.strange_decks import suit_photo
from companion.vision.deck import deck_files
from companion.vision.pipeline import Scanner
from tests.helpers import FIXTURES, cards, setup
from tests.vision.staged import deck, staged

RULES = HouseRules(deck=36)
NOVELTY = novelty_deck(Chance(3))


def misprinted():
    """The queen of clubs with the jack's index."""
    queen, jack = (deck().faces[card].copy() for card in cards("QC JC"))
    for end, other in ((queen, jack), (queen[::-1, ::-1], jack[::-1, ::-1])):
        end[:44, :30] = other[:44, :30]
    return {"QC": queen}


class Family:
    def __init__(self, data, recognizer):
        self.data, self._store = data, Store(data / "log")
        self.session = Session(self._store, Settings(data), recognizer)
        self.decks = Decks(data, Settings(data), recognizer, self.session.cameras.deck)
        self._scanner = Scanner(recognizer)
        self._scanner.deck = self.session.cameras.deck
        self._chance, self._t = Chance(0), 0
        self.submit(setup())

    def close(self):
        self.session.close()
        self._store.close()

    def submit(self, event):
        return self.session.submit(event).number

    def look(self, codes, faces=None):
        """What is read of two cards, at a new angle and in a new light."""
        chance = self._chance
        laid = [(code, side, 0, chance.uniform(0, 6)) for code, side in zip(codes.split(), (-1.2, 1.2), strict=True)]
        picture, _ = staged(*laid, tilt=chance.uniform(0, 35), faces=faces or misprinted())
        picture = lens.noisy((picture * [chance.uniform(0.75, 1) for _ in "bgr"]).astype("uint8"), chance, 3)
        self._t += 1
        self._scanner.anchor()
        seen = sorted(self._scanner.scan(Frame(self._t, picture)).sightings, key=lambda each: each.middle)
        return " ".join(str(each.card or "?") for each in seen)

    def play(self, codes):
        return self.submit(Revealed(cards(self.look(codes))))

    def correct_the_queen(self):
        number = self.play("QC 5S")
        assert self.session.state().match.last.call.cards == cards("JC 5S")
        return number, self.submit(Corrected(number, cards("QC 5S")))


@pytest.fixture
def open_family(tmp_path, recognizer):
    opened = []

    def open_family():
        opened.append(Family(tmp_path, recognizer))
        return opened[-1]

    yield open_family
    for family in opened:
        family.close()


@pytest.fixture
def family(open_family):
    return open_family()


def suit_of(suit):
    return [card for card in RULES.cards if card.suit is suit]


def teach(decks, name):
    for suit in SUITS:
        assert decks.learn_suit(suit_photo(NOVELTY, suit_of(suit), Chance(suit.value)), suit_of(suit))[1] is None
    decks.finish_lesson(name, RULES)


def test_a_card_that_was_corrected_once_is_read_rightly_and_its_double_stays_itself(family):
    family.correct_the_queen()
    assert [family.look("QC JC") for _ in range(8)] == ["QC JC"] * 8


@pytest.mark.parametrize("taken_back", ["call", "correction"])
def test_an_example_goes_with_its_call(family, taken_back):
    call, correction = family.correct_the_queen()
    family.submit(Undone(call) if taken_back == "call" else Reverted(correction))
    assert (family.look("QC 2D"), family.decks.status.cards_to_keep) == ("JC 2D", False)


def test_a_slip_in_a_correction_is_outvoted_by_sure_reads_of_that_card(family):
    family.submit(Corrected(family.play("KH 5S"), cards("8H 5S")))
    assert family.look("KH 2D") == "8H 2D"
    for codes in ("8H 3C", "4C 8H"):
        family.play(codes)
    assert family.look("KH 2D") == "KH 2D"


def test_mending_the_winner_renames_no_card(family):
    family.submit(Corrected(family.play("KH 5H"), cards("5H KH")))
    assert family.look("KH 5H") == "KH 5H"


@pytest.mark.parametrize(("agrees", "read"), [(True, "QC JC"), (False, "JC JC")])
def test_examples_outlast_the_game_only_if_the_parent_agrees(family, open_family, agrees, read):
    family.correct_the_queen()
    assert family.decks.status.cards_to_keep
    if agrees:
        family.decks.keep_examples()
        assert not family.decks.status.cards_to_keep
    family.submit(setup())
    assert (family.look("QC JC"), open_family().look("QC JC")) == (read, read)
    assert (family.data / "decks").exists() == agrees


def test_examples_are_never_written_over_a_file_that_cannot_be_read(family):
    family.correct_the_queen()
    (path := deck_files.path_of(family.data, None)).parent.mkdir()
    path.write_bytes(b"rubbish")
    with pytest.raises(CompanionError, match="damaged"):
        family.decks.keep_examples()
    assert path.read_bytes() == b"rubbish"


def test_cards_that_an_earlier_release_kept_as_usual_are_taken_over(tmp_path, open_family):
    (tmp_path / "decks").mkdir()
    deck_files.path_of(tmp_path, "usual").write_bytes(deck_files.path_of(FIXTURES / "formats", "v1").read_bytes())
    status = open_family().decks.status
    assert (status.decks, status.named_cards) == ((), True)
    assert [example.card for example in deck_files.load(tmp_path, None)] == list(cards("6C AS"))


def test_a_deck_may_be_called_usual_and_ordinary_cards_shown_to_it_are_noticed(family, open_family):
    teach(family.decks, "usual")
    later = open_family()
    assert (later.decks.status.deck, later.decks.status.decks) == ("usual", ("usual",))
    assert later.look("KD 6D", {str(card): face for card, face in NOVELTY.faces.items()}) == "KD 6D"
    assert later.decks.status.deck_advice == ""
    later.look("KD 6D")
    assert later.decks.status.deck_advice == "ordinary-deck"


def test_a_name_is_taken_by_a_sound_deck_and_not_by_a_damaged_one(family):
    path = deck_files.save(family.data, "animals", deck_files.load(FIXTURES / "formats", "v1"))
    with pytest.raises(CompanionError, match="already"):
        family.decks.check_name("Animals")
    path.write_bytes(path.read_bytes()[:100])
    teach(family.decks, "animals")
    assert len(deck_files.load(family.data, "animals")) == 36


def test_a_suit_laid_backwards_is_queried(family):
    clubs, diamonds = suit_of(SUITS[0]), suit_of(SUITS[1])
    assert "out of order" in str(family.decks.learn_suit(suit_photo(deck(), clubs[::-1], Chance(0)), clubs)[1])
    # Faces with no index can only be held against another suit.
    family.decks.learn_suit(suit_photo(NOVELTY, clubs[::-1], Chance(0)), clubs)
    assert "another order" in str(family.decks.learn_suit(suit_photo(NOVELTY, diamonds, Chance(1)), diamonds)[1])


@pytest.mark.parametrize("name", ["Anna's deck", "Zoo Animals", "Колода Ани"])
def test_a_decks_name_is_kept_as_typed_and_found_whatever_its_capitals(tmp_path, name):
    deck_files.save(tmp_path, name, deck_files.load(FIXTURES / "formats", "v1"))
    assert (deck_files.names(tmp_path), deck_files.is_taken(tmp_path, name.upper())) == ([name], True)
