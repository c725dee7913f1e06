"""A score, and the bands of a class's histogram."""

import math
from collections.abc import Iterable
from dataclasses import dataclass

BANDS = [f"{tens}–{tens + 9}" for tens in range(0, 100, 10)] + ["100"]


@dataclass(frozen=True)
class Score:
    points: float
    most: float

    @property
    def percent(self) -> float:
        # Rounded, so that ten tenths are full marks
        return round(100 * self.points / self.most, 6) if self.most else 100

    def scaled(self, most: float) -> float:
        return min(rescale(self.points, self.most, most), most) if self.most else 0.0

    @property
    def lost(self) -> float:
        return round(self.most - self.points, 6)

    @property
    def band(self) -> str:
        return BANDS[min(int(self.percent // 10), 10)]

    @property
    def shade(self) -> str:
        """Return the style sheet's class for this score."""
        if self.percent >= 100:
            return "full"
        if self.percent >= 50:
            return "most"
        return "some" if self.percent > 0 else "none"


def rescale(points: float, scale: float, most: float) -> float:
    """Return points on a scale that ends at most, to two decimals. Halves round up."""
    return math.floor(100 * points * most / scale + 0.500001) / 100


def count_bands(scores: Iterable[Score]) -> dict[str, int]:
    """Return how many scores lie in each band of ten percent. Full marks are a band."""
    counts = dict.fromkeys(BANDS, 0)
    for score in scores:
        counts[score.band] += 1
    return counts
