import pytest
from hypothesis import given
from hypothesis import strategies as st

from companion.errors import InputError
from companion.match import Counted, Gap, Revealed, TimeUp
from tests.helpers import cards, moves

GAME = "K♥ 10S\n?\n= 30 22\nТп Дч\ntime\n"
MOVES = [Revealed(cards("KH 10S")), Gap(), Counted((30, 22)), Revealed(cards("AS QH")), TimeUp()]


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("kh ts", "KH 10S"),
        ("K♥,T♠", "KH 10S"),
        ("K♥️; 10♠️;;", "KH 10S"),
        ("K♡\t10♤", "KH 10S"),
        ("K ♥  10 s", "KH 10S"),
        ('"KH","10S"', "KH 10S"),
        ("\u00a0KH\u00a010S\u200b", "KH 10S"),
        ("ＫＨ，１０Ｓ", "KH 10S"),
        ("KH 10S # Аня plays AS", "KH 10S"),
        ("Кч 10п", "KH 10S"),
        ("дб вт", "QD JC"),
        ("тт 6к", "AC 6C"),
        ("Т♥ Д♠", "AH QS"),
        ("КН 5С", "KH 5C"),
        ("KH — 5S", "KH - 5S"),
    ],
)
def test_a_reveal_as_people_type_it(typed, meant):
    assert moves(typed) == [Revealed(cards(meant))]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"])
@pytest.mark.parametrize("ending", ["\n", "\r\n", "\r"])
def test_a_file_as_editors_save_it(encoding, ending):
    assert moves(GAME.replace("\n", ending).encode(encoding)) == MOVES


def test_a_file_from_a_russian_windows():
    assert moves("Пьяница\r\nТп Дч\r\nВремя".encode("cp1251")) == MOVES[-2:]


@pytest.mark.parametrize(
    "title",
    [
        "Аня против Тома",
        "War at home, 25 December",
        "Ann,Tom",
        "Game 12",
        "sep=;",
        "Time for War",
        "Аня - Том",
        "Jo vs Tom",
        "=== War ===",
        "War, as played on Sunday",
        "Война ♠",
        "2026-12-25",
    ],
)
def test_a_title_is_passed_over(title):
    assert moves(f"# notes\n\n{title}\n\n{GAME}") == MOVES


@pytest.mark.parametrize(
    ("typed", "why"),
    [
        ("KH 5X", "line 1: “5X” is not a card"),
        ("1H 11S", "line 1: “1H” is not a card"),
        ("K♥5♠", "line 1: “K♥5♠” is not a card"),
        ("KH-5S", "line 1: “KH-5S” is not a card"),
        ("♥K ♠5", "line 1: “♥K” is not a card"),
        ("HK S5", "line 1: “HK” is not a card"),
        ("K 5", "line 1: “K” is not a card"),
        ("KX 5Y", "line 1: “KX” is not a card"),
        ("Title\n\nAnother title", "line 3: “Another” is not a card"),
        ("Tч 5п", "line 1: .* ten or an ace"),
        ("ТH 5S", "line 1: .* ten or an ace"),
        ("Д♥ T♠", "line 1: .* ten or an ace"),
        ("Q♥ Т♠", "line 1: .* ten or an ace"),
        ("= 30 -22", "line 1: Counts are whole numbers"),
        ("KH 5S\n" + "x" * 10_001, "line 2: It has over 10000 characters"),
    ],
    ids=lambda value: value[:20],
)
def test_a_doubt_names_its_line(typed, why):
    with pytest.raises(InputError, match=why):
        moves(typed)


@given(st.binary() | st.text("KH10T♥Тп =?-#,\n\r\0²٣").map(str.encode))
def test_any_bytes_give_moves_or_a_one_line_message(data):
    try:
        outcome = repr(moves(data))
    except InputError as error:
        outcome = str(error)
    assert outcome.isprintable()
