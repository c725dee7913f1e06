"""Turn the students' scores into a gradebook's entries."""

import math
from collections.abc import Mapping

from ..gradebook.filling import Entry
from ..gradebook.roster import Member, Roster
from ..gradebook.sheets import read_number
from .rows import Student


def entries_of(roster: Roster, owners: Mapping[Member, Student]) -> dict[Member, Entry]:
    """Return the owners' scores. In a sheet of ours, only those who were graded again change."""
    entries = {}
    for member, student in owners.items():
        if roster.is_ours and student.is_kept and member.grade:
            kept = read_number(member.grade)
            entries[member] = Entry(kept)
            continue
        if roster.is_ours:
            member.grade = ""
        entries[member] = Entry(grade_of(student, roster))
    return entries


def grade_of(student: Student, roster: Roster) -> float | None:
    if student.total is None:
        return None
    points = student.total.points
    if roster.most and student.most:
        points *= roster.most / student.most
    grade = math.floor(100 * points + 0.500001) / 100  # Halves round up
    return min(grade, roster.most or grade)  # Moodle skips a grade above the maximum
