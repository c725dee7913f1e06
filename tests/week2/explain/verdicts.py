"""Take a submission through an assignment's checks, in teaching order."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from pathlib import Path

from ..engine.excerpts import brief
from ..engine.files import confine, explain_missing, gather, scan
from ..engine.judge import find_accident, judge
from ..engine.runner import Runner
from ..model import CannotCheck, Check, Failure, Problem, Verdict

MOST_TIMEOUTS = 3
BLOCKED = Failure("can't check until a frown turns upside down")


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
        folder = confine(scan(directory, depth=4) or {})
        files = gather(folder, problem.script)
    except OSError as error:
        raise CannotCheck(f"cannot read {error.filename}: {error.strerror}") from error
    missing = "" if problem.script in files else explain_missing(folder, problem.script)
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
    """Yield the verdicts on files. If the script is not among them, missing says why."""
    exists = Check("exists", f"{problem.script} exists", 0, [])
    compiles = Check("compiles", f"{problem.script} compiles", 0, [])
    blocker, skipped = None, BLOCKED
    if missing:
        blocker = exists.name
        yield Verdict(exists, failure=Failure(brief(missing)))
        yield Verdict(compiles, "", skipped, blocker)
    else:
        yield Verdict(exists)
        failure = find_accident(runner.run(problem.script, files, None))
        blocker = compiles.name if failure else None
        yield Verdict(compiles, failure=failure)

    timeouts = 0
    for number, each in enumerate(problem.steps, start=1):
        title = f"{number}. {each.title}"
        for check in each.checks if step in (None, number) else ():
            if blocker:
                yield Verdict(check, title, skipped, blocker)
                continue
            failure = run_check(problem, check, files, runner)
            timeouts = timeouts + 1 if failure and failure.timed_out else 0
            if failure and timeouts == MOST_TIMEOUTS:
                blocker, skipped = check.name, Failure("skipped after three time-outs in a row")
                notice = "after three time-outs in a row, the rest is skipped"
                failure = replace(failure, rationale=f"{failure.rationale}; {notice}")
            yield Verdict(check, title, failure)


def run_check(
    problem: Problem, check: Check, files: Mapping[str, bytes], runner: Runner
) -> Failure | None:
    """Return the failure of the first case of check that fails, or None."""
    for case in check.cases:
        if failure := judge(problem, case, runner.run(problem.script, files, case), check.hint):
            return failure
    return None
