"""Fill the grades into a roster."""

import html
import re
from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass

from ..records import Grade, Source
from .roster import Member, Roster
from .tables import as_data, read_number, to_csv

# A site gives an imported report back inside its own text, and may wrap it anew or drop its tags.
# A report that version 1.2 wrote lacks these first and last lines.
START, END = "Report of the checks", "End of the report"
IMPORTED_REPORTS = [
    rf"(?s)(<pre[^>]*>\s*)?{START}.*{END}(\s*</pre>)?",
    r"(?s)(Your own (grade|comment): .*?)?[\w-]+: feedback for .*(Score|Total):\s+[\d.]+/[\d.]+",
]
NO_EXCUSE = "the site imports no EX, so excuse them there"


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
    comments: dict[Member, str]
    filled: int
    replaced: int
    kept: int
    notices: list[str]  # Sentences for the teacher to read before the import


def fill(roster: Roster, entries: Mapping[Member, Entry]) -> Gradebook:
    """Return the sheet to import. It leaves a member without a grade untouched."""
    rows = [list(row) for row in roster.head]
    written, comments = {}, {}
    filled = replaced = kept = 0
    withheld = defaultdict(list)
    for member in roster.members:
        grade, cells = entries[member].grade, list(member.cells)
        text = "" if grade.source == Source.SITE else spell(roster, grade)
        reason = NO_EXCUSE if grade.is_excused and not roster.takes_excuse else member.obstacle
        if text and reason:
            withheld[reason].append(member.name)
            text = ""
        if text:
            filled += 1
            replaced += member.grade not in ("", "-") and read_number(member.grade) != grade.points
            cells[roster.column] = text
        else:
            kept += member.grade not in ("", "-") and not member.is_excused
        if roster.feedback is not None:
            comment = cells[roster.feedback]
            if text or grade.decision or grade.instead_of is not None:
                comment = add_report(comment, entries[member].feedback)
            comments[member] = cells[roster.feedback] = without_formulas(comment)

        # On the other sites, an empty or old cell would undo a newer grade
        is_listed = roster.site in ("", "github", "moodle")
        if text or is_listed or (grade.instead_of is not None and not grade.is_excused):
            rows.append(cells)
            written[member] = cells[roster.column]

    notices = [f"No score is written for {'; '.join(withheld[why])}: {why}" for why in withheld]
    data = to_csv([list(map(as_data, row)) for row in rows], roster.delimiter, roster.quote_all)
    return Gradebook(data, written, comments, filled, replaced, kept, notices + roster.notices)


def spell(roster: Roster, grade: Grade) -> str:
    if grade.is_excused:
        return "EX"
    if grade.points is None:
        return ""
    text = f"{grade.points:.10g}"
    return text.replace(".", ",") if roster.delimiter == ";" else text


def add_report(cell: str, report: str) -> str:
    """Return HTML with the teacher's own comment, and this report in place of any other."""
    for pattern in IMPORTED_REPORTS:
        cell = re.sub(pattern, "", cell).strip()
    if not report:
        return cell
    lines = [START, *html.escape(report.strip(), quote=False).splitlines(), END]
    return f"{cell}\n\n<pre>{'<br>'.join(lines)}</pre>".lstrip()


def comment_lines(cell: str) -> list[str]:
    """Return the lines of text in a cell that add_report may have filled."""
    return [html.unescape(line).strip() for line in re.split(r"[\r\n]|<br>|</?pre>", cell)]


def without_formulas(cell: str) -> str:
    """Return HTML that shows the same, and that needs no apostrophe, as &gt;= would."""

    def as_entities(match: re.Match[str]) -> str:
        return "".join(f"&#{ord(character)};" for character in match[0])

    if as_data(cell) == cell:
        return cell
    return re.sub(r"(^|(?<=;))\s*[-=+@][-=+@\s]*", as_entities, cell)
