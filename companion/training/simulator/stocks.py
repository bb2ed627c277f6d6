"""What the scanner would tell of the stocks: when a moving hand was last over each, and whose."""

from collections.abc import Callable

from companion.sightings import PileTouch
from companion.training.chance import Chance
from companion.training.simulator.faults import Faults, StockView
from companion.training.simulator.noise import BEARING_OF
from companion.training.staging.scene import Place
from companion.training.staging.stage import Stage


class ScriptedStocks:
    def __init__(self, stage: Stage, faults: Faults, chance: Chance) -> None:
        self._sides, self._faults, self._chance = stage.sides, faults, chance
        self._places = {
            seat: place.moved(0, 2 * (view is StockView.ANOTHER_PILE))
            for seat, (place, view) in enumerate(zip(stage.stocks, faults.stocks, strict=False))
            if view is not StockView.HIDDEN
        }
        self._touches: dict[int, tuple[float, int | None]] = dict.fromkeys(self._places, (0, None))

    def follow(self, t: float, moving_hand_at: Callable[[Place], int | None]) -> None:
        for seat, place in self._places.items():
            if (hand := moving_hand_at(place)) is not None or self._chance.happens(self._faults.shadow):
                self._touches[seat] = t, hand

    def touches(self, t: float, trail: Callable[[int], tuple[float, ...]]) -> tuple[PileTouch, ...]:
        """`trail` gives that of a hand."""
        return tuple(
            PileTouch(seat, BEARING_OF[self._sides[seat]], t - when, None if hand is None or t == when else trail(hand))
            for seat, (when, hand) in self._touches.items()
            if not self._chance.happens(self._faults.stock_lost)
        )
