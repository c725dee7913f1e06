"""Present an assignment's verdicts as check50 checks."""

import multiprocessing
import shlex
from collections.abc import Iterator

import check50
import check50.internal

from ..engine.runner import Runner
from ..engine.shared.text import brief
from ..model import HELPER_MODULES, Check, Failure, Problem, Verdict, stable_repr, typed_lines
from . import report
from .output.screen import comparison
from .verdicts import check_directory

# check50 executes a pack once in its own process and again in each forked worker
_verdicts: list[Verdict] = []


def define_checks(problem: Problem) -> dict[str, object]:
    """Check the files that check50 took, once, and return a check50 check for each verdict.

    Knowing the verdicts first lets a check that is skipped depend on the one that failed,
    which is the only way to earn a :| from check50.
    """
    if not _verdicts:
        # Under forkserver, the default from Python 3.14 on, check50's workers get no state
        multiprocessing.set_start_method("fork", force=True)
        copy = check50.internal.run_root_dir / "-"  # Made before check50 loads a pack
        with Runner() as runner:
            _verdicts.extend(check_directory(problem, copy, runner))

    checks: dict[str, object] = {}
    for verdict in _verdicts:
        dependency = checks.get(report.dependency(verdict) or "")
        checks[verdict.check.name] = define(verdict, problem.script, dependency)
    return checks


def define(verdict: Verdict, script: str, dependency: object) -> object:
    def check() -> None:
        check50.data(points=verdict.points, max_points=verdict.check.points)
        for line in verdict.failure.details if verdict.failure else log_of(verdict.check, script):
            check50.log(line)
        if verdict.failure:
            failure = check50.Failure(verdict.failure.rationale)
            failure.payload = (report.cause(verdict) or {}) | wording(verdict.failure, script)
            raise failure

    check.__name__, check.__doc__ = verdict.check.name, verdict.check.description
    return check50.check(dependency, max_log_lines=1000)(check)


def wording(failure: Failure, script: str) -> dict[str, str | None]:
    """Return what check50 prints under a frown. It indents only the first line of each text."""
    rationale = [failure.rationale]
    if failure.id != "knock_on":
        rationale += [line for line in failure.context if line.startswith(("call:", "input:"))]
        rationale += [line.strip() for line in comparison(failure, 100)]
    hint = failure.hint.splitlines()
    if failure.id == "unknown_module":
        hint.append(f"Of your modules, check50 takes only {', '.join([script, *HELPER_MODULES])}.")
    return {"rationale": "\n    ".join(rationale), "help": "\n    ".join(hint) or None}


def log_of(check: Check, script: str) -> Iterator[str]:
    """Yield what a check that passed has run and typed, in the manner of check50's own log."""
    if not check.cases:
        yield f"checking that {check.description}..."
    for case in check.cases:
        if not case.calls:
            yield f"running {brief(shlex.join(['python3', script, *case.args]))}..."
        yield from (f"sending input {brief(line)}..." for line in typed_lines(case.talk))
        for call in case.calls:
            yield f"calling {call.function}({brief(', '.join(map(stable_repr, call.args)))})..."
            yield from (f"sending input {brief(line)}..." for line in typed_lines(call.talk))
