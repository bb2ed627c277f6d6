import random
from itertools import islice

import pytest

from companion.cli import main
from companion.match import FINISH_NOW, Extended, Reseated, Revealed, Setup
from companion.match.export import as_text
from companion.match.spreadsheet import as_csv
from companion.rules import Ending, HouseRules, Outcome, Sums, UnknownRuleError
from tests.helpers import cards, json_lines, moves, played
from tests.rules import plain


@pytest.fixture
def judge(tmp_path, capsys):
    def judge(text, *options):
        (tmp_path / "game").write_text(text, "utf-8")
        status = main(["judge", str(tmp_path / "game"), "--language", "en", "--json", *options])
        output, errors = capsys.readouterr()
        return json_lines(output) if status == 0 else errors

    return judge


@pytest.mark.parametrize(("game", "wins"), [("sums", "highest"), ("sums", "lowest"), ("war", "lowest")])
def test_judge_agrees_with_a_plain_implementation(judge, thorough, game, wins):
    for seed in range(334 if thorough else 8):
        chance = random.Random(seed)
        deck, war_cards = chance.choice(list(plain.RANKS)), chance.randrange(6)
        reveals = list(islice(plain.play(game, deck, war_cards, wins, chance), 2000))
        typed = "\n".join(" ".join(map("+".join, hands)) for hands, *_ in reveals)
        lines = judge(f"#: game={game} deck={deck} war-cards={war_cards} wins={wins}\n{typed}")
        shown = [([hand if game == "sums" else hand[0] for hand in hands], *rest) for hands, *rest in reveals]
        assert [tuple(line.values()) for line in lines] == shown, seed


def test_its_deck_is_the_numbers_unless_another_is_chosen():
    agreed = {"game": "sums", "players": ["A", "B"]}
    assert Sums.deal().score == Setup.from_json(agreed).deal().score == (18, 18)
    assert Setup.from_json(agreed | {"rules": {"deck": "52"}}).deal().score == (26, 26)


@pytest.mark.parametrize("rules", [{"short_war": "last-card"}, {"low_beats_ace": True}])
def test_rules_that_make_no_sense_with_two_cards_are_refused(rules):
    with pytest.raises(UnknownRuleError, match="Leave that rule out"):
        Sums.deal(HouseRules(**rules))


@pytest.mark.parametrize("line", ["7H + 5S  9D + 2C", "1. 7h+5s, 9d+2c", "7 ♥+5 ♠ 9 ♦ +2 ♣", "7ч+5п 9б+2т"])
def test_a_reveal_as_people_type_it(line):
    assert moves(line) == [Revealed(cards("7H 5S 9D 2C"))]


@pytest.mark.parametrize(
    ("game", "line"),
    [
        ("sums", line)
        for line in ("7H 5S", "7H+5S 9D", "7H+5S+9D 2C", "7H 5S 9D 2C", "7H+5S 7H+2C", "7H+- 9D+2C", "7H+5S -")
    ]
    + [("war", "KH+5S"), ("war", "7H+5S 9D+2C"), ("war4", "7H+5S 9D+2C")],
)
def test_a_reveal_of_another_shape_is_refused(judge, game, line):
    assert "line 1" in judge(line, "--game", game)


def test_a_count_that_leaves_one_card_ends_the_game():
    game = Sums.deal().set_counts(35, 1)
    assert (game.score, game.outcome()) == ((36, 0), Outcome(Ending.ALL_CARDS, 0))
    assert Sums.deal().recount(1, 1).outcome() == Outcome(Ending.DEADLOCK, None)


def test_hands_change_seats_whole():
    match = played("7H+5S? 9D+2C", "sums")
    assert match.last.cards_won_by(1) == cards("9D 2C 7H 5S")
    assert match.after(Reseated(match.setup.seats[::-1], (1, 0))).last.move == Revealed(cards("9D 2C 7H 5S"), (3,))


@pytest.mark.parametrize("export", [as_text, lambda match: as_csv(match, "en"), lambda match: as_csv(match, "ru")])
def test_an_export_is_judged_to_the_same_end(judge, export):
    *calls, end = judge(export(played("7H+5S? 9D+3C / KH+AS 2C+3D / 2H+3H 4S+AD / stop", "sums")))
    assert [(call["call"], call.get("guessed")) for call in calls] == [("war", [0]), ("win", None), ("war", None)]
    assert end == {"ending": "time", "winner": 0, "score": [31, 21], "over": True}


@pytest.mark.parametrize("export", [as_text, lambda match: as_csv(match, "ru")])
@pytest.mark.parametrize(("game", "reveal"), [("war3", "2H 5S AD"), ("war4", "2H 5S AD AS"), ("pasha", "2H AH")])
def test_the_lowest_card_takes_in_every_game_and_in_its_export(judge, export, game, reveal):
    assert [line["winner"] for line in judge(export(played(reveal, game, wins="lowest")))] == [0]


def test_the_lowest_card_cannot_both_win_and_beat_the_ace():
    with pytest.raises(UnknownRuleError, match="Leave one of them out"):
        HouseRules(wins="lowest", low_beats_ace=True)


def test_the_first_to_so_many_rounds_wins_whatever_the_score():
    match = played("= 10 42 / KH 5S / ? / KD 5C / = 14 38 / KS 5H / 2C 3C / KC 5D / QH 2D", first_to=5)
    assert (match.game.outcome(), match.game.rounds_won) == (Outcome(Ending.ROUNDS, 0), (5, 1))


def test_more_time_takes_back_every_end_of_time():
    match = played("KH 5S / time").after(FINISH_NOW)
    assert match.game.outcome() == Outcome(Ending.TIME, 0)
    assert match.after(Extended(5)).game == played("KH 5S").game
    assert played("? / stop").game.needs_count
