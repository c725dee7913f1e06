"""Google Classroom: an export with rows for the dates and the points above the students."""

from ..sheets.exports import Export, find_columns
from ..sheets.roster import Member, Roster
from ..sheets.tables import heading, read_maximum

IDENTITY = ["First Name", "Last Name", "Email Address"]
LABELS = ("date", "points", "classaverage")


def is_header(row: list[str]) -> bool:
    return len(find_columns(row, *IDENTITY)) == len(IDENTITY)


def read_roster(export: Export) -> Roster | None:
    """Return the whole export. Without a row for the points, it is a plain list."""
    header, places = export.header, find_columns(export.header, *IDENTITY)
    labels = [heading("".join(row[index] for index in places)) for row in export.rows]
    if "points" not in labels:
        return None
    points = export.rows[labels.index("points")]
    graded = [index for index, cell in enumerate(points) if cell and index not in places]
    chosen = export.choose({index: header[index] for index in graded})

    roster = Roster("", [header], [], chosen, read_maximum(points[chosen]), takes_excuse=False)
    for label, row in zip(labels, export.rows, strict=True):
        first, last, email = (row[index] for index in places)
        if label in LABELS:
            roster.head.append(row)
        elif label:
            roster.members.append(Member(f"{first} {last}".strip() or email, email, row, [email]))
    return roster
