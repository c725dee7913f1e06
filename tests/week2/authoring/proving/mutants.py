"""Make wrong programs mechanically, by one small change each, and find those that pass."""

import ast
import warnings
from collections.abc import Collection, Iterator
from dataclasses import dataclass

from ...catalog.markers import own_solutions
from ...engine.judging.judge import judge
from ...engine.runner import Runner
from ...explain.evidence.script import Source
from ...model import cases_of
from .bench import Bench
from .edits import altered, swapped
from .small_changes import changes, constant_swaps


@dataclass(frozen=True)
class Mutant:
    """A program that differs from the finished script in one line."""

    line: int
    before: str
    after: str
    program: str


def students_mutants(bench: Bench) -> list[Mutant]:
    source = bench.assignment.source
    regions = own_solutions(source, bench.problem)
    return make_mutants(source, {index + 1 for region in regions for index in region.inside})


def find_survivors(bench: Bench, mutants: list[Mutant]) -> list[Mutant]:
    """Return those of mutants that pass every public case."""
    problem = bench.problem
    cases = cases_of(problem)

    def survives(mutant: Mutant, runner: Runner) -> bool:
        files = bench.files(mutant.program)
        return not any(
            judge(problem, case, runner.run(problem.script, files, case)) for case in cases
        )

    alive = bench.map(survives, mutants, label="Trying mutants")
    return [mutant for mutant, lives in zip(mutants, alive, strict=True) if lives]


def make_mutants(source: str, lines: Collection[int]) -> list[Mutant]:
    """Return the mutants of some lines of source, in the order of those lines."""
    script = Source(source)
    tree = script.tree
    original = ast.unparse(tree).split("\n")
    swaps = constant_swaps(tree)
    mutants: dict[str, Mutant] = {}
    for node in running_nodes(tree):
        line = getattr(node, "lineno", 0)
        for field, value in changes(node, swaps) if line in lines else ():
            program = swapped(script, {node: altered(node, **{field: value})}, tree)
            for before, after in zip(original, program.split("\n"), strict=False):
                if before != after and compiles(program):
                    mutants.setdefault(
                        program, Mutant(line, before.strip(), after.strip(), program)
                    )
                    break
    return sorted(mutants.values(), key=lambda mutant: mutant.line)


def running_nodes(node: ast.AST) -> Iterator[ast.AST]:
    """Yield node and all within it, but for docstrings and annotations."""
    if isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant):
        return
    yield node
    annotations = [getattr(node, field, None) for field in ("annotation", "returns")]
    for child in ast.iter_child_nodes(node):
        if child not in annotations:
            yield from running_nodes(child)


def compiles(program: str) -> bool:
    try:
        with warnings.catch_warnings(action="ignore"):
            compile(program, "mutant", "exec")
    except (SyntaxError, ValueError):
        return False
    return True
