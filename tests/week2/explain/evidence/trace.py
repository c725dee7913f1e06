"""The statements that a watched run went through, each with the values that were in it."""

import ast
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from ...engine.process import tracer
from .script import TOP, Script, called_name, span

# What the tracer may call in order to learn a value, since it changes nothing
PURE_NAMES = """
    abs chr float int len list max min ord range round set sorted str sum tuple type count endswith
    find get index join lower lstrip replace rstrip split startswith strip upper
"""
PURE = set(PURE_NAMES.split())
IMPURE = (ast.NamedExpr, ast.Lambda, ast.comprehension, ast.Await, ast.Yield, ast.YieldFrom)
NOT_PROBED = (ast.Constant, ast.Slice, ast.Starred, ast.JoinedStr, ast.FormattedValue, ast.Tuple)


@dataclass(eq=False)
class Step:
    """A statement, as it ran once. Values has those of its expressions, by their code."""

    statement: ast.stmt
    values: dict[str, str]
    time: int  # Its place among the tracer's notes
    earlier: list["Step"]  # The steps of this call of its function, which go on to grow
    place: int  # Among those
    caller: "Step | None"
    made: dict[str, str] = field(default_factory=dict)  # The variables that it changed
    results: dict[str, "Step"] = field(default_factory=dict)  # How its calls ended, by their code
    returned: str = ""  # If it was the last of its call

    @property
    def line(self) -> int:
        return self.statement.lineno

    def before(self) -> Iterator["Step"]:
        """Yield the earlier steps of the same call, the latest first."""
        return reversed(self.earlier[: self.place])

    @property
    def following(self) -> "Step | None":
        return next(iter(self.earlier[self.place + 1 : self.place + 2]), None)

    @property
    def held(self) -> bool | None:
        """Return whether the condition of an if was true, if that is known."""
        statement, following = self.statement, self.following
        if not isinstance(statement, ast.If) or self.returned == tracer.RAISED:
            return None
        if statement.body[0].lineno == statement.lineno or not (following or self.returned):
            return {"True": True, "False": False}.get(self.value(statement.test))
        return following is not None and following.statement is statement.body[0]

    @property
    def has_turns(self) -> bool:
        """Return whether the body of a loop ever ran in this call."""
        return any(step.line in span(self.statement)[1:] for step in self.earlier)

    @property
    def failed(self) -> ast.expr | None:
        """Return the innermost expression that raises an exception, if one is known to."""
        nodes = [node for node in within(head(self.statement)) if operands(node)]
        raising = [node for node in nodes if self.value(node) == tracer.RAISED]
        inner = [one for one in raising if not any(part in raising for part in operands(one))]
        return next(iter(inner), None)

    def value(self, node: ast.expr) -> str:
        return self.values.get(ast.unparse(node), "")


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


def make_probes(script: Script) -> dict[int, list[str]]:
    """Return the expressions to watch, for each statement of a function with written lines."""

    def is_pure(node: ast.AST) -> bool:
        if not isinstance(node, ast.Call):
            return not isinstance(node, IMPURE)
        name = called_name(node)
        return (name in PURE or name.startswith("is")) and name not in script.defined

    followed = {script.function_at(line) for line in script.own} - {TOP}
    probes = {}
    for line, statement in script.statements.items():
        if line in script.own or script.function_at(line) in followed:
            nodes = [node for node in within(head(statement)) if not isinstance(node, NOT_PROBED)]
            pure = [ast.unparse(node) for node in nodes if all(map(is_pure, ast.walk(node)))]
            probes[line] = list(dict.fromkeys(pure))[:20]
    return probes


def read_steps(script: Script, notes: list[tracer.Step]) -> list[Step]:
    steps = []
    calls: dict[int, list[Step]] = {}  # Those that have not ended, the innermost last
    for time, (number, line, changed, values) in enumerate(notes):
        own = calls.get(number, [])
        if own:
            own[-1].made = changed
        if line in script.statements:
            caller = own[0].caller if own else next((c[-1] for c in reversed(calls.values())), None)
            own.append(Step(script.statements[line], values, time, own, len(own), caller))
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
