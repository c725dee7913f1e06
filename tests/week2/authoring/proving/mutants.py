"""Make wrong programs mechanically, by one small change each, and find those that pass."""

import ast
import warnings
from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass

from ...engine.judging.judge import find_miss
from ...engine.judging.trial import Trial
from ...engine.runner import Runner
from ...model import cases_of
from .bench import Bench

OPERATORS: dict[type[ast.AST], list[type[ast.AST]]] = {
    ast.Add: [ast.Sub],
    ast.Sub: [ast.Add],
    ast.Mult: [ast.Add],
    ast.Div: [ast.FloorDiv, ast.Mult],
    ast.FloorDiv: [ast.Div, ast.Mod],
    ast.Mod: [ast.FloorDiv],
    ast.Pow: [ast.Mult],
    ast.MatMult: [ast.Mult],
    ast.LShift: [ast.RShift],
    ast.RShift: [ast.LShift],
    ast.BitAnd: [ast.BitOr],
    ast.BitOr: [ast.BitAnd],
    ast.BitXor: [ast.BitOr],
    ast.And: [ast.Or],
    ast.Or: [ast.And],
    ast.USub: [ast.UAdd],
    ast.Invert: [ast.USub],
    ast.Eq: [ast.NotEq],
    ast.NotEq: [ast.Eq, ast.Lt, ast.Gt],
    ast.Lt: [ast.LtE, ast.Gt],
    ast.LtE: [ast.Lt, ast.Gt],
    ast.Gt: [ast.GtE, ast.Lt],
    ast.GtE: [ast.Gt, ast.Lt],
    ast.Is: [ast.IsNot],
    ast.IsNot: [ast.Is],
    ast.In: [ast.NotIn],
    ast.NotIn: [ast.In],
}
FUNCTIONS = {"any": "all", "all": "any", "max": "min", "min": "max", "sum": "len", "round": "int"}
ATTRIBUTES = {
    "upper": "lower",
    "lower": "upper",
    "isupper": "islower",
    "islower": "isupper",
    "isalpha": "isalnum",
    "isdigit": "isalnum",
    "startswith": "endswith",
    "endswith": "startswith",
    "floor": "ceil",
    "ceil": "floor",
    "ascii_letters": "ascii_lowercase",
    "ascii_lowercase": "ascii_letters",
    "ascii_uppercase": "ascii_letters",
    "digits": "octdigits",
    "punctuation": "printable",
}


@dataclass(frozen=True)
class Mutant:
    """A program that differs from the finished script in one line."""

    line: int
    before: str
    after: str
    program: str


def find_survivors(bench: Bench, mutants: list[Mutant]) -> list[Mutant]:
    """Return those of mutants that pass every public case."""
    problem = bench.problem

    def is_caught(mutant: Mutant, runner: Runner) -> bool:
        trial = Trial(problem, bench.files(mutant.program), runner)
        return any(find_miss(problem, case, trial.run(case)) for case in cases_of(problem))

    results = bench.map(is_caught, mutants, label="Trying mutants")
    return [mutant for mutant, caught in zip(mutants, results, strict=True) if not caught]


def make_mutants(source: str, lines: Collection[int]) -> list[Mutant]:
    """Return the mutants of some lines of source, in the order of those lines."""
    tree = ast.parse(source)
    original, swaps = ast.unparse(tree), constant_swaps(tree)
    mutants: dict[str, Mutant] = {}
    for node in running_nodes(tree):
        line = getattr(node, "lineno", 0)
        for field, value in changes(node, swaps) if line in lines else ():
            right = getattr(node, field)
            setattr(node, field, value)
            program = ast.unparse(tree)
            setattr(node, field, right)
            if program != original and compiles(program):
                pairs = zip(original.split("\n"), program.split("\n"), strict=False)
                before, after = next(pair for pair in pairs if pair[0] != pair[1])
                mutants.setdefault(program, Mutant(line, before.strip(), after.strip(), program))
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


def constant_swaps(tree: ast.Module) -> dict[str, str]:
    """Return, for each NAMED constant, the next of its type among those on adjoining lines."""
    families: dict[tuple[int, type], list[str]] = {}
    block = last_line = 0
    for statement in tree.body:
        if statement.lineno > last_line + 1:
            block += 1
        last_line = statement.lineno
        match statement:
            case ast.Assign([ast.Name(name)], ast.Constant(value)) if name.isupper():
                families.setdefault((block, type(value)), []).append(name)
    swaps: dict[str, str] = {}
    for names in families.values():
        swaps.update(zip(names, [*names[1:], names[0]], strict=True))
    return swaps


def changes(node: ast.AST, swaps: Mapping[str, str]) -> Iterator[tuple[str, object]]:
    """Yield each field of node that can be changed, with a new value."""
    match node:
        case ast.Constant(value):
            for neighbor in neighbors(value):
                yield "value", neighbor
        case ast.UnaryOp(ast.Not(), operand):
            yield "operand", ast.UnaryOp(ast.Not(), operand)
        case ast.BinOp() | ast.BoolOp() | ast.AugAssign() | ast.UnaryOp():
            for other in OPERATORS.get(type(node.op), []):
                yield "op", other()
        case ast.Compare(ops=operators):
            for index, operator in enumerate(operators):
                for other in OPERATORS.get(type(operator), []):
                    yield "ops", [*operators[:index], other(), *operators[index + 1 :]]
        case ast.Call(ast.Name(name)) if name in FUNCTIONS:
            yield "func", ast.Name(FUNCTIONS[name], ast.Load())
        case ast.Name(name, ast.Load()) if name in swaps:
            yield "id", swaps[name]
        case ast.Attribute(attr=name) if name in ATTRIBUTES:
            yield "attr", ATTRIBUTES[name]


def neighbors(value: object) -> list[object]:
    """Return values that are nearly the same."""
    match value:
        case bool():
            return [not value]
        case int():
            return [value + 1, value - 1]
        case float():
            return [float(text) for text in nudged(repr(value))] or [value * 2]
        case str():
            first = "Y" if value.startswith("X") else "X"
            return [*nudged(value)] or [first + value[1:]]
    return []


def nudged(text: str) -> list[str]:
    """If text is a decimal number, return it with its last digit one higher and one lower."""
    whole, _, decimals = text.partition(".")
    if not (text.isascii() and whole.isdigit() and (whole + decimals).isdigit()) or len(text) > 15:
        return []
    unit = 10 ** -len(decimals)
    return [f"{float(text) + step:.{len(decimals)}f}" for step in (unit, -unit)]
