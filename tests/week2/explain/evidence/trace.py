"""The statements that a watched run went through, each with the values that were in it."""

import ast
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from typing import NamedTuple

from ...engine.process import tracer
from .script import Script, called_name

# What the tracer may call in order to learn a value, since it changes nothing
PURE_NAMES = """
    abs chr float int len list max min ord range round set sorted str sum tuple type count endswith
    find get index join lower lstrip replace rstrip split startswith strip upper
"""
PURE = set(PURE_NAMES.split())
IMPURE = (ast.NamedExpr, ast.Lambda, ast.comprehension, ast.Await, ast.Yield, ast.YieldFrom)
NOT_PROBED = (ast.Slice, ast.Starred, ast.JoinedStr, ast.FormattedValue, ast.Tuple)


@dataclass(eq=False)
class Step:
    """A statement, as it ran once. Values has those of its expressions, by their code."""

    statement: ast.stmt
    values: dict[str, str]
    time: int  # Its place among the tracer's notes
    call: list["Step"]  # All the steps of this call of its function
    caller: "Step | None"
    made: dict[str, str] = field(default_factory=dict)  # The variables that it changed
    results: dict[str, "Step"] = field(default_factory=dict)  # How its calls ended, by their code
    returned: str = ""  # If it was the last of its call
    next_line: int | None = None  # In its call, or 0 if that then returned

    @property
    def line(self) -> int:
        return self.statement.lineno

    @property
    def before(self) -> list["Step"]:
        return [step for step in self.call if step.time < self.time]

    @property
    def turns(self) -> list["Step"]:
        """Return each step of this statement in this call."""
        return [step for step in self.call if step.statement is self.statement]

    @property
    def is_test(self) -> bool:
        return isinstance(self.statement, ast.If | ast.For | ast.While)

    @property
    def held(self) -> bool | None:
        """Return whether an if or a loop went into its block, if that is known."""
        if not isinstance(self.statement, ast.If | ast.For | ast.While):
            return None
        first, last = self.statement.body[0], self.statement.body[-1]
        if first.lineno == self.line or self.next_line is None:
            return {"True": True, "False": False}.get(self.value(head(self.statement)[-1]))
        return first.lineno <= self.next_line <= (last.end_lineno or last.lineno)

    @property
    def failed(self) -> ast.expr | None:
        """Return the innermost expression that raises an exception, if one is known to."""
        nodes = [node for node in within(head(self.statement)) if operands(node)]
        raising = [node for node in nodes if self.value(node) == tracer.RAISED]
        inner = [one for one in raising if not any(part in raising for part in operands(one))]
        return next(iter(inner), None)

    def value(self, node: ast.expr) -> str:
        return self.values.get(ast.unparse(node), "")


class Clue(NamedTuple):
    """A step that had a part in a result, and the variable that it gave a value, if any."""

    step: Step
    name: str = ""


def trace_back(first: list[Clue], reasons: Callable[[Clue], Iterable[Clue]]) -> list[Clue]:
    """Return first, their reasons, and so on: the nearest first, and one for each line."""
    found: dict[int, Clue] = {}
    waiting = list(first)
    for clue in waiting:
        if clue.step.line not in found:
            found[clue.step.line] = clue
            waiting += reasons(clue)
    return list(found.values())


def head(statement: ast.AST) -> list[ast.expr]:
    """Return the expressions of a statement, without the block that it leads."""
    if isinstance(statement, ast.FunctionDef | ast.ClassDef):
        return []
    if isinstance(statement, ast.AnnAssign):
        return [statement.target, *filter(None, [statement.value])]
    return [node for node in ast.iter_child_nodes(statement) if isinstance(node, ast.expr)]


def operands(node: ast.expr) -> list[ast.expr]:
    """Return the expressions that node is worked out from. A function's name is not one."""
    if isinstance(node, ast.Call):
        owner = [node.func.value] if isinstance(node.func, ast.Attribute) else []
        return [*owner, *node.args]
    if isinstance(node, IMPURE) or hasattr(node, "generators"):
        return [one.iter for one in getattr(node, "generators", [])[:1]]
    return [one for one in ast.iter_child_nodes(node) if isinstance(one, ast.expr)]


def within(nodes: Sequence[ast.expr]) -> Iterator[ast.expr]:
    """Yield each of nodes, and then all that it is worked out from."""
    for node in nodes:
        yield node
        yield from within(operands(node))


@lru_cache(maxsize=4)
def make_probes(script: Script) -> dict[int, list[str]]:
    """Return the expressions to watch, for each statement of a function with written lines."""

    def is_pure(node: ast.AST) -> bool:
        if not isinstance(node, ast.Call):
            return not isinstance(node, IMPURE)
        name = called_name(node)
        return (name in PURE or name.startswith("is")) and name not in script.defined

    def is_probed(node: ast.expr) -> bool:
        parts = list(ast.walk(node))
        has_name = any(isinstance(part, ast.Name) for part in parts)
        return has_name and not isinstance(node, NOT_PROBED) and all(map(is_pure, parts))

    followed = {script.function_at(line) for line in script.own}
    return {
        line: [ast.unparse(node) for node in within(head(statement)) if is_probed(node)][:24]
        for line, statement in script.statements.items()
        if script.function_at(line) in followed and "__name__" not in script.code(line)
    }


def read_steps(script: Script, notes: list[tracer.Step]) -> list[Step]:
    steps = []
    calls: dict[int, list[Step]] = {}  # Those that have not ended, the innermost last
    for time, (number, line, changed, values) in enumerate(notes):
        own = calls.get(number, [])
        if own:
            own[-1].made = changed
            own[-1].next_line = None if values.get("") == tracer.RAISED else line
        if line in script.statements:
            caller = own[0].caller if own else next((c[-1] for c in reversed(calls.values())), None)
            own.append(Step(script.statements[line], values, time, own, caller))
            calls[number] = own
            steps.append(own[-1])
        elif own:
            last = calls.pop(number)[-1]
            last.returned = values.get("", "")
            if last.caller and (call := call_of(script, last)) and last.returned != tracer.RAISED:
                last.caller.values[ast.unparse(call)] = last.returned
                last.caller.results[ast.unparse(call)] = last
    return steps


def call_of(script: Script, step: Step) -> ast.Call | None:
    """Return the call that step runs in, if its caller's statement has only one of that name."""
    function = script.function_at(step.line)
    nodes = within(head(step.caller.statement)) if step.caller else []
    calls = [one for one in nodes if isinstance(one, ast.Call) and called_name(one) == function]
    return calls[0] if len(calls) == 1 else None
