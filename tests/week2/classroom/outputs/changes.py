"""Tell the teacher which grades differ from those of the last run."""

from collections.abc import Sequence

from ..grading.grades import Grades
from ..grading.scores import Score
from ..records import PublishedGrade, Source
from .summary import titled


def list_changes(grades: Grades, earlier: Sequence[PublishedGrade]) -> list[list[str]]:
    """Return the paragraphs on the changed scores, and on new work under an old decision."""
    last = {published.member: published for published in earlier}
    changes, reworked = [], []
    for report in grades.reports:
        for member, grade in report.members.items():
            new = grades.published[member]
            old = last.get(member.key)
            if old is None or grade.source == Source.SITE:
                continue
            name = member.name if report.is_group else report.student.shown
            was_checked = old.checked and Score(old.checked, old.most).scaled(new.most)
            if old.points != new.points:
                scale = f" of {old.most:g}" if old.points and old.most != new.most else ""
                reason = ", as you decided" if grade.source == Source.DECISION else ""
                reason = ", with your adjustments" if grade.adjustments else reason
                changes.append(f"{name}: {spell(old.points)}{scale} -> {spell(new.points)}{reason}")
            elif was_checked != new.checked:
                change = f"{spell(was_checked)} -> {spell(new.checked)} by the checks"
                changes.append(f"{name}: {change}, and your {spell(new.points)} stands")
            if grade.source == Source.DECISION and old.work not in ("", new.work):
                now = f"the checks now give {spell(new.checked)}"
                reworked.append(f"{name}: the decision stands, and {now}")
    return [
        titled(f"Scores that changed, out of {grades.most:g}", changes),
        titled("Warning: the work has changed since you decided", reworked),
    ]


def spell(grade: float | None) -> str:
    return "no score" if grade is None else f"{grade:g}"
