"""Tell what a program did with its input: where its values came from, and what chose them."""

import ast
from collections.abc import Iterator
from itertools import takewhile

from ...engine.process.tracer import RAISED
from ...engine.shared.text import count, cut
from ..evidence.script import Script, called_name, span
from ..evidence.trace import Step, head, operands, within
from ..evidence.watched_run import ENDLESS, Evidence
from ..search.edits import swapped

OPERATORS = (ast.Compare, ast.BinOp, ast.BoolOp, ast.UnaryOp, ast.IfExp, ast.Tuple, ast.List)
LONGEST_CODE = 60
LONGEST_OPERAND = 32


def tell_values(evidence: Evidence, room: int) -> list[str]:
    """Return at most room lines on the run."""
    script = evidence.script
    if evidence.id in ENDLESS:
        loop = evidence.endless_loop
        turns = [step for step in evidence.steps if step.statement is loop]
        return tell_loop(script, turns[-1], is_endless=True) if turns else []

    sources = [(step, name) for step, name in evidence.sources if step.line in script.own]
    sources = [(step, name) for step, name in sources if evidence.is_suspect(step.line)] or sources
    steps = [step for step, _ in sources] or list(filter(None, [evidence.last_step]))
    loop_lines = next((tell_loop(script, loop) for loop in loops_behind(evidence, steps)), [])
    if evidence.case.quantities:  # The counts are right, or their own hint says otherwise
        loop_lines = []
    by_line = {step.line: tell_origin(evidence, step, name) for step, name in reversed(sources)}
    origins = list(filter(None, (by_line.pop(step.line, "") for step, _ in sources)))
    conditions = [tell_condition(evidence, step) for step in deciding(evidence, steps)]
    lines = [*origins[: 2 if loop_lines else 4], *conditions]
    if loop_lines and len(lines) + len(loop_lines) > room:
        lines = [*origins[:1], *conditions[-1:]]
    return lines + loop_lines if len(lines + loop_lines) <= room else lines[:room]


def quoted(node: ast.AST) -> str:
    code = ast.unparse(node).partition("\n")[0]
    return f"`{cut(code, LONGEST_CODE)}`"


def worked_out(script: Script, node: ast.expr, step: Step) -> str:
    """Return "`a < b` was `5 < 7`", or nothing if no value in node is known."""

    def known(nodes: list[ast.expr]) -> Iterator[tuple[ast.AST, ast.AST]]:
        for one in nodes:
            value = "" if isinstance(one, OPERATORS) else step.value(one)
            if is_short(value):
                yield one, ast.Name(value)
            elif not isinstance(one, ast.JoinedStr):
                yield from known(operands(one))

    if isinstance(node, ast.Name):
        return f"{quoted(node)} was {step.value(node)}" if is_known(step.value(node)) else ""
    swaps = {} if isinstance(node, ast.JoinedStr) else dict(known(operands(node)))
    code = swapped(script, swaps, node)
    return f"{quoted(node)} was `{code}`" if code != ast.unparse(node) and len(code) < 90 else ""


def is_known(value: str) -> bool:
    return value not in ("", RAISED, "<module>")


def is_short(value: str) -> bool:
    return is_known(value) and len(value) <= LONGEST_OPERAND and "\\x1b" not in value


def listed(nodes: list[ast.expr], step: Step) -> str:
    """Return "`a` was 1 and `b` was 2"."""
    values = {quoted(node): step.value(node) for node in nodes}
    told = [f"{code} was {value}" for code, value in values.items() if is_known(value)]
    return " and ".join(told[:3])


def tell_origin(evidence: Evidence, step: Step, name: str) -> str:
    """Return what step did to the variable name or, with no name, how it gave the result."""
    statement, line = step.statement, step.line
    value = getattr(statement, "value", None)
    working = worked_out(evidence.script, value, step) if value else ""
    if isinstance(statement, ast.For) and name:
        return ""
    if name:
        now = step.made.get(name) or step.values.get(name, "")
        done = (
            f"set `{name}` to {now}"
            if is_known(now) and not now.endswith("...")
            else f"set `{name}`"
        )
        if isinstance(statement, ast.Assign) and isinstance(statement.targets[0], ast.Name):
            return f"Line {line} {done}: {working}." if working else f"Line {line} {done}."
        return f"Line {line}, {quoted(statement)}, {done}."
    if isinstance(statement, ast.Return) and is_known(step.returned):
        if step.returned == "None" and not working:
            return ""
        if isinstance(value, ast.Name):
            return f"Line {line} returned `{value.id}`, which was {step.returned}."
        return f"Line {line} returned {step.returned}{': ' * bool(working)}{working}."

    nodes = list(within(head(statement)))
    names: list[ast.expr] = [one for one in nodes if isinstance(one, ast.Name)]
    names = [one for one in names if isinstance(getattr(one, "ctx", 0), ast.Load)]
    if evidence.id == "crash" and step.failed and (values := listed(operands(step.failed), step)):
        return f"On line {line}, {quoted(step.failed)} failed: {values}."
    values = listed([one for one in names if not ast.unparse(one).isupper()], step)
    if values and line == evidence.printer:
        return f"Line {line} printed this when {values}."
    return f"On line {line}, {values}." if values and evidence.id == "crash" else ""


