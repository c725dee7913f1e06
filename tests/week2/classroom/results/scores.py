"""Add up a class's points for the page's tables and histograms."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from .causes import Record

BANDS = [f"{tens}–{tens + 9}" for tens in range(0, 100, 10)] + ["100"]


@dataclass(frozen=True)
class Score:
    points: float
    most: float

    @property
    def percent(self) -> float:
        # Rounded, so that ten tenths are full marks
        return round(100 * self.points / self.most, 6) if self.most else 100

    @property
    def shade(self) -> str:
        """Return the style sheet's class for this score."""
        if self.percent >= 100:
            return "full"
        if self.percent >= 50:
            return "most"
        return "some" if self.percent > 0 else "none"


def add_up(scores: Iterable[Score]) -> Score:
    total = Score(0, 0)
    for score in scores:
        total = Score(total.points + score.points, total.most + score.most)
    return total


def score_of(record: Record) -> Score | None:
    return Score(record["score"], record["max_score"]) if record["status"] == "graded" else None


def total_of(records: Sequence[Record]) -> Score | None:
    """Return a set's score as the gradebook has it: none while a problem awaits a decision."""
    handed_in = [record for record in records if not record.get("left_out")]
    if not handed_in or not all(map(score_of, handed_in)):
        return None
    return add_up(Score(record["score"], record["max_score"]) for record in records)


def step_scores(record: Record) -> dict[str, Score]:
    """Return the score of each step, or nothing for work that was not graded."""
    steps: dict[str, list[Score]] = {}
    if record["status"] == "graded":
        for result in record["results"]:
            if result["step"]:
                score = Score(result["points"], result["max_points"])
                steps.setdefault(result["step"], []).append(score)
    return {step: add_up(scores) for step, scores in steps.items()}


def count_bands(scores: Iterable[Score]) -> dict[str, int]:
    """Return how many scores lie in each band of ten percent. Full marks are a band."""
    counts = dict.fromkeys(BANDS, 0)
    for score in scores:
        counts[BANDS[min(int(score.percent // 10), 10)]] += 1
    return counts
