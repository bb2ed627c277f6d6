"""Each case is a typed game and the call on its last line: verdict, winner, score, and whether the game is over."""

import pytest

from companion.rules import (
    GAMES,
    Card,
    Ending,
    HouseRules,
    IllegalMoveError,
    Outcome,
    UnknownCardError,
    UnknownRuleError,
    War,
)
from tests.helpers import cards, played

LAST_CARD = {"short_war": "last-card"}

WAR = {
    "the higher rank wins": ("KH 5S", {}, "win 0 27:25"),
    "aces are high": ("KH AS", {}, "win 1 25:27"),
    "the pot counts for whoever laid it": ("7H 7S", {}, "war - 26:26"),
    "a war is for six": ("7H 7S / 2C 9D", {}, "win 1 23:29"),
    "a repeated war is for ten": ("7H 7S / 9C 9D / AS 3S", {}, "win 0 31:21"),
    "three down": ("7H 7S / AC 9D", {"war_cards": 3}, "win 0 31:21"),
    "none down": ("7H 7S / AC 9D", {"war_cards": 0}, "win 0 28:24"),
    "the two beats the ace": ("2H AS", {"low_beats_ace": True}, "win 0 27:25"),
    "but only the ace": ("2H KS", {"low_beats_ace": True}, "win 1 25:27"),
    "of 36, the six does": ("AS 6H", {"low_beats_ace": True, "deck": 36}, "win 1 17:19"),
    "ten each of 20": ("6H 2S", {"deck": 20}, "win 0 11:9"),
    "eighteen each of the numbers": ("2H 10S", {"deck": "numbers"}, "win 1 17:19"),
    "with no ace, the lowest beats nothing": ("2H 6S", {"deck": 20, "low_beats_ace": True}, "win 1 9:11"),
    "the last card is lost": ("= 51 1 / KH 5S", {}, "win 0 52:0 over"),
    "just enough for a war": ("= 49 3 / 7H 7S / 2C 9D", {}, "win 1 46:6"),
    "too few for a war": ("= 50 2 / 7H 7S", {}, "win 0 52:0 over"),
    "both short: the larger stock": (
        "= 19 17 / 7H 7S / 8H 8S / 9H 9S / 6H 6S",
        {"deck": 36, "war_cards": 4},
        "win 0 36:0 over",
    ),
    "both short alike": ("7H 7S / 8H 8S / 9H 9S", {"deck": 36, "war_cards": 5}, "draw - 18:18 over"),
    "a last card is turned up": ("= 50 2 / 7H 7S / 2C 9D", LAST_CARD, "win 1 47:5"),
    "a card stands and wins": ("= 51 1 / 7H 7S / 2C 7S", LAST_CARD, "win 1 48:4"),
    "a card stands and loses": ("= 51 1 / 7H 7S / KC 7S", LAST_CARD, "win 0 52:0 over"),
    "a card stands through a second tie": ("= 51 1 / 7H 7S / 7C 7S / 3D 7S", LAST_CARD, "win 1 46:6"),
    "both stand": ("7H 7S / 8H 8S / 9H 9S / 6H 6S", {"deck": 36, "war_cards": 5, **LAST_CARD}, "draw - 18:18 over"),
    "time ends the next round": ("KH 5S / time / QH 5C", {}, "win 0 28:24 over"),
    "a war is not cut off by time": ("time / 7H 7S", {}, "war - 26:26"),
    "time ends with the war": ("7H 7S / time / 2C 9D", {}, "win 1 23:29 over"),
    "a gap drops the war": ("7H 7S / ? / 2C 9D", {}, "win 1 25:27 uncertain"),
    "no count ends an uncertain game": ("= 51 1 / ? / KH 5S / QH 4S", {}, "win 0 52:0 uncertain"),
    "nobody is short by an uncertain count": ("= 51 1 / ? / 7H 7S", {}, "war - 51:1 uncertain"),
    "a player counted at nothing can win": ("= 51 1 / ? / KH 5S / 2H 4S", {}, "win 1 51:1 uncertain"),
    "no card means out": ("? / KH -", {}, "win 0 52:0 over uncertain"),
    "time waits for a count": ("? / time / KH 5S", {}, "win 0 27:25 uncertain"),
    "a count makes the score certain": ("? / = 30 22 / KH 5S", {}, "win 0 31:21"),
    "a count drops the war": ("7H 7S / = 26 26 / 7H 5S", {}, "win 0 27:25"),
}

