"""A roster that no site wrote: a plain list of names and ids, with or without titles."""

import re
from collections.abc import Sequence

from ..records import Person
from .roster import Member, Roster
from .tables import Table, heading, pick_column, read_id, read_maximum, read_number

NAME = re.compile(r"(student|full|display|sortable)?s?names?|students?")
NAME_PART = re.compile(r"(student)?((first|given|last|family|middle)(name)?|surname|forename)")
ID = re.compile(
    r"(student|user|sis|sisuser|org|orgdefined)?([su]?id(number)?|number|identifier)|studentno"
)
OTHER_ID = re.compile(r"(student)?e?mail(address)?|user(name)?|(sis)?login(id)?|netid")
ALSO_NAMES = ("Sid", "First", "Last", "Given", "Family", "Middle")  # Titles only beside another
MOST_CAPTIONS = 20
SCORE, MAXIMUM = "score", "max_score"


def read_roster(table: Table, _problems: Sequence[str], column: str | None) -> Roster:
    """Return the list, with a column for the scores: the one asked for, or a new one."""
    header, rows = split_header(table.rows)
    roles = list(map(heading, header))
    if not any(map(is_known, roles)):
        roles = guess_roles(rows, len(header))
    header = [title or role for title, role in zip(header, roles, strict=True)]

    def columns(pattern: re.Pattern[str]) -> list[int]:
        return [index for index, role in enumerate(roles) if pattern.fullmatch(role)]

    # Beside "First name", a plain "Name" is the rest of it
    names = columns(NAME_PART)
    names = sorted(names + columns(NAME)[:1]) if len(names) < 2 else names
    numbers = columns(ID) + columns(OTHER_ID)
    roster = start_roster(header, column, taken=names + numbers)
    chosen = roster.column
    unknown = [index for index, role in enumerate(roles) if not is_known(role) and index != chosen]
    numbers += [index for index in unknown if holds_ids(header[index], column_of(rows, index))]
    if not names:
        guesses = guess_roles(rows, len(header))
        names = [one for one in unknown if one not in numbers and guesses[one] == "name"]
    if len(rows) > 1 and is_sum(rows, numbers):
        rows = rows[:-1]
    added = [""] if chosen == len(header) else []

    roster.delimiter = ";" if table.delimiter == ";" else ","
    for row in rows:
        name = " ".join(row[index] for index in names if row[index])
        ids = [read_id(row[index]) for index in numbers]
        if "pointspossible" in map(heading, row):
            roster.head.append(row + added)
            roster.most = None if added else read_maximum(row[chosen])
        elif row != header and heading(name + "".join(ids)):
            number = ids[0] if ids else ""
            roster.members.append(Member(name or max(ids), number, row + added, ids))
    if MAXIMUM in header and header[chosen : chosen + 1] == [SCORE]:
        maxima = set(map(read_number, column_of(rows, header.index(MAXIMUM))))
        roster.most = maxima.pop() if len(maxima) == 1 else None
    return roster


def column_of(rows: list[list[str]], index: int) -> list[str]:
    return [row[index] for row in rows if row[index]]


def holds_ids(title: str, cells: list[str]) -> bool:
    """Return whether a column tells students apart: its title says so, or no score looks so."""
    is_titled = heading(title).endswith(("id", "number"))
    are_ids = all(re.fullmatch(r"(?=.*[0-9@])(?![0-9]+[.,][0-9]+$)\S{4,}", one) for one in cells)
    return len(set(cells)) == len(cells) > 0 and (is_titled or are_ids)


def is_sum(rows: list[list[str]], numbers: list[int]) -> bool:
    """Return whether the last row sums the others up. A student called Total has an id."""
    *above, last = rows
    if len(last) == 1 or "total" not in map(heading, last):
        return False
    for index in numbers:
        values = [read_number(read_id(cell)) or 0 for cell in column_of(above, index)]
        is_label = heading(last[index]) in ("", "total")
        if not is_label and read_number(last[index]) not in (sum(values), len(values)):
            return False
    return True


def is_known(role: str) -> bool:
    return any(pattern.fullmatch(role) for pattern in (NAME, NAME_PART, ID, OTHER_ID))


def split_header(rows: list[list[str]]) -> tuple[list[str], list[list[str]]]:
    """Return the titles, which are empty if the list has none, and the rows under them."""
    counts = [count_titles(row, rows[:at]) for at, row in enumerate(rows[: MOST_CAPTIONS + 1])]
    if max(counts):
        index = counts.index(max(counts))
        return rows[index], rows[index + 1 :]

    # A caption, or titles in another language, stand without an id above rows that all have one
    untitled = [""] * len(rows[0])
    with_id = [index for index, row in enumerate(rows) if any(map(looks_like_id, row))]
    if with_id and with_id[0] > 0 and len(with_id) == len(rows) - with_id[0]:
        above = rows[with_id[0] - 1]
        return above if all(above) else untitled, rows[with_id[0] :]
    return untitled, rows


def count_titles(row: list[str], above: list[list[str]]) -> int:
    """Return how many known titles a row has, or 0 if it may be a caption or a student's."""
    titles = [cell for cell in row if is_known(heading(cell))]
    if len(titles) == 1:
        widest = max((sum(map(bool, one)) for one in above), default=1)
        is_first = len(row) == 1 or sum(map(bool, row)) > widest
        if not is_first or titles[0] in ALSO_NAMES or any(map(read_number, row)):
            return 0
    return len(titles)


def are_mostly_ids(cells: list[str]) -> bool:
    return 2 * sum(map(looks_like_id, cells)) > len(cells)


def looks_like_id(cell: str) -> bool:
    return bool(re.fullmatch(r"\S*[0-9@]\S*", cell) or read_number(cell.replace(" ", "")))


def guess_roles(rows: list[list[str]], width: int) -> list[str]:
    """Return a title for each column of a list that has none that we know."""
    roles: list[str] = []
    for index in range(width):
        cells = column_of(rows, index)
        is_login = "name" in roles and all(re.fullmatch("[a-z._-]+", cell) for cell in cells)
        if are_mostly_ids(cells) or is_login:
            roles.append("username" if "id" in roles else "id")
        elif "name" not in roles:
            roles.append("name")
        else:
            follows_one_word = roles[-1] == "name" and all(
                " " not in row[index - 1] for row in rows
            )
            roles.append("given name" if follows_one_word or width == 2 else "other")
    return list(map(heading, roles))


def start_roster(header: list[str], column: str | None, taken: list[int]) -> Roster:
    """Return an empty list, whose scores go into the column asked for, or into a new last one."""
    title = column or SCORE
    free = {index: one for index, one in enumerate(header) if index not in taken}
    if column is None:
        free = {index: one for index, one in free.items() if one.casefold() == title}
    if any(title.casefold() in one.casefold() for one in free.values()):
        return Roster("", [header], [], pick_column(free, title))
    return Roster("", [[*header, title]], [], len(header))


def make_roster(people: Sequence[Person], most: float) -> Roster:
    members = [Member(one.name, one.id, [one.name, one.id, "", f"{most:g}"]) for one in people]
    return Roster("", [["student", "id", SCORE, MAXIMUM]], members, column=2, most=most)
