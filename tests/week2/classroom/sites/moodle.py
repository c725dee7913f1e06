"""Moodle: Full Name_N_assignsubmission_file, as a folder or as the start of a file's name."""

import re
from collections import Counter
from collections.abc import Sequence

from ...engine.shared.files import Folder
from ..gradebook.roster import Member, Roster
from ..gradebook.sheets import (
    BadSheet,
    Table,
    find_heading,
    heading,
    list_titles,
    pick_column,
    read_maximum,
)
from ..intake.names import portable_name
from ..intake.submissions import Person, Reading, Submission

TITLE = "Moodle"

# The default group has no number
ENTRY = re.compile(
    r"(?P<owner>(?P<name>.+?)(_(?P<id>[0-9]+)?)?)_assignsubmission_[a-z]+_?(?P<file>.*)"
)

# A worksheet is in its grader's language, so its columns are known by their form where they can be
IDENTIFIER = re.compile(r"(?P<word>[^0-9@]+?)(?P<id>[0-9]+)")
MODIFIED = re.compile(r"(?P<when>.+?) *[(（](?P<what>.+)[)）]")
NAME_TITLES = ["Full name", "Vollständiger Name", "Nom complet", "Nombre completo"]
GROUP_TITLES = ["Group", "Gruppe", "Groupe", "Grupo", "Gruppo", "Groep"]


def claim(entries: Folder) -> set[str]:
    return set(filter(ENTRY.fullmatch, entries))


def read(entries: Folder) -> Reading:
    submissions: dict[str, Submission] = {}
    for match in filter(None, map(ENTRY.fullmatch, entries)):
        entry = match[0]
        new = Submission(match["name"], match["id"] or "", "moodle", attempts=[{}])
        [work] = submissions.setdefault(match["owner"], new).attempts
        is_free = match["file"] and match["file"] not in work
        work[match["file"] if is_free else entry] = entries[entry]
    return Reading(list(submissions.values()))


def name_to_return(name: str, number: str) -> str:
    """Return the path under which Moodle gives feedback back. It reads only the number."""
    shown = portable_name(name.removesuffix(f"_{number}")).replace("_", " ").strip()
    return f"{shown or 'Participant'}_{number}_assignsubmission_file/feedback.txt"


def read_roster(table: Table, _problems: Sequence[str], column: str | None) -> Roster | None:
    """Return a grading worksheet with all of its columns, if table is one."""
    start = next((index for index, row in enumerate(table.rows) if is_header(row)), None)
    if start is None:
        return None
    header, *rows = table.rows[start:]
    identifier = find_identifier(header, rows)
    if identifier is None:
        return None
    grade = find_grade(header)
    if grade is None and column is None:
        raise BadSheet(f"give --column the title of the grades, one of {list_titles(header)}")
    if grade is None:
        grade = pick_column(dict(enumerate(header)), column or "")

    name = find_heading(header, *NAME_TITLES)
    if name is None:
        name = (identifier + 1) % len(header)
    group = find_heading(header, *GROUP_TITLES)
    roster = Roster("moodle", [header], [], grade)
    for row in rows:
        if match := IDENTIFIER.fullmatch(row[identifier]):
            member = Member(row[name], match["id"], row, [cell for cell in row if is_email(cell)])
            member.group = "" if group is None else row[group]
            roster.members.append(member)
    roster.most = find_maximum(header, roster.members, grade)
    return roster


def is_header(row: list[str]) -> bool:
    """Return whether row has the grade's title, or two like those of the times of change."""
    starts = [match["when"] for match in map(MODIFIED.fullmatch, row) if match]
    return find_grade(row) is not None or len(set(starts)) < len(starts)


def find_grade(header: list[str]) -> int | None:
    """Return the column that another names in brackets, as "Last modified (grade)" does."""
    named = [match["what"] for match in map(MODIFIED.fullmatch, header) if match]
    if find_heading(header, "Identifier") is not None:
        named.append("Grade")
    return find_heading(header, *named)


def find_identifier(header: list[str], rows: list[list[str]]) -> int | None:
    """Return the first column in which most cells are one word and a number of their own."""
    titled = find_heading(header, "Identifier")
    for index in range(len(header)) if titled is None else [titled]:
        cells = {row[index] for row in rows}
        words = Counter(match["word"] for match in map(IDENTIFIER.fullmatch, cells) if match)
        if words and 2 * max(words.values()) >= len(rows):
            return index
    return None


def find_maximum(header: list[str], members: list[Member], grade: int) -> float | None:
    """Return the maximum grade. Its title says so, or it stands after the grade in every row."""
    index = next((index for index, title in enumerate(header) if "max" in heading(title)), None)
    if index is not None:
        cells = {member.cells[index] for member in members} - {""}
    else:
        cells = {cell for member in members for cell in member.cells[grade + 1 : grade + 2]}
        if len(cells) > 1 or not re.fullmatch("[0-9]+([.,][0-9]+)?", min(cells)):
            return None
    maxima = set(map(read_maximum, cells))
    if len(maxima) > 1:
        raise BadSheet(f"its rows have different maximum grades: {list_titles(sorted(cells))}")
    return min(maxima, default=None)


def is_email(cell: str) -> bool:
    return bool(re.fullmatch(r"\S+@\S+", cell))


def make_roster(people: Sequence[Person], _title: str, most: float) -> Roster:
    """Return a worksheet with the columns that Moodle needs, in English."""
    head = [["Identifier", "Full name", "Grade", "Maximum Grade", "Last modified (grade)"]]
    members = []
    for person in people:
        identifier = f"Participant {person.id}" if person.id and person.site == "moodle" else ""
        members.append(
            Member(person.name, person.id, [identifier, person.name, "", f"{most:g}", "-"])
        )
    return Roster("moodle", head, members, column=2, most=most)
