"""Causes that show in what a helper returned, or did to its arguments."""

import ast
import re
from dataclasses import replace

from ...engine.judging.judge import find_miss, judge_calls
from ..evidence.script import assigned_in, called_name
from ..evidence.watched_run import Cause, Evidence

TYPE_NAMES = {
    bool: "True or False",
    int: "a number",
    float: "a number",
    str: "a string",
    list: "a list",
    tuple: "a tuple",
    dict: "a dictionary",
}
CHANGING = {"append", "extend", "insert", "remove", "pop", "sort", "reverse", "clear", "update"}


def first_call_only(evidence: Evidence) -> Cause | None:
    """Return the cause of a call that is right on its own, and wrong after others."""
    if not evidence.miss.call or not evidence.call or evidence.outcome.accident == "timeout":
        return None
    alone = replace(evidence.case, calls=(evidence.call,))
    if find_miss(evidence.trial.problem, alone, evidence.rerun(alone)):
        return None
    hint = f"{evidence.call.function} gets this right on its first call, but not after other calls."
    name, line = lasting_variable(evidence, evidence.call.function)
    if name:
        hint += f" {name} keeps its value from one call to the next: see line {line}."
    return Cause("state_between_calls", "keep a value from one call to the next", hint, line)


def lasting_variable(evidence: Evidence, function: str) -> tuple[str, int | None]:
    script = evidence.script
    node = script.functions.get(function)
    if node is None:
        return "", None
    declared = {
        name: one.lineno
        for one in ast.walk(node)
        if isinstance(one, ast.Global)
        for name in one.names
    }
    local = {one.id for one in assigned_in(node)} | set(script.parameters(function))
    outside = {
        one.id: one.lineno
        for top in script.tree.body
        if isinstance(top, ast.Assign)
        for one in assigned_in(top)
    }
    with_defaults = script.parameters(function)[::-1][: len(node.args.defaults)]
    aliases = {
        ast.unparse(one.targets[0]): one
        for one in ast.walk(node)
        if isinstance(one, ast.Assign) and ast.unparse(one.value) in outside
    }
    for alias, assignment in aliases.items():
        if changes_of(evidence, node, alias, rebinding=False):
            return f"{ast.unparse(assignment.value)}, under the name {alias},", assignment.lineno
    for name in [*declared, *sorted(outside.keys() - local), *with_defaults]:
        if changes_of(evidence, node, name, rebinding=name in declared):
            return name, declared.get(name) or outside.get(name) or node.lineno
    return "", None


def changes_of(evidence: Evidence, function: ast.AST, name: str, rebinding: bool) -> list[int]:
    """Return the lines that ran and changed what name holds, or with rebinding, name itself."""
    lines = []
    for node in ast.walk(function):
        match node:
            case ast.AugAssign(target=ast.Name(id=changed)):
                pass
            case ast.Subscript(value=ast.Name(id=changed), ctx=ast.Store() | ast.Del()):
                pass
            case ast.Call(func=ast.Attribute(ast.Name(id=changed))) if (
                called_name(node) in CHANGING
            ):
                pass
            case ast.Name(id=changed, ctx=ast.Store()) if rebinding:
                pass
            case _:
                continue
        if changed == name and node.lineno in evidence.counts:
            lines.append(node.lineno)
    return sorted(lines)


def parameter_of(evidence: Evidence) -> str:
    """Return the name of the argument that is wrong after the call."""
    index = evidence.miss.argument
    if index is None or evidence.call is None:
        return ""
    return "".join(evidence.script.parameters(evidence.call.function)[index : index + 1])


def wrong_argument(evidence: Evidence) -> Cause | None:
    name, call = parameter_of(evidence), evidence.call
    if not name or call is None or evidence.miss.argument is None:
        return None
    function = evidence.script.functions[call.function]
    assignments = [
        (node, ast.unparse(node.targets[0]))
        for node in ast.walk(function)
        if isinstance(node, ast.Assign) and node.lineno in evidence.counts
    ]
    if evidence.id == "changed_argument":
        summary = "change an argument that they should leave alone"
        for node, target in assignments:
            if ast.unparse(node.value) == name and changes_of(evidence, function, target, False):
                hint = (
                    f"Line {node.lineno} makes no copy: {target} and {name} are one and the same, "
                    f"so a change to {target} changes the caller's {name} too."
                )
                return Cause("changes_argument", summary, hint, node.lineno)
        for line in changes_of(evidence, function, name, False)[:1]:
            hint = f"Line {line} changes {name}, which belongs to the caller."
            return Cause("changes_argument", summary, hint, line)
    elif evidence.miss.got == call.args[evidence.miss.argument]:
        summary = "never change the argument that they should fill in"
        for node, target in assignments:
            if target == name:
                hint = (
                    f"Line {node.lineno} points {name} at something new. "
                    f"The caller's {name} stays as it was."
                )
                return Cause("rebinds_argument", summary, hint, node.lineno)
    return None


def unfilled_argument(evidence: Evidence) -> Cause | None:
    name, call, index = parameter_of(evidence), evidence.call, evidence.miss.argument
    if evidence.id != "wrong_argument" or not name or call is None or index is None:
        return None
    function = evidence.script.functions[call.function]
    if evidence.miss.got != call.args[index] or changes_of(evidence, function, name, False):
        return None
    hint = f"No line that ran stores anything in {name}, so the caller finds it as it was."
    return Cause("argument_unchanged", "never change the argument that they should fill in", hint)


