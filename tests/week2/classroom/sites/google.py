"""Google Classroom: an export with rows for the dates and the points above the students."""

from collections.abc import Sequence

from ..sheets.roster import Member, Roster
from ..sheets.tables import Table, choose_assignment, find_heading, heading, read_maximum

IDENTITY = ["First Name", "Last Name", "Email Address"]
LABELS = ("date", "points", "classaverage")


def read_roster(table: Table, problems: Sequence[str], column: str | None) -> Roster | None:
    """Return the whole export, if table is one."""
    header, *rows = table.rows
    places = [index for title in IDENTITY if (index := find_heading(header, title)) is not None]
    labels = [heading("".join(row[index] for index in places)) for row in rows]
    if len(places) < len(IDENTITY) or "points" not in labels:
        return None
    points = rows[labels.index("points")]
    titles = {index: title for index, title in enumerate(header) if index not in places}
    graded = {index: title for index, title in titles.items() if points[index]}
    chosen = choose_assignment(header, graded, problems, column)

    roster = Roster("", [header], [], chosen, read_maximum(points[chosen]), takes_excuse=False)
    for label, row in zip(labels, rows, strict=True):
        first, last, email = (row[index] for index in places)
        if label in LABELS:
            roster.head.append(row)
        elif label:
            roster.members.append(Member(f"{first} {last}".strip() or email, email, row, [email]))
    return roster
