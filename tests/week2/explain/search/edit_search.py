"""Find the faulty line by experiment: change a copy of the script a little, and check it again.

The student is told where the change was, and never what it was.
"""

import ast
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import chain

from ...engine.judging.judge import find_miss
from ...engine.judging.trial import Trial, subject_of
from ...model import Case
from ..evidence.script import names_in
from ..evidence.watched_run import Cause, Evidence
from .classics import FAULTY_ANYWHERE, classic_edits
from .edits import Edit, edited
from .expression_edits import EXPRESSION_EDITS, LAST_EXPRESSION_EDITS, edit_expressions
from .statement_edits import edit_statements

# Budgets count forked runs of a tiny script, not seconds, so that load changes no hint
BUDGET = 700  # For a submission; a third of it after a time-out, which has cost enough
QUICK_BUDGET = 180  # For the line of a mistake or a symptom that has been named already
UNFORKED_COST = 25
SOURCE_LINES_A_RUN = 200
EXECUTED_LINES_A_RUN = 3000
SLOW_SECONDS = 0.05  # Only what a run takes beyond this is charged by the second
COST_OF_A_SECOND = 600

# A changed script may do what its author never did, so one that can reach outside is left alone
REACHING = {
    "os",
    "shutil",
    "subprocess",
    "pathlib",
    "Path",
    "socket",
    "urllib",
    "requests",
    "open",
    "eval",
    "exec",
    "__import__",
    "system",
    "unlink",
    "rmtree",
    "remove",
}


@dataclass(frozen=True)
class Repair:
    """A program that mends a failure, and the cause that this proves."""

    cause: Cause
    program: bytes
    sign: str = ""  # What a run must have printed for the edit to make a difference to it


class EditSearch:
    """Tries edits on one submission, within its budget."""

    def __init__(self, trial: Trial) -> None:
        self.trial = trial
        self.budget: float = BUDGET
        self.searched: set[tuple[str, int]] = set()

    def mends(self, program: bytes, case: Case, may_hang: bool = True) -> bool:
        """Return whether program passes case, or at least gets a wrong answer right.

        A watched run costs more, but ends an endless loop sooner.
        """
        trial = self.trial
        script = trial.problem.script
        files = {**trial.files, script: program}
        outcome = trial.runner.run(script, files, case, timeout=trial.short_limit, watch=may_hang)

        self.budget -= 1 if trial.runner.fork else UNFORKED_COST
        self.budget -= program.count(b"\n") / SOURCE_LINES_A_RUN
        self.budget -= outcome.seen.get("executed", 0) / EXECUTED_LINES_A_RUN
        self.budget -= COST_OF_A_SECOND * max(0, outcome.seconds - SLOW_SECONDS)
        new, old = find_miss(trial.problem, case, outcome), trial.miss(case)
        return not new or bool(new.slip and old and not old.slip)

    def mends_all(self, repair: Repair, cases: list[Case]) -> bool:
        for case in cases:
            printed = "".join("".join(one.said) for one in self.trial.outcome(case).exchanges)
            is_settled = repair.sign not in printed and not self.trial.miss(case)
            if not is_settled and not self.mends(repair.program, case, may_hang=False):
                return False
        return True

    def repairs(
        self, evidence: Evidence, edits: Iterable[Edit], most: float = BUDGET
    ) -> Iterator[Repair]:
        """Yield the repair that each of edits makes, if it mends the failing case."""
        tried = set()
        idle = idle_functions(evidence)
        reserve = max(self.budget - most, BUDGET * 2 / 3 if self.trial.hung else 0)
        for edit in edits:
            if self.budget <= reserve:
                return
            program = edited(evidence.script, edit.swaps, idle)
            if program not in tried:
                tried.add(program)
                if self.mends(program, evidence.case):
                    yield Repair(edit.cause, program, printed_by(evidence, edit))

    def find_classic(self, evidence: Evidence) -> Repair | None:
        """Return the mending of a classic mistake, if it explains the failure."""
        for repair in self.repairs(evidence, classic_edits(evidence, suspect_nodes(evidence))):
            due = step_cases(evidence)
            if repair.cause.id in FAULTY_ANYWHERE:
                due = [case for case in due if not self.trial.miss(case)]
            if self.mends_all(repair, due):
                return repair
        return None

    def find_line(self, evidence: Evidence, is_named: bool) -> Repair | None:
        """Return one change that mends the whole step, and breaks nothing.

        A change that mends the later steps too is preferred.
        """
        if (subject_of(evidence.case), evidence.step) in self.searched:
            return None
        self.searched.add((subject_of(evidence.case), evidence.step))
        nodes = suspect_nodes(evidence)
        first, second = (
            edit_expressions(evidence, nodes, EXPRESSION_EDITS),
            edit_statements(evidence, nodes),
        )
        if evidence.id == "timeout":  # A misplaced line is the likelier cause of an endless loop
            first, second = second, first
        edits = chain(first, second, edit_expressions(evidence, nodes, LAST_EXPRESSION_EDITS))
        due = step_cases(evidence)
        later = [case for step, case in like_cases(evidence) if step > evidence.step]
        later = [case for case in later if fails_alike(evidence, case)]
        best = None
        for repair in self.repairs(evidence, edits, QUICK_BUDGET if is_named else BUDGET):
            if self.mends_all(repair, due):
                if self.mends_all(repair, later):
                    return repair
                best = best or repair
        return best


