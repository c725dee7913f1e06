"""Causes that a watched run shows: what never ran, never ended, or printed what."""

import ast
import difflib

from ...model import Refusal, kind_of
from ..evidence.script import called_name
from ..evidence.watched_run import ENDLESS, Cause, Evidence

MANY_TURNS = 50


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
    defined = script.defined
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
    """Return why a program does not end with the right exit status."""
    if evidence.id == "not_refused" and evidence.outcome.accident == "waiting":
        line = evidence.own_line(evidence.stack)
        asking = f"line {line}" if line else "the prompt"
        hint = f"The program came to {asking} and waited for input, with no refusal before that."
        return Cause("not_refused", "accept arguments that they should refuse", hint)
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
    end, _ = evidence.returns.get("main", (0, ""))
    if not is_refusal or line or end in usual or not evidence.script.text(end).startswith("return"):
        return None
    hint = f"Line {end} returns from main. Unlike in C, that sets no exit status."
    return Cause("return_for_exit", "return from main in place of sys.exit", hint, end)


def endless_loop(evidence: Evidence) -> Cause | None:
    loop = evidence.endless_loop
    if loop and evidence.id == "waiting" and len(evidence.outcome.exchanges[-1].said) > 1:
        hint = f"The loop on line {loop.lineno} asks again after an answer that should end it."
        return Cause("asks_again", "turn down a good answer", hint, loop.lineno)
    if loop and evidence.id in ENDLESS and evidence.counts.get(loop.lineno, 0) > MANY_TURNS:
        hint = f"The loop on line {loop.lineno} was still going after more than {MANY_TURNS} turns."
        return Cause("endless_loop", "have an endless loop", hint, loop.lineno)
    return None


def bad_presentation(evidence: Evidence) -> Cause | None:
    slip, line = evidence.miss.slip, evidence.printer
    subject = f"Line {line}" if line else "Your program"
    if slip == "extra":
        hint = f"{subject} printed this extra line."
        return Cause("extra_output", "print an extra line", hint, line)
    if slip == "prompt":
        hint = f"{subject} shows a prompt that is not the assignment's, character for character."
        return Cause("prompt_wording", "word a prompt differently", hint, line)
    if slip == "wording":
        hint = f"{subject} gives the answer in other words than the assignment's."
        return Cause("wording", "word the answer differently", hint, line)
    if slip == "layout":
        hint = "Only spaces, capitals, punctuation or line breaks differ."
        return Cause("layout", "get spaces, capitals or punctuation wrong", hint, line)
    return None
