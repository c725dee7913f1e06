"""Tell the teacher what the rows of decisions.csv did, and did not do."""

from collections.abc import Sequence

from ...engine.shared.text import brief, count
from ..grading.audiences import LATE, Audience
from ..grading.decisions import Decided, numbers_of
from ..grading.rows import Report
from ..records import Grade, Source
from ..sheets.decisions import DECISIONS, Line
from .files import GRADEBOOK
from .summary import titled, wrap_names


def summarize_decisions(
    decided: Decided, added: Sequence[Line], reports: Sequence[Report]
) -> list[list[str]]:
    edits = [
        f"{line.student}: {line.score}, from {GRADEBOOK}"
        if line.score
        else f'{line.student}: "{brief(line.comment)}", from the feedback'
        for line in added
    ]
    faults = [
        f'line {line.number}, "{line.student}": {why}' for line, why in decided.faults.items()
    ]
    applied = f"Applied {count(len(decided.decisions), 'decision')} from {DECISIONS}"
    clashes = [
        f"{subject.label}: lines {numbers_of(lines)}; give this student a score of their own"
        for subject, lines in decided.clashes.items()
    ]
    grades = [
        (member.name if report.is_group else report.student.shown, grade)
        for report in reports
        for member, grade in report.members.items()
    ]
    capped = [
        f"{name}: {one.most + one.cut:g} -> {one.most:g}" for name, one in grades if one.cut > 0
    ]
    unused = [
        f"line {adjustment.line}, {name}: {why_unused(grade)}"
        for name, grade in grades
        for adjustment in grade.unused
    ]
    return [
        titled(f"Added your changes to {DECISIONS}", edits),
        [applied] if decided.decisions else [],
        *(list_reached(line, audience) for line, audience in decided.reached.items()),
        titled(f"Warning: these rows of {DECISIONS} were not applied", faults),
        titled("Warning: groups give these students different scores, so none is applied", clashes),
        titled("Warning: these adjustments were not added", unused),
        titled("Capped, as the site takes no grade over the maximum", capped),
    ]


def list_reached(line: Line, audience: Audience) -> list[str]:
    names = [student.shown for student in audience.students]
    start = f'Line {line.number}, "{line.student}", reaches'
    note = "; only a download from Canvas says who was late" if audience.name == LATE else ""
    lines = titled(f"{start} {count(len(names), 'student')}", wrap_names(names))
    return lines or [f"{start} nobody{note}"]


def why_unused(grade: Grade) -> str:
    if grade.is_excused:
        return "the student is excused"
    if grade.source == Source.SITE:
        return "the grade that was entered on the site stays"
    if grade.points is None:
        return "there is no score to add it to"
    return f"the {grade.points:g} that you typed in {GRADEBOOK} is final, until you delete its row"
