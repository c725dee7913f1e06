"""Decide whether an outcome is what a case asks for, and say why not."""

import math
import re
import shlex
import signal
from collections.abc import Callable
from dataclasses import replace

from ..model import Call, Case, Failure, Free, Problem, Talk, Typed, typed_lines
from . import colors
from .child import plain
from .excerpts import brief, contrast
from .runner import OUTPUT_BYTES, Exchange, Outcome

# Turns output into the form in which it is compared and shown
View = Callable[[str], str]

EXCEPTION_HINTS = {
    "IndexError": "Something was looked up past the end of a list or string.",
    "NameError": "Check the spelling, and that the name has a value before this line runs.",
    "TypeError": "Check the type of each value on this line. Does every function return one?",
    "ValueError": "Check that text has the right form before you convert it.",
    "ZeroDivisionError": "What could make the divisor 0 for this input?",
}


def judge(problem: Problem, case: Case, outcome: Outcome, hint: str = "") -> Failure | None:
    """Return why outcome fails case, or None. The hint goes with a wrong answer."""
    view: View = colors.tag if problem.colored else str
    if case.calls:
        return judge_calls(problem, case, outcome, view, hint)

    said = outcome.exchanges[0].said
    if case.status == 1:
        expected = "(any error message)"
        actual = transcript([*map(view, said)], typed_lines(case.talk))
        failure = find_accident(outcome) or judge_refusal(outcome, hint)
        if outcome.accident == "waiting":
            failure = Failure("asked for input instead of refusing with exit status 1", hint)
    else:
        expected, actual, failure = compare(case.talk, said, view, hint, is_whole=True)
        if case.status is not None or outcome.accident != "waiting":
            failure = find_accident(outcome) or failure
        if not failure and case.status == 0 and outcome.status != 0:
            failure = Failure(f"ended with exit status {outcome.status}, not 0")
    if not failure:
        return None

    context = [f"command: {brief(shlex.join(['python', problem.script, *case.args]))}"]
    context += [f"{name} holds: {brief(text.splitlines()[0])}" for name, text in used(case)]
    if outcome.stderr.strip() and outcome.accident != "flood":
        context.append(f'stderr: "{brief(outcome.stderr)}"')
    return explain(failure, context, case.talk, expected, actual)


def used(case: Case) -> list[tuple[str, str]]:
    """Return the data file that a run reads: the first of those that the case brings."""
    return list(case.files.items())[:1] if case.status != 1 else []


def judge_refusal(outcome: Outcome, hint: str) -> Failure | None:
    if outcome.status != 1:
        return Failure(f"ended with exit status {outcome.status}, not 1", hint)
    if not colors.SGR.sub("", outcome.exchanges[0].said[0] + outcome.stderr).strip():
        return Failure("refused in silence", "Print what is wrong before you exit.")
    return None


def judge_calls(
    problem: Problem, case: Case, outcome: Outcome, view: View, hint: str
) -> Failure | None:
    exchanges = outcome.exchanges[1:] or [Exchange([""])]
    for number, (call, exchange) in enumerate(zip(case.calls, exchanges, strict=False)):
        expected = actual = ""
        failure = None
        if call.talk:
            expected, actual, failure = compare(call.talk, exchange.said, view, hint)
        if not exchange.returned:
            exited = Failure(f"ended the program before {call.function} returned")
            failure = find_accident(outcome) or exited
        elif not failure and (wrong := judge_values(call, exchange, view, hint)):
            expected, actual, failure = wrong
        if failure:
            text = f"{call.function}({', '.join(map(repr, call.args))})"
            context = [f"call: {brief(text)} in {problem.script}"]
            if number:
                context[0] += f", after {number} that went right"
            return explain(failure, context, call.talk, expected, actual, bool(call.talk))
    if len(exchanges) < len(case.calls):
        return find_accident(outcome) or Failure("ended the program between two calls")
    return None


def judge_values(
    call: Call, exchange: Exchange, view: View, hint: str
) -> tuple[str, str, Failure] | None:
    pairs = []
    if call.fills:
        index, value = call.fills
        pairs.append((f"left argument {index + 1} wrong", value, exchange.args[index]))
    if call.returns is not None:
        pairs.append(("returned the wrong value", call.returns, exchange.value))
    for complaint, wanted, got in pairs:
        wanted, got = viewed(plain(wanted), view), viewed(got, view)
        if not same(wanted, got):
            if got is None:
                hint = "It returned None. Is a return missing, or a print in its place?"
            failure = Failure(f"{call.function} {complaint}", hint)
            return "", "", replace(failure, expected=listing(wanted), actual=listing(got))
    return None


def viewed(value: object, view: View) -> object:
    if isinstance(value, list):
        return [viewed(item, view) for item in value]
    return view(value) if isinstance(value, str) else value


