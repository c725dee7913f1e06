"""Causes that show in what a helper returned, or did to its arguments."""

import ast

from ...engine.process.tracer import spell
from ..evidence.script import TOP, assigned_in, called_name, leaves
from ..evidence.trace import head, within
from ..evidence.watched_run import Cause, Evidence
from ..showing.choosing import tell_skipped
from ..showing.hints import kind_of_value


def first_call_only(evidence: Evidence) -> Cause | None:
    """Return the cause of a call that is right on its own, and wrong after others."""
    if not evidence.call or len(evidence.case.calls) == 1:
        return None
    script, function = evidence.script, evidence.call.function
    hint = f"{function} gets this right on its first call, but not after other calls."
    summary = "keep a value from one call to the next"

    changed = {name for step in evidence.steps for name in step.made}
    for name in assigned_in(script.tree):
        if name.id in changed and script.function_at(name.lineno) == TOP:
            hint += f" `{name.id}` on line {name.lineno} keeps its value from call to call."
            return Cause("state_between_calls", summary, hint, name.lineno)
    return Cause("state_between_calls", summary, hint)


def handed_wrong_value(evidence: Evidence) -> Cause | None:
    """Return the own line that made a wrong value, which a given line passes to a helper."""
    script, right_calls = evidence.script, list(evidence.case.helpers)
    for step in evidence.steps:
        for node in within(head(step.statement)):
            right = next((one for one in right_calls if one.function == called_name(node)), None)
            if right is None or not isinstance(node, ast.Call):
                continue
            if step.line in script.own:  # A call of the student's may rightly be another
                return None
            right_calls.remove(right)
            for argument, wanted in zip(node.args, map(spell, right.args), strict=False):
                if (got := step.value(argument)) in ("", wanted):
                    continue
                maker, name = next(evidence.makers(step, [argument]), (step, ""))
                if not name or maker.line not in evidence.suspects:
                    return None
                hint = f"After line {maker.line}, `{name}` is {got}, "
                hint += f"but {right.function} needs {wanted}."
                summary = f"give {right.function} a wrong value"
                return Cause("wrong_handover", summary, hint, maker.line)
    return None


def rebinds_argument(evidence: Evidence) -> Cause | None:
    name, call, index = evidence.parameter, evidence.call, evidence.miss.argument
    if evidence.id != "wrong_argument" or not call or evidence.miss.got != call.args[index or 0]:
        return None
    summary = "never change the argument that they should fill in"
    for step in evidence.steps:
        if [ast.unparse(one) for one in getattr(step.statement, "targets", [])] == [name]:
            hint = f"Line {step.line} makes a new `{name}`, so the one passed in never changes."
            return Cause("rebinds_argument", summary, hint, step.line)
    return None


def wrong_return(evidence: Evidence) -> Cause | None:
    """Return the cause of a helper that hands back None, its placeholder or another type."""
    call, miss, script = evidence.call, evidence.miss, evidence.script
    is_returned = evidence.id in ("wrong_value", "wrong_type") and miss.argument is None
    if not call or call.function not in evidence.returns or not is_returned:
        return None
    line, value = evidence.returns[call.function]
    body = [n for n in script.statements if script.function_at(n) == call.function]
    returns = [n for n in body if isinstance(script.statements[n], ast.Return)]
    is_placeholder = returns == [line] and script.is_placeholder(line)

    answers = {str(miss.wanted), str(miss.wanted).removesuffix(".0")}
    printers = [
        lines for text, lines, _ in evidence.writes if answers & {text.strip(), *text.split()}
    ]
    if printers and (miss.got is None or is_placeholder) and not call.talk:
        hint = f"Line {printers[-1][0]} prints the answer, but printing is not returning."
        hint += f" {call.function} returns {value}."
        return Cause("prints_for_return", "print in place of return", hint, printers[-1][0])
    if miss.got is None:
        if line in returns:
            return None  # The lines that led to it tell more
        hint = f"{call.function} came to its end without a `return`, so it gave back None."
        lines = [*tell_skipped(evidence, leaves), hint]
        return Cause("no_return", "return nothing", "\n".join(lines))
    if is_placeholder:
        hint = f"Line {line} is still the starter's placeholder, and returns {value}."
        return Cause("placeholder_returned", "never return their answer", hint, line)
    own, due = kind_of_value(miss.got), kind_of_value(miss.wanted)
    if own != due:
        hint = f"Line {line} returns {own}, but it should return {due}."
        return Cause("wrong_type", "give a value of the wrong type", hint, line)
    return None
