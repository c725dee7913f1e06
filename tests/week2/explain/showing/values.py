"""Put into a sentence what a line did, with the values that it had."""

import ast
import re
from collections.abc import Iterable
from itertools import islice

from ...engine.process.tracer import RAISED
from ...engine.shared.text import cut
from ..evidence.script import variables_in
from ..evidence.trace import Clue, Step, head, operands
from ..evidence.watched_run import Evidence

OPERATORS = (ast.Compare, ast.BinOp, ast.BoolOp, ast.UnaryOp, ast.IfExp, ast.Tuple, ast.List)
LONGEST_CODE = 70
LONGEST_OPERAND = 32
LONGEST_ACCOUNT = 20


def quoted(node: ast.AST) -> str:
    return f"`{cut(ast.unparse(node), LONGEST_CODE)}`"


def joined(words: list[str]) -> str:
    """Return "a, b and c"."""
    return " and ".join(filter(None, [", ".join(words[:-1]), *words[-1:]]))


def is_shown(value: str, most: int = LONGEST_CODE) -> bool:
    """Return whether value is known, whole, and fit to be read."""
    is_known = value not in ("", RAISED) and not value.startswith(("(the module", "(an "))
    return is_known and len(value) <= most and not value.endswith("...") and "\\x1b" not in value


def with_values(node: ast.expr, step: Step) -> str:
    """Return the code of node with the value of each operand in its place, where that is known."""
    twin = ast.parse(ast.unparse(node), mode="eval").body  # Quicker than a deep copy
    parts = set(operands(twin))
    indexes = {one.slice for one in ast.walk(twin) if isinstance(one, ast.Subscript)}

    class Filler(ast.NodeTransformer):
        def visit(self, one: ast.AST) -> ast.AST:
            if isinstance(one, ast.expr) and one in parts and not isinstance(one, ast.JoinedStr):
                is_whole = one in indexes or not isinstance(one, OPERATORS)
                if is_whole and is_shown(step.value(one), LONGEST_OPERAND):
                    return ast.Name(step.value(one))
                parts.update(operands(one))
            return self.generic_visit(one)

    return ast.unparse(Filler().visit(twin))


def worked_out(node: ast.expr, step: Step) -> str:
    """Return "`a < b` was `5 < 7`", or nothing if no value in node is known."""
    match node:
        case ast.Call(ast.Attribute(ast.Subscript() as item), []):  # The index tells more
            node = item
    code, value = ast.unparse(node), step.value(node)
    if isinstance(node, ast.Name):
        return f"`{code}` was {value}" if is_shown(value) else ""
    filled = with_values(node, step)
    if filled == code or isinstance(node, ast.JoinedStr) or len(filled) > 100:
        return ""
    if len(code) > LONGEST_CODE:
        return f"it worked out `{filled}`"
    is_lookup = isinstance(node, ast.Subscript) and is_shown(value, LONGEST_OPERAND)
    return f"`{code}` was `{filled}`" + (f", which is {value}" if is_lookup else "")


def listed(nodes: list[ast.expr], step: Step) -> str:
    """Return "`a` was 1 and `b` was 2"."""
    values = {quoted(node): step.value(node) for node in nodes}
    return joined([f"{code} was {one}" for code, one in values.items() if is_shown(one)][:3])


def variables_at(step: Step) -> str:
    names = sorted({name for node in head(step.statement) for name in variables_in(node)})
    return listed([ast.Name(name) for name in names], step)


def sentence(start: str, link: str, rest: str) -> str:
    return f"{start}{link}{rest}." if rest else f"{start}."