WAR3 = {
    "the highest of three": ("KH 5S 9D", {}, "win 0 19:16:16"),
    "twelve each of 36": ("KH 6S 9D", {"deck": 36}, "win 0 14:11:11"),
    "a low pair is a war": ("KH 5S 5D", {}, "war - 17:17:17"),
    "inside a war too": ("KH 5S 5D / AH 2S 2D", {}, "war - 17:17:17"),
    "all three fight": ("KH 5S 5D / 2H 3S 4D", {}, "win 2 14:14:23"),
    "or only a high pair is": ("KH 5S 5D", {"tie": "highest"}, "win 0 19:16:16"),
    "and still all three fight": ("KH KS 5D / 2H 3S 4D", {"tie": "highest"}, "win 2 14:14:23"),
    "a two over two aces": ("AH AS 2D", {"tie": "highest", "low_beats_ace": True}, "win 2 16:16:19"),
    "a two with an ace is highest": ("2H KS AD", {"low_beats_ace": True}, "win 0 19:16:16"),
    "three of a kind": ("5H 5S 5D", {}, "double-war - 17:17:17"),
    "a double war is for twelve": ("5H 5S 5D / AH 3S 4D", {}, "win 0 25:13:13"),
    "it lays twice the house's cards": ("5H 5S 5D / AH 3S 4D", {"war_cards": 2}, "win 0 29:11:11"),
    "one double war a round": ("5H 5S 5D / 6H 6S 6D", {}, "war - 17:17:17"),
    "then single wars": ("5H 5S 5D / 6H 6S 6D / AH 3S 4D", {}, "win 0 29:11:11"),
    "a double war inside a single": ("5H 5S 9D / 6H 6S 6D", {}, "double-war - 17:17:17"),
    "and again in the next round": ("5H 5S 5D / AH 3S 4D / 6H 6S 6D", {}, "double-war - 25:13:13"),
    "two go on": ("= 25 25 1 / KH 5S 2D / 3H 4S -", {}, "win 1 26:25:0"),
    "the short player's cards count until taken": ("= 24 24 3 / 5H 5S 5D", {}, "double-war - 24:24:3"),
    "two fight the double war": ("= 24 24 3 / 5H 5S 5D / AH 3S -", {}, "win 0 31:20:0"),
    "only one can fight": ("= 47 2 2 / 2H 5S 5D", {}, "win 0 51:0:0 over"),
    "both tied cards stand": ("= 49 1 1 / 2H 5S 5D", LAST_CARD, "win 0 51:0:0 over"),
    "one of three stands": ("= 25 25 1 / 5H 5S KD / 2H 3S KD", LAST_CARD, "win 2 22:22:7"),
    "a gap gives a short player their cards back": (
        "= 24 24 3 / 5H 5S 5D / ? / 2H 3S 4D",
        {},
        "win 2 23:23:5 uncertain",
    ),
}

WAR4 = {
    "the highest of four": ("KH 5S 9D 2C", {}, "win 0 16:12:12:12"),
    "five each of 20": ("2H 5S 6D 3C", {"deck": 20}, "win 2 4:4:8:4"),
    "a low pair is no war": ("KH 5S 5D 2C", {}, "win 0 16:12:12:12"),
    "nor are three low cards": ("5H 5S 5D KC", {"tie": "any"}, "win 3 12:12:12:16"),
    "all four fight a high pair": ("KH KS 5D 2C / 2H 3S 4D 9C", {}, "win 3 10:10:10:22"),
    "three of a kind is a single war": ("5H 5S 5D 2C", {}, "war - 13:13:13:13"),
    "and so is four": ("5H 5S 5D 5C / AH 3S 4D 4C", {}, "win 0 22:10:10:10"),
    "with three left a low pair is still no war": ("= 18 17 17 0 / KH 5S 5D -", {}, "win 0 20:16:16:0"),
    "and there is still no double war": ("= 18 17 17 0 / 5H 5S 5D -", {}, "war - 18:17:17:0"),
    "two are too short": ("= 24 24 2 2 / 2H 3S KD KC / 9H 4S - -", {}, "win 0 31:21:0:0"),
    "two with stocks fight two that stand": ("= 25 25 1 1 / 2H 3S 9D 9C / 4H AS 9D 9C", LAST_CARD, "win 1 22:30:0:0"),
    "one with a stock takes the pot": ("= 49 1 1 1 / 2H 3S 9D 9C", LAST_CARD, "win 0 52:0:0:0 over"),
}

