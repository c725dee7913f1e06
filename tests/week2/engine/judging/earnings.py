"""Say what a step's failed checks earn, and why."""

from collections import defaultdict

from ...model import Verdict


def earnings(verdicts: list[Verdict]) -> list[str]:
    """Return a line for each reason, such as "18 of 20 because only the presentation is off"."""
    credited = defaultdict(list)
    for verdict in verdicts:
        if verdict.failure and verdict.points:
            credited[verdict.failure.credit_reason or "the work is partly right"].append(verdict)
    return [f"{points_of(checks)} because {reason}" for reason, checks in credited.items()]


def account(step: list[Verdict]) -> list[str]:
    """Return how the points of a step add up, if a failed check has earned some."""
    parts = earnings(step)
    if not parts:
        return []
    if passed := sum(verdict.points for verdict in step if verdict.passed):
        parts.insert(0, f"{passed:g} for the checks that pass")
    return [f"This step earns {points_of(step)} points:", *(f"    {part}" for part in parts)]


def points_of(verdicts: list[Verdict]) -> str:
    earned = sum(verdict.points for verdict in verdicts)
    return f"{earned:g} of {sum(verdict.check.points for verdict in verdicts):g}"
