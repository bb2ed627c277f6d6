import re
from collections import Counter
from itertools import chain, combinations

import pytest

from companion.language import LANGUAGES, Language
from companion.match import Match, Revealed
from companion.rules import RANKS, Rank
from companion.speech import Narrator
from companion.speech.card_names import rank_forms
from companion.speech.highlights import Occasion, highlights
from companion.speech.sentences import Priority, texts
from tests.helpers import NAMES, played, setup
from tests.speech.games import matches

ANYA, TOM = "KH 5S", "5D KC"
ENGLISH = Narrator(Language("en"), NAMES)
SETUPS = [
    setup(),
    setup(deck=36, low_beats_ace=True, war_cards=0),
    setup("war3", deck=20, short_war="last-card"),
    setup("war4"),
    setup(wins="lowest"),
    setup("sums"),
    setup("pasha", deck=36),
]


@pytest.mark.parametrize(
    ("rounds", "kind"),
    [
        ([ANYA] * 3, Occasion.RUN),
        ([ANYA, TOM], Occasion.LEVEL),
        ([ANYA, TOM, TOM], Occasion.LEAD),
        (["= 31 21", "KS 2D", *[TOM] * 7], Occasion.COMEBACK),
        (["AH AS", "9D 5C"], Occasion.ACE_TAKEN),
        (["AH KS"], Occasion.ACE_OVER_KING),
        (["7H 6S"], Occasion.NARROW),
        ([*[ANYA, TOM] * 5, "2H 2S", "9D 5C"], Occasion.UNDERDOG),
        (["7H 7S", ANYA, "8H 8S"], Occasion.WAR_AFTER_WAR),
        (["KH 7S", "7S QD", "JC 7S"], Occasion.TRAVELLER),
    ],
)
def test_what_a_child_cares_about_is_noticed(rounds, kind):
    match = played(" / ".join(rounds))
    assert kind in [each.kind for each in highlights(match, match.last)]


def test_the_players_are_greeted_and_their_last_game_is_remembered():
    said = texts(Narrator(Language("en"), NAMES[:2]).spoken(Match(setup(extras={"last_game": {"winner": 1}}))))
    assert said[2] == "Tom, the last game was yours."
    assert said[:2] == ["Аня, hello!", "Tom, hello!"]


def test_the_score_names_each_of_four_players_who_has_cards_and_owns_up_to_a_gap():
    assert " ".join(texts(ENGLISH.score(played("= 10 0 30 12 / ?", "war4")))) == (
        "Here is the score, as far as I know. Лев has 30, Маша has 12, Аня has 10."
    )


def test_the_score_gives_no_open_question_away():
    assert texts(ENGLISH.score(played(ANYA, extras={"learners": [1]})))[1:] == ["Аня has 26,", "Tom has 26."]


def script(language, seed):
    """For each of 100 reveals, its sentences but the bare call, with names, ranks and numbers blanked."""
    ranks = {word for rank in RANKS for word in rank_forms(language, rank).values()}
    variable = re.compile(rf"\b({'|'.join([*NAMES, *ranks])}|\d+( карт\w*)?)\b")
    calls = (texts(Narrator(language, NAMES).spoken(match)) for match in matches(setup(), seed, 100))
    return [
        {variable.sub("_", text) for text in call} - {language.gettext("{name} takes it!", name="_")} for call in calls
    ]


@pytest.mark.parametrize("code", LANGUAGES)
def test_most_calls_are_bare_and_two_games_have_other_scripts_though_one_replays_the_same(code):
    scripts = [script(Language(code), seed) for seed in range(6)]
    assert script(Language(code), 0) == scripts[0]
    for one in scripts:
        assert sum(not lines for lines in one) > len(one) / 2
        assert len(set().union(*one)) >= 15
    for one, other in combinations(scripts, 2):
        assert sum(len(a & b) for a, b in zip(one, other, strict=False)) <= sum(map(len, one)) / 5


def test_the_score_comes_every_so_often():
    calls = [ENGLISH.spoken(match) for match in matches(setup(), 1, 100)]
    assert 5 <= sum(call[-1].priority is Priority.SCORE for call in calls) <= 7