def tell(evidence: Evidence, clue: Clue) -> str:
    """Return what a step did to the clue's variable or, with none, how it went. Or nothing."""
    step, name = clue
    value = getattr(step.statement, "value", None)
    working = worked_out(value, step) if value and not isinstance(value, ast.Name) else ""
    if name:
        change = change_in(step, name)
        if evidence.stack and re.search(r" to '\d+'$", change):
            return f"Line {step.line} {change}, which is text and not a number."
        if isinstance(step.statement, ast.Expr) and " from " in change:
            working = ""  # A method's effect shows in the change
        is_idle = not change or (change == f"changed `{name}`" and not working)
        return "" if is_idle else sentence(f"Line {step.line} {change}", ": ", working)
    if step.held is not None:
        return tell_test(step)
    if isinstance(step.statement, ast.Return) and step.returned not in ("", RAISED):
        result = step.returned if is_shown(step.returned) else "the result"
        return sentence(f"Line {step.line} returned {result}", ": ", working)
    if step is evidence.last_step and step.line == evidence.printer:
        return sentence(f"Line {step.line} printed this", " when ", variables_at(step))
    return ""


def change_in(step: Step, name: str) -> str:
    """Return what completes "Line 12 ...", or nothing if the variable stayed as it was."""
    statement, before = step.statement, step.values.get(name, "")
    now = step.made.get(name, before)
    if not is_shown(now):
        return f"changed `{name}`" if name in step.made else ""
    if name not in variables_in(statement) or step.is_test or not before:
        return f"set `{name}` to {now}"
    if name not in step.made:
        is_sum = any(isinstance(one, ast.AugAssign | ast.BinOp) for one in ast.walk(statement))
        return f"left `{name}` at {now}" if is_sum else ""
    start = f" from {before}" if is_shown(before, LONGEST_OPERAND) else ""
    return f"changed `{name}`{start} to {now}"


def tell_test(step: Step) -> str:
    test, line = head(step.statement)[-1], step.line
    working = worked_out(test, step)
    if not isinstance(step.statement, ast.If):
        if step.held:
            return working and f"In the loop on line {line}, {working}."
        what = "ended" if any(one.held for one in step.turns) else "never ran"
        return sentence(f"The loop on line {line} {what}", ": ", working)
    if working.startswith("`") and not working.endswith(("True", "False")):
        return f"On line {line}, {working}, which is {step.held}."
    values = "" if isinstance(test, ast.Name) else variables_at(step)
    return sentence(f"On line {line}, {quoted(test)} was {step.held}", " when ", values)


def tell_turns(evidence: Evidence, clue: Clue) -> str:
    """Return what tell does, and what it has in common with the other times that its line ran."""
    step, turns = clue.step, clue.step.turns
    told = tell(evidence, clue)
    if len(turns) == 1 or evidence.id == "not_refused":  # There, one turn is the one that matters
        return told
    if isinstance(step.statement, ast.If) and all(one.held == step.held for one in turns):
        return f"On line {step.line}, {quoted(step.statement.test)} was {step.held} every time."
    if step is turns[-1] and not step.is_test and clue.name:
        return told.replace(f"{step.line} ", f"{step.line} ran {len(turns)} times, and last ", 1)
    return told


def tell_all_false(tests: list[Step]) -> str:
    tests = sorted(tests, key=lambda step: step.line)
    lines = joined([str(step.line) for step in tests])
    code = joined([quoted(head(step.statement)[0]) for step in tests])
    values = variables_at(tests[0]) if len(set(map(variables_at, tests))) == 1 else ""
    start = f"On lines {lines}, {code}" if len(code) <= 100 else f"The tests on lines {lines}"
    return sentence(f"{start} were False", " when ", values)


def tell_run(evidence: Evidence) -> str:
    """Return the whole account: what the student's lines did, in order. Its middle is left out."""

    def first_sentences(clues: Iterable[Clue]) -> list[str]:
        sentences = filter(None, (tell(evidence, clue) for clue in clues))
        return list(islice(sentences, LONGEST_ACCOUNT + 1))

    steps = [step for step in evidence.steps if step.line in evidence.suspects]
    clues = [Clue(step, name) for step in steps for name in step.made or [""]]
    lines, half = first_sentences(clues), LONGEST_ACCOUNT // 2
    if evidence.is_cut:
        lines[LONGEST_ACCOUNT:] = ["..."]
    elif len(lines) > LONGEST_ACCOUNT:
        lines[half:] = ["...", *reversed(first_sentences(reversed(clues))[:half])]
    return "\n".join(lines)
