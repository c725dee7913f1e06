"""Causes that a watched run shows: what never ran, never ended, or printed what."""

import ast
import difflib
import re

from ...engine.judging.judge import FAILURES
from ...engine.process.tracer import spell
from ...model import Refusal, kind_of
from ..evidence.script import span
from ..evidence.watched_run import ENDLESS, Cause, Evidence
from ..showing.values import worked_out

MANY_TURNS = 50

# Each slip of presentation: an id, a summary, and a hint. The others need no more words.
SLIPS = {
    "extra": ("extra_output", "print an extra line", "{} printed this extra line."),
    "pause": ("pause", "wait for input after the answer", ""),
    "prompt": ("prompt_wording", "word a prompt differently", "{} words the prompt differently."),
    "wording": ("wording", "word the answer differently", "{} words the answer differently."),
    "layout": (
        "layout",
        "get spaces, capitals or punctuation wrong",
        "Only spaces, capitals, punctuation or line breaks differ.",
    ),
}


def main_never_runs(evidence: Evidence) -> Cause | None:
    script = evidence.script
    main = script.functions.get("main")
    if not main or evidence.call or evidence.outcome.accident or not evidence.counts:
        return None
    if "main" in evidence.returns or evidence.writes or evidence.stack:
        return None
    hint = f"main is defined on line {main.lineno}, but nothing calls it, so none of it runs."
    return Cause("main_never_runs", "never call main", hint, main.lineno)


def missing_function(evidence: Evidence) -> Cause | None:
    if evidence.id != "undefined":
        return None
    name, script = evidence.outcome.message, evidence.script
    summary = "do not define a function under its name"
    defined = script.defined
    if name in defined and name not in script.functions:
        hint = f"The def on line {defined[name]} is indented, so the checks cannot reach {name}."
        return Cause("nested_function", summary, hint, defined[name])
    hint = f"The checks need a function with exactly the name {name}."
    wanted = len(evidence.call.args) if evidence.call else 0
    new = sorted(defined.keys() - script.starter.functions.keys() - script.called - {"main"})
    fitting = [one for one in new if len(script.parameters(one)) == wanted]
    near = difflib.get_close_matches(name, new, n=1, cutoff=0.6)
    if not near and len(fitting) != 1:
        return Cause("missing_function", summary, hint)
    [other] = near or fitting
    hint += f" Is it {other}, on line {defined[other]}, that you mean?"
    return Cause("renamed_function", summary, hint, defined[other])


def ignores_arguments(evidence: Evidence) -> Cause | None:
    has_arguments = evidence.case.args or kind_of(evidence.case) is Refusal
    if not has_arguments or evidence.id == "crash" or evidence.miss.slip:
        return None
    files = [data for path, data in evidence.trial.files.items() if path.endswith(".py")]
    if any(re.search(rb"(?m)^[^#\n]*(argv|argparse|click)", data) for data in files):
        return None
    hint = "The script never reads `sys.argv`, which holds the words after its name in the command."
    return Cause("ignores_arguments", "never read the command line", hint)


def wrong_exit(evidence: Evidence) -> Cause | None:
    """Return why a program does not end with the right exit status."""
    if evidence.outcome.accident or evidence.id not in ("not_refused", "wrong_status"):
        return None
    due, line = evidence.case.status, evidence.stopped_at
    is_refusal = kind_of(evidence.case) is Refusal

    # A way out that good arguments take too is not the refusal, and is not to blame
    usual = evidence.good_run.get("counts", {}) if is_refusal else {}
    if line and line not in usual:
        hint = f"Line {line} exits with {evidence.outcome.status}, but it should exit with {due}."
        return Cause("wrong_exit_status", "exit with the wrong status", hint, line)
    end, _ = evidence.returns.get("main", (0, ""))
    if not is_refusal or line or end in usual or not evidence.script.text(end).startswith("return"):
        return None
    hint = f"Line {end} returns from main. That does not set the exit status."
    return Cause("return_for_exit", "return from main in place of sys.exit", hint, end)