def printed_by(evidence: Evidence, edit: Edit) -> str:
    """Return the text that edit changes, if it is one that a plain print shows as it is."""
    [node, *others] = edit.swaps
    call = evidence.script.parents[node]
    if others or not (isinstance(node, ast.Constant) and isinstance(call, ast.Call)):
        return ""
    is_shown = ast.unparse(call.func) == "print" and "file" not in [
        one.arg for one in call.keywords
    ]
    return (
        node.value if is_shown and isinstance(node.value, str) and node.value.isprintable() else ""
    )


def idle_functions(evidence: Evidence) -> set[ast.stmt]:
    """Return the functions that a helper's calls cannot reach. Its copies run faster without."""
    script = evidence.script
    if evidence.call is None:
        return set()
    tops = [top for top in script.tree.body if not isinstance(top, ast.FunctionDef | ast.If)]
    due = [call.function for call in evidence.case.calls]
    due += [name for top in tops for name in names_in(top)]
    idle = dict(script.functions)
    while due:
        if function := idle.pop(due.pop(), None):
            due += names_in(function)
    return set(idle.values())


def like_cases(evidence: Evidence) -> list[tuple[int, Case]]:
    """Return the other cases of the same helper, or the other runs, each with its step."""
    return [
        (number, case)
        for number, step in enumerate(evidence.trial.problem.steps, start=1)
        for check in step.checks
        for case in check.cases
        if subject_of(case) == subject_of(evidence.case) and case is not evidence.case
        if evidence.trial.is_quick(case)
    ]


def fails_alike(evidence: Evidence, case: Case) -> bool:
    miss = evidence.trial.miss(case)
    return miss is not None and bool(miss.slip) == bool(evidence.miss.slip)


def step_cases(evidence: Evidence) -> list[Case]:
    """Return what a repair must pass: the like cases that fail in its step, and all that pass."""
    like = like_cases(evidence)
    failing = [case for step, case in like if step == evidence.step and fails_alike(evidence, case)]
    return failing + [case for _, case in like if not evidence.trial.miss(case)]


def suspect_nodes(evidence: Evidence) -> list[ast.AST]:
    """Return the nodes on the suspect lines, or none if the script is not safe to change."""
    script = evidence.script
    own = [node for line in script.own for node in script.nodes_at(line)]
    if any(isinstance(node, ast.Name) and node.id in REACHING for node in own):
        return []
    nodes = [node for line in evidence.suspects for node in script.nodes_at(line)]
    annotations = [
        getattr(node, name, None) for node in nodes for name in ("annotation", "returns")
    ]
    idle = {node for annotation in filter(None, annotations) for node in ast.walk(annotation)}
    return [node for node in nodes if node not in idle]
