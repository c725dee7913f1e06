"""Read the teacher's own sheet, and fill the scores in."""

import math
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from ...model import CannotCheck
from ..results.rows import MISSING, Student
from ..sites import canvas, moodle
from . import class_list
from .roster import Member, Roster, id_key
from .sheets import BadSheet, as_data, read_table, to_csv


@dataclass(frozen=True)
class Gradebook:
    """A sheet that is filled in, and how many grades that it already had were replaced or kept."""

    data: bytes
    filled: int
    replaced: int
    kept: int


def open_roster(path: Path, problems: Sequence[str], column: str | None) -> Roster:
    try:
        table = read_table(path)
        if not table.rows:
            raise BadSheet("it is empty")
        roster = (
            canvas.read_roster(table, problems, column)
            or moodle.read_roster(table, problems, column)
            or class_list.read_roster(table, problems, column)
        )
        roster.members = without_repeats(roster.members)
        if not roster.members:
            raise BadSheet("it lists no students")
    except BadSheet as error:
        raise CannotCheck(f"the roster {path}: {error}") from error
    return roster


def without_repeats(members: list[Member]) -> list[Member]:
    first: dict[str | Member, Member] = {}
    for member in members:
        earlier = first.setdefault(id_key(member.id) or member, member)
        if earlier.name != member.name:
            raise BadSheet(f"{earlier.name} and {member.name} have the same id, {member.id}")
    return list(first.values())


def main_site(students: Sequence[Student]) -> str:
    """Return the site that most of the ids are from, or nothing."""
    sites = Counter(student.site for student in students if student.site)
    return max(sites, key=sites.__getitem__, default="")


def make_gradebook(students: Sequence[Student], title: str) -> Gradebook:
    """Return the best sheet that the download's own ids allow."""
    students = [student for student in students if not student.has(MISSING)]
    makers = {"canvas": canvas.make_roster, "moodle": moodle.make_roster}
    make_roster = makers.get(main_site(students), class_list.make_roster)
    roster = make_roster(students, title, max(student.most for student in students))
    return fill(roster, dict(zip(roster.members, students, strict=True)))


def fill(roster: Roster, owners: Mapping[Member, Student]) -> Gradebook:
    """Return the roster with its owners' scores. Where there is none, the cell stays as it was.

    If the sheet is ours from an earlier run, only the students who were graded again change.
    """
    rows = [list(row) for row in roster.head]
    filled = replaced = kept = 0
    for member in roster.members:
        student = owners.get(member)
        old, new = member.cells[roster.column], grade_of(student, roster)
        if roster.is_ours and student and student.is_kept:
            new = old or new
        elif roster.is_ours and student:
            old = ""
        if new:
            filled += 1
        if old and not new:
            kept += 1
        elif old and not is_equal(old, new):
            replaced += 1
        rows.append(
            [*member.cells[: roster.column], new or old, *member.cells[roster.column + 1 :]]
        )
    data = to_csv([list(map(as_data, row)) for row in rows], roster.delimiter)
    return Gradebook(data, filled, replaced, kept)


def grade_of(student: Student | None, roster: Roster) -> str:
    if student is None or student.total is None:
        return ""
    points = student.total.points
    if roster.most and student.most:
        points *= roster.most / student.most
    grade = math.floor(100 * points + 0.500001) / 100  # Halves round up
    text = f"{min(grade, roster.most or grade):.10g}"  # Moodle skips a grade above the maximum
    return text.replace(".", ",") if roster.delimiter == ";" else text


def is_equal(old: str, new: str) -> bool:
    try:
        return float(old.replace(",", ".")) == float(new.replace(",", "."))
    except ValueError:
        return old == new
