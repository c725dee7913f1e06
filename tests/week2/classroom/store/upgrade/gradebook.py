"""Tell which roster the last run had, and which grade it gave in each row of the gradebook."""

import re
from collections import defaultdict
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace

from ....engine.shared.files import File
from ....engine.shared.text import words_of
from ....model import CannotCheck
from ...records import MISSING, Cell, Person, PublishedFile, PublishedGrade
from ...sheets import class_list
from ...sheets.filling import comment_lines
from ...sheets.roster import Member, Roster, id_key
from ...sheets.tables import BadSheet, decode, heading, read_number, read_table
from ...sites.rosters import main_site, make_roster, open_roster
from ..contents import checksum, digest
from .results import EDITED, GRADEBOOK, OldResults, OldStudent

# What a worksheet's report has beyond the feedback files
ADDED_TO_REPORT = re.compile(r'(?:Total|Your own grade|Your own comment): [^"\r\n]*')


def make_sheet(old: OldResults, most: float) -> tuple[Roster, dict[Member, OldStudent]]:
    """Return the sheet that a class without a roster got, and whose each row was."""
    students = [one for one in old.students if one.first["status"] != MISSING]
    firsts = [one.first for one in students]
    people = [Person(one["student"], one["id"], one.get("site", "")) for one in firsts]
    sheet = make_roster(people, " + ".join(old.problems), most)
    if main_site(people) == "moodle":
        sheet = old_worksheet(people)
    return sheet, dict(zip(sheet.members, students, strict=True))


def old_worksheet(people: Sequence[Person]) -> Roster:
    """Return the sheet that a Moodle class without a roster got. Groups' numbers were left out."""
    has_groups = any(person.site == "moodle" and not person.id for person in people)
    members = []
    for person in people:
        number = person.id if person.site == "moodle" and not has_groups else ""
        members.append(Member(person.name, number, [f"Participant {number}", person.name, ""]))
    return Roster("moodle", [["Identifier", "Full name", "Grade"]], members, column=2)


def open_sheet(file: File, problems: Sequence[str], column: str) -> Roster | None:
    """Return the roster. 1.1 took some sites' sheets for plain lists, and added a column."""
    with suppress(CannotCheck):
        sheet = open_roster(file, problems, column)
        if heading(sheet.title) == heading(column):
            return sheet
    with suppress(BadSheet, IndexError):
        sheet = class_list.read_roster(read_table(file.read()), problems, column)
        for member in sheet.members:
            member.grade = member.cells[sheet.column]
        return sheet
    return None


def read_gradebook(
    old: OldResults, roster: Roster | None, most: float
) -> tuple[list[PublishedGrade], PublishedFile]:
    """Return each member's grade, and the cells in which a teacher's change may be found."""
    sheet, owners = (roster, find_owners(roster, old)) if roster else make_sheet(old, most)
    written = old.gradebook.get("sha256", EDITED)
    is_untouched = written == digest(old.read(GRADEBOOK) or b"")
    is_filled = bool(old.roster and old.roster.path == GRADEBOOK)
    column = sheet.title if old.roster else ""
    additions = ADDED_TO_REPORT.findall(decode(old.read(GRADEBOOK) or b""))
    grades, cells = [], []
    for member, student in owners.items():
        entry = student.first
        checked = student.checked(most)
        own = entry.get("member_decisions", {}).get(member.name, {}).get("score")
        points = entry.get("grade", checked) if own is None else own

        # A held cell was typed on the site if the roster has it, and else into gradebook.csv
        held = old.gradebook.get("held", {}).get(member.id or member.name)
        is_typed = held == member.grade and not is_filled
        if not entry.get("decision") and own is None and "sha256" not in old.gradebook:
            is_typed, points = points != checked, checked
        replaced = "" if is_typed else member.grade
        for grade in [*entry.get("past_grades", []), points]:
            published = PublishedGrade(member.key, column, grade, most, checked, replaced=replaced)
            grades.append(published)

        text = member.grade if is_typed or points is None else f"{points:.10g}"
        is_carried = held is not None and not is_typed
        if is_filled:
            # Where the checks gave none, a grade that would drop out of the sheet is the teacher's
            stays = is_untouched and sheet.site in ("", "moodle")
            text = "" if points is None and read_number(member.grade) and not stays else text
            is_raw = read_number(member.grade) == student.checked(student.most)
            text = member.grade if is_raw and is_untouched else text
            is_carried = member.grade != text and read_number(member.grade) != read_number(text)
        if is_carried or not is_untouched:
            names = [member.name, member.id] if old.roster else student.names
            cell = Cell(list(filter(None, names)), sheet.key_cells(member), text)
            if sheet.feedback is not None:
                lines = comment_lines(member.cells[sheet.feedback]) + list_report(old, student)
                cell.checksums.extend(map(checksum, {*lines, *additions}))
            cells.append(cell)
    file = PublishedFile(GRADEBOOK, EDITED if cells else written, column=sheet.title, most=most)
    comments = "" if sheet.feedback is None else sheet.head[0][sheet.feedback]
    return grades, replace(file, comment_column=comments, cells=cells)


def list_report(old: OldResults, student: OldStudent) -> list[str]:
    """Return the lines of the report that a worksheet got for a student."""
    paths = [old.feedback_path(problem, entry) for problem, entry in student.entries.items()]
    return comment_lines("\n".join(decode(old.read(path) or b"") for path in paths))


def find_owners(roster: Roster, old: OldResults) -> dict[Member, OldStudent]:
    """Return whose grade went into each member's row. From 1.2 on, an entry says so."""
    by_key: dict[tuple[str, str], set[OldStudent]] = defaultdict(set)
    for student in (one for one in old.students if not one.first.get("unmatched")):
        entry = student.first
        by_key["listed", entry.get("roster_name", "")].add(student)
        for text in [entry["student"], entry["id"], *entry.get("aliases", [])]:
            by_key["id", id_key(text)].add(student)
            words = words_of(text)
            for cut in range(len(words)):
                by_key["name", "".join(words[cut:] + words[:cut])].add(student)

    owners = {}
    for member in roster.members:
        name, ids = " ".join(member.name.split()), [member.id, *member.other_ids]
        keys = [("listed", text) for text in (f"{name} ({member.id})", name, member.group)]
        keys += [("name", "".join(words_of(text))) for text in (name, member.group)]
        keys += [("id", id_key(text)) for one in ids for text in (one, one.partition("@")[0])]
        found = (by_key[key] for key in keys if key[1] and len(by_key[key]) == 1)
        if fitting := next(found, None):
            [owners[member]] = fitting
    return owners
