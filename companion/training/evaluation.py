"""Measures models on staged photos from art that they were not trained on, by condition."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path

from tqdm import tqdm

from companion.rules import FULL_DECK, Card, Rank
from companion.training import strange_decks, trials
from companion.training.art import library, sheets
from companion.training.art.faces import any_letter_set
from companion.training.art.library import Split
from companion.training.art.novelty import novelty_deck
from companion.training.art.sheets import Deck
from companion.training.chance import Chance
from companion.training.manifest import Figures
from companion.training.reliability import reliability_plot
from companion.training.staging import lens
from companion.training.staging.layouts import random_tilt
from companion.training.staging.sprite import card_sprite
from companion.training.staging.supply import Pool, Printed, Supply
from companion.training.trials import Claim, Condition, Result
from companion.vision.nets.heads import Kind
from companion.vision.recognizer import Recognizer

_HEADINGS = ("Condition", "Cards", "Uncovered cards read", "Wrong reports", "Wrong at 0.99", "Wrong tops of piles")
_GAMES = 20


@dataclass
class Tally:
    results: list[Result] = field(default_factory=list)
    claims: list[Claim] = field(default_factory=list)

    def figures(self) -> Figures:
        read = [result.read for result in self._uncovered()]
        reports = [claim.right for claim in self.claims if claim.sighting.card]
        return Figures(len(self.results), len(read), sum(read), len(reports), reports.count(False))

    def row(self, name: str) -> str:
        figures = self.figures()
        reports = [claim.right for claim in self.claims if claim.sighting.card]
        surest = [claim.right for claim in self.claims if claim.sighting.probabilities.confidence >= 0.99]
        tops = [each.top == each.staged.card for each in self._uncovered() if each.staged.on_pile and each.top]
        read = f"{100 * figures.uncovered_read / max(figures.uncovered, 1):.1f}% of {figures.uncovered}"
        wrong = (f"{each.count(False)} of {len(each)}" for each in (reports, surest, tops))
        return _row(name, str(figures.cards), read, *wrong)

    def _uncovered(self) -> list[Result]:
        return [result for result in self.results if result.staged.card and result.staged.uncovered]


def measure(recognizer: Recognizer, supply: Supply, condition: Condition, cards: int) -> Tally:
    tally = Tally()
    with tqdm(total=cards, leave=False, disable=None) as bar:
        while len(tally.results) < cards:
            results, claims = trials.judge(recognizer, trials.stage(supply, condition))
            tally.results += results
            tally.claims += claims
            bar.update(len(results))
    return tally


def validate(art: Path, models: Path, cards: int) -> Figures:
    supply = Supply(library.load(art, Split.VALIDATION), Chance(0))
    return measure(Recognizer(models), supply, any_deck(supply), cards).figures()


def candidates_in(folder: Path) -> list[Path]:
    """The folder itself if it holds models, and each folder within it that does."""
    return [path.parent for pattern in ("reader.onnx", "*/reader.onnx") for path in sorted(folder.glob(pattern))]


def evaluate(art: Path, split: Split, models: Path, cards: int, seed: int, plot: Path | None) -> Iterator[str]:
    """The lines of a Markdown report. The first condition gets `cards` cards, and the others a part of that."""
    held_out, chance, recognizer = library.load(art, split), Chance(seed), Recognizer(models)
    supply = Supply(held_out, chance)
    yield _row(*_HEADINGS)
    yield "|---" * len(_HEADINGS) + "|"
    mixed = measure(recognizer, supply, any_deck(supply), cards)
    if plot:
        plot.write_text(reliability_plot(mixed.claims), "utf-8")
    yield mixed.row("Any held-out deck, light and angle")

    high = [card for card in FULL_DECK if card.rank >= Rank.JACK]
    for name, deck in held_out.drawn.items():
        if (letters := library.letter_set_of(name)) != "english":
            yield measure(recognizer, supply, one_deck(supply, deck, high), cards // 10).row(
                f"{letters.title()} aces and courts"
            )
    low = Condition(any_deck(supply).deck, lambda: math.radians(65), hidden=0)
    yield measure(recognizer, supply, low, cards // 10).row("65° off the vertical")
    for name, fault in {"Black and white": lens.greyed, "Tinted": lens.tinted, "Burnt out": lens.burnt_out}.items():
        yield measure(recognizer, supply, replace(any_deck(supply), fault=fault), cards // 10).row(name)

    novelty = novelty_deck(chance)
    strange = {
        "Letters that training never printed": strange_decks.unseen_letters_deck(supply.press, split, chance),
        "Swiss suits": sheets.load(art / "foreign/swiss.png"),
        "A novelty deck": novelty,
    }
    for name, deck in strange.items():
        yield measure(recognizer, supply, one_deck(supply, deck), cards // 25).row(name)
    taught = Recognizer(models, strange_decks.teach(recognizer, novelty, chance))
    yield measure(taught, supply, one_deck(supply, novelty), cards // 50).row("The same, taught")

    yield ""
    yield _row("Deck", f"Games of {_GAMES} with a lesson offered within five rounds", "Within ten")
    yield "|---|---|---|"
    for name, deck in (strange | held_out.drawn).items():
        rounds = [strange_decks.rounds_until_offer(recognizer, deck, chance) for _ in range(_GAMES)]
        yield _row(name, *(str(sum(each is not None and each <= most for each in rounds)) for most in (5, 10)))


def any_deck(supply: Supply) -> Condition:
    return Condition(lambda: supply.deck(any_letter_set(supply.chance)), lambda: random_tilt(supply))


def one_deck(supply: Supply, deck: Deck, cards: Sequence[Card] = FULL_DECK) -> Condition:
    printed = [Printed(card_sprite(deck.faces[card]), Kind.FACE, card) for card in cards]
    faces = Pool(lambda: supply.chance.choice(printed), supply.chance, uses=1)
    return Condition(lambda: faces, lambda: random_tilt(supply), hidden=0)


def _row(*cells: str) -> str:
    return f"| {' | '.join(cells)} |"
