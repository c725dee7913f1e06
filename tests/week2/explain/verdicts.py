"""Give the verdicts on a submission, each failure with its cause."""

import os
import sys
import traceback
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from dataclasses import replace
from pathlib import Path

from ..engine.finding.gathering import take_script
from ..engine.judging.accidents import find_accident
from ..engine.judging.excerpts import legend
from ..engine.judging.forbidden import find_forbidden
from ..engine.judging.scoring import Result, numbered_checks, score
from ..engine.judging.trial import Trial
from ..engine.runner import Runner
from ..engine.shared.text import brief, visible
from ..model import CannotCheck, Check, Failure, Problem, Verdict
from .causes.explainer import Explainer
from .causes.syntax import compile_cause, line_of
from .evidence.watched_run import ENDLESS, Cause

# The checks that come first, and what it means if one fails
TROUBLES = {
    "exists": "is missing",
    "compiles": "does not compile",
    "forbids": "uses what the assignment rules out",
}


def check_directory(
    problem: Problem,
    directory: Path,
    runner: Runner,
    *,
    strict: bool = False,
    step: int | None = None,
) -> list[Verdict]:
    """Return the verdicts on the script in directory."""
    try:
        files, missing = take_script(directory, problem.script)
    except OSError as error:
        raise CannotCheck(f"cannot read {error.filename}: {error.strerror}") from error
    if files.dropped:
        print(f"Note: {brief(files.dropped[0])}", file=sys.stderr)
    return list(check_files(problem, files, runner, missing, strict=strict, step=step))


def check_files(
    problem: Problem,
    files: Mapping[str, bytes],
    runner: Runner,
    missing: str = "",
    *,
    strict: bool = False,
    step: int | None = None,
) -> Iterator[Verdict]:
    """Yield the verdicts on files, for all steps or for one.

    If the script is not among them, missing says why. If strict, a failure earns nothing.
    """
    if step is not None and not 1 <= step <= len(problem.steps):
        raise CannotCheck(f"there is no step {step}: the steps are 1 to {len(problem.steps)}")
    trial = Trial(problem, files, runner)
    claims = {"exists": "exists", "compiles": "compiles"}
    if problem.forbids:
        claims["forbids"] = f"does not use {' or '.join(problem.forbids)}"
    blocker = None
    for name, claim in claims.items():
        check = Check(name, f"{problem.script} {claim}", 0, [])
        failure = (
            not_run(problem, blocker) if blocker else preliminary_failure(trial, name, missing)
        )
        yield Verdict(check, "", failure, blocker)
        if failure and not blocker:
            blocker = name
    if blocker:
        for _, title, check in numbered_checks(trial, step):
            yield Verdict(check, title, not_run(problem, blocker), blocker)
        return

    # Every verdict is settled before the first cause is looked for
    explainers: dict[Trial, Explainer] = {}
    for result in list(score(trial, step)):
        explainer = explainers.setdefault(result.trial, Explainer(result.trial))
        failure = explain(explainer, result)
        if failure and strict:
            failure = replace(failure, credit=0, credit_reason="")
        yield replace(result.verdict, failure=failure)


def not_run(problem: Problem, blocker: str) -> Failure:
    return Failure(f"not run, because {problem.script} {TROUBLES[blocker]}", id="skipped")


def preliminary_failure(trial: Trial, name: str, missing: str) -> Failure | None:
    """Return why one of the checks that come first fails, if it does."""
    if name == "exists":
        return Failure(brief(missing), id="no_script") if missing else None
    if name == "forbids":
        return find_forbidden(trial.problem, trial.files)
    script = trial.problem.script
    outcome = trial.runner.run(script, trial.files, None)
    if accident := find_accident(outcome):
        with logging_crashes():
            cause = compile_cause(accident.id, outcome, script, trial.files[script])
            accident = with_cause(accident, cause, trial)
    return accident


def explain(explainer: Explainer, result: Result) -> Failure | None:
    failure = result.verdict.failure
    if failure is None or result.case is None:
        return failure
    with logging_crashes():
        if cause := explainer.explain(failure, result.verdict.check, result.case, result.step):
            failure = with_cause(failure, cause, explainer.trial)
    return replace(failure, notes=(*failure.notes, *legend(failure.expected + failure.actual)))


def with_cause(failure: Failure, cause: Cause, trial: Trial) -> Failure:
    """Return failure in the words of its cause. What it earns stays as it is."""
    script, line = trial.problem.script, cause.line
    hint, account = (
        "\n".join(visible(one)[:300] for one in text.split("\n"))
        for text in (cause.hint, cause.account)
    )
    if failure.id in ENDLESS:  # Where the run was stopped is down to chance, unlike its loop
        what, semicolon, rest = (failure.seen or failure.rationale).partition(";")
        place = f" at line {line} of {script}" if line else ""
        failure = replace(failure, rationale=f"{what}{place}{semicolon}{rest}")
    if cause.id == "not_started":
        rationale = f"not started: see the TODO on line {line}"
        failure = replace(failure, rationale=rationale, seen="", context=(), expected=(), actual=())
    elif line:
        note = brief(f"line {line}: {line_of(trial.files[script], line)}")
        failure = replace(failure, notes=(note,), noted_lines=(line,))
    return replace(
        failure, id=cause.id, summary=cause.summary, hint=hint, line=line, account=account
    )


@contextmanager
def logging_crashes() -> Iterator[None]:
    """Let a bug of ours cost the student a hint, and not the verdict.

    Its traceback goes to the file that WEEK2_HINT_LOG names. The test suite fails on any.
    """
    try:
        yield
    except Exception:
        if path := os.environ.get("WEEK2_HINT_LOG"):
            with suppress(OSError), open(path, "a", encoding="utf-8", errors="replace") as log:
                log.write(traceback.format_exc())