PASHA = {
    "no match": ("KH 5S", {}, "no-match - 26:26"),
    "equal ranks are nothing": ("KH KS", {}, "no-match - 26:26"),
    "a match takes the other's pile": ("KH 5S / 2C 9C", {}, "win 1 24:28"),
    "the winner's pile stays at stake": ("KH 5S / 2C 9C / AD 3D", {}, "win 0 27:25"),
    "unless the house takes it too": ("KH 5S / 2C 9C / AD 3D", {"pasha_pile": "take"}, "win 0 25:27"),
    "a new card never meets an old one": ("KH 5S / 2S 9H", {}, "no-match - 26:26"),
    "the two beats the ace": ("2C AC", {"low_beats_ace": True}, "win 0 27:25"),
    "a pile is turned over": ("= 50 2 / 2H 5S / 3H 6S / KS 5S", {}, "win 0 51:1"),
    "a lone card comes again": ("= 51 1 / 2H 5S / 3H 5S / KS 5S", {}, "win 0 52:0 over"),
    "time ends the next reveal": ("time / KH 5S", {}, "no-match - 26:26 over"),
    "piles outlast a gap": ("KH 5S / ? / 2C 9C", {}, "win 1 24:28 uncertain"),
    "a count puts the piles back": ("KH 5S / = 26 26 / 2C 9C", {}, "win 1 25:27"),
}

CASES = [
    pytest.param(game, *case, id=f"{game}: {name}")
    for game, cases in {"war": WAR, "war3": WAR3, "war4": WAR4, "pasha": PASHA}.items()
    for name, case in cases.items()
]


@pytest.mark.parametrize(("game", "script", "rules", "expected"), CASES)
def test_the_call(game, script, rules, expected):
    call = played(script, game, **rules).last.call
    words = [call.verdict, "-" if call.winner is None else str(call.winner), ":".join(map(str, call.score))]
    assert " ".join(words + ["over"] * call.over + ["uncertain"] * call.uncertain) == expected


@pytest.mark.parametrize(
    ("script", "outcome"),
    [
        ("KH 5S", None),
        ("= 0 52", Outcome(Ending.ALL_CARDS, 1)),
        ("= 30 22 / time / 2H 5S", Outcome(Ending.TIME, 0)),
        ("KH 5S / time / 2H 6S", Outcome(Ending.TIME, None)),
        ("? / time / KH 5S", None),
        ("? / time / KH 5S / = 20 32", Outcome(Ending.TIME, 1)),
        ("? / time / = 20 32", None),
    ],
)
def test_the_outcome(script, outcome):
    assert played(script).game.outcome() == outcome


def test_pasha_asks_for_a_shuffle_when_the_position_has_come_round():
    deck = HouseRules().cards
    red, black = [card for card in deck if card.suit.is_red], [card for card in deck if not card.suit.is_red]
    match = played(" / ".join(f"{one} {other}" for one, other in zip(red, black, strict=True)), "pasha")
    assert [step.call.shuffle for step in match.steps()] == [True] + [False] * 25
    assert (match.game.stocks, match.game.laid) == ((26, 26), (0, 0))


@pytest.mark.parametrize(
    ("game", "script", "rules", "why"),
    [
        ("war", "KH KH", {}, "twice"),
        ("war", "KH 5S 2D", {}, "needs 2 cards"),
        ("war3", "KH 5S", {}, "needs 3 cards"),
        ("war", "KH 5S", {"deck": 36}, "from 6 to A, so it has no 5♠"),
        ("war", "7H 5S", {"deck": 20}, "from 2 to 6, so it has no 7♥"),
        ("pasha", "JH 5S", {"deck": "numbers"}, "from 2 to 10, so it has no J♥"),
        ("war", "= 30 21", {}, "add up to 52"),
        ("war", "KH -", {}, "still in"),
        ("war", "? / - -", {}, "needs 2 cards"),
        ("war3", "= 25 26 0 / KH 5S 2D", {}, "is out"),
        ("war", "7H 7S / 7S 2D", {}, "still lying"),
        ("pasha", "7H 8S / 7H 2D", {}, "still lying"),
        ("war", "= 51 1 / 7H 7S / KC 2S", LAST_CARD, "7♠ stands"),
        ("war", "= 51 1 / KH 5S / QH 4S", {}, "over"),
        ("war", "= 52 0 / ?", {}, "over"),
        ("war", "= 30 23", {}, "add up to 52"),
        ("war3", "= 18 17 17", {}, "add up to 51"),
        ("war", "= 52", {}, "Give 2 counts"),
    ],
)
def test_what_no_game_could_produce_is_refused(game, script, rules, why):
    with pytest.raises(IllegalMoveError, match=why):
        played(script, game, **rules)


