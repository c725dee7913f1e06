"""Find the faulty line by experiment: change a copy of the script a little, and check it again.

The student is told where the change was, and never what it was.
"""

import ast
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import chain, pairwise

from ..engine.judge import find_miss
from ..engine.trial import Trial, subject_of
from ..model import Case
from .classics import FAULTY_ANYWHERE, classic_edits
from .edits import Edit, edited
from .evidence import Cause, Evidence
from .moves import moved
from .script import names_in
from .tweaks import LAST_TWEAKS, TWEAKS, tweaked

# Budgets count forked runs of a tiny script, not seconds, so that load changes no hint
BUDGET = 1000  # For a submission; half of it after a time-out, which has cost enough
QUICK_BUDGET = 150  # For the line of a mistake that has been named already
UNFORKED_COST = 12
SOURCE_LINES_A_RUN = 200
EXECUTED_LINES_A_RUN = 3000
TIMEOUT_COST = 40
SHORT_SECONDS = 0.25

# A changed script may do what its author never did, so one that can reach outside is left alone
REACHING = {"os", "shutil", "subprocess", "pathlib", "Path", "socket", "urllib", "requests", "open"}
REACHING |= {"eval", "exec", "__import__", "system", "unlink", "rmtree", "remove"}


@dataclass(frozen=True)
class Repair:
    """A program that mends a failure, and the cause that this proves."""

    cause: Cause
    program: bytes


class Laboratory:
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
        seconds = min(trial.runner.timeout, SHORT_SECONDS + 2 * trial.slowest)
        files = {**trial.files, script: program}
        outcome = trial.runner.run(script, files, case, timeout=seconds, watch=may_hang)

        self.budget -= 1 if trial.runner.fork else UNFORKED_COST
        self.budget -= program.count(b"\n") / SOURCE_LINES_A_RUN
        self.budget -= outcome.seen.get("executed", 0) / EXECUTED_LINES_A_RUN
        self.budget -= TIMEOUT_COST if outcome.seconds >= seconds else 0
        new, old = find_miss(trial.problem, case, outcome), trial.miss(case)
        return not new or bool(new.slip and old and not old.slip)

    def mends_all(self, repair: Repair, cases: list[Case]) -> bool:
        return all(self.mends(repair.program, case, may_hang=False) for case in cases)

    def repairs(
        self, evidence: Evidence, edits: Iterable[Edit], most: float = BUDGET
    ) -> Iterator[Repair]:
        """Yield the repair that each of edits makes, if it mends the failing case."""
        tried = set()
        idle = idle_functions(evidence)
        reserve = max(self.budget - most, BUDGET / 2 if self.trial.hung else 0)
        for edit in edits:
            if self.budget <= reserve:
                return
            program = edited(evidence.script, edit.swaps, idle)
            if program not in tried:
                tried.add(program)
                if self.mends(program, evidence.case):
                    yield Repair(edit.cause, program)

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
        edits = chain(
            tweaked(evidence, nodes, TWEAKS),
            moved(evidence, nodes),
            tweaked(evidence, nodes, LAST_TWEAKS),
        )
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
    rank = {line: place for place, line in enumerate(evidence.suspects)}
    nodes = []
    for node in ast.walk(script.tree):
        line = getattr(node, "lineno", 0)
        if isinstance(node, ast.Name) and line in script.own and node.id in REACHING:
            return []
        if line in rank and not is_annotation(evidence, node):
            nodes.append(node)
    return sorted(nodes, key=lambda node: rank[getattr(node, "lineno", 0)])


def is_annotation(evidence: Evidence, node: ast.AST) -> bool:
    return any(
        inner is getattr(outer, "annotation", None) or inner is getattr(outer, "returns", None)
        for inner, outer in pairwise([node, *evidence.script.ancestors(node)])
    )