class Witness:
    """Keeps its own notes on a game, and knows whether each remark is true."""

    def __init__(self, agreed):
        self.agreed, self.calls, self.scores = agreed, [], [agreed.deal().score]
        self.lying = [[] for _ in agreed.players]
        self.moves, self.have_won = Counter(), set()

    def note(self, before, call):
        self.calls.append(call)
        self.scores.append(call.score)
        for seat, hand in enumerate(call.hands):
            if before.has_piles and not before.stocks[seat]:
                self.lying[seat] = []
            self.lying[seat] += [card for card in hand if card not in self.lying[seat]]
        if call.shuffle:
            self.lying = [[] for _ in self.lying]
        if (winner := call.winner) is not None:
            self.taken = [card for seat, cards in enumerate(self.lying) if seat != winner for card in cards]
            self.moves.update(self.taken)
            own = {card.rank for card in (call.hands[winner] if before.has_piles else self.lying[winner])}
            self.first_wins, self.have_won = own - self.have_won, self.have_won | own
            self.lying = [
                cards if before.winner_keeps_pile and seat == winner else [] for seat, cards in enumerate(self.lying)
            ]

    def confirms(self, remark):
        call, score, winner = self.calls[-1], self.scores[-1], self.calls[-1].winner
        named = [Rank[word.upper()] for word in re.findall(r"\w+", remark) if word.upper() in Rank.__members__]
        if "war" in remark or "just had one" in remark:
            return [each.verdict.endswith("war") for each in self.calls[-3:]] == [True, False, True]
        worth = {Rank.ACE: 1, Rank.KING: 10, Rank.QUEEN: 10, Rank.JACK: 10} if self.agreed.game == "sums" else {}
        totals = [sum(worth.get(card.rank, card.rank) for card in hand) for hand in call.hands]
        own, others = totals[winner], [total for seat, total in enumerate(totals) if total and seat != winner]
        winners = [each.winner for each in self.calls if each.winner is not None]
        leads = [each.count(max(each)) == 1 and each[winner] == max(each) for each in self.scores[-2:]]
        checks = {
            "in a row": lambda: set(winners[-(run := int(remark.split()[1])) :]) == {winner} and len(winners) >= run,
            "ahead|in front|the most": lambda: NAMES[winner] in remark and leads == [False, True],
            "level|neck": lambda: len(set(score) - {0}) == 1,
            "close|one step|Nearly": lambda: min(abs(own - other) for other in others) == 1,
            "than the king|king bows": lambda: own == Rank.ACE and Rank.KING in others,
            "an ace": lambda: Rank.ACE in [card.rank for card in self.taken],
            "At last": lambda: named[0] in self.first_wins,
            "third time": lambda: any(card.rank is named[0] and self.moves[card] == 3 for card in self.taken),
            "is (less|lower) than": lambda: named[0] == own < named[1] == min(others),
            "is (more|higher) than": lambda: named[0] == own > named[1] == max(others),
        }
        return next(check for words, check in checks.items() if re.search(words, remark, re.IGNORECASE))()


@pytest.mark.parametrize("agreed", SETUPS, ids=lambda agreed: agreed.game)
def test_every_remark_is_true_and_nothing_before_the_end_sounds_like_it(agreed, thorough):
    remarks, russian = 0, Narrator(Language("ru"), NAMES)
    for seed in range(30 if thorough else 3):
        witness = Witness(agreed)
        for match in matches(agreed, seed, 100):
            witness.note(match.before(match.last), match.last.call)
            if not match.game.outcome():
                said = ENGLISH.spoken(match)
                words = " ".join(texts(said + russian.spoken(match)))
                assert not re.search(
                    r"\b(wins?|won|game|all|over\.$|побеждает|победа|выигр\w+|все карты|окончена)\b", words
                )
                for remark in (each.text for each in said if each.priority is Priority.COMMENT):
                    remarks += 1
                    assert witness.confirms(remark), (seed, match.number, remark)
    assert remarks > 10


def test_no_remark_rests_on_a_card_that_was_guessed():
    match = Match(setup()).after(Revealed(played("AH KS").last.call.cards, guessed=(1,)))
    assert highlights(match, match.last) == []


@pytest.mark.parametrize("game", ["war", "sums", "pasha"])
def test_an_animal_plays_every_game_for_two_in_its_own_voice(game):
    agreed = setup(game, extras={"animal_seat": 1, "pictures": ["owl", "fox"]})
    assert "only have paws" in " ".join(each.text for each in ENGLISH.spoken(Match(agreed)) if each.speaker == "fox")
    by_winner = {0: set(), 1: set(), None: set()}
    for match in chain(*(matches(agreed, seed, 80) for seed in range(3))):
        by_winner[match.last.call.winner] |= {each.text for each in ENGLISH.spoken(match) if each.speaker == "fox"}
    assert not any(re.search("Hooray|Lucky me", text) for text in by_winner[0])
    assert not any(re.search("Oh|Lucky you", text) for text in by_winner[1])
    assert len(by_winner[0]) > 1 < len(by_winner[1])
