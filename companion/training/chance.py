"""Seeded random choices."""

import colorsys
import math
import random

Colour = tuple[int, int, int]


class Chance(random.Random):
    def happens(self, probability: float) -> bool:
        return self.random() < probability

    def scale(self, low: float, high: float) -> float:
        """Between the two, with every doubling as likely as any other."""
        return math.exp(self.uniform(math.log(low), math.log(high)))

    def colour(self, saturation: tuple[float, float] = (0, 1), value: tuple[float, float] = (0.1, 1)) -> Colour:
        red, green, blue = colorsys.hsv_to_rgb(self.random(), self.uniform(*saturation), self.uniform(*value))
        return int(255 * blue), int(255 * green), int(255 * red)

    def paper(self) -> Colour:
        white = self.randint(228, 255)
        yellowing = self.uniform(0, 45) if self.happens(0.25) else self.uniform(0, 6)
        return int(white - yellowing), int(white - 0.3 * yellowing), white
