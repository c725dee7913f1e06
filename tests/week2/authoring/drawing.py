"""Draw fresh cases from a seed, and let the finished scripts answer them."""

import random
import string
from dataclasses import replace
from typing import Any

from ..catalog import Assignment
from ..engine.runner import Exchange, Runner
from ..model import Call, CannotCheck, Case, Check, Problem, Step, visit

LOWER, UPPER = string.ascii_lowercase, string.ascii_uppercase
KINDS = (LOWER, UPPER, string.digits, string.punctuation)


class Source(random.Random):
    """Seeded inputs, and the finished script's answers to them."""

    def __init__(self, assignment: Assignment, seed: str, runner: Runner) -> None:
        super().__init__(f"{assignment.name} {seed}")
        self.script, self.runner = assignment.script, runner
        self.files = {assignment.script: assignment.path.read_bytes()}

    def text(self, alphabet: str, shortest: int, longest: int = 0) -> str:
        return "".join(self.choices(alphabet, k=self.randint(shortest, longest or shortest)))

    def exchanges(self, case: Case) -> list[Exchange]:
        outcome = self.runner.run(self.script, self.files, case)
        if outcome.accident:
            raise CannotCheck(f"the finished {self.script} failed: {outcome.accident}")
        return outcome.exchanges

    def last_line(self, case: Case) -> str:
        """Return what the finished script prints after the last input of case."""
        return self.exchanges(case)[0].said[-1].removesuffix("\n")

    def ask(self, function: str, *args: object) -> Any:
        return self.exchanges(visit(Call(function, args)))[1].value

    def answer(self, function: str, inputs: list[tuple[object, ...]], fills: int = -1) -> Case:
        """Return calls of function that expect what the finished one returns, or fills in."""
        calls = [Call(function, args) for args in inputs]
        return visit(
            *(
                replace(call, returns=got.value, fills=(fills, got.args[fills]))
                if fills >= 0
                else replace(call, returns=got.value)
                for call, got in zip(calls, self.exchanges(visit(*calls))[1:], strict=True)
            )
        )


def add_private(assignment: Assignment, seed: str) -> Problem:
    """Return the problem with a private check in each step, worth half of the step's points."""
    if not assignment.has("private"):
        raise CannotCheck(f"--private needs a private.py, and {assignment.folder} has none")
    with Runner(timeout=30) as runner:
        drawn = assignment.load("private").draw_cases(Source(assignment, seed, runner))

    steps = []
    for number, (step, cases) in enumerate(zip(assignment.problem.steps, drawn, strict=True), 1):
        public = [replace(check, points=check.points / 2) for check in step.checks]
        points = sum(check.points for check in public)
        description = f"passes fresh cases for step {number}"
        private = Check(f"private_{number}", description, points, cases, private=True)
        steps.append(Step(step.title, [*public, private]))
    return replace(assignment.problem, steps=steps)
