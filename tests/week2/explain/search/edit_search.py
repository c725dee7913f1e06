"""Find the faulty line by experiment: change a copy of the script a little, and check it again.

The student is told where the change was, and never what it was.
"""

import ast
from collections.abc import Iterator

from ...engine.judging.judge import find_miss
from ...engine.judging.trial import Trial, subject_of
from ...model import Case, kind_of
from ..evidence.script import names_in
from ..evidence.trace import head, within
from ..evidence.watched_run import Cause, Evidence, watch
from ..showing.values import quoted
from .edits import Swaps, altered, edited
from .small_changes import changes, constant_swaps, moves

# Budgets count runs, not seconds, so that load changes no hint
BUDGET = 16  # For a submission
UNFORKED_COST = 6

# A changed script may do what its author never did, so one that can reach outside is left alone
REACHING_NAMES = (
    "os shutil subprocess pathlib Path socket urllib requests open eval exec __import__"
)
REACHING = set(REACHING_NAMES.split())

# By the field that is changed: the id, and what is another in the program that passes
FIELDS = {
    "op": ("wrong_operator", "operator"),
    "ops": ("wrong_operator", "comparison"),
    "value": ("wrong_number", "value"),
    "id": ("wrong_name", "name"),
    "func": ("wrong_function", "function"),
    "attr": ("wrong_function", "function"),
}


class EditSearch:
    """Tries edits on one submission, within its budget."""

    def __init__(self, trial: Trial) -> None:
        self.trial = trial
        self.budget = BUDGET
        self.telling: Case | None = None
        self.found: list[tuple[Cause, set[int]]] = []  # Each with the ids of the cases it mends

    def known_for(self, case: Case) -> Cause | None:
        return next((cause for cause, mended in self.found if id(case) in mended), None)

    def find_line(self, evidence: Evidence, step: int) -> Cause | None:
        """Return the line at which one change mends the whole step, and spoils nothing."""
        script, problem = evidence.script, self.trial.problem
        nodes = [node for line in script.own for node in script.nodes_at(line)]
        if any(isinstance(node, ast.Name) and node.id in REACHING for node in nodes):
            return None
        idle = idle_functions(evidence)
        for cause, swaps in candidates(evidence):
            if self.budget <= 0:
                break
            self.budget -= 1 if self.trial.runner.fork else UNFORKED_COST
            files = {**self.trial.files, problem.script: edited(script, swaps, idle)}
            miss = find_miss(problem, evidence.case, watch(self.trial, evidence.case, files))
            if not miss and (mended := self.mended_by(files, evidence.case, step)):
                self.found.append((cause, mended))
                return cause
        return None

    def mended_by(self, files: dict[str, bytes], like: Case, step: int) -> set[int]:
        """Return the ids of the cases that files mend, if that is all of step's.

        Every other case must go as it did, so a program that refuses everything mends nothing.
        """
        trial = self.trial
        cases = [
            (number, case)
            for number, one in enumerate(trial.problem.steps, start=1)
            for check in one.checks
            for case in check.cases
            if subject_of(case) == subject_of(like) and trial.is_quick(case)
        ]
        mended = set()

        # Most edits that get this far are wrong, and the last case to show that may do so again
        cases.sort(
            key=lambda pair: (pair[1] is not self.telling, kind_of(pair[1]) is kind_of(like))
        )
        for number, case in cases:
            old, new = trial.miss(case), find_miss(trial.problem, case, watch(trial, case, files))
            if old and not new:
                mended.add(id(case))
            elif new and (number == step or not old or new.failure.actual != old.failure.actual):
                self.telling, self.budget = case, self.budget - 1
                return set()
        return mended


def candidates(evidence: Evidence) -> Iterator[tuple[Cause, Swaps]]:
    """Yield the edits of the lines that ran: operators, then places, then names and numbers."""
    script = evidence.script
    ran = dict.fromkeys(step.statement for step in evidence.steps if evidence.is_suspect(step.line))
    constants = constant_swaps(script.tree)

    def changed(fields: set[str]) -> Iterator[tuple[Cause, Swaps]]:
        for statement in reversed(ran):
            for node in [statement, *within(head(statement))]:
                for target in dict.fromkeys([node, getattr(node, "func", node)]):
                    for field, value in changes(target, constants):
                        if field in fields and not (field == "value" and isinstance(value, str)):
                            swaps: Swaps = {target: altered(target, **{field: value})}
                            yield blame(node, statement.lineno, *FIELDS[field]), swaps

    yield from changed({"op", "ops"})
    for statement in ran:
        hint = f"This step would pass if line {statement.lineno} were placed differently."
        cause = Cause("wrong_place", "have a statement in the wrong place", hint, statement.lineno)
        yield from ((cause, swaps) for swaps in moves(script, statement))
    yield from changed({"value", "id", "func", "attr"})


def blame(node: ast.AST, line: int, kind: str, what: str) -> Cause:
    where = "in place of" if isinstance(node, ast.Constant | ast.Name) else "in"
    hint = f"This step would pass with another {what} {where} {quoted(node)}, on line {line}."
    return Cause(kind, f"use a wrong {what}", hint, line)


def idle_functions(evidence: Evidence) -> set[ast.stmt]:
    """Return the functions that a helper's calls cannot reach. Its copies run faster without."""
    script = evidence.script
    if evidence.call is None:
        return set()
    tops = [top for top in script.tree.body if not isinstance(top, ast.FunctionDef | ast.If)]
    due = [evidence.call.function, *(name for top in tops for name in names_in(top))]
    idle = dict(script.functions)
    while due:
        if function := idle.pop(due.pop(), None):
            due += names_in(function)
    return set(idle.values())
