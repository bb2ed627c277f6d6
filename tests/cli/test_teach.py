import zipfile

import pytest

from companion.errors import CompanionError
from companion.pictures import encode_jpeg
from companion.rules import SUITS, Card, HouseRules
from companion.training.art.novelty import novelty_deck
from companion.training.chance import Chance
from companion.training.films import encode
from companion.training.staging import lens
from companion.training.strange_decks import suit_photo
from companion.vision.deck import deck_files
from tests.helpers import FIXTURES, assert_refused, cards, companion, json_lines

DECK = novelty_deck(Chance(3))
PHOTOS = ["C.jpg", "D.jpg", "H.jpg", "S.jpg"]
HAND = "6C 6D 6H 6S 9H JD QS KC AH AS"


def laid_out(suit):
    return suit_photo(DECK, [card for card in HouseRules(deck=36).cards if card.suit is suit], Chance(suit.value))


@pytest.fixture
def run(tmp_path):
    for suit in SUITS:
        (tmp_path / f"{suit.value}.jpg").write_bytes(encode_jpeg(laid_out(suit)))
    in_other_light = lens.relit(suit_photo(DECK, cards(HAND), Chance(1))[::-1, ::-1].copy(), Chance(2))
    (tmp_path / "play.jpg").write_bytes(encode_jpeg(in_other_light))
    return lambda *arguments, **options: companion(*arguments, "--data-dir", "data", cwd=tmp_path, **options)


def read(run, *options):
    (line,) = json_lines(run("read", "--json", "play.jpg", *options).stdout)
    return {card["card"] for card in line["cards"]}


def test_a_deck_that_cannot_be_read_is_read_once_it_is_taught(run):
    assert len(read(run) & set(HAND.split())) < 5
    done = run("teach", "Звери", "--cards", "36", *PHOTOS, typed="\n" * 4)
    assert (done.returncode, " 6♥  7♥  8♥  9♥ 10♥\n J♥  Q♥  K♥  A♥" in done.stderr) == (0, True)
    assert read(run, "--deck", "звери") == set(HAND.split())
    assert_refused(run("teach", "звери", "--cards", "36", "--yes", *PHOTOS), "--replace")
    assert_refused(run("read", "play.jpg", "--deck", "птицы"), "Звери")


def test_from_a_camera_a_slip_costs_only_that_suit(run, tmp_path):
    clubs, *others = map(laid_out, SUITS)
    encode([clubs, clubs, *others], tmp_path / "camera.mp4")
    done = run("teach", "animals", "--cards", "36", "--camera", "camera.mp4", "--yes", typed="\n" * 5)
    assert (done.returncode, done.stderr.count("just like a suit")) == (0, 1)
    assert read(run, "--deck", "animals") == set(HAND.split())


def test_a_lesson_that_goes_wrong_stores_nothing(run, tmp_path):
    assert_refused(run("teach", "animals", "--yes", *PHOTOS), "C.jpg: I see 9 cards, not 13")
    assert_refused(run("teach", "../animals", *PHOTOS), "deck's name")
    assert_refused(run("teach", "animals", "C.jpg"), "four photos")
    assert run("teach", "animals", "--cards", "36", *PHOTOS, typed="y\nn\n").returncode == 2
    assert not (tmp_path / "data").exists()


def test_a_deck_of_version_1_opens_whole():
    examples = deck_files.load(FIXTURES / "formats", "v1")
    assert [example.card for example in examples] == [Card.parse("6C"), Card.parse("AS")]


@pytest.mark.parametrize(("contents", "why"), [('{"version": 2}', "newer release"), ('{"version": 1', "damaged")])
def test_a_deck_that_cannot_be_read_is_named(tmp_path, contents, why):
    (tmp_path / "decks").mkdir()
    with zipfile.ZipFile(deck_files.path_of(tmp_path, "old"), "w") as archive:
        archive.writestr("deck.json", contents)
    with pytest.raises(CompanionError, match=f"old.deck.zip .*{why}"):
        deck_files.load(tmp_path, "old")
