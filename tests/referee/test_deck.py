"""The deck is what is on the table, whatever was set up."""

from itertools import chain, count, islice

import pytest

from companion.match import Match
from companion.referee import Referee, Topic
from companion.rules import HouseRules, War
from companion.training.simulator.games import Script, simulated
from companion.training.simulator.noise import Noise
from tests.helpers import setup


@pytest.fixture(scope="module")
def clean_noise():
    noise = Noise.load()
    plain = [each for each in noise.readings if each.shown and each.probabilities.of(each.card) > 0.99]
    return Noise(plain, [each for each in noise.trails if each.own > each.other + 0.3])


def refereed(played, seed, noise, answer):
    """A whole game that was set up with 52 cards: the match, the true last call, and each question that was put."""
    match, asked = Match(setup()), []
    frames, truth, _ = simulated(Script(match.setup, seed, dealt=played), noise)
    referee, frames = Referee(match), list(frames)
    waiting = (frames[-1]._replace(t=frames[-1].t + second) for second in islice(count(0.3, 0.3), 60))
    for frame in chain(frames, waiting):
        was_open = referee.query
        for event in referee.step(*frame):
            referee.follow(match := match.after(event))
        if (query := referee.query) and not was_open:
            asked.append(query.topic)
            if answer:
                referee.follow(match := match.after(query.yes))
    assert truth[-1].call.over
    return match, truth[-1].call, asked


@pytest.mark.parametrize("answer", [True, False], ids=["answered", "unanswered"])
def test_a_shorter_deck_brings_one_question_and_ends_with_the_right_winner(answer, clean_noise):
    match, last, asked = refereed(War.deal(HouseRules(deck=36)), 17, clean_noise, answer)
    assert (match.game.outcome().winner, asked) == (last.winner, [Topic.DECK])


@pytest.mark.parametrize(
    ("seed", "answer", "questions", "counted"),
    [
        *((seed, False, [], 52) for seed in (12, 13, 14, 20)),
        *((21, answer, [Topic.RUN_OUT], 51) for answer in (False, True)),
    ],
)
def test_a_game_with_a_lost_card_ends_with_the_right_winner(seed, answer, questions, counted, clean_noise):
    """It has to ask only if its own count still gives the loser a card."""
    match, last, asked = refereed(War.deal().recount(26, 25), seed, clean_noise, answer)
    assert match.game.outcome().winner == last.winner
    assert (asked, sum(match.game.score)) == (questions, counted)
