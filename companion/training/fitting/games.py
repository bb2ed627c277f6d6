"""The games that the decoder is fitted to: simulated families and cameras of every sort, and the recordings."""

from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from companion.match import Match, Revealed, Setup
from companion.match.game_file import WrittenMove, read_game
from companion.rules import FULL_DECK, GAMES
from companion.session import recording
from companion.sightings import Seen
from companion.table.parameters import Parameters
from companion.table.tracking import Arrived, Observation
from companion.training.chance import Chance
from companion.training.dealer import Keeping
from companion.training.fitting.contests import observed
from companion.training.fitting.oracle import Oracle
from companion.training.simulator import faults
from companion.training.simulator.games import Script, setup_of, simulated
from companion.training.simulator.noise import SHIPPED_NOISE, Noise
from companion.training.staging.conduct import KINDS
from companion.training.staging.paths import Role

RECORDINGS = SHIPPED_NOISE.with_name("recordings")
_SEATINGS = [["left", "right"]] * 3 + [["bottom", "top"], ["bottom-left", "bottom-right"]]


class Known(NamedTuple):
    """A game whose truth is known."""

    setup: Setup
    observations: list[Observation]
    oracle: Oracle


def script_of(seed: int) -> Script:
    """Short games, since a family is hardest to follow before its habits are known. Most are for two."""
    chance = Chance(seed)
    name = chance.choices(list(GAMES), [(4 if game.players == 2 else 1) / game.face_up**3 for game in GAMES.values()])[
        0
    ]
    game, reveals = GAMES[name], chance.choice([12, 20, 20, 30, 60])
    options = {"deck": ["20", "36", "52", "52"], "war-cards": ["1", "1", "3"]}
    rules = {rule: chance.choice(values) for rule, values in options.items() if rule in game.house_rules}
    setup = setup_of(name, rules=rules, **{"seats": chance.choice(_SEATINGS)} if game.players == 2 else {})
    kinds = {kind: chance.uniform(0.04, 0.25) for kind in chance.sample(list(KINDS), chance.choice([0, 2, 3, 4]))}
    for kind in ("helper", "in-air", "hand-over", "grown-up"):  # These may be a family's way throughout.
        kinds |= {kind: 1} if kind in kinds and chance.happens(0.3) else {}
    kinds |= {"peek": 0} if chance.happens(0.3) else {}
    keeping = chance.choice([Keeping.UNDER] * 4 + [Keeping.HEAP, Keeping.SHUFFLED_HEAP])
    unseen = frozenset([chance.randint(2, 10)] * (reveals > 15 and chance.happens(0.4)))
    return Script(setup, seed, reveals, kinds, faults.drawn(chance, game.players, reveals), keeping, unseen)


def from_simulator(script: Script, noise: Noise, parameters: Parameters) -> Known:
    game = simulated(script, noise)
    observations = observed(game.frames, parameters)

    def role_of(arrived: Arrived) -> Role | None:
        role = game.roles[arrived.sighting.track]
        return role and role._replace(is_laid=role.is_laid and arrived.t <= game.truth[role.reveal].until)

    silent = frozenset(number - 1 for number in script.unseen)
    return Known(script.setup, observations, Oracle(observations, [each.call for each in game.truth], role_of, silent))


def from_recordings(parameters: Parameters) -> Iterator[Known]:
    return (_from_recording(path, parameters) for path in sorted(RECORDINGS.glob(f"*{recording.SUFFIX}")))


def _from_recording(path: Path, parameters: Parameters) -> Known:
    """A card is taken for that of the typed game which is nearest to the last one."""
    recorded = recording.opened(path)
    assert recorded.setup
    match, last = Match(recorded.setup), 0
    with path.with_suffix(".txt").open("rb") as typed:
        for _, item in read_game(typed):
            match = (
                match.after(item.move) if isinstance(item, WrittenMove) and isinstance(item.move, Revealed) else match
            )
    calls = [step.call for step in match.steps() if step.call][::-1]
    observations = observed((each for each in recorded.entries if isinstance(each, Seen)), parameters)

    def role_of(arrived: Arrived) -> Role | None:
        nonlocal last
        hands = ((number, *each) for number, call in enumerate(calls) for each in enumerate(call.hands))
        near = [
            Role(number, seat)
            for number, seat, hand in hands
            if FULL_DECK[arrived.likeliest] in hand and abs(number - last) < 2
        ]
        if not near:
            return None
        last = max(last, near[-1].reveal)
        return near[-1]._replace(is_laid=arrived.sighting.on_top)

    return Known(recorded.setup, observations, Oracle(observations, calls, role_of))
