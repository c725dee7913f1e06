"""Tell the teacher what the rows of decisions.csv did, and which grades have changed."""

from collections.abc import Mapping, Sequence

from ...engine.shared.text import brief, count
from ..grading.amounts import EX
from ..grading.decisions import Decided
from ..grading.grades import Grades
from ..grading.rows import Report
from ..grading.scores import Score
from ..records import Grade, PublishedGrade, Source
from ..sheets.decisions import DECISIONS
from ..sheets.tables import read_number
from .files import GRADEBOOK
from .summary import list_names, titled


def summarize_decisions(decided: Decided, reports: Sequence[Report]) -> list[list[str]]:
    edits = [
        f"{line.student}: {line.score}, from {GRADEBOOK}"
        if line.score
        else f'{line.student}: "{brief(line.comment)}", from the feedback'
        for line in decided.added
    ]
    faults = [f'line {line.number}, "{line.student}": {why}' for line, why, _ in decided.refused]
    reached = []
    for line, audience in decided.reached.items():
        start = f'Line {line.number}, "{line.student}", reaches'
        title = f"{start} {count(len(audience.students), 'student')}"
        reached.append(list_names(title, audience.students))
    applied = f"Applied {count(len(decided.applied), 'decision')} from {DECISIONS}"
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
        titled("Warning: your changes to these files were not taken in", decided.unread),
        titled(f"Added your changes to {DECISIONS}", edits),
        [applied] if decided.decisions else [],
        *reached,
        titled(f"Warning: these rows of {DECISIONS} were not applied", faults),
        titled("Warning: these adjustments were not added", unused),
        titled("Capped, as the site takes no grade over the maximum", capped),
    ]


def why_unused(grade: Grade) -> str:
    if grade.is_excused:
        return "the student is excused"
    if grade.source == Source.SITE:
        return "the grade that was entered on the site stays"
    if grade.points is None:
        return "there is no score to add it to"
    return f"the {grade.points:g} that you typed in {GRADEBOOK} is final, until you delete its row"


def list_changes(grades: Grades, earlier: Sequence[PublishedGrade]) -> list[list[str]]:
    """Return the paragraphs on the changed scores, and on new work under an old decision."""
    last = {published.member: published for published in earlier}
    changes, reworked = [], []
    for report in grades.reports:
        for member, grade in report.members.items():
            new = grades.published[member]
            old = last.get(new.member)
            if old is None or grade.source == Source.SITE:
                continue
            name = member.name if report.is_group else report.student.shown
            was_checked = old.checked and Score(old.checked, old.most).scaled(new.most)
            of_section = f" of {new.most:g}" if new.points and new.most != grades.most else ""
            now = "excused" if grade.is_excused else spell(new.points) + of_section
            if old.stays and old.cell != new.cell and read_number(old.cell) != new.points:
                changes.append(f"{name}: {old.cell}, which this export no longer has -> {now}")
            elif old.points != new.points:
                scale = f" of {old.most:g}" if old.points and old.most != new.most else ""
                reason = ", as you decided" if grade.source == Source.DECISION else ""
                reason = ", with your adjustments" if grade.adjustments else reason
                changes.append(f"{name}: {spell(old.points)}{scale} -> {now}{reason}")
            elif was_checked != new.checked:
                change = f"{spell(was_checked)} -> {spell(new.checked)} by the checks"
                changes.append(f"{name}: {change}, and your {spell(new.points)} stands")
            if grade.source == Source.DECISION and old.work not in ("", new.work):
                now = f"the checks now give {spell(new.checked)}"
                reworked.append(f"{name}: the decision stands, and {now}")
    return [
        titled(f"Scores that changed, out of {grades.most:g}", changes),
        titled("Warning: the work has changed since you decided", reworked),
        titled("Warning: an import replaces these grades on the site", list_replaced(grades, last)),
    ]


def list_replaced(grades: Grades, last: Mapping[str, PublishedGrade]) -> list[str]:
    """Return a line for each cell that the gradebook replaces, unless the last run gave it."""
    lines = []
    for member in grades.sheet.members:
        new = grades.published[member]
        ours = [new.points, last.get(new.member, new).points]
        is_ours = read_number(new.cell) in [points for points in ours if points is not None]
        if not (new.stays or is_ours or member.obstacle or new.cell in ("", "-")):
            lines.append(
                f"{member.name}: {new.cell} -> {EX if new.points is None else spell(new.points)}"
            )
    return lines


def spell(grade: float | None) -> str:
    return "no score" if grade is None else f"{grade:g}"
