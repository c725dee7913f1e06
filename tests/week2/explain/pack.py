"""Present an assignment's verdicts as check50 checks."""

import multiprocessing
from pathlib import Path

import check50
import check50.internal

from ..engine.runner import Runner
from ..model import Problem, Verdict
from . import report
from .verdicts import check_directory

# check50 executes a pack once in its own process and again in each forked worker
_verdicts: list[Verdict] = []


def define_checks(problem: Problem) -> dict[str, object]:
    """Check the student's directory, once, and return a check50 check for each verdict.

    Knowing the verdicts first lets a check that is skipped depend on the one that failed,
    which is the only way to earn a :| from check50.
    """
    if not _verdicts:
        # Under forkserver, the default from Python 3.14 on, check50's workers get no state
        multiprocessing.set_start_method("fork", force=True)
        with Runner() as runner:
            _verdicts.extend(check_directory(problem, Path(check50.internal.student_dir), runner))

    checks: dict[str, object] = {}
    for verdict in _verdicts:
        checks[verdict.check.name] = define(verdict, checks.get(report.dependency(verdict) or ""))
    return checks


def define(verdict: Verdict, dependency: object) -> object:
    def check() -> None:
        check50.data(points=verdict.points, max_points=verdict.check.points)
        if verdict.failure:
            for line in verdict.failure.details:
                check50.log(line)
            failure = check50.Failure(verdict.failure.rationale)
            failure.payload = report.cause(verdict)
            raise failure

    check.__name__, check.__doc__ = verdict.check.name, verdict.check.description
    return check50.check(dependency)(check)
