"""Write verdicts as text, as check50-style JSON, or for Gradescope."""

import os
import platform
import shutil
import sys
from collections import defaultdict
from itertools import groupby

from ..engine.shared.text import echo
from ..model import Failure, Verdict
from .output.screen import SMILEYS, paint, to_screen


def total(verdicts: list[Verdict]) -> float:
    return round(sum(verdict.points for verdict in verdicts), 6)


def possible(verdicts: list[Verdict]) -> float:
    return round(sum(verdict.check.points for verdict in verdicts), 6)


def explanation(verdict: Verdict) -> list[str]:
    failure = verdict.failure
    if not failure:
        return []
    lines = [failure.rationale]
    if failure.id != "knock_on":  # What it shows would only repeat another check's fault
        lines += failure.details
    if failure.hint:
        lines += f"hint: {failure.hint}".replace("\n", "\n\t").expandtabs(6).split("\n")
    return lines


def whole_account(failure: Failure) -> list[str]:
    lines = [f"  {line}" for line in failure.account.splitlines()]
    return ["what your lines did:", *lines] if lines else []


def identity(failure: Failure) -> object:
    """Return what is equal in failures that have one cause."""
    if failure.summary:
        return failure.id, failure.summary, failure.line
    if failure.id.startswith("wrong") or failure.id in ("not_refused", "ended_early", "check50"):
        return failure
    return failure.rationale, failure.hint


def to_text(verdicts: list[Verdict], color: bool = False, *, everything: bool = False) -> str:
    lines = list_checks(verdicts, color, everything=everything)
    lines += ["", f"Checked with Python {platform.python_version()}", score_line(verdicts)]
    return "\n".join(lines) + "\n"


def list_checks(
    verdicts: list[Verdict], color: bool = False, *, everything: bool = False
) -> list[str]:
    """Return every verdict. A cause is explained only where it first shows, unless everything."""
    lines = []
    explained: dict[object, str] = {}
    for title, group in groupby(verdicts, lambda verdict: verdict.step):
        step = list(group)
        lines += ["", f"Step {title}"] if title else []
        for verdict in step:
            heading = f"{SMILEYS[verdict.passed]} {verdict.check.description}"
            lines.append(paint(heading, verdict.passed) if color else heading)
            if failure := verdict.failure:
                first = explained.setdefault(identity(failure), verdict.check.description)
                if everything:
                    told = explanation(verdict) + whole_account(failure)
                elif first is verdict.check.description:
                    told = explanation(verdict)
                elif failure.id in ("skipped", "not_started"):
                    told = []
                else:
                    place = f", on line {failure.line}" if failure.line else ""
                    told = [f'the same cause as in "{first}"{place}']
                lines += [f"    {line}" for line in told]
        lines += account(step)
    return lines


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


def score_line(verdicts: list[Verdict]) -> str:
    return f"Score: {total(verdicts):g}/{possible(verdicts):g}"


def print_text(verdicts: list[Verdict], *, everything: bool = False) -> None:
    """Print one screen on a terminal, unless everything is asked for, and elsewhere each check."""
    is_terminal = sys.stdout.isatty()
    color = is_terminal and not os.environ.get("NO_COLOR")
    if color and sys.platform == "win32":
        os.system("")  # Any command makes the classic console obey escape codes
    if is_terminal and not everything:
        columns, rows = shutil.get_terminal_size()
        echo(to_screen(verdicts, score_line(verdicts), color, min(columns, 100), rows))
    else:
        echo(to_text(verdicts, color, everything=everything).rstrip())


def cause(verdict: Verdict) -> dict[str, str | int | None] | None:
    """Return the cause of a failure: the keys that check50 knows, and those that group a class."""
    failure = verdict.failure
    if not failure:
        return None
    payload: dict[str, str | int | None] = {
        "rationale": failure.rationale,
        "help": failure.hint or None,
        "id": failure.id,
        "line": failure.line,
        "summary": failure.summary or None,
    }
    if failure.expected:
        payload.update(expected="\n".join(failure.expected), actual="\n".join(failure.actual))
    return payload


def dependency(verdict: Verdict) -> str | None:
    """Return the check that this one waits for under check50."""
    if verdict.check.after is not None:
        return verdict.check.after or None
    usual = {"exists": None, "compiles": "exists"}.get(verdict.check.name, "compiles")
    return usual if verdict.blocker in (None, "exists") else verdict.blocker


def to_json(verdicts: list[Verdict]) -> dict[str, object]:
    results = [
        {
            "name": verdict.check.name,
            "description": verdict.check.description,
            "passed": verdict.passed,
            "log": verdict.failure.details if verdict.failure else [],
            "cause": cause(verdict),
            "data": {},
            "dependency": dependency(verdict),
            "step": verdict.step,
            "points": verdict.points,
            "max_points": verdict.check.points,
        }
        for verdict in verdicts
    ]
    return {
        "score": total(verdicts),
        "max_score": possible(verdicts),
        "python": platform.python_version(),
        "results": results,
    }


def to_gradescope(verdicts: list[Verdict]) -> dict[str, object]:
    tests = [
        {
            "name": verdict.check.description,
            "score": verdict.points,
            "max_score": verdict.check.points,
            "status": "passed" if verdict.passed else "failed",
            "output": "\n".join(explanation(verdict) + earnings([verdict])),
            "visibility": "after_published" if verdict.check.private else "visible",
        }
        for verdict in verdicts
    ]
    lines = [f"Checked with Python {platform.python_version()}"]
    public = [verdict for verdict in verdicts if not verdict.check.private]
    if len(public) < len(verdicts):  # Gradescope hides the total while any test is hidden
        rest = possible(verdicts) - possible(public)
        lines.append(f"Public checks: {total(public):g}/{possible(public):g}")
        lines.append(f"The other {rest:g} points are shown once the grades are published.")
    return {"tests": tests, "output": "\n".join(lines)}
