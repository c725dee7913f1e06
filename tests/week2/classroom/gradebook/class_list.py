"""A roster that no site wrote: a plain list of names and ids, with or without titles."""

import re
from collections.abc import Sequence

from ..intake.submissions import Person
from .roster import Member, Roster
from .sheets import Table, heading, pick_column, read_id

NAME = re.compile(r"(student|full|display|sortable)?s?names?|students?")
NAME_PART = re.compile(r"(student)?((first|given|last|family|middle)(name)?|surname|forename)")
ID = re.compile(
    r"(student|user|sis|sisuser|org|orgdefined)?(s?id(number)?|number|identifier)|studentno"
)
OTHER_ID = re.compile(r"(student)?e?mail(address)?|user(name)?|(sis)?login(id)?|netid")
SCORE = "score"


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
    chosen = choose_column(header, column or SCORE, taken=names + numbers, exact=column is None)
    added = [""] if chosen == len(header) else []

    roster = Roster("", [header + ([column or SCORE] if added else [])], [], chosen)
    roster.delimiter = ";" if table.delimiter == ";" else ","
    for row in rows:
        name = " ".join(row[index] for index in names if row[index])
        ids = [read_id(row[index]) for index in numbers]
        if row != header and heading(name + "".join(ids)) and heading(name) != "total":
            number = ids[0] if ids else ""
            roster.members.append(Member(name or max(ids), number, row + added, ids))
    return roster


def is_known(role: str) -> bool:
    return any(pattern.fullmatch(role) for pattern in (NAME, NAME_PART, ID, OTHER_ID))


def split_header(rows: list[list[str]]) -> tuple[list[str], list[list[str]]]:
    """Return the titles, which are empty if the list has none, and the rows under them."""
    for index, row in enumerate(rows):
        if any(is_known(heading(cell)) for cell in row):
            return row, rows[index + 1 :]

    # A caption, or titles in another language, stand without an id above rows that all have one
    untitled = [""] * len(rows[0])
    with_id = [index for index, row in enumerate(rows) if any(map(looks_like_id, row))]
    if with_id and with_id[0] > 0 and len(with_id) == len(rows) - with_id[0]:
        above = rows[with_id[0] - 1]
        return above if all(above) else untitled, rows[with_id[0] :]
    return untitled, rows


def looks_like_id(cell: str) -> bool:
    return bool(re.fullmatch(r"\S*[0-9@]\S*", read_id(cell)))


def guess_roles(rows: list[list[str]], width: int) -> list[str]:
    """Return a title for each column of a list that has none that we know."""
    roles: list[str] = []
    for index in range(width):
        cells = [row[index] for row in rows if row[index]]
        is_id = 2 * sum(map(looks_like_id, cells)) > len(cells)
        is_login = "name" in roles and all(re.fullmatch("[a-z._-]+", cell) for cell in cells)
        if is_id or is_login:
            roles.append("username" if "id" in roles else "id")
        elif "name" not in roles:
            roles.append("name")
        else:
            follows_one_word = roles[-1] == "name" and all(
                " " not in row[index - 1] for row in rows
            )
            roles.append("given name" if follows_one_word or width == 2 else "other")
    return list(map(heading, roles))


def choose_column(header: list[str], title: str, taken: list[int], exact: bool) -> int:
    """Return the index of the column that title picks, or of a new last one."""
    free = {index: one for index, one in enumerate(header) if index not in taken}
    if exact:
        free = {index: one for index, one in free.items() if one.casefold() == title}
    if any(title.casefold() in one.casefold() for one in free.values()):
        return pick_column(free, title)
    return len(header)


def make_roster(people: Sequence[Person], _title: str, most: float) -> Roster:
    members = [Member(one.name, one.id, [one.name, one.id, "", f"{most:g}"]) for one in people]
    return Roster("", [["student", "id", SCORE, "max_score"]], members, column=2, most=most)
