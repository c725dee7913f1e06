"""Causes that a watched run shows: what never ran, never ended, or printed what."""

import ast
import difflib

from ...model import Refusal, kind_of
from ..evidence.script import called_name, names_in, span
from ..evidence.watched_run import Cause, Evidence
from .helpers import changes_of

MANY_TURNS = 100


def main_never_runs(evidence: Evidence) -> Cause | None:
    script = evidence.script
    main = script.functions.get("main")
    if not main or evidence.call or evidence.outcome.accident or not evidence.counts:
        return None
    if "main" in evidence.returns or evidence.writes or evidence.stack:
        return None
    mentions = [
        node.lineno
        for node in ast.walk(script.tree)
        if isinstance(node, ast.Name) and node.id in ("main", "__name__")
    ]
    hint = f"main is defined on line {main.lineno}, but nothing calls it, so none of it runs."
    return Cause("main_never_runs", "never call main", hint, max(mentions, default=main.lineno))


def main_runs_twice(evidence: Evidence) -> Cause | None:
    calls = [
        node.lineno
        for line in evidence.counts
        for node in evidence.script.nodes_at(line)
        if called_name(node) == "main" and isinstance(node, ast.Call)
    ]
    if evidence.call or len(calls) < 2 or "main" not in evidence.returns:
        return None
    hint = f"main is called twice, on lines {min(calls)} and {max(calls)}, so it all starts over."
    return Cause("main_runs_twice", "call main twice", hint, evidence.own_line(calls) or max(calls))


def missing_function(evidence: Evidence) -> Cause | None:
    if evidence.id != "undefined":
        return None
    name, script = evidence.outcome.message, evidence.script
    summary = "do not define a function under its name"
    defined = {n.name: n.lineno for n in ast.walk(script.tree) if isinstance(n, ast.FunctionDef)}
    if name in defined and name not in script.functions:
        hint = f"The def on line {defined[name]} is indented, so the checks cannot reach {name}."
        return Cause("nested_function", summary, hint, defined[name])
    hint = f"The checks call {name} by exactly that name."
    new = defined.keys() - script.starter.functions.keys()
    near = difflib.get_close_matches(name, new, n=1, cutoff=0.5)
    if not near:
        return Cause("missing_function", summary, hint)
    line = defined[near[0]]
    return Cause("renamed_function", summary, f"{hint} Line {line} defines {near[0]}.", line)


def wrong_exit(evidence: Evidence) -> Cause | None:
    """Return why a program that ended by itself has the wrong exit status."""
    if evidence.outcome.accident or evidence.call:
        return None
    due, line = evidence.case.status, evidence.stopped_at
    is_refusal = kind_of(evidence.case) is Refusal
    if evidence.id == "silent_refusal" and line:
        hint = f"Line {line} exits, and nothing has told the user what is wrong."
        return Cause("silent_exit", "refuse without a message", hint, line)
    if evidence.id not in ("not_refused", "wrong_status"):
        return None

    # A way out that good arguments take too is not the refusal, and is not to blame
    usual = evidence.ran_when_good if is_refusal else set()
    if line and line not in usual:
        hint = f"Line {line} exits with {evidence.outcome.status}, where {due} is due."
        if is_refusal and evidence.outcome.status == 0:
            hint += " 0 tells the system that all went well."
        return Cause("wrong_exit_status", "exit with the wrong status", hint, line)
    main = evidence.returns.get("main")
    if not (is_refusal and main) or line or main.line in usual:
        return None
    if not evidence.script.text(main.line).startswith("return"):
        return None
    hint = f"Line {main.line} returns from main. Unlike in C, that sets no exit status."
    return Cause("return_for_exit", "return from main in place of sys.exit", hint, main.line)


def asks_before_refusing(evidence: Evidence) -> Cause | None:
    """Return the cause of a prompt that comes before the exits that would have refused."""
    script, line = evidence.script, evidence.stopped_at
    if evidence.id != "not_refused" or evidence.outcome.accident != "waiting" or not line:
        return None
    for node in ast.walk(script.functions.get(script.function_at(line), script.tree)):
        if not (isinstance(node, ast.If) and node.lineno > line):
            continue
        is_for_end_of_input = "None" in ast.unparse(node.test)
        if called_name(getattr(node.body[-1], "value", None)) == "exit" and not is_for_end_of_input:
            hint = f"Line {line} asks for input before the test on line {node.lineno} has run."
            return Cause("asks_before_refusing", "ask for input before they refuse", hint, line)
    return None


def busiest_loop(evidence: Evidence) -> ast.While | None:
    """Return the student's while loop that the run was stopped in."""
    loops = [
        node
        for node in ast.walk(evidence.script.tree)
        if isinstance(node, ast.While) and node.lineno in evidence.script.written
        if any(frame.line in span(node) for frame in evidence.stack)
    ]
    return max(loops, key=lambda loop: evidence.counts.get(loop.lineno, 0), default=None)


def asks_again(evidence: Evidence) -> Cause | None:
    loop = busiest_loop(evidence) if evidence.id == "waiting" else None
    if loop is None or len(evidence.watched.exchanges[-1].said) < 2:
        return None
    hint = f"The loop on line {loop.lineno} asks again after an answer that should have ended it."
    return Cause("asks_again", "turn down a good answer", hint, loop.lineno)


def endless_loop(evidence: Evidence) -> Cause | None:
    loop = busiest_loop(evidence) if evidence.id in ("timeout", "flood", "memory") else None
    if loop is None:
        return None
    often = {line for line, count in evidence.counts.items() if count > MANY_TURNS}
    nodes = list(ast.walk(loop))
    has_way_out = not isinstance(loop.test, ast.Constant) or any(
        isinstance(node, ast.Break | ast.Return | ast.Raise) or called_name(node) == "exit"
        for node in nodes
    )
    if has_way_out and not often & {loop.lineno, loop.body[0].lineno}:
        return None

    hint = f"The loop on line {loop.lineno} goes round and round."
    tested = [name for name in names_in(loop.test) if name in evidence.stack[0].values]
    changes = {line for name in tested for line in changes_of(evidence, loop, name, rebinding=True)}
    calls_own = any(called_name(node) in evidence.script.functions for node in nodes)
    if tested and not changes & often and not calls_own:
        hint += f" On these turns, nothing changes {' or '.join(tested)}."
        for node in nodes:
            if isinstance(node, ast.Continue) and node.lineno in often:
                hint += f" The continue on line {node.lineno} skips the rest of each."
    return Cause("endless_loop", "have an endless loop", hint, loop.lineno)


def bad_presentation(evidence: Evidence) -> Cause | None:
    slip, lines = evidence.miss.slip, evidence.printers
    if not slip:
        return None
    line = lines[0] if lines else None
    subject = f"Line {line}" if line else "Your program"
    if slip == "extra":
        return Cause(
            "extra_output", "print an extra line", f"{subject} printed this extra line.", line
        )
    if slip == "prompt":
        hint = f"{subject} shows a prompt that is not the assignment's, character for character."
        return Cause("prompt_wording", "word a prompt differently", hint, line)
    if evidence.call and evidence.miss.place is None:
        returned = evidence.returns.get(evidence.call.function)
        line = returned.line if returned else None
    hint = "Only spaces, capitals, punctuation or line breaks differ."
    return Cause("layout", "get spaces, capitals or punctuation wrong", hint, line)