def listing(value: object) -> tuple[str, ...]:
    """Return value on one line, or a long list with an item to a line."""
    if isinstance(value, list) and len(repr(value)) > 80:
        return (*(f"  {brief(repr(item))}" for item in value[:8]), *["  ..."] * (len(value) > 8))
    return (f"  {brief(repr(value))}",)


def same(wanted: object, got: object) -> bool:
    if isinstance(wanted, bool):
        return wanted == bool(got)
    if isinstance(wanted, float) and isinstance(got, int | float):
        return math.isclose(wanted, got)
    if isinstance(wanted, list | tuple) and isinstance(got, list | tuple):
        return len(wanted) == len(got) and all(map(same, wanted, got))
    return wanted == got


def compare(
    talk: Talk, said: list[str], view: View, hint: str, is_whole: bool = False
) -> tuple[str, str, Failure | None]:
    """Return the expected and actual transcripts, and the failure if they differ.

    The final newline of a whole program's output is free.
    """
    typed = typed_lines(talk)
    texts, patterns = [""], [""]
    for piece in talk:
        if isinstance(piece, Typed):
            texts.append("")
            patterns.append("")
        else:
            text = view(piece.text if isinstance(piece, Free) else piece)
            texts[-1] += text
            patterns[-1] += piece.pattern if isinstance(piece, Free) else re.escape(text)

    said = [view(text) for text in said]
    failure = None
    for number, text in enumerate(said[: len(texts)]):
        endings = ("", "\n") if is_whole and number == len(typed) else ("",)
        if any(re.fullmatch(patterns[number], text + ending) for ending in endings):
            texts[number] = text
        elif not failure:
            if colors.LEFT_ON in text:
                hint = "A color was left on. Print RESET after the last colored letter."
            elif "".join(text.lower().split()) == "".join(texts[number].lower().split()):
                hint = "Only spaces, capitals or line breaks differ."
            elif number == 0 and typed:
                hint = "What comes before the first input must match the assignment exactly."
            failure = Failure("printed the wrong output", hint)
    if not failure and len(said) < len(texts):
        failure = Failure("ended before it had read all of the input", hint)
    return transcript(texts, typed), transcript(said, typed), failure


def transcript(said: list[str], typed: list[str]) -> str:
    """Return the screen as it would look with each typed line echoed after its prompt."""
    return said[0] + "".join(f"{line}\n{text}" for line, text in zip(typed, said[1:], strict=False))


def explain(
    failure: Failure,
    context: list[str],
    talk: Talk,
    expected: str,
    actual: str,
    has_output: bool = True,
) -> Failure:
    """Return failure with what was run, what was typed and both transcripts."""
    typed = ", ".join(f'"{line}"' for line in typed_lines(talk))
    failure = replace(failure, context=(*context, *[f"input: {brief(typed)}"] * bool(typed)))
    if failure.expected or not has_output:
        return failure
    wanted, got = contrast(expected, actual)
    return replace(failure, expected=wanted, actual=got)


def find_accident(outcome: Outcome) -> Failure | None:
    """Return the failure of a process that did not come to an end of its own."""
    message = brief(outcome.message)
    at = f" at line {outcome.where[1]} of {brief(outcome.where[0])}" if outcome.where else ""
    match outcome.accident:
        case "timeout":
            hint = "Look for a loop whose condition never becomes false."
            return Failure(f"timed out, still running{at}", hint, timed_out=True)
        case "flood":
            rationale = f"printed too much output (over {OUTPUT_BYTES // 1024} KB){at}"
            return Failure(rationale, "Look for a print in a loop that never ends.")
        case "waiting":
            hint = "It asked once more than the assignment does, or turned down a good answer."
            return Failure(f"is waiting for more input{at}", hint)
        case "undefined":
            hint = "Define it at the top level of the file, with exactly this name."
            return Failure(f"has no function named {message}", hint)
        case "syntax":
            hint = "The mistake is on that line or just before it."
            return Failure(f"has a syntax error{at}: {message}", hint)
        case "exception" if message == "ModuleNotFoundError: No module named 'cs50'":
            hint = "Install it with: python -m pip install cs50"
            return Failure(f"cs50 is not installed, and is imported{at}", hint)
        case "exception" if message == "MemoryError":
            hint = "Look for a list or string that grows without end."
            return Failure(f"ran out of memory{at}: MemoryError", hint)
        case "exception":
            hint = EXCEPTION_HINTS.get(message.partition(":")[0], "")
            return Failure(f"crashed with an exception{at}: {message}", hint)
    if outcome.status < 0:
        return Failure(f"crashed, killed by a signal: {signal.strsignal(-outcome.status)}")
    return None
