import re

import pytest

from classroom.course import Course, write_assignments
from week2.classroom.grading.checker import Checker
from week2.model import Failure, Verdict


@pytest.fixture
def pretend(monkeypatch):
    """Start no process: a script scores what its last line says that it is worth."""

    def run(checker, files, _runner):
        percent = int(re.search(rb"# worth (\d+)", files[checker.problem.script])[1])
        failure = None if percent == 100 else Failure("wrong", credit=percent / 100)
        return [
            Verdict(check, f"{number}. {step.title}", failure)
            for number, step in enumerate(checker.problem.steps, start=1)
            for check in step.checks
        ]

    monkeypatch.setattr(Checker, "run", run)


@pytest.fixture(scope="session")
def tiny_assignments(tmp_path_factory):
    return write_assignments(tmp_path_factory.mktemp("assignments"))


@pytest.fixture
def course(tiny_assignments, tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    return Course(tiny_assignments, capsys)
