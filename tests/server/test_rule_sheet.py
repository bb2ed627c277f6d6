import pytest

from companion.language import Language
from companion.rules import GAMES, HouseRules
from companion.server.rule_sheet import examples

DRUNKARD = HouseRules(deck=36, war_cards=0, low_beats_ace=True)


def test_the_drunkard_has_no_face_down_card_and_its_six_beats_the_ace():
    _, *played, last = examples(GAMES["war"].deal(DRUNKARD), Language("en"))
    assert not any("face down" in each.words or not all(map(all, each.piles)) for each in played)
    assert ([str(card) for (card,) in last.piles], last.winner) == (["6H", "AH"], 0)


@pytest.mark.parametrize("rules", [HouseRules(), DRUNKARD, HouseRules(deck=20, war_cards=3, tie="highest")])
@pytest.mark.parametrize("name", GAMES)
def test_each_picture_gets_the_call_that_it_shows(name, rules):
    kind = GAMES[name]
    dealt = kind.deal(kind.parse_rules({rule: rules.typed()[rule] for rule in kind.house_rules}))
    reveals = [each for each in examples(dealt, Language("en")) if len(each.piles) == dealt.players][1:]
    reveals = [each for each in reveals if len(each.piles[0]) >= dealt.face_up]
    for example in reveals:
        game, faces = dealt, [list(filter(None, pile)) for pile in example.piles]
        for first in range(0, len(faces[0]), dealt.face_up):
            call, game = game.reveal(*(card for pile in faces for card in pile[first : first + dealt.face_up]))
        assert call.winner == example.winner, example.words
    assert len(reveals) >= 2
