import random
from itertools import islice

from hypothesis import given
from hypothesis import strategies as st

from companion.match import Counted, Gap, Match, Revealed, Setup, TimeUp
from companion.match.seats import usual_sides
from companion.rules import GAMES, Verdict
from companion.rules.house import CHOICES
from companion.training import dealer
from tests.helpers import NAMES

house_rules = st.fixed_dictionaries({name: st.sampled_from(list(values)) for name, values in CHOICES.items()}).filter(
    lambda typed: (typed["wins"], typed["low-beats-ace"]) != ("lowest", "yes")
)
seeds = st.integers(0, 2**32).map(random.Random)


@st.composite
def deals(draw):
    """Often uneven, so that short wars and endings come within a few reveals."""
    kind = GAMES[draw(st.sampled_from(list(GAMES)))]
    game = kind.deal(
        kind.parse_rules({name: text for name, text in draw(house_rules).items() if name in kind.house_rules})
    )
    counts = [draw(st.integers(game.face_up, game.stocks[0])) for _ in range(game.players - 1)]
    return game.set_counts(*draw(st.permutations([*counts, sum(game.stocks) - sum(counts)])))


def wild_moves(match, chance, count):
    """Legal moves of every kind, with ranks so few that ties are common."""
    for _ in range(count):
        game = match.game
        if game.outcome():
            return
        free = [card for card in game.rules.cards if card not in game.lying()]
        kind = chance.random()
        if kind < 0.05 or len(free) < game.players * game.face_up:
            move = Gap()
        elif kind < 0.1:
            move = Counted(tuple(chance.sample(game.score, game.players)))
        elif kind < 0.11:
            move = TimeUp()
        else:
            drawn = chance.sample(free[-10:], game.players * game.face_up)
            move = Revealed(
                tuple(turn and (turn.standing or drawn.pop()) for turn in game.turns() for _ in range(game.face_up))
            )
        before, match = match, match.after(move)
        yield before, move, match


def match_at(game):
    setup = Setup(game.name, tuple(NAMES[: game.players]), usual_sides(game.players), game.rules)
    return Match(setup).after(Counted(game.score))


@given(deals(), seeds)
def test_cards_are_conserved_whatever_is_seen_or_missed(game, chance):
    for _, _, match in wild_moves(match_at(game), chance, 60):
        assert sum(match.game.score) == sum(game.score)
        assert min(match.game.stocks + match.game.laid) >= 0


@given(deals(), seeds)
def test_a_real_deck_never_leads_to_a_refusal_and_only_a_win_moves_the_score(game, chance):
    score = game.score
    for played in islice(dealer.play(game, chance), 120):
        gains = [after - before for before, after in zip(score, played.call.score, strict=True)]
        assert (played.call.winner is not None) == (played.call.verdict is Verdict.WIN) == any(gains)
        assert all((gain > 0) == (seat == played.call.winner) for seat, gain in enumerate(gains))
        score = played.call.score


@given(deals(), seeds)
def test_seats_can_be_permuted(game, chance):
    order = chance.sample(range(game.players), game.players)

    def moved(by_seat):
        return tuple(by_seat[seat] for seat in order)

    twin = game.set_counts(*moved(game.score))
    for played in islice(dealer.play(game, chance), 120):
        call, twin = twin.reveal(*(card for hand in moved(played.call.hands) for card in hand or [None]))
        assert (call.verdict, call.score, call.over) == (
            played.call.verdict,
            moved(played.call.score),
            played.call.over,
        )
        assert played.call.winner == (None if call.winner is None else order[call.winner])


@given(deals(), seeds)
def test_undo_restores(game, chance):
    for before, move, after in wild_moves(match_at(game), chance, 40):
        if not isinstance(move, TimeUp):
            assert after.after(after.undo()).game == before.game