def test_house_rules_survive_being_typed():
    rules = HouseRules(36, True, 0, "last-card", "highest", "take")
    assert HouseRules.parse(rules.typed()) == rules


def test_a_house_rule_with_no_such_value_is_refused():
    with pytest.raises(UnknownRuleError, match="0, 1, 2, 3, 4, 5"):
        HouseRules(war_cards=6)


@pytest.mark.parametrize(
    ("deck", "shares"),
    [(52, [26, 17, 13, 26, 26]), (36, [18, 12, 9, 18, 18]), (20, [10, 6, 5, 10, 10]), ("numbers", [18, 12, 9, 18, 18])],
)
def test_each_player_is_dealt_an_equal_share(deck, shares):
    assert [set(game.deal(HouseRules(deck=deck)).score) for game in GAMES.values()] == [{share} for share in shares]


def test_a_game_goes_on_and_ends_without_a_lost_card():
    game = War.deal().gap().recount(50, 1)
    assert game.set_counts(30, 21).score == (30, 21)
    assert game.recount(50, 2).score == (50, 2)
    call, _ = game.reveal(*cards("KH 5S"))
    assert (call.score, call.over, call.uncertain) == ((51, 0), True, False)
    assert War.deal().recount(0, 51).outcome() == Outcome(Ending.ALL_CARDS, 1)


@pytest.mark.parametrize(
    ("misuse", "error"),
    [
        (lambda: War.deal().reveal("KH", "5S"), UnknownCardError),
        (lambda: War.deal().reveal(cards("KH 5S")), UnknownCardError),
        (lambda: War.deal().reveal(0, Card.parse("5S")), UnknownCardError),
        (lambda: Card.parse(["KH"]), UnknownCardError),
        (lambda: Card("K", "H"), UnknownCardError),
        (lambda: War.deal().set_counts("30", "22"), IllegalMoveError),
        (lambda: War.deal().set_counts(30.5, 21.5), IllegalMoveError),
        (lambda: War.deal().set_counts([30, 22]), IllegalMoveError),
        (lambda: War.deal().set_counts(), IllegalMoveError),
        (lambda: War.deal().recount(30, 23), IllegalMoveError),
        (lambda: War.deal().recount(0, 0), IllegalMoveError),
        (lambda: War.deal().recount(-1, 30), IllegalMoveError),
        (lambda: War.deal({"deck": 36}), UnknownRuleError),
        (lambda: HouseRules(deck="36"), UnknownRuleError),
        (lambda: HouseRules.parse({"deck": [36]}), UnknownRuleError),
    ],
)
def test_a_value_of_the_wrong_kind_raises_one_of_the_documented_errors(misuse, error):
    with pytest.raises(error):
        misuse()


def test_a_rule_given_as_a_float_keeps_the_counts_whole():
    assert played("7H 7S / AC 9D", war_cards=3.0).game.score == (31, 21)
    assert type(HouseRules(war_cards=3.0).war_cards) is int


@pytest.mark.parametrize("name", ["war", "pasha"])
def test_a_guessed_card_may_turn_up_while_its_guess_still_lies_there(name):
    call, game = GAMES[name].deal().reveal(*cards("7H 7S"), guessed=[0])
    assert (call.guessed, game.lying()) == ((0,), set(cards("7S")))
    _, game = game.reveal(*cards("8C 8D"))
    call, game = game.reveal(*cards("7C 7H"))
    assert (call.guessed, game.lying()) == ((), set(cards("7S 8C 8D 7C 7H")))
