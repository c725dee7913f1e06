"""Write a student's feedback, and keep the lines that a teacher has added to it."""

import re
import zlib
from collections.abc import Mapping, Sequence

from ...engine.shared.text import decode
from ...explain.report import list_checks, to_text
from .rows import GRADED, MISSING, NOT_CHECKED, Row, Student

ADDED = "Added by your teacher:"
NOT_GRADED = "Your work could not be graded"

# The lines that releases 1.0 and 1.1 wrote around the text that they also stored
OLD_LINE = re.compile(
    r"Score: [\d.]+/[\d.]+|Checked with Python [\d.]+"
    r'|earns [\d.]+ of [\d.]+ points all the same(: .*)?|the same cause as in ".*"(, on line \d+)?'
)


def write_feedback(
    student: Student, before: Student | None, wanted: Mapping[str, Sequence[str]]
) -> None:
    """Bring each row's feedback up to date. A file with nothing new to say stays as it is."""
    for place, (problem, row) in enumerate(student.rows.items()):
        old = before.rows[problem] if before else None
        opening = to_opening(row, is_set=len(student.rows) > 1, with_comment=place == 0)
        report = to_report(problem, wanted[problem], row)
        is_kept = row.stored and (row.status == GRADED or not row.written)
        if old and old.feedback is not None and (is_kept or checksums(report) == old.written):
            row.feedback, row.written, row.opening = old.feedback, old.written, old.opening
            if opening == old.opening or (row.is_released and not row.mark.decisions):
                continue
            lines = without(lines_of(old.feedback), old.opening)
        else:
            added = added_lines(problem, old) if old else []
            lines = [*report, "", ADDED, *added] if added else report
            row.written = checksums(report)
        if comment := row.mark.comment:  # The teacher may have typed it here first
            lines = [line for line in lines if line.strip() != comment]
            lines = lines[:-2] if lines[-1:] == [ADDED] else lines
        row.opening = opening
        text = "\n".join([*lines[:1], *opening, *lines[1:], ""])
        row.feedback = text.encode(errors="backslashreplace")


def to_opening(row: Row, is_set: bool, with_comment: bool) -> list[str]:
    """Return the lines under the title, which the gradebook and the decisions give."""
    mark, lines = row.mark, []
    if mark.is_excused:
        lines.append("Grade: excused")
    elif mark.grade is not None:
        label = "Grade of the group" if mark.is_group else "Grade"
        whole = " for the whole set" if is_set else ""
        source = ", decided by your teacher" if mark.is_decided else ""
        lines.append(f"{label}{whole}: {mark.grade:g}/{mark.most:g}{source}")
    if mark.comment and with_comment:
        lines += f"Comment: {mark.comment}".split("\n")
    return lines


def to_report(problem: str, wanted: Sequence[str], row: Row) -> list[str]:
    lines = [f"{problem}: feedback for {row.shown}"]
    if row.note:
        lines.append(f"Note: {row.note}")
    if row.status == GRADED:
        steps = [f"  {step}: {one.points:g}/{one.most:g}" for step, one in row.steps.items()]
        lines += ["", "Points by step", *steps] if steps else []
        lines += ["", *to_text(row.verdicts).rstrip("\n").split("\n")]
    elif row.status != NOT_CHECKED and not row.mark.is_decided:
        lines += ["", advice(row.status, wanted)]
    if row.status not in (GRADED, MISSING, NOT_CHECKED):
        lines += ["", *list_checks(row.verdicts)]
    return lines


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


def lines_of(data: bytes) -> list[str]:
    return decode(data).removesuffix("\n").split("\n")


def checksums(lines: list[str]) -> list[int]:
    return [zlib.crc32(line.rstrip().encode(errors="backslashreplace")) for line in lines]


def without(lines: list[str], unwanted: list[str]) -> list[str]:
    """Return lines, less the first of each unwanted one."""
    rest = list(lines)
    for line in unwanted:
        if line in rest:
            rest.remove(line)
    return rest


def added_lines(problem: str, row: Row) -> list[str]:
    """Return the lines of a stored row's feedback that no run wrote."""
    lines = without(lines_of(row.feedback or b""), row.opening)
    lines = [line for line in lines if line.strip() not in ("", ADDED)]
    if row.written:
        ours = set(row.written)
        return [line for line in lines if checksums([line])[0] not in ours]
    told = [f"{problem}: feedback for {row.student}", f"Note: {row.note}"]
    told += to_text(row.verdicts, everything=True).split("\n")
    for verdict in row.verdicts:
        told += verdict.failure.details if verdict.failure else []
    known = {line.strip() for line in told}
    return [
        one for one in lines if one.strip() not in known and not OLD_LINE.fullmatch(one.strip())
    ]
