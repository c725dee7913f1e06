"""Fill the grades into a roster."""

import re
from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass

from ..records import Grade, Source
from .roster import Member, Roster
from .tables import as_data, read_number, to_csv

# A site gives an imported report back as a part of its own text, and may wrap it anew
IMPORTED_REPORT = re.compile(
    r"(?s)(Your own (grade|comment): .*?)?[\w-]+: feedback for .*(Score|Total):\s+[\d.]+/[\d.]+"
)


@dataclass(frozen=True)
class Entry:
    """What goes into a member's row. The grade is on the sheet's scale."""

    grade: Grade
    feedback: str = ""


@dataclass(frozen=True)
class Gradebook:
    """A sheet that is filled in, and how many grades that it already had were replaced or kept."""

    data: bytes
    cells: dict[Member, str]  # The grades as it has them
    filled: int
    replaced: int
    kept: int
    notices: list[str]  # Sentences for the teacher to read before the import


def fill(roster: Roster, entries: Mapping[Member, Entry]) -> Gradebook:
    """Return the sheet to import. It leaves a member without a grade untouched."""
    rows = [list(row) for row in roster.head]
    written = {}
    filled = replaced = kept = 0
    withheld = defaultdict(list)
    for member in roster.members:
        grade, cells = entries[member].grade, list(member.cells)
        text = "" if grade.source == Source.SITE else spell(roster, grade)
        if text and (reason := find_obstacle(roster, member, grade)):
            withheld[reason].append(member.name)
            text = ""
        if text:
            filled += 1
            replaced += member.grade not in ("", "-") and read_number(member.grade) != grade.points
            cells[roster.column] = text
            if roster.feedback is not None:
                comment = IMPORTED_REPORT.sub("", cells[roster.feedback]).strip()
                cells[roster.feedback] = add_comment(comment, entries[member].feedback)
        else:
            kept += member.grade not in ("", "-") and not member.is_excused

        # On the other sites, an empty or old cell would undo a newer grade
        is_listed = roster.site == "" or (roster.site == "moodle" and member.id)
        if text or is_listed or (grade.instead_of is not None and not grade.is_excused):
            rows.append(cells)
            written[member] = cells[roster.column]

    notices = [f"No score is written for {'; '.join(withheld[why])}: {why}" for why in withheld]
    data = to_csv([list(map(as_data, row)) for row in rows], roster.delimiter, roster.quote_all)
    return Gradebook(data, written, filled, replaced, kept, notices + roster.notices)


def spell(roster: Roster, grade: Grade) -> str:
    if grade.is_excused:
        return "EX"
    if grade.points is None:
        return ""
    text = f"{grade.points:.10g}"
    return text.replace(".", ",") if roster.delimiter == ";" else text


def find_obstacle(roster: Roster, member: Member, grade: Grade) -> str:
    """Return why the grade must not go into member's row, or nothing."""
    if roster.site and not member.id:
        return "the site's id for them is not known; give --roster"
    if grade.is_excused and roster.site not in ("", "canvas"):
        return "the site imports no EX, so excuse them there"
    return ""


def add_comment(old: str, new: str) -> str:
    """Return a cell that holds both comments, each once."""
    new = new.strip()
    if old.split() and " ".join(old.split()) not in " ".join(new.split()):
        return old if " ".join(new.split()) in " ".join(old.split()) else f"{old}\n\n{new}"
    return new
