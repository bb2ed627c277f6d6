"""Records the simulator's noise: runs the shipped models over staged photos and films of held-out art."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from itertools import cycle, islice, pairwise, product
from pathlib import Path

from companion.match.seats import usual_sides
from companion.pictures import Frame
from companion.rules import GAMES
from companion.sightings import Probabilities, Showing, Sighting
from companion.table.habits import Habits
from companion.training import trials
from companion.training.art import library
from companion.training.art.sheets import Deck
from companion.training.chance import Chance
from companion.training.evaluation import one_deck
from companion.training.films import Order, staged
from companion.training.simulator.noise import Noise, SampledReading, Trail
from companion.training.staging.projector import FRAMES_A_SECOND
from companion.training.staging.supply import Supply
from companion.vision import outlines
from companion.vision.pipeline import Scanner
from companion.vision.recognizer import Recognizer

HIDDEN = 0.2


def sampled(art: Path, cards: int, reveals: int) -> Noise:
    """From the validation art: so many cards in photos, and two films of each game with mixed habits."""
    held_out, recognizer = library.load(art, library.Split.VALIDATION), Recognizer()
    read = islice(_readings(recognizer, Supply(held_out, Chance(0)), list(held_out.drawn.values())), cards)
    films = enumerate(product(("war", "war3", "pasha"), held_out.drawn))
    orders = (
        Order(game, seed, reveals, mixed=True, deck=art / "decks" / f"{deck}.png") for seed, (game, deck) in films
    )
    return Noise(list(read), list(_trails(recognizer, orders)))


def _readings(recognizer: Recognizer, supply: Supply, decks: Sequence[Deck]) -> Iterator[SampledReading]:
    """How each card of endless photos was read, in any light and from any angle."""
    for deck in cycle(decks):
        photo = trials.stage(supply, replace(one_deck(supply, deck), piles=0, hidden=HIDDEN))
        found = [each for each in recognizer.read(photo.picture) if each.showing is Showing.FACE]
        for laid in photo.staged:
            assert laid.card
            best = max((each for each in found if is_of(each, laid, photo)), key=lambda each: each.shown, default=None)
            shown, probabilities = (best.shown, best.probabilities) if best else (0, Probabilities())
            yield SampledReading(laid.card, laid.uncovered, shown, probabilities)


def is_of(sighting: Sighting, laid: trials.Staged, photo: trials.Photo) -> bool:
    """Whether a sighting's outline fits this card, and no other card of the photo better."""
    overlap = partial(outlines.overlap, outlines.corners_of(sighting))
    return overlap(laid.corners) >= max(0.5, *(overlap(corners) for _, corners in photo.everything))


def _trails(recognizer: Recognizer, orders: Iterable[Order]) -> Iterator[Trail]:
    """The trails at the first sighting of each card that is played in these films."""
    for order in orders:
        frames, truth = staged(order)
        scanner, habits = Scanner(recognizer), Habits(order.seats or usual_sides(GAMES[order.game].players))
        seen = [scanner.scan(Frame(number / FRAMES_A_SECOND, picture)).seen for number, picture in enumerate(frames)]
        for before, reveal in pairwise(truth):
            sightings = [
                each for frame in seen if before.until < frame.t <= reveal.until for each in frame.sightings or ()
            ]
            for seat, card in enumerate(reveal.call.cards):
                first = next((each for each in sightings if card and each.card == card), None)
                if first and card not in before.call.cards:
                    fullness = habits.trails(first.came_from)
                    yield Trail(fullness.pop(seat), max(fullness))
