"""Read the teacher's own sheet, and fill the scores in."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from ...model import CannotCheck
from ..intake.submissions import Person
from ..sites import canvas, moodle
from . import class_list
from .roster import Member, Roster, id_key
from .sheets import BadSheet, as_data, read_number, read_table, to_csv


@dataclass(frozen=True)
class Entry:
    """What goes into a member's row. The grade is on the sheet's scale."""

    grade: float | None
    feedback: str = ""


@dataclass(frozen=True)
class Gradebook:
    """A sheet that is filled in, and how many grades that it already had were replaced or kept."""

    data: bytes
    filled: int
    replaced: int
    kept: int
    notices: list[str]  # Sentences for the teacher to read before the import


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
        for member in roster.members:
            member.grade = member.cells[roster.column]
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


def main_site(people: Sequence[Person]) -> str:
    """Return the site that most of the ids are from, or nothing."""
    sites = Counter(person.site for person in people if person.site)
    return max(sites, key=sites.__getitem__, default="")


def make_roster(people: Sequence[Person], title: str, most: float) -> Roster:
    """Return the best sheet that the download's own ids allow, with a member for each in turn."""
    makers = {"canvas": canvas.make_roster, "moodle": moodle.make_roster}
    return makers.get(main_site(people), class_list.make_roster)(people, title, most)


def fill(roster: Roster, entries: Mapping[Member, Entry]) -> Gradebook:
    """Return the sheet to import. It leaves a member without an entry or a grade untouched."""
    rows = [list(row) for row in roster.head]
    filled = replaced = kept = 0
    for member in roster.members:
        grade = entries.get(member, Entry(None)).grade
        cells = list(member.cells)
        cells[roster.column] = member.grade
        if grade is None:
            kept += bool(member.grade)
        else:
            filled += 1
            replaced += bool(member.grade) and read_number(member.grade) != grade
            text = f"{grade:.10g}"
            cells[roster.column] = text.replace(".", ",") if roster.delimiter == ";" else text
        rows.append(cells)
    data = to_csv([list(map(as_data, row)) for row in rows], roster.delimiter)
    return Gradebook(data, filled, replaced, kept, [])
