"""Read any site's roster, or make one where the teacher has given none."""

from collections import Counter
from collections.abc import Sequence

from ...engine.shared.files import File
from ...model import CannotCheck
from ..records import Person
from ..sheets import class_list
from ..sheets.exports import Export
from ..sheets.roster import Member, Roster, id_key
from ..sheets.tables import TITLE_ROWS, BadSheet, Table, read_table
from . import blackboard, brightspace, canvas, github, google, moodle

NOT_ASSIGNED = "the sheet has N/A, which means not assigned to them, or anonymous and not posted"


def open_roster(file: File, problems: Sequence[str], column: str | None) -> Roster:
    try:
        table = read_table(file.read(), class_list.is_known)
        if not table.rows:
            raise BadSheet("it is empty")
        roster = read_roster(table, problems, column)
        roster.members = without_repeats(roster.members)
        for member in roster.members:
            member.grade = member.cells[roster.column]
            if member.grade.upper() == "N/A":
                member.grade, member.is_unassigned = "", True
                member.obstacle = NOT_ASSIGNED if roster.site == "canvas" else "the sheet has N/A"
        if not roster.members:
            raise BadSheet("it lists no students")
    except BadSheet as error:
        raise CannotCheck(f"the roster {file.path}: {error}") from error
    return roster


def read_roster(table: Table, problems: Sequence[str], column: str | None) -> Roster:
    """Return the roster of the first site that knows the titles, or else a plain list."""
    for site in (google, canvas, blackboard, brightspace, moodle, github):
        if header := next(filter(site.is_header, table.rows[:TITLE_ROWS]), None):
            rows = [row for row in table.rows[table.rows.index(header) :] if row != header]
            export = Export(header, rows, problems, column, table.delimiter)
            roster: Roster | None = site.read_roster(export)
            if roster:
                return roster
    return class_list.read_roster(table, problems, column)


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
    if main_site(people) == "canvas":
        return canvas.make_roster(people, title, most)
    roster = class_list.make_roster(people, most)
    if main_site(people) == "moodle":
        roster.notices.append(moodle.NO_ROSTER_NOTICE)
    return roster
