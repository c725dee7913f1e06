"""Tell whether a step's TODO stands as it was, with no sign of its work elsewhere."""

import re

from ...engine.judging.trial import Trial, subject_of
from ...model import Case
from ..evidence.script import TOP, Gap, Script, span

STUB = re.compile(r'pass|return (0|0\.0|""|False|\[\])')  # A placeholder of any release


def untouched_todo(trial: Trial, script: Script, case: Case, step: int) -> int:
    """Return the TODO's line if case's helper, or its whole step, has nothing written. Or 0."""
    gaps = [gap for gap in script.gaps if step in gap.todo.steps]
    gaps = [gap for gap in gaps if gap.function == subject_of(case)] or gaps
    lines = [untouched_line(trial, script, gap, case, step) for gap in gaps]
    return lines[0] if lines and all(lines) else 0


def untouched_line(trial: Trial, script: Script, gap: Gap, case: Case, step: int) -> int:
    outcome = trial.outcome(case)
    is_silent = not (outcome.accident or outcome.status or any(outcome.exchanges[-1].said))
    if outcome.accident == "undefined":  # Unless it is written under another name
        is_silent = script.defined.keys() <= {"main", *script.called, *script.starter.defined}
    function = subject_of(case) or gap.function
    is_its_own = function in script.functions and gap.todo.steps[0] == step
    if function not in script.called and not is_its_own:  # Such work shows only in main
        function = "main"
    line, stub = todo_line(script, gap), stub_line(script, function)
    if stub and (function in script.called or is_silent):
        return line or stub
    if not line or line - 1 in script.written:
        return 0
    if is_fenced(script, gap):
        return line
    if not all(map(trial.failing_case, trial.problem.steps[step - 1].checks)):
        return 0
    if stub and function != "main":  # No check calls it, so the student may have done without it
        return line if script.functions[function].body[-1].lineno in trial.lines_run(case) else 0
    return line if is_silent else 0


def todo_line(script: Script, gap: Gap) -> int:
    """Return the line of gap's TODO if only its placeholder follows it, or else 0."""
    opening = re.compile(rf"( *)# TODO #{gap.todo.steps[0]}\b")
    notes = {n: found for n, text in enumerate(script.lines, 1) if (found := opening.match(text))}
    if len(notes) > 1:  # A step may have several
        notes = {n: notes[n] for n in notes if script.text(n).endswith(gap.heading)}
    if len(notes) != 1:
        return 0
    [(start, found)] = notes.items()
    code: list[str] = []
    for number, text in enumerate(script.lines[start:], start + 1):
        is_given = number in script.code_lines and number not in script.written
        is_outside = text.strip() and not text.startswith(found[1])
        if is_given or is_outside or (code and re.match(r" *# (TODO|Step)", text)):
            break
        code += filter(None, [script.code(number)])
    return start if code == gap.placeholder or STUB.fullmatch("\n".join(code)) else 0


def stub_line(script: Script, function: str) -> int:
    """Return the line of a TODO in a function that has nothing written in it yet, or else 0."""
    lines = span(script.functions[function])[1:] if function in script.functions else range(0)
    marks = ("# TODO", *(f"# {gap.todo.label}:" for gap in script.gaps))
    notes = [n for n in lines if script.text(n).startswith(marks)]
    written = [n for n in script.written if n in lines and not script.is_placeholder(n)]
    return notes[0] if notes and all(STUB.fullmatch(script.code(n)) for n in written) else 0


def is_fenced(script: Script, gap: Gap) -> bool:
    """Return whether gap shares its function with given code, and is in main or has fellows."""
    if gap.function == TOP:
        return bool(gap.placeholder)
    fellows = [other for other in script.gaps if other.function == gap.function]
    body = [n for n in script.starter.code_lines if script.starter.function_at(n) == gap.function]
    has_given_code = len(body[1:]) > sum(len(one.placeholder) for one in fellows)
    return has_given_code and (len(fellows) > 1 or gap.function == "main")
