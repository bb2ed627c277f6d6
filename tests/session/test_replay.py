"""Whatever the family does, a recording replays to the calls that were made."""

import random
from contextlib import closing, suppress

import pytest

from companion.match import Corrected, Counted, Match, Reseated, Reverted
from companion.rules import IllegalMoveError
from companion.session import recent_play, recording
from companion.session.live_game import LiveGame
from companion.session.watching import watch
from companion.sightings import Showing
from companion.store import Store
from companion.training.simulator.games import Script, simulated
from companion.training.simulator.noise import Noise
from tests.helpers import FIXTURES, companion, json_lines, setup
from tests.table.script import at, pair


def tap(live, chance):
    match = live.match
    calls = [step for step in match.steps() if step.call][:3]
    step = chance.choice(calls) if calls else None
    taps = [
        lambda: live.pause(not live.paused),
        lambda: live.pause(False),
        live.decline,
        live.begin,
        lambda: live.query and live.query.yes and live.record(live.query.yes),
        lambda: live.record(live.taking_back()),
        lambda: step and live.record(Corrected(step.number, step.call.cards[::-1])),
        lambda: match.undoable and live.record(Reverted(match.undoable.number)),
        lambda: live.record(Counted((20, 32))),
        lambda: live.record(Reseated(match.setup.seats[::-1], (1, 0))),
    ]
    with suppress(IllegalMoveError):
        chance.choice(taps)()


def before_the_game(chance):
    """Two stocks, which are then touched from any sides."""
    stocks = [at((x, 0), by=None, showing=Showing.BACK) for x in (-3.5, 3.5)]
    yield from [stocks] * 40
    for side in chance.sample(["left", "right"], 2):
        yield from [[*stocks, at((0, 2), by=side, showing=Showing.BACK)]] * 20


def played(seed):
    """The match at the end, after an earlier game in the same log, and its recording."""
    chance, game = random.Random(seed), simulated(Script(setup(), seed, 12, {"second-try": 0.2}), Noise.load())
    with closing(Store(None)) as store:
        live = LiveGame(store, lambda: 0)
        for event in setup(), Counted((2, 50)), setup():
            live.record(event)
        left_over, seating = list(pair("AH", "2S")), list(before_the_game(chance))
        live.overlook(-10, left_over)
        live.find_seats()
        frames = list(game.frames)
        for number, sightings in enumerate([left_over] * 10 + seating):
            live.see(frames[0]._replace(t=number / 10 - 9.9, sightings=sightings))
        for frame in frames:
            live.see(frame)
            if chance.random() < 0.015:
                tap(live, chance)
        return live.match, live.excerpt("").recording


def replayed(recorded, path):
    list(recording.written(recorded, path))
    return [news for _, news in watch(recording.opened(path), recorded.setup) if isinstance(news, Match)][-1]


def story(match):
    return match.setup.seats, [(step.move, step.game.score) for step in match.steps()]


@pytest.mark.parametrize("seed", range(6))
def test_live_equals_replay(seed, tmp_path):
    live, recorded = played(seed)
    assert live.last.reveals > 2
    assert story(replayed(recorded, tmp_path / "game.jsonl")) == story(live)


def test_the_calls_are_the_same_when_only_the_last_part_is_kept(tmp_path, monkeypatch):
    monkeypatch.setattr(recent_play, "SIGHTINGS_KEPT", 40)
    live, recorded = played(6)
    assert recorded.earlier
    again = replayed(recorded, tmp_path / "game.jsonl")
    # It has to learn the family's habits again, so it may doubt other things.
    assert [step.move for step in again.steps() if step.call] == [step.move for step in live.steps() if step.call]


def test_a_mend_finds_its_call_in_a_replay_that_numbers_them_otherwise():
    lines = json_lines(companion("watch", FIXTURES / "formats/sightings-v3.jsonl", "--json").stdout)
    assert [(line["cards"], line["score"]) for line in lines if "cards" in line] == [
        (["KH", "5S"], [27, 25]),
        (["2C", "9D"], [26, 26]),
        (["3H", "5S"], [24, 28]),
    ]


def test_each_call_can_be_explained():
    lines = json_lines(companion("watch", FIXTURES / "formats/sightings-v3.jsonl", "--json", "--explain").stdout)
    first, second = (line["explanation"] for line in lines if "explanation" in line)
    assert first[0].endswith("KH from seat 0, 5S from seat 1: seat 0 wins")
    assert any("played +" in line for line in second)