def endless_loop(evidence: Evidence) -> Cause | None:
    """Return the student's loop that the run was stopped in, and that never got to its end."""
    script, counts = evidence.script, evidence.counts

    # An inner loop that comes to its end starts about as often as the outer one turns
    def turns_for_each_start(loop: ast.stmt) -> float:
        outer = script.loop_around(loop)
        return counts.get(loop.lineno, 0) / (counts.get(outer.lineno, 1) if outer else 1)

    loops = [
        loop
        for line, loop in script.statements.items()
        if isinstance(loop, ast.For | ast.While) and line in script.written
        if counts.get(line, 0) > MANY_TURNS and any(one in span(loop) for one in evidence.stack)
    ]
    if evidence.id not in ENDLESS or not loops:
        return None
    loop = max(loops, key=turns_for_each_start)
    hint = f"The loop on line {loop.lineno} was still going after more than {MANY_TURNS} turns."
    turns = [step for step in evidence.steps if step.statement is loop]
    if turns and isinstance(loop, ast.While) and (still := worked_out(loop.test, turns[-1])):
        hint += f" By then, {still}."
    return Cause("endless_loop", "have an endless loop", hint, loop.lineno)


def extra_input(evidence: Evidence) -> Cause | None:
    line = evidence.own_line(evidence.stack)
    if evidence.id != "waiting" or not line:
        return None
    summary = "ask for too much input"
    if evidence.call and (not evidence.call.talk or len(evidence.outcome.exchanges) == 1):
        hint = f"Line {line} asks for input when the checks only call {evidence.call.function}."
        return Cause("extra_input", summary, hint, line)

    # An earlier prompt may be the extra one, so no line is blamed
    hint = f"The program asks for input too often. By line {line}, it has had all that there is."
    return Cause("extra_input", summary, hint)


def second_answer(evidence: Evidence) -> Cause | None:
    miss, line = evidence.miss, evidence.printer
    if miss.failure.rationale != FAILURES["rival"].rationale or not line:
        return None
    hint = f"Line {line} prints {spell(miss.got)} as well as the right answer."
    return Cause("second_answer", "print more than one answer", hint, line)


def not_rounded(evidence: Evidence) -> Cause | None:
    """Return the cause of a line that is right but for the decimals of a whole number."""
    got = str(evidence.miss.got)
    number = re.search(r"-?\d{1,15}\.\d*[1-9]\d*", got)
    if evidence.id != "wrong_output" or not number:
        return None
    if got.replace(number[0], str(round(float(number[0])))) != evidence.miss.wanted:
        return None
    hint = f"The number {number[0]} is printed without being rounded to a whole number."
    return Cause("not_rounded", "do not round the answer", hint)


def miscount(evidence: Evidence) -> Cause | None:
    """Return the first of a case's quantities that the program's own count differs from."""
    if evidence.id != "wrong_output" or evidence.is_cut:
        return None
    steps = evidence.steps
    latest = {code: value for step in steps for code, value in (step.values | step.made).items()}
    numbers = {code: int(value) for code, value in latest.items() if value.isdecimal()}
    for name, right in evidence.case.quantities.items():
        named = {code: value for code, value in numbers.items() if name[:4] in code.lower()}
        if not named or right in named.values():
            continue
        if len(named) > 1 and right in numbers.values():
            continue
        code = min(named, key=lambda code: (not code.isidentifier(), abs(named[code] - right)))
        hint = f"The number of {name} here is {right}, but your `{code}` ended at {named[code]}."
        return Cause("miscount", f"miscount the {name}", hint)
    return None


def bad_presentation(evidence: Evidence) -> Cause | None:
    if evidence.miss.slip not in SLIPS:
        return None
    kind, summary, hint = SLIPS[evidence.miss.slip]
    line = evidence.printer
    return Cause(kind, summary, hint.format(f"Line {line}" if line else "Your program"), line)
