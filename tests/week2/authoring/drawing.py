"""Draw fresh cases from a seed, and let the finished scripts answer them."""

import random
import string
from dataclasses import replace
from typing import Any

from ..catalog import Assignment
from ..catalog.loading import Origins
from ..catalog.shapes import check_shape
from ..catalog.validation import check_call, check_drawn
from ..engine.process.outcome import Exchange
from ..engine.runner import Runner
from ..engine.shared.tolerances import tolerance_in, with_tolerance
from ..model import Call, Calls, CannotCheck, Case, Check, Problem, cases_of

LOWER, UPPER = string.ascii_lowercase, string.ascii_uppercase
KINDS = (LOWER, UPPER, string.digits, string.punctuation)


class Source(random.Random):
    """Seeded inputs, and the finished script's answers to them."""

    def __init__(self, assignment: Assignment, seed: str, runner: Runner) -> None:
        super().__init__(f"{assignment.name} {seed}")
        self.script, self.runner = assignment.script, runner
        self.files = {**assignment.data, assignment.script: assignment.source.encode()}
        self.public_calls = [one for case in cases_of(assignment.problem) for one in case.calls]

    def text(self, alphabet: str, shortest: int, longest: int = 0) -> str:
        """Return characters of alphabet, from shortest to longest of them."""
        return "".join(self.choices(alphabet, k=self.randint(shortest, longest or shortest)))

    def exchanges(self, case: Case) -> list[Exchange]:
        outcome = self.runner.run(self.script, self.files, case)
        if outcome.accident == "undefined":
            raise CannotCheck(f"the finished {self.script} has no function named {outcome.message}")
        if outcome.accident:
            cause = f"{outcome.accident} {outcome.message}".strip()
            raise CannotCheck(f"the finished {self.script} failed on a drawn case: {cause}")
        return outcome.exchanges

    def last_line(self, case: Case) -> str:
        """Return what the finished script prints after the last input of case."""
        return self.exchanges(case)[0].said[-1].removesuffix("\n")

    def ask(self, function: str, *args: object) -> Any:
        """Return what a function of the finished script returns."""
        return self.results((Call(function, args),))[0].value

    def answer(self, function: str, inputs: list[tuple[object, ...]], fills: int = -1) -> Case:
        """Return calls of function that expect what the finished one returns, or fills in.

        They allow the tolerance of its public calls, and expect an exception that those name.
        """
        public = [call for call in self.public_calls if call.function == function]
        tolerance = tolerance_in([(call.returns, call.fills) for call in public])
        exceptions = list(dict.fromkeys(call.raises for call in public if call.raises))
        unknown = (fills, None) if fills >= 0 else None
        allowed = Exception if exceptions else None
        questions = tuple(Call(function, args, fills=unknown, raises=allowed) for args in inputs)
        calls = []
        for call, got in zip(questions, self.results(questions), strict=True):
            filled = (fills, got.args[fills]) if fills >= 0 else None
            returns, filled = with_tolerance((got.value, filled), tolerance)
            raises = self.find_exception(call, exceptions) if got.raised else None
            calls.append(replace(call, returns=returns, fills=filled, raises=raises))
        return Calls(calls=tuple(calls))

    def find_exception(
        self, call: Call, exceptions: list[type[BaseException]]
    ) -> type[BaseException]:
        """Return which of exceptions the finished script raises. Any other is an error."""
        *others, last = exceptions
        for exception in others:
            case = Calls(calls=[replace(call, raises=exception)])
            if not self.runner.run(self.script, self.files, case).accident:
                return exception
        self.results((replace(call, raises=last),))
        return last

    def results(self, calls: tuple[Call, ...]) -> list[Exchange]:
        case = Calls(calls=calls)
        check_shape(case, Case, "the case")
        for call in calls:
            check_call(call)
        return self.exchanges(case)[1:]


def add_private(assignment: Assignment, seed: str) -> Problem:
    """Return the problem with a private check in each step, worth half of the step's points.

    A step for which no case is drawn stays as it is.
    """
    steps = list(assignment.problem.steps)
    for number, cases in enumerate(draw(assignment, seed), start=1):
        if cases:
            step = steps[number - 1]
            public = [replace(check, points=check.points / 2) for check in step.checks]
            points = sum(check.points for check in public)
            description = f"passes fresh cases for step {number}"
            private = Check(f"private_{number}", description, points, cases, private=True)
            steps[number - 1] = replace(step, checks=[*public, private])
    return replace(assignment.problem, steps=steps)


def draw(assignment: Assignment, seed: str) -> list[list[Case]]:
    """Return the cases that private.py draws for each step."""
    if assignment.draw_cases is None:
        raise CannotCheck(f"--private needs a private.py, and {assignment.folder} has none")
    origins = Origins(assignment.folder / "private.py")
    state = random.getstate()
    random.seed(seed)  # For a private.py that imports random
    try:
        with Runner(timeout=30) as runner, origins.noting():
            drawn = assignment.draw_cases(Source(assignment, seed, runner))
    finally:
        random.setstate(state)
    with origins.placing_flaws():
        check_drawn(drawn, assignment.definition)
    return drawn
