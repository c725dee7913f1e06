import re

import pytest

from week2.classroom.results.grading import Grader
from week2.model import Failure, Verdict


@pytest.fixture
def pretend(monkeypatch):
    """Start no process: a script scores what its last line says that it is worth."""

    def check(grader, files, _runner):
        percent = int(re.search(rb"# worth (\d+)", files[grader.problem.script])[1])
        failure = None if percent == 100 else Failure("wrong", credit=percent / 100)
        return [
            Verdict(check, f"{number}. {step.title}", failure)
            for number, step in enumerate(grader.problem.steps, start=1)
            for check in step.checks
        ]

    monkeypatch.setattr(Grader, "check", check)
