"""The cases of each assignment's public.py, in the shape that the programs' tests use."""

from dataclasses import dataclass, replace
from importlib import import_module

import pytest

from week2.catalog import ASSIGNMENTS
from week2.engine.runner import Runner
from week2.explain.verdicts import check_directory
from week2.model import Step, Typed, text_of, typed_lines


@dataclass
class PublicRun:
    """What a script is given, and exactly what the finished one answers."""

    args: tuple[str, ...]
    stdin: str
    files: dict[str, str]
    stdout: str
    stderr: str
    returncode: int


def problem_of(name):
    # Not ASSIGNMENTS[name].problem, whose known mistakes load only if they still fit the script
    return import_module(f"week2.assignments.{name.replace('-', '_')}.public").PROBLEM


def checks_of(name):
    return [check for step in problem_of(name).steps for check in step.checks]


def public_runs(*names):
    """Return each case that runs the whole script, named after its check."""
    return [
        pytest.param(as_run(case), id=check.name)
        for name in names
        for check in checks_of(name)
        for case in check.cases
        if not case.calls
    ]


def as_run(case):
    stops_short = case.status is None  # Then the script meets the end of its input
    return PublicRun(
        args=tuple(case.args),
        stdin="".join(line + "\n" for line in typed_lines(case.talk)),
        files=dict(case.files),
        stdout="".join(text_of(piece) for piece in case.talk if not isinstance(piece, Typed)),
        stderr="Error: no input\n" if stops_short else "",
        returncode=1 if stops_short else case.status,
    )


def failed_calls(name):
    """Run the cases that call a function of the script, and return why each check failed."""
    checks = [
        replace(check, cases=calls)
        for check in checks_of(name)
        if (calls := [case for case in check.cases if case.calls])
    ]
    assert checks, f"{name} has no case that calls a function"
    problem = replace(problem_of(name), steps=[Step("Calls", checks)])
    with Runner(fork=False) as runner:
        verdicts = check_directory(problem, ASSIGNMENTS[name].path.parent, runner)
    return {verdict.check.name: verdict.failure for verdict in verdicts if not verdict.passed}
