"""Show what the watched run saw: the lines that it points at, and the values that were in them."""

import ast
from dataclasses import replace
from typing import NamedTuple

from ...engine.shared.text import brief
from ...model import Failure
from ..causes.helpers import parameter_of
from .script import assigned_in, names_in
from .watched_run import Evidence, Frame, header

ACCIDENTS = {"crash", "timeout", "flood", "waiting", "memory", "disk"}


class Note(NamedTuple):
    """Something that was seen, and the line of the script that it is about."""

    text: str
    line: int | None = None


def with_observations(failure: Failure, evidence: Evidence) -> Failure:
    """Return failure with its notes, and with a line if it had none."""
    line = failure.line
    notes = [Note(f"line {line}: {evidence.script.text(line)}", line)] if line else []
    if evidence.stack and evidence.id in ACCIDENTS:
        notes += accident_notes(evidence, line)
        line = line or evidence.stopped_at
    elif not line:
        line, notes = last_seen(evidence)
        if failure.summary and not (evidence.call and evidence.printers):
            # The cause is known, and the line that merely handed on its result is not to blame
            line, notes = None, [note for note in notes if not note.line]
    return replace(
        failure,
        rationale=reworded(failure.rationale, evidence),
        line=line,
        notes=tuple(brief(note.text) for note in notes),
        noted_lines=tuple(note.line for note in notes if note.line),
    )


def reworded(rationale: str, evidence: Evidence) -> str:
    """Return rationale with a parameter's name for its number, and an own line for a given one."""
    if (name := parameter_of(evidence)) and evidence.miss.argument is not None:
        return rationale.replace(f"argument {evidence.miss.argument + 1}", f"its argument {name}")
    where, script = evidence.outcome.where, evidence.trial.problem.script
    if (
        where
        and where[1] not in evidence.script.own
        and evidence.stopped_at not in (None, where[1])
    ):
        reached = f" in given code, reached from line {evidence.stopped_at}"
        return rationale.replace(f" at line {where[1]} of {script}", f"{reached} of {script}")
    return rationale


def accident_notes(evidence: Evidence, shown: int | None) -> list[Note]:
    """Return where the run stopped, but for the line that is shown already."""
    script, frame = evidence.script, evidence.stack[0]
    if evidence.id != "crash":
        frame = next((one for one in evidence.stack if one.line == evidence.stopped_at), frame)
    lines = [frame.line] if shown else [evidence.stopped_at, frame.line]
    notes = [
        Note(f"line {n}: {script.text(n)}", n) for n in dict.fromkeys(lines) if n and n != shown
    ]
    if values := values_at(evidence, frame):
        notes.append(Note(f"at line {frame.line}: {values}", frame.line))
    if suggestion := evidence.watched.seen.get("suggestion"):
        notes.append(Note(f"Python asks: {suggestion}"))
    return notes


def values_at(evidence: Evidence, frame: Frame) -> str:
    """Return the values of the variables on the line of frame. A color code goes by its name."""
    nodes = evidence.script.nodes_at(frame.line)[:1]
    names = [name for node in nodes for name in names_in(header(node)) if name in frame.values]
    names = [name for name in names if not name.isupper()] or names
    codes = {
        value: name for name, value in frame.values.items() if name.isupper() and "\\x1b" in value
    }
    values = [codes.get(frame.values[name], frame.values[name]) for name in names]
    return ", ".join(f"{name} = {value}" for name, value in zip(names[:5], values, strict=False))


def lead_up(evidence: Evidence, line: int) -> list[Note]:
    """Return the condition that chose line, and the last line that ran and set what it hands on."""
    script = evidence.script
    statements = [node for node in script.nodes_at(line) if isinstance(node, ast.stmt)][:1]
    notes = {}
    for statement in statements:
        branch = script.parents[statement]
        if isinstance(branch, ast.If):
            notes[branch.lineno] = "decided"
        scope = script.functions.get(script.function_at(line), script.tree)
        earlier = [
            one for one in assigned_in(scope) if one.lineno in evidence.counts and one.lineno < line
        ]
        for one in [one for one in earlier if one.id in names_in(statement)][-1:]:
            notes[one.lineno] = f"set {one.id}"
    return [
        Note(f"line {n} {notes[n]}: {script.text(n)}", n)
        for n in sorted(notes)
        if n in script.written
    ]


def last_seen(evidence: Evidence) -> tuple[int | None, list[Note]]:
    """Return the line that gave the wrong answer, and notes on it and on its variables."""
    script = evidence.script
    line, frame, notes = None, None, []
    if evidence.printers:
        line = evidence.printers[-1]
        frame = evidence.returns.get(script.function_at(line))
        notes += lead_up(evidence, line)
        notes.append(Note(f"line {line} printed this: {script.text(line)}", line))
    elif evidence.call:
        frame = evidence.returns.get(evidence.call.function)
        if frame and evidence.id == "wrong_value":
            line = frame.line
            notes += lead_up(evidence, line)
            notes.append(Note(f"line {line} returned this: {script.text(line)}", line))
    elif line := evidence.stopped_at:
        notes.append(Note(f"it stopped at line {line}: {script.text(line)}", line))

    if frame:
        given = script.parameters(frame.function)
        values = {name: value for name, value in frame.values.items() if name not in given}
        if short := [f"{name} = {value}" for name, value in values.items() if len(value) < 40]:
            notes.append(Note(f"your variables at the end: {', '.join(short[:8])}"))
    return line, notes
