"""Read a gradebook with a column for each assignment, in the form that its site declares."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field

from .roster import Member, Roster
from .tables import BadSheet, Table, choose_assignment, find_heading, read_id


@dataclass(frozen=True)
class Form:
    """What a site's export holds, and what of it goes back."""

    site: str
    ids: list[str]  # The titles of the ids. A student's own is the first that they have.
    names: list[str]
    imported: list[str]  # The titles that go back, before the grades
    is_header: Callable[[list[str]], bool]
    assignment: re.Pattern[str]  # The title of a column of grades, with a group "name"
    # From a column's title and its cells in the rows that are no student's, by each row's text
    find_maximum: Callable[[str, dict[str, str]], float]
    keys: int = 1  # By how many of the first ids the import can find a student
    pending: tuple[str, ...] = ()  # How the cell of work without a grade may start
    total: str = "(?!)"  # A cell that marks its column as one that the site works out
    read_cell: Callable[[str], str] = str  # Writes a grade as we read it
    takes_excuse: bool = False
    id_mark: str = ""  # What stands before each id
    last: dict[str, str] = field(default_factory=dict)  # A title, and the cell of every row
    maximum_row: str = ""  # The label of a row that gives the maximum back
    quote_all: bool = False
    usual_order: list[str] = field(default_factory=list)  # The first titles, in every language


def read_export(
    form: Form, table: Table, problems: Sequence[str], column: str | None
) -> Roster | None:
    """Return the identity columns and one assignment, if table has this form."""
    start = next((index for index, row in enumerate(table.rows) if form.is_header(row)), None)
    if start is None:
        return None
    header, *rows = table.rows[start:]
    places = find_places(form, header)
    matches = {index: form.assignment.fullmatch(title) for index, title in enumerate(header)}
    names = {
        index: match["name"]
        for index, match in matches.items()
        if match and index not in places.values()
        if not any(re.fullmatch(form.total, row[index]) for row in rows)
    }
    chosen = choose_assignment(header, names, problems, column)
    imported = [title for title in form.imported if title in places]
    titles = [header[places[title]] if form.usual_order else title for title in imported]

    members, labelled = [], {}
    for row in (row for row in rows if not form.is_header(row)):
        cells = {title: row[index] for title, index in places.items()}
        cells |= {title: read_id(cells[title]) for title in form.ids[:1] if title in cells}
        ids = [read_id(cells.get(title, "").removeprefix(form.id_mark)) for title in form.ids]
        name = ", ".join(filter(None, map(cells.get, form.names)))
        if any(ids[: form.keys]):
            own, *others = filter(None, ids)
            grade = "" if row[chosen].startswith(form.pending) else form.read_cell(row[chosen])
            back = [*(cells[title] for title in imported), grade, *form.last.values()]
            members.append(Member(name or own, own, back, others))
        else:
            labelled[" ".join(row)] = row[chosen]

    most = form.find_maximum(header[chosen], labelled)
    head = [[*titles, header[chosen], *form.last]]
    if form.maximum_row:
        exact = f"{most:.2f}" if round(most, 2) == most else f"{most:.10g}"
        head.append([form.maximum_row, *[""] * (len(titles) - 1), exact])
    roster = Roster(form.site, head, members, len(titles), most, quote_all=form.quote_all)
    roster.takes_excuse = form.takes_excuse
    if not places.keys() & form.names:
        roster.notices.append("The roster has no names; if work matches nobody, export them too")
    return roster


def find_places(form: Form, header: list[str]) -> dict[str, int]:
    """Return the index of each identity column that header has."""
    found = {title: find_heading(header, title) for title in form.names + form.ids + form.imported}
    places = {title: index for title, index in found.items() if index is not None}
    if not places and not any(map(form.assignment.fullmatch, header[: len(form.usual_order)])):
        places = dict(zip(form.usual_order, range(len(header)), strict=False))
    needed = form.ids[: form.keys]
    if not places.keys() & needed:
        raise BadSheet(f"it has no column {' or '.join(needed)}; export the gradebook again")
    return places
