"""Put into a sentence what a line did, with the values that it had."""

import ast
import copy
import re

from ...engine.process.tracer import RAISED
from ...engine.shared.text import cut
from ..evidence.script import variables_in
from ..evidence.trace import Step, head, operands
from ..evidence.watched_run import Evidence

OPERATORS = (ast.Compare, ast.BinOp, ast.BoolOp, ast.UnaryOp, ast.IfExp, ast.Tuple, ast.List)
LONGEST_CODE = 70
LONGEST_OPERAND = 32
LONGEST_ACCOUNT = 20


def quoted(node: ast.AST) -> str:
    code = ast.unparse(node).partition("\n")[0]
    return f"`{cut(code, LONGEST_CODE)}`"


def joined(words: list[str]) -> str:
    """Return "a, b and c"."""
    return " and ".join(filter(None, [", ".join(words[:-1]), *words[-1:]]))


def is_known(value: str) -> bool:
    return value not in ("", RAISED) and not value.startswith(("(the module", "(an "))


def is_short(value: str) -> bool:
    return is_known(value) and len(value) <= LONGEST_OPERAND and "\\x1b" not in value


def with_values(node: ast.expr, step: Step) -> ast.expr:
    """Return a copy of node in which each operand is its value, where that is known."""
    twin = copy.deepcopy(node)

    class Filler(ast.NodeTransformer):
        def visit(self, one: ast.AST) -> ast.AST:
            if isinstance(one, ast.JoinedStr):
                return one
            if isinstance(one, ast.expr) and one in parts:
                is_whole = not isinstance(one, OPERATORS) or one in indexes
                if is_whole and is_short(step.value(one)):
                    return ast.Name(step.value(one))
                parts.update(operands(one))
            return self.generic_visit(one)

    parts = set(operands(twin))
    indexes = {one.slice for one in ast.walk(twin) if isinstance(one, ast.Subscript)}
    Filler().visit(twin)
    return twin


def worked_out(node: ast.expr, step: Step) -> str:
    """Return "`a < b` was `5 < 7`", or nothing if no value in node is known."""
    match node:
        case ast.Call(ast.Attribute(ast.Subscript() as item), []):  # The index tells more
            node = item
    code, value = ast.unparse(node), step.value(node)
    if isinstance(node, ast.Name):
        return f"`{code}` was {value}" if is_known(value) else ""
    filled = ast.unparse(with_values(node, step))
    if filled == code or len(filled) > 100:
        return ""
    if len(code) > LONGEST_CODE:
        return f"it worked out `{filled}`"
    is_lookup = isinstance(node, ast.Subscript) and is_short(value)
    return f"`{code}` was `{filled}`" + (f", which is {value}" if is_lookup else "")


def listed(nodes: list[ast.expr], step: Step) -> str:
    """Return "`a` was 1 and `b` was 2"."""
    values = {quoted(node): step.value(node) for node in nodes}
    whole = {code: one for code, one in values.items() if is_known(one) and one[-3:] != "..."}
    return joined([f"{code} was {value}" for code, value in whole.items()][:3])


def variables_at(step: Step) -> str:
    names = sorted({name for node in head(step.statement) for name in variables_in(node)})
    return listed([ast.Name(name) for name in names], step)


def tell_origin(evidence: Evidence, step: Step, name: str) -> str:
    """Return what step did to the variable name or, with no name, how it gave the result."""
    statement, line = step.statement, step.line
    value = getattr(statement, "value", None)
    working = worked_out(value, step) if value and not isinstance(value, ast.Name) else ""
    ending = f": {working}." if working else "."
    if name:
        now = step.made.get(name) or step.values.get(name, "")
        turns = [one.made.get(name) for one in step.earlier if one.statement is statement]
        made = [one for one in turns if one and is_short(one)]
        if 1 < len(made) == len(turns) <= 6 and name in variables_in(statement):
            return f"Line {line} ran {len(made)} times, and made `{name}` {joined(made)}."
        if name not in step.made and name in variables_in(statement):
            is_sum = isinstance(statement, ast.AugAssign) or isinstance(value, ast.BinOp)
            return f"Line {line} left `{name}` at {now}{ending}" if is_sum and working else ""
        if not is_known(now) or now.endswith("...") or "\\x1b" in now:
            return f"Line {line} changed `{name}`{ending}" if working else ""
        if isinstance(statement, ast.AugAssign | ast.Expr) and is_short(step.values.get(name, "")):
            change = f"changed `{name}` from {step.values[name]} to {now}"
            return f"Line {line} {change}{'.' if isinstance(statement, ast.Expr) else ending}"
        if evidence.stack and re.fullmatch(r"'\d+'", now):
            return f"Line {line} set `{name}` to {now}, which is text and not a number."
        return f"Line {line} set `{name}` to {now}{ending}"
    if isinstance(statement, ast.Return) and is_known(step.returned):
        return f"Line {line} returned {step.returned}{ending}"
    if line == evidence.printer:
        values = variables_at(step)
        return f"Line {line} printed this{' when ' * bool(values)}{values}."
    return ""


def failed_values(step: Step) -> str:
    """Return the values of the expression that raised an exception in step."""
    return listed(operands(step.failed), step) if step.failed else variables_at(step)


def tell_tests(tests: list[Step]) -> str:
    """Return how one test went, or several that were all False, or a loop with no turns."""
    tests = [step for step in tests if isinstance(step.statement, ast.If)] or tests[:1]
    last = tests[-1]
    statement, lines = last.statement, sorted({step.line for step in tests})
    if len(lines) > 1:
        values = variables_at(last) if len({variables_at(step) for step in tests}) == 1 else ""
        told = f"None of the tests on lines {joined(list(map(str, lines)))} was True"
        return f"{told}{' when ' * bool(values)}{values}."
    test = head(statement)[-1]
    working = worked_out(test, last)
    if not isinstance(statement, ast.If):
        what = "ended" if last.has_turns else "never ran"
        return f"The loop on line {last.line} {what}{': ' * bool(working)}{working}."
    if len(tests) > 1:
        return f"On line {last.line}, {quoted(test)} was {last.held} every time."
    is_echo = re.search(r"^`.* == (.+)` was `\1 == \1`$", working)  # As in 'T' == 'T'
    if is_echo or not working.startswith("`") or working.endswith(("True", "False")):
        values = "" if is_echo or isinstance(test, ast.Name) else variables_at(last)
        return f"On line {last.line}, {quoted(test)} was {last.held}{': ' * bool(values)}{values}."
    return f"On line {last.line}, {working}, which is {last.held}."


def tell_run(evidence: Evidence) -> str:
    """Return the whole account: what the student's lines did, in order. Its middle is left out."""
    lines = []
    for step in evidence.steps:
        if evidence.is_suspect(step.line) and step.held is not None:
            lines.append(tell_tests([step]))
        elif evidence.is_suspect(step.line):
            made = [f"set `{name}` to {now}" for name, now in step.made.items() if is_known(now)]
            if isinstance(step.statement, ast.Return) and is_known(step.returned):
                made.append(f"returned {step.returned}")
            lines += [f"Line {step.line} {joined(made)}."] if made else []
    if evidence.is_cut:
        lines[LONGEST_ACCOUNT:] = ["..."]
    elif len(lines) > LONGEST_ACCOUNT:
        lines[LONGEST_ACCOUNT // 2 : -LONGEST_ACCOUNT // 2] = ["..."]
    return "\n".join(lines)
