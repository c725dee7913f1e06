"""The classic mistakes that are faults wherever they stand, whatever else is wrong."""

import ast
import re
from collections.abc import Iterator

from ...model import Refusal, kind_of
from ..evidence.script import Script, called_name, leaves
from ..evidence.watched_run import Cause, Evidence
from ..showing.values import quoted

# Calls that only work out a value, and methods that only change their own list
PURE = {"lower", "upper", "strip", "replace", "split", "round", "int", "float", "str", "sorted"}
IN_PLACE = {"append", "extend", "insert", "remove", "sort", "reverse"}
METHOD = re.compile(
    r"lower|upper|strip|split|copy|sort|exit|is(alpha|alnum|digit|lower|upper|space)"
)

# Each id, what a class is told of it, and what goes on from "Line 12"
CLASSICS = {
    "or_chain": (
        'write x == "a" or "b"',
        "has {} on its own after `or` or `and`. Each side needs a whole comparison.",
    ),
    "equals_plus": ("write =+ for +=", "has `=+`, which replaces {} and adds nothing to it."),
    "result_dropped": (
        "throw a result away",
        "works out {} and throws it away: nothing stores, returns or prints it.",
    ),
    "equals_for_assignment": (
        "write == for =",
        "has {}. That only asks whether the two are equal, and changes no variable.",
    ),
    "return_in_loop": (
        "return inside the loop",
        "returns from inside the loop on its first turn, so no other turn ever happens.",
    ),
    "stores_none": (
        "use the None that a list's method returns",
        "uses what {} returns. That method changes its list and returns None.",
    ),
    "never_called": (
        "leave the parentheses off a call",
        "names {} but never calls it, as there are no parentheses after it.",
    ),
    "missing_f": (
        "leave the f off an f-string",
        "has a string with {} in it but no f before it, so the braces stay as they are.",
    ),
}


def find_classic(evidence: Evidence) -> Cause | None:
    """Return a classic that had a part in this run. In a crash, it must have led there."""
    script = evidence.script
    led_there = {*evidence.stack, *evidence.sources}
    changed = set(script.written) - script.own  # A classic is wrong in given code too
    lines = set() if evidence.miss.slip else evidence.suspects | changed
    found = [
        (kind, culprit, code)
        for node in script.parents
        if getattr(node, "lineno", 0) in lines
        for kind, culprit, code in classics_at(script, node)
        if culprit in evidence.counts and has_part(evidence, node)
        if culprit in led_there or evidence.id != "crash"
    ]
    if not found:
        return None
    kind, line, code = max(found, key=lambda one: (one[1] in led_there, -one[1]))
    summary, told = CLASSICS[kind]
    return Cause(kind, summary, f"Line {line} {told.format(code)}", line)


def classics_at(script: Script, node: ast.AST) -> Iterator[tuple[str, int, str]]:
    """Yield the id, the line and the code of the classic that node is, if it is one."""
    parent = script.parents[node]
    match node:
        case ast.BoolOp(values=[ast.Compare(), *rest]):
            bare = [one for one in rest if isinstance(one, ast.Constant) and one.value]
            if bare and bare[0].value is not True:
                yield "or_chain", node.lineno, quoted(bare[0])
        case ast.Assign([target], ast.UnaryOp(ast.UAdd())):
            yield "equals_plus", node.lineno, quoted(target)
        case ast.Expr(ast.Compare(ops=[ast.Eq()]) as value):
            yield "equals_for_assignment", node.lineno, quoted(value)
        case ast.Expr(value) if isinstance(value, ast.BinOp) or called_name(value) in PURE:
            # In a try, int(text) is there for the error that it may raise
            is_own = ast.unparse(getattr(value, "func", value)) in script.defined
            if not is_own and not any(isinstance(one, ast.Try) for one in script.ancestors(node)):
                yield "result_dropped", node.lineno, quoted(value)
        case ast.Call(func=ast.Attribute(attr=name)) if name in IN_PLACE:
            if isinstance(parent, ast.Assign | ast.Return | ast.For):
                yield "stores_none", node.lineno, f"`{name}`"
        case ast.For(body=body) if always_returns(body):
            if not any(isinstance(one, ast.Continue) for one in ast.walk(node)):
                returns = [one.lineno for one in ast.walk(node) if isinstance(one, ast.Return)]
                yield "return_in_loop", max(returns), ""
        case ast.Attribute(owner, name) if METHOD.fullmatch(name) and ast.unparse(owner) != "str":
            if getattr(parent, "func", None) is not node:
                yield "never_called", node.lineno, quoted(node)
        case ast.Constant(str(text)) if called_name(parent) or isinstance(parent, ast.Return):
            if braces := re.search(r"\{[a-z_]\w*[^{}]*\}", text):
                yield "missing_f", node.lineno, f"`{braces[0]}`"


def always_returns(block: list[ast.stmt]) -> bool:
    return any(
        isinstance(one, ast.Return)
        or (isinstance(one, ast.If) and always_returns(one.body) and always_returns(one.orelse))
        for one in block
    )


def has_part(evidence: Evidence, node: ast.AST) -> bool:
    """Return whether a classic that ran may have changed how the case went."""
    script = evidence.script
    if kind_of(evidence.case) is Refusal:  # Only a function that may refuse something counts
        top = [node, *script.ancestors(node)][-2]
        tests = [one for one in ast.walk(top) if isinstance(one, ast.If)]
        inside = [one for test in tests for one in ast.walk(test)]
        if isinstance(top, ast.FunctionDef) and not any(map(leaves, inside)):
            return False
    match node:
        case ast.Expr(ast.Call(ast.Attribute(value=ast.Name() as owner)) as call):
            steps = [step for step in evidence.steps if step.statement is node]
            return not steps or any(step.value(call) != step.value(owner) for step in steps)
    return True
