"""Read the teacher's own sheet, and fill the scores in."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from ...model import CannotCheck
from ..intake.submissions import Person
from ..sites import blackboard, brightspace, canvas, moodle
from . import class_list
from .exports import read_export
from .roster import Member, Roster, id_key
from .sheets import BadSheet, Table, as_data, heading, read_number, read_table, to_csv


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
        table = read_table(path, lambda cell: class_list.is_known(heading(cell)))
        if not table.rows:
            raise BadSheet("it is empty")
        roster = read_roster(table, problems, column)
        roster.members = without_repeats(roster.members)
        for member in roster.members:
            member.grade = member.cells[roster.column]
        if not roster.members:
            raise BadSheet("it lists no students")
    except BadSheet as error:
        raise CannotCheck(f"the roster {path}: {error}") from error
    return roster


def read_roster(table: Table, problems: Sequence[str], column: str | None) -> Roster:
    # Version 1.1 took some sites' sheets for lists, and added a column that no site imports
    is_added = column == class_list.SCORE and table.rows[0][-1] == column
    own = Table([row[:-1] for row in table.rows]) if is_added else table
    wanted = None if is_added else column
    for form in (canvas.form_of(own), blackboard.FORM, brightspace.FORM):
        if roster := read_export(form, own, problems, wanted):
            return roster
    worksheet = moodle.read_roster(own, problems, wanted)
    return worksheet or class_list.read_roster(table, problems, column)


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
    withheld = defaultdict(list)
    for member in roster.members:
        entry = entries.get(member, Entry(None))
        cells = list(member.cells)
        cells[roster.column] = member.grade
        if entry.grade is not None and (reason := find_obstacle(roster, member, entry.grade)):
            withheld[reason].append(member.name)
            entry = Entry(None)
        if entry.grade is None:
            kept += bool(member.grade) and not member.is_excused
            if roster.site == "" or (roster.site == "moodle" and member.id):
                rows.append(cells)  # Elsewhere an empty or old cell would undo a newer grade
            continue
        filled += 1
        replaced += member.grade not in ("", "-") and read_number(member.grade) != entry.grade
        text = f"{entry.grade:.10g}"
        cells[roster.column] = text.replace(".", ",") if roster.delimiter == ";" else text
        if roster.feedback is not None:
            cells[roster.feedback] = add_comment(cells[roster.feedback], entry.feedback)
        rows.append(cells)

    notices = [f"No score is written for {'; '.join(withheld[why])}: {why}" for why in withheld]
    data = to_csv([list(map(as_data, row)) for row in rows], roster.delimiter, roster.quote_all)
    return Gradebook(data, filled, replaced, kept, notices + roster.notices)


def find_obstacle(roster: Roster, member: Member, grade: float) -> str:
    """Return why the grade must not go into member's row, or nothing."""
    if member.is_excused:
        return f"the sheet has them excused ({member.grade})"
    if roster.site and not member.id:
        return "the site's id for them is not known; give --roster"
    if roster.site and roster.most and grade > roster.most:
        return f"it is over the maximum of {roster.most:g}"
    return ""


def add_comment(old: str, new: str) -> str:
    """Return a cell that holds both comments, each once."""
    new = new.strip()
    if old.split() and " ".join(old.split()) not in " ".join(new.split()):
        return old if " ".join(new.split()) in " ".join(old.split()) else f"{old}\n\n{new}"
    return new
