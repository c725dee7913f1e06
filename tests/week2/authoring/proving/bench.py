"""Try many programs on an assignment's checks, side by side, and show the progress."""

import sys
from collections.abc import Callable, Sequence
from typing import TypeVar

import click

from ...catalog import Assignment
from ...catalog.markers import own_solutions
from ...engine.judging import scoring
from ...engine.judging.trial import Trial
from ...engine.process.pool import side_by_side
from ...engine.runner import Runner
from ...model import Problem, Verdict

Item = TypeVar("Item")
Result = TypeVar("Result")


class Bench:
    """An assignment, and the time limit under which programs are tried on it."""

    def __init__(self, assignment: Assignment, timeout: float) -> None:
        self.assignment = assignment
        self.problem = assignment.problem
        self.timeout = timeout
        solutions = own_solutions(assignment.source, assignment.definition)
        self.students_lines = {index + 1 for region in solutions for index in region.span}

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
        """Return what work makes of each item. With a label, a bar shows the progress."""
        with side_by_side(work, items, self.runner) as futures:
            if not label:
                return [future.result() for future in futures]
            label = f"   {label}"
            with click.progressbar(
                futures, label=label, show_eta=False, show_pos=True, width=20, file=sys.stderr
            ) as bar:
                return [future.result() for future in bar]
