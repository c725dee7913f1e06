"""Write verdicts as text, as check50-style JSON, or for Gradescope."""

import os
import sys

from ..model import Verdict

SMILEYS = {True: (":)", 32), False: (":(", 31), None: (":|", 33)}


def total(verdicts: list[Verdict]) -> float:
    return sum(verdict.points for verdict in verdicts)


def possible(verdicts: list[Verdict]) -> float:
    return sum(verdict.check.points for verdict in verdicts)


def explanation(verdict: Verdict) -> list[str]:
    failure = verdict.failure
    if not failure:
        return []
    return [failure.rationale, *failure.details, *[f"hint: {failure.hint}"] * bool(failure.hint)]


def to_text(verdicts: list[Verdict], color: bool = False) -> str:
    lines = []
    step = ""
    for verdict in verdicts:
        if verdict.step != step:
            step = verdict.step
            lines += ["", f"Step {step}"]
        smiley, code = SMILEYS[verdict.passed]
        heading = f"{smiley} {verdict.check.description}"
        lines.append(f"\033[{code}m{heading}\033[0m" if color else heading)
        lines += [f"    {line}" for line in explanation(verdict)]
    lines += ["", f"Score: {total(verdicts):g}/{possible(verdicts):g}"]
    return "\n".join(lines) + "\n"


def print_text(verdicts: list[Verdict], *, everything: bool = False) -> None:
    echo(to_text(verdicts, color=sys.stdout.isatty() and not os.environ.get("NO_COLOR")).rstrip())


def echo(text: str) -> None:
    """Print text, with escapes for what the terminal's encoding lacks."""
    encoding = sys.stdout.encoding
    print(text.encode(encoding, "backslashreplace").decode(encoding))


def cause(verdict: Verdict) -> dict[str, str | None] | None:
    """Return the cause of a failure with the keys that check50 knows."""
    failure = verdict.failure
    if not failure:
        return None
    payload = {"rationale": failure.rationale, "help": failure.hint or None}
    if failure.expected:
        payload.update(expected="\n".join(failure.expected), actual="\n".join(failure.actual))
    return payload


def dependency(verdict: Verdict) -> str | None:
    """Return the check that this one waits for under check50."""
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
    return {"score": total(verdicts), "max_score": possible(verdicts), "results": results}


def to_gradescope(verdicts: list[Verdict]) -> dict[str, object]:
    tests = [
        {
            "name": verdict.check.description,
            "score": verdict.points,
            "max_score": verdict.check.points,
            "status": "passed" if verdict.passed else "failed",
            "output": "\n".join(explanation(verdict)),
            "visibility": "after_published" if verdict.check.private else "visible",
        }
        for verdict in verdicts
    ]
    return {"tests": tests}
