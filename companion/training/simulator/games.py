"""Simulates games, referees them, and counts what was called rightly."""

from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import replace
from itertools import accumulate, count, islice
from typing import NamedTuple

from companion.match import Corrected, Gap, Match, Revealed, Setup, Undone
from companion.referee import Referee
from companion.rules import GAMES, Call, Game
from companion.sightings import Seen
from companion.table.parameters import Parameters
from companion.training import dealer
from companion.training.chance import Chance
from companion.training.simulator.camera import ScriptedCamera
from companion.training.simulator.faults import Faults
from companion.training.simulator.noise import Noise
from companion.training.staging import conduct, habits
from companion.training.staging.choreography import Choreography, Truth
from companion.training.staging.paths import Role

MESS = 0.04
LONGEST_GAME = 440
FIGURES = ("reveals", "right", "wrong", "mended", "misnamed", "miscounted", "missed", "gaps", "questions", "hints")
"""A call is `wrong` if its outcome is, even if the referee has then `mended` it, and `misnamed` if only a card is.
It is `miscounted` if its score is wrong and not marked uncertain. `gaps` counts how often a certain score became
uncertain. Nobody slips, so each of the `hints` is unjust."""
_EARLIEST_CALL = 2.5
"""Seconds before the last hand has left a reveal."""
_LATEST_CALL = 20
"""Seconds after it. A reveal that was missed earlier may have had the same cards."""


class Script(NamedTuple):
    """What a simulated game is like. Its habits change by themselves."""

    setup: Setup
    seed: int
    reveals: int = LONGEST_GAME
    conduct: Mapping[str, float] = {}
    """How often each kind comes."""
    faults: Faults = Faults()
    keeping: dealer.Keeping = dealer.Keeping.UNDER
    unseen: frozenset[int] = frozenset()
    dealt: Game | None = None
    """If it is not what was set up."""


class Simulated(NamedTuple):
    frames: Iterator[Seen]
    truth: list[Truth]
    roles: list[Role | None]
    """By the `track` of a sighting. It fills as the frames are taken."""


def setup_of(game: str, **more: object) -> Setup:
    return Setup.from_json({"game": game, "players": list("ABCD")[: GAMES[game].players], **more})


def simulated(script: Script, noise: Noise) -> Simulated:
    chance = Chance(script.seed)
    play = Choreography(script.setup.seats, chance, has_bystander=bool(script.conduct))
    game = dealer.play(script.dealt or script.setup.deal(), Chance(script.seed), script.keeping)
    rounds = habits.changing(islice(game, script.reveals), chance, MESS)
    if not any(script.faults.trails):  # With no motion to go by, the manual asks for cards on each player's side.
        rounds = ((played, replace(manner, laying=habits.Laying.OWN_SIDE)) for played, manner in rounds)
    conduct.perform(play, rounds, script.conduct, script.unseen)
    camera = ScriptedCamera(play, noise, script.faults, chance)
    return Simulated(camera.frames(), play.truth, camera.roles)


def figures(script: Script, reveals: int, noise: Noise, parameters: Parameters) -> Counter[str]:
    """The sum of as many games, from the script's seed on, as it takes to play so many reveals."""
    tally, seeds = Counter[str](), count(script.seed)
    while (left := reveals - tally["reveals"]) > 0:
        game = simulated(script._replace(seed=next(seeds), reveals=min(left, script.reveals)), noise)
        tally.update(refereed(script.setup, game, parameters))
    return tally


def refereed(setup: Setup, game: Simulated, parameters: Parameters) -> Counter[str]:
    """Nobody answers a question. When the score has become uncertain, a parent mends the log after the next round."""
    match, truth, tally = Match(setup), game.truth, Counter(reveals=len(game.truth))
    referee, uncalled, coming = Referee(match, parameters), list[Truth](), truth[::-1]
    mends = [(each.cleared, number) for number, each in enumerate(truth[:-1], 1) if each.call.winner is not None][::-1]
    true_logs = enumerate(accumulate((Revealed(each.call.cards) for each in truth), Match.after, initial=match))
    for frame in game.frames:
        while coming and coming[-1].t - _EARLIEST_CALL <= frame.t:
            uncalled = [*(each for each in uncalled if frame.t - each.t < _LATEST_CALL), coming.pop()]
        asked, hinted = referee.doubt, referee.hint
        for event in referee.step(*frame):
            tally["gaps"] += isinstance(event, Gap) and not match.game.uncertain
            tally["mended"] += isinstance(event, Corrected | Undone)
            referee.follow(match := match.after(event))
            if isinstance(event, Revealed) and match.last and match.last.call:
                tally.update(_judged(match.last.call, uncalled))
        tally["questions"] += bool(referee.doubt and not asked)
        tally["hints"] += bool(referee.hint and not hinted)
        if mends and mends[-1][0] <= frame.t:
            _, reveals = mends.pop()
            if match.game.uncertain:
                referee.follow(match := next(log for number, log in true_logs if number == reveals))
    tally["missed"] = len(truth) - tally["right"]
    return tally


def _judged(call: Call, uncalled: list[Truth]) -> dict[str, bool]:
    """Holds a call against the recent reveal that is most like it, and strikes that reveal out."""
    likeness = [len(set(call.cards) & set(each.call.cards) - {None}) for each in uncalled]
    if not any(likeness):
        return {"wrong": True}
    true = uncalled.pop(likeness.index(max(likeness))).call
    if (call.verdict, call.winner) != (true.verdict, true.winner):
        return {"wrong": True}
    each = len(call.cards) // len(call.score)
    misnamed = any(
        card and card not in true.hands[place // each]
        for place, card in enumerate(call.cards)
        if place not in call.guessed
    )
    return {"right": True, "misnamed": misnamed, "miscounted": not call.uncertain and call.score != true.score}
