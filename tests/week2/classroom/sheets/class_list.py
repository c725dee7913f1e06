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
    chosen = choose_column(header, column or SCORE, taken=names + numbers, exact=column is None)
    unknown = [index for index, role in enumerate(roles) if not is_known(role) and index != chosen]
    numbers += [index for index in unknown if holds_ids(header[index], column_of(rows, index))]
    if not names:
        guesses = guess_roles(rows, len(header))
        names = [one for one in unknown if one not in numbers and guesses[one] == "name"]
    if len(rows) > 1 and is_sum(rows, numbers):
        rows = rows[:-1]
    added = [""] if chosen == len(header) else []

    roster = Roster("", [header + ([column or SCORE] if added else [])], [], chosen)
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
    counts = [count_titles(rows, index) for index in range(min(len(rows), MOST_CAPTIONS + 1))]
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


def count_titles(rows: list[list[str]], index: int) -> int:
    """Return how many titles a row has, or 0 if its place shows it to be a student's."""
    row, below = rows[index], rows[index + 1 :]
    titles = 0
    like_below = []
    for place, cell in enumerate(row):
        cells = column_of(below, place)
        if ID.fullmatch(heading(cell)):  # Sid is a title above ids, and a name above names
            titles += heading(cell) == "id" or cell.isupper() or are_mostly_ids(cells)
        elif NAME_PART.fullmatch(heading(cell)):  # Last is a title beside First, and a name alone
            titles += "name" in heading(cell) or sum(is_known(heading(one)) for one in row) > 1
        else:
            titles += is_known(heading(cell))
        if looks_like_id(cell):
            like_below.append(not cells or shape_of(cell) in map(shape_of, cells))
    filled = sum(map(bool, row))
    is_first = all(sum(map(bool, above)) < filled for above in rows[:index])
    if len(row) == 1 and NAME.fullmatch(heading(row[0])):  # Captions have dates, and names none
        is_first |= any(re.search("[0-9:]", above[0]) for above in rows[:index]) or index == 1
    is_caption = filled == 1 and any(sum(map(bool, one)) > 1 for one in below)
    has_id = bool(like_below) and all(like_below)
    return titles if titles > 1 or (is_first and not is_caption and not has_id) else 0


def shape_of(cell: str) -> tuple[bool, bool, bool]:
    return "@" in cell, any(map(str.isdigit, cell)), any(map(str.isalpha, cell))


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
    return Roster("", [["student", "id", SCORE, MAXIMUM]], members, column=2, most=most)
