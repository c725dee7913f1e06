"""Turn the marks into a gradebook's entries, and leave alone what a teacher changed elsewhere."""

import re
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path

from ..gradebook.filling import Entry
from ..gradebook.returns import report_for
from ..gradebook.roster import EXCUSED, Member, Roster, id_key
from ..gradebook.sheets import BadSheet, heading, read_number, read_table
from .class_rows import ClassRows
from .earlier import Earlier
from .marks import grade_before, spell
from .outputs import GRADEBOOK
from .rows import MISSING, NOT_CHECKED, Student

# A site gives an imported report back as a part of its own text, and may wrap it anew
IMPORTED_REPORT = re.compile(
    r"(?s)(Your own grade: .*?)?[\w-]+: feedback for .*(Score|Total):\s+[\d.]+/[\d.]+"
)


@dataclass
class Entries:
    """The entries, with the cells that a teacher changed and that stay, and the lines on those."""

    by_member: dict[Member, Entry] = field(default_factory=dict)
    held: dict[str, str] = field(default_factory=dict)  # By key_of the member
    lines: list[str] = field(default_factory=list)


def entries_of(
    rows: ClassRows, roster: Roster, owners: Mapping[Member, Student], earlier: Earlier
) -> Entries:
    """Return the entries. A changed cell stays until its student's own grade changes."""
    entries = Entries()
    in_sheet = read_cells(earlier.out / GRADEBOOK, roster)
    is_same_column = earlier.gradebook.column in (None, roster.title)
    for member, student in owners.items():
        grade = student.mark.grade_of(member.name)
        if (before := rows.before.get(student)) and is_same_column:
            mark = before.mark
            was = mark.grade_of(member.name) if mark.most else grade_before(before, rows.scale)
            cell = in_sheet.get(member, earlier.gradebook.held.get(key_of(member)))
            cell = changed_cell(rows, member, student, cell, was)
            if cell is not None and not is_grade(cell, grade) and not member.is_excused:
                told = f"{member.name}: {cell or 'an empty cell'}"
                is_due = grade != was or student in rows.named
                is_decided = student.mark.score_of(member.name) is not None
                if cell.casefold() in EXCUSED or not (is_due or is_decided):
                    entries.lines.append(f"{told} stays, in place of {spell(grade)}")
                    grade = read_number(cell)
                    entries.held[key_of(member)] = member.grade = cell
                elif grade is not None:
                    entries.lines.append(f"{told} -> {spell(grade)}")
        if roster.feedback is not None and grade is not None:
            member.cells[roster.feedback] = without_report(member.cells[roster.feedback])
        is_kept = key_of(member) in entries.held or grade is None
        if is_kept and member.grade != "-" and not student.mark.is_group:
            for row in student.rows.values():
                row.cell = member.grade
        entries.by_member[member] = Entry(grade, feedback_for(student, member))
    return entries


def key_of(member: Member) -> str:
    return member.id or member.name


def changed_cell(
    rows: ClassRows, member: Member, student: Student, cell: str | None, was: float | None
) -> str | None:
    """Return the grade that was typed into gradebook.csv or, for a kept row, on the site."""
    before = rows.before[student]
    exported = rows.exported.get((member.id, member.name))  # As the last run's roster had it
    if not before.mark.most and before.total and cell and is_grade(cell, before.total.points):
        cell = None  # A release wrote this, if it found no maximum
    is_ours = any(is_grade(member.grade, grade) for grade in (was, *before.mark.past))
    is_newer = member.grade not in ("", "-", exported) and not is_ours
    lists_everyone = rows.roster and rows.roster.site in ("", "moodle")
    is_passed_on = was is None and cell == exported and (lists_everyone or is_newer)
    if cell is not None and not is_grade(cell, was) and not is_passed_on:
        return cell
    return member.grade if student.is_kept and is_newer else None


def without_report(cell: str) -> str:
    """Return a worksheet's comment without the report that an earlier import put there."""
    return IMPORTED_REPORT.sub("", cell).strip()


def is_grade(cell: str, grade: float | None) -> bool:
    return not cell if grade is None else read_number(cell) == grade


def read_cells(path: Path, roster: Roster) -> dict[Member, str]:
    """Return the cells that our last sheet now has in the roster's column."""
    table: list[list[str]] = []
    with suppress(OSError, BadSheet):  # Then it is only kept, as an edited file
        table = read_table(path).rows
    titles = list(map(heading, roster.head[0]))
    sheet = [dict(zip(map(heading, table[0]), row, strict=False)) for row in table[1:]]
    grade = titles[roster.column]

    def key(cell: str) -> str:
        return id_key(heading(cell))

    cells = {}
    indexes: dict[tuple[str, ...], dict[tuple[str, ...], list[str]]] = {}
    for member in roster.members:
        own = dict(zip(titles[: roster.column], member.cells, strict=False))
        ids = [title for title in own if member.id and key(own[title]).endswith(key(member.id))]
        telling = tuple(ids[:1] or own)
        if telling not in indexes:
            indexes[telling] = {}
            for row in (row for row in sheet if grade in row):
                who = tuple(key(row.get(title, "")) for title in telling)
                indexes[telling].setdefault(who, []).append(row[grade])
        found = indexes[telling].get(tuple(key(own[title]) for title in telling), [])
        if len(found) == 1:
            cells[member] = found[0]
    return cells


def feedback_for(student: Student, member: Member) -> str:
    """Return the report. A decision on one member of a group is for that member's eyes alone."""
    if (student.has(MISSING) or student.has(NOT_CHECKED)) and not student.mark.decisions:
        return ""
    lines = []
    if decision := student.mark.apart.get(member.name):
        if decision.score is not None:
            lines.append(f"Your own grade: {decision.score:g}/{student.mark.most:g}")
        if decision.comment:
            lines.append(f"Comment: {decision.comment}")
    return "\n".join([*lines, report_for(student)])
