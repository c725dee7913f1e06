"""Try many programs on an assignment's checks, side by side, and show the progress."""

import sys
from collections.abc import Callable, Iterable, Sequence
from contextlib import ExitStack
from functools import cached_property
from typing import TypeVar

import click

from ...catalog import Assignment
from ...engine.judging import scoring
from ...engine.judging.trial import Trial
from ...engine.process.pool import count_jobs, side_by_side
from ...engine.runner import Runner
from ...model import Problem, Verdict
from ..handout import own_files

Item = TypeVar("Item")
Result = TypeVar("Result")


class Bench:
    """An assignment, and the time limit under which programs are tried on it."""

    def __init__(self, assignment: Assignment, timeout: float) -> None:
        self.assignment = assignment
        self.problem = assignment.problem
        self.timeout = timeout

    @cached_property
    def handout(self) -> dict[str, bytes]:
        """Return the files of the handout that are this assignment's own."""
        return own_files(self.assignment)

    def runner(self) -> Runner:
        return Runner(self.timeout, hidden=[self.assignment.folder, self.assignment.home])

    def files(self, program: str) -> dict[str, bytes]:
        """Return what a student has who wrote program in a handout."""
        return {**self.assignment.data, self.problem.script: program.encode()}

    def score(
        self, programs: Sequence[str], problem: Problem | None = None, label: str = ""
    ) -> list[list[Verdict]]:
        """Return the verdicts on each of programs, without the slow search for causes."""

        def score_one(program: str, runner: Runner) -> list[Verdict]:
            trial = Trial(problem or self.problem, self.files(program), runner)
            return [result.verdict for result in scoring.score(trial)]

        return self.map(score_one, programs, label)

    def map(
        self, work: Callable[[Item, Runner], Result], items: Sequence[Item], label: str
    ) -> list[Result]:
        """Return what work makes of each item, given a runner that nothing else is using."""
        jobs = min(count_jobs(), len(items) or 1)
        with ExitStack() as stack:
            runners = [stack.enter_context(self.runner()) for _ in range(jobs)]
            futures = stack.enter_context(side_by_side(work, items, runners))
            return follow(label, (future.result() for future in futures), len(items))


def follow(label: str, results: Iterable[Result], count: int) -> list[Result]:
    """Wait for results, with a progress bar if they have a label."""
    if not label:
        return list(results)
    with click.progressbar(
        results, count, f"   {label}", show_eta=False, show_pos=True, width=20, file=sys.stderr
    ) as bar:
        return list(bar)