def answer_not_returned(evidence: Evidence) -> Cause | None:
    """Return the cause of a helper that ends at its placeholder on every call."""
    call = evidence.call
    returned = evidence.returns.get(call.function) if call else None
    if (
        evidence.id != "wrong_value"
        or not returned
        or not evidence.script.is_placeholder(returned.line)
    ):
        return None
    cases = evidence.trial.helper_cases(returned.function)
    values = [one.value for case in cases for one in evidence.trial.outcome(case).exchanges[1:]]
    if any(value != evidence.miss.got for value in values):
        return None
    hint = f"Every call returns {returned.returned}, from the placeholder on line {returned.line}."
    if (
        call
        and not call.talk
        and str(evidence.miss.wanted) in "".join(text for text, _ in evidence.writes)
    ):
        hint += " The answer is printed, and printing is not returning."
    return Cause("placeholder_returned", "never return their answer", hint, returned.line)


def one_character(evidence: Evidence) -> Cause | None:
    """Return the one character that a check's wrong calls all have, and no right call has."""
    if evidence.id != "wrong_value" or evidence.call is None:
        return None
    wrong, right = [], set()
    misses = judge_calls(evidence.trial.problem, evidence.case, evidence.outcome)
    for call, miss in zip(evidence.case.calls, misses, strict=False):
        characters = set("".join(one for one in call.args if isinstance(one, str)))
        if miss:
            wrong.append(characters)
        else:
            right |= characters
    telling = set.intersection(*wrong) - right
    if len(telling) != 1 or len(evidence.case.calls) - len(wrong) < 3:
        return None
    [character] = telling
    hint = (
        f"Of this check's {len(evidence.case.calls)} calls, only those with {character!r} go wrong."
    )
    lines = {
        line
        for line in evidence.suspects
        for node in evidence.script.nodes_at(line)
        if isinstance(node, ast.Constant) and isinstance(node.value, str)
        if character.lower() in node.value.lower()
    }
    line = lines.pop() if len(lines) == 1 else None
    return Cause("one_character", "treat one character wrongly", hint, line)


def wrong_type(evidence: Evidence) -> Cause | None:
    call = evidence.call
    if evidence.id not in ("wrong_value", "wrong_argument") or call is None:
        return None
    wanted, got = first_difference(evidence.miss.wanted, evidence.miss.got)
    returned = evidence.returns.get(call.function)
    line = returned.line if returned else None
    if evidence.miss.got is None:
        return returns_nothing(evidence, call.function, line)
    if isinstance(got, str) and got.startswith("\033[") and isinstance(wanted, int):
        return color_for_number(evidence, wanted, got)
    if got in ("<builtin_function_or_method>", "<method>", "<function>"):
        hint = "This is a function itself, not its result: it was named, but never called."
        return Cause("never_called", "leave the parentheses off a call", hint, line)

    kinds = TYPE_NAMES.get(type(wanted)), TYPE_NAMES.get(type(got))
    if kinds[0] == kinds[1] or None in kinds or {type(wanted), type(got)} <= {list, tuple}:
        return None
    if isinstance(wanted, bool) and not isinstance(got, str):
        return None
    hint = f"{got!r:.40} is {kinds[1]}, where {kinds[0]} is due."
    if isinstance(got, str) and re.fullmatch(r"<\w+>", got):
        hint = f"This is a {got[1:-1]}, where {kinds[0]} is due."
    if line and evidence.id == "wrong_value":
        hint += f" Line {line} returned it."
    return Cause("wrong_type", "give a value of the wrong type", hint, line)


def first_difference(wanted: object, got: object) -> tuple[object, object]:
    """Return the first items in which two lists or dictionaries differ, or else both whole."""
    if isinstance(wanted, list | tuple) and isinstance(got, list | tuple):
        pairs = list(zip(wanted, got, strict=False))
    elif isinstance(wanted, dict) and isinstance(got, dict):
        pairs = [(wanted[key], got[key]) for key in wanted if key in got]
    else:
        pairs = []
    return next((first_difference(*pair) for pair in pairs if pair[0] != pair[1]), (wanted, got))


def returns_nothing(evidence: Evidence, function: str, line: int | None) -> Cause | None:
    if line is None:
        return None
    if evidence.script.text(line).startswith("return"):
        hint = f"The return on line {line} gives back None."
    else:
        hint = f"{function} ends after line {line} without a return, so it gives back None."
    answer = str(evidence.miss.wanted)
    printers = [evidence.own_line(lines) for text, lines in evidence.writes if answer in text]
    if evidence.call and not evidence.call.talk and printers and printers[-1]:
        hint += f" Line {printers[-1]} prints, and printing is not returning."
        return Cause("prints_for_return", "print in place of return", hint, printers[-1])
    return Cause("no_return", "return nothing", hint, line)


def color_for_number(evidence: Evidence, wanted: int, got: str) -> Cause:
    script = evidence.script
    constants = [
        (top.targets[0].id, top.value.value)
        for top in script.tree.body
        if isinstance(top, ast.Assign)
        and isinstance(top.targets[0], ast.Name)
        and isinstance(top.value, ast.Constant)
    ]
    code = next((name for name, value in constants if value == got), "This")
    number = next((name for name, value in constants if value == wanted), wanted)
    nodes = [node for line in evidence.suspects for node in script.nodes_at(line)]
    uses = [node.lineno for node in nodes if isinstance(node, ast.Name) and node.id == code]
    hint = f"{code} is a color code, for printing. A number such as {number} is due here."
    return Cause("color_for_number", "use a color code for a status", hint, min(uses, default=None))
