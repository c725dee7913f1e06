"""Write a student's feedback."""

from collections.abc import Sequence

from ...explain.report import list_checks, score_line
from ..grading.rows import Report, Row
from ..records import GRADED, MISSING, NOT_CHECKED, Comment, Grade, Source

NOT_GRADED = "Your work could not be graded"
SOURCES = {
    Source.CHECKS: "",
    Source.DECISION: ", decided by your teacher",
    Source.SITE: ", entered by your teacher",
}


def to_feedback(report: Report, problem: str, wanted: Sequence[str]) -> str:
    """Return the feedback on one problem. Wanted has the names of the files to hand in."""
    row = report.rows[problem]
    lines = [f"{problem}: feedback for {row.shown}"]
    label = "Grade of the group" if report.is_group else "Grade"
    lines += tell_grade(report.grade, f"{label} for the whole set" if report.is_set else label)
    for comment in comments_of(report.grade):
        if problem == (comment.problem or next(iter(report.rows))):
            lines.append(f"Comment: {comment.text}")
    lines += tell_result(row, wanted, report.grade.source == Source.DECISION)
    return "\n".join([*lines, ""]).encode(errors="backslashreplace").decode()


def tell_grade(grade: Grade, label: str) -> list[str]:
    if grade.is_excused:
        return ["Grade: excused"]
    if grade.points is None:
        return []
    parts = [
        f"  {amount:>6}  {reason}".replace("\n", "\n" + " " * 10)
        for amount, reason in sum_of(grade)
    ]
    return [f"{label}: {grade.points:g}/{grade.most:g}{SOURCES[grade.source]}", *parts]


def sum_of(grade: Grade) -> list[tuple[str, str]]:
    """Return each amount that leads to the grade, with its reason, if there is a sum to show."""
    is_shared = grade.decision and grade.decision.audience and grade.base is not None
    if not (grade.adjustments or grade.cut or is_shared):
        return []
    parts = [] if grade.checked is None else [(f"{grade.checked:g}", "from the checks")]
    if grade.source == Source.DECISION:
        instead = ", in place of that" if parts else ""
        parts.append((f"{grade.base:g}", f"decided by your teacher{instead}"))
    parts += [(f"{one.points:+g}", one.reason or "from your teacher") for one in grade.adjustments]
    if grade.cut:
        limit = "over the maximum" if grade.cut > 0 else "under 0"
        parts.append((f"{-grade.cut:+g}", f"as the grade cannot go {limit}"))
    return parts


def comments_of(grade: Grade) -> list[Comment]:
    """Return the teacher's words that are no part of the sum."""
    if not grade.decision:
        return []
    unused = [one for one in grade.decision.adjustments if one in grade.unused and one.reason]
    return [*grade.decision.comments, *(Comment(one.reason) for one in unused)]


def tell_result(row: Row, wanted: Sequence[str], is_decided: bool) -> list[str]:
    lines = [f"Note: {row.note}"] if row.note else []
    if row.status == GRADED:
        steps = [f"  {step}: {one.points:g}/{one.most:g}" for step, one in row.steps.items()]
        lines += ["", "Points by step", *steps] if steps else []
        lines += ["", *list_checks(row.verdicts), ""]
        lines += [f"Checked with Python {row.basis.python}"] if row.basis.python else []
        lines.append(score_line(row.verdicts))
    elif row.status != NOT_CHECKED and not is_decided:
        lines += ["", advice(row.status, wanted)]
    if row.status not in (GRADED, MISSING, NOT_CHECKED):
        lines += ["", *list_checks(row.verdicts)]
    return lines


def join_feedback(report: Report, texts: Sequence[str]) -> str:
    """Return the feedback on all problems as it goes back, or nothing if none is due yet."""
    if (report.has(MISSING) or report.has(NOT_CHECKED)) and not report.is_decided:
        return ""
    if report.is_set and report.total:
        texts = [*texts, f"Total: {report.total.points:g}/{report.total.most:g}\n"]
    return "\n".join(texts)


def for_member(grade: Grade, text: str) -> str:
    """Return a group's feedback for one member, with what was decided for their eyes alone."""
    if not grade.decision:
        return text
    has_own_grade = grade.decision.score is not None or grade.decision.adjustments
    lines = tell_grade(grade, "Your own grade") if has_own_grade and not grade.is_excused else []
    lines += [f"Your own comment: {comment.text}" for comment in comments_of(grade)]
    return "\n".join([*lines, text])


def advice(status: str, names: Sequence[str]) -> str:
    """Return what to hand in, for work that could not be graded."""
    script = " and ".join(names)
    if len(names) > 1 or not script.endswith(".py"):
        state = "There is no work to grade yet" if status == MISSING else NOT_GRADED
        return f"{state}. Hand in one copy of {script or 'your files'}."
    if status == MISSING:
        return f"There is no work to grade yet. Hand in your program as a file named {script}."
    wanted = {
        "several scripts": f"only the program that should count, as one file named {script}",
        "bad zip": f"the file {script} itself, and not an archive",
        "unreadable": f"the file {script} itself, without a password",
    }.get(status, f"your program as a Python file named {script}")
    return f"{NOT_GRADED}. Hand in {wanted}."