def outcome_of(step: Step) -> bool | None:
    """Return whether the condition of an if held, if that is known."""
    statement, following = step.statement, step.following
    if not isinstance(statement, ast.If) or step.returned == RAISED:
        return None
    if statement.body[0].lineno == statement.lineno or not (following or step.returned):
        return {"True": True, "False": False}.get(step.value(statement.test))
    return following is not None and following.statement is statement.body[0]


def deciding(evidence: Evidence, steps: list[Step]) -> list[Step]:
    """Return the tests that chose the first of steps to have any, or else the exits not taken."""
    script = evidence.script

    def is_told(step: Step) -> bool:
        return outcome_of(step) is not None and step.line in script.own

    for step in steps[:3]:
        around = {step.statement, *script.ancestors(step.statement)}
        tests = [one for one in [step, *step.before()] if one.statement in around and is_told(one)]
        if tests:  # An else is chosen by the test before it too
            last = tests[0]
            earlier = [one for one in list(last.before())[:1] if one in tests]
            return [*earlier, last] if not outcome_of(last) else [last]

    end = evidence.last_step.time if evidence.last_step else -1
    latest = {step.line: step for step in evidence.steps if step.time <= end and is_told(step)}
    suspects = [step for step in latest.values() if evidence.is_suspect(step.line)]
    exits = [step for step in suspects if may_leave(step.statement)]
    if not (evidence.call or evidence.case.status):  # It got past its refusals, as it should
        exits, suspects = [], [step for step in suspects if step not in exits]
    return sorted(exits or suspects[-1:], key=lambda step: step.time)[-3:]


def may_leave(statement: ast.stmt) -> bool:
    nodes = [node for inner in getattr(statement, "body", []) for node in ast.walk(inner)]
    ways = ast.Return | ast.Break | ast.Raise
    return any(isinstance(node, ways) or called_name(node) == "exit" for node in nodes)


def tell_condition(evidence: Evidence, step: Step) -> str:
    statement = step.statement
    assert isinstance(statement, ast.If)
    working = worked_out(evidence.script, statement.test, step)
    told = f"{working}, {outcome_of(step)}"
    if not working or working.endswith(("True", "False")):
        told = f"{quoted(statement.test)} was {outcome_of(step)}"
    always = " It was so on every case." if is_constant(evidence, step) else ""
    return f"On line {step.line}, {told}.{always}"


def is_constant(evidence: Evidence, step: Step) -> bool:
    """Return whether an if went the same way throughout the public calls of its function."""
    statement = step.statement
    assert isinstance(statement, ast.If)
    first = statement.body[0]
    is_elif = evidence.script.text(step.line).startswith("elif")
    if is_elif or first.lineno == step.line or len(span(statement.test)) > 1:
        return False
    tested, entered = (evidence.totals.get(line, 0) for line in (step.line, first.lineno))
    is_counted_once = len(span(first)) == 1 or isinstance(first, ast.If)
    return tested > 2 and (
        is_counted_once and entered == tested if outcome_of(step) else not entered
    )


def loops_behind(evidence: Evidence, steps: list[Step]) -> Iterator[Step]:
    """Yield the last test of each outermost loop of the student's that ran up to one of steps."""
    script = evidence.script
    for step in steps[:2]:
        for one in [step, *step.before()]:
            loop = one.statement
            is_outermost = isinstance(loop, ast.For | ast.While) and not script.loop_around(loop)
            if is_outermost and evidence.is_suspect(one.line) and len(span(loop)) > 1:
                yield one


def tell_loop(script: Script, last: Step, is_endless: bool = False) -> list[str]:
    """Return the variables at the end of the turns of the loop whose latest test is last."""
    loop = last.statement
    assert isinstance(loop, ast.For | ast.While)

    def is_inside(step: Step) -> bool:
        return step.line in span(loop)

    steps = [*takewhile(is_inside, last.before())][::-1]
    steps += takewhile(is_inside, last.earlier[last.place :])
    turns: list[dict[str, str]] = []
    for step in steps:
        following = step.following
        if step.statement is loop and following and following.statement is loop.body[0]:
            turns.append({})
        if turns:
            turns[-1].update(step.made)

    source = loop.iter if isinstance(loop, ast.For) else loop.test
    if not turns:
        working = worked_out(script, source, steps[0])
        is_known = last.following or last.returned not in ("", RAISED)
        told = f"The loop on line {loop.lineno} ran no times{': ' * bool(working)}{working}."
        return [told] if is_known else []

    names = list(dict.fromkeys(name for turn in turns for name in turn))[:5]
    values: dict[str, str] = {}
    for step in [*steps[0].before()][::-1]:
        values.update(step.made)
    rows = []
    for number, turn in enumerate(turns, start=1):
        values.update(turn)
        values = {name: cut(value, LONGEST_OPERAND + 8) for name, value in values.items()}
        row = ", ".join(f"{name} = {values[name]}" for name in names if name in values)
        rows.append(f"  turn {number}: {row or 'no variable has changed'}")
    if is_endless:
        working = worked_out(script, source, last)
        still = f"At turn {len(turns)}, {working}." if working else "Its first turns:"
        return [still, *rows[:2]]
    some = "these turns" if len(rows) > 3 else "each"
    heading = f"The loop on line {loop.lineno} ran {count(len(turns), 'time')}. After {some}:"
    return [heading, *(rows if len(rows) <= 3 else [*rows[:2], rows[-1]])]
