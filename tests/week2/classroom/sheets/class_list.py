"""A roster that no site wrote: a plain list of names and ids, with or without titles."""

import re
from collections.abc import Sequence
from dataclasses import replace

from ..records import Person
from .exports import Export, common_maximum, find_columns
from .roster import Member, Roster
from .tables import Table, heading, read_id, read_maximum, read_number

NAME = re.compile(r"(student|full|display|sortable)?s?names?|students?")
NAME_PART = re.compile(r"(student)?((first|given|last|family|middle)(name)?|surname|forename)")
ID = re.compile(
    r"(student|user|sis|sisuser|org|orgdefined)?([su]?id(number)?|number|identifier)|studentno"
)
OTHER_ID = re.compile(r"(student)?e?mail(address)?|user(name)?|(sis)?login(id)?|netid")
ALSO_NAMES = ("Sid", "First", "Last", "Given", "Family", "Middle")  # Titles only beside another
CLEAR_ID = re.compile(r"(?=.*[0-9@])(?![0-9]+[.,][0-9]+$)\S{4,}")  # No score looks like it
MOST_CAPTIONS = 20
SCORE, MAXIMUM = "score", "max_score"


def read_roster(table: Table, problems: Sequence[str], column: str | None) -> Roster:
    """Return the list, with a column for the scores: the one asked for, or a new one."""
    header, rows = split_header(table.rows)
    rows = [row for row in rows if row != header]
    export = Export(header, rows, problems, column, table.delimiter)
    known = [index for index, title in enumerate(header) if is_known(title)]
    roster = start_roster("", export, taken=known)
    names, ids = find_identity(export, roster.column)
    if not any(header):  # These titles make the gradebook read the same
        titles = dict(zip(names, ["name", "givenname"], strict=False))
        titles |= {index: "id" if index == ids[0] else "username" for index in ids}
        roster.head[0][:-1] = [titles.get(index, "other") for index in range(len(header))]

    if len(rows) > 1 and is_sum(rows, ids):
        rows = rows[:-1]
    added = [""] * (len(roster.head[0]) - len(header))
    for row in rows:
        name = " ".join(row[index] for index in names if row[index])
        numbers = [read_id(row[index]) for index in ids]
        if find_columns(row, "Points Possible"):
            roster.head.append(row + added)
            roster.most = None if added else read_maximum(row[roster.column])
        elif heading(name + "".join(numbers)):
            number = numbers[0] if numbers else ""
            roster.members.append(Member(name or max(numbers), number, row + added, numbers))
    places = find_columns(header, MAXIMUM)
    maxima = {member.cells[index] for member in roster.members for index in places} - {""}
    if maxima and find_columns(header, SCORE) == [roster.column]:
        roster.most = common_maximum(maxima)
    return roster


def start_roster(site: str, export: Export, taken: list[int]) -> Roster:
    """Return an empty list, whose scores go into the column asked for, or into a new last one."""
    header, title = export.header, export.column or SCORE
    free = {index: one for index, one in enumerate(header) if index not in taken}
    if export.column is None:
        free = {index: one for index, one in free.items() if one.casefold() == title}
    delimiter = ";" if export.delimiter == ";" else ","
    if any(title.casefold() in one.casefold() for one in free.values()):
        chosen = replace(export, column=title).choose(free)
        return Roster(site, [header], [], chosen, delimiter=delimiter)
    return Roster(site, [[*header, title]], [], len(header), delimiter=delimiter)


def is_known(title: str) -> bool:
    return any(kind.fullmatch(heading(title)) for kind in (NAME, NAME_PART, ID, OTHER_ID))


def looks_like_id(cell: str) -> bool:
    return bool(re.fullmatch(r"\S*[0-9@]\S*", cell) or read_number("".join(cell.split())))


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
    """Return how many known titles a row has, or 0 if it may be a caption or a student's."""
    row = rows[index]
    titles = list(filter(is_known, row))
    if len(titles) != 1:
        return len(titles)
    widest = max((sum(map(bool, above)) for above in rows[:index]), default=1)
    is_first = len(row) == 1 or sum(map(bool, row)) > widest
    neighbor = rows[index + 1] if index + 1 < len(rows) else rows[index - 1]
    has_id = any(map(read_number, row)) or any(map(are_ids_alike, row, neighbor))
    return int(is_first and not has_id and titles[0] not in ALSO_NAMES)


def are_ids_alike(*cells: str) -> bool:
    """Return whether the cells are ids of one form, as s1017 and t2030 are, or all are emails."""
    forms = {
        "@" if "@" in cell else re.sub(r"\d", "0", re.sub(r"\D+", "a", cell)) for cell in cells
    }
    return len(forms) == 1 and all(map(CLEAR_ID.fullmatch, cells))


def find_identity(export: Export, chosen: int) -> tuple[list[int], list[int]]:
    """Return the columns of the name and of the ids. Where no title tells, the cells do."""
    header = export.header

    def titled(kind: re.Pattern[str]) -> list[int]:
        return [index for index, title in enumerate(header) if kind.fullmatch(heading(title))]

    names, ids = titled(NAME_PART), titled(ID) + titled(OTHER_ID)
    if len(names) < 2:  # Beside "First name", a plain "Name" is the rest of it
        names = sorted(names + titled(NAME)[:1])
    has_titles = bool(names or ids)

    texts: list[int] = []
    for index, title in enumerate(header):
        if index == chosen or is_known(title):
            continue
        cells = export.cells(index)
        is_login = texts and all(re.fullmatch("[a-z._-]+", cell) for cell in cells)
        may_be_id = is_login or 2 * sum(map(looks_like_id, cells)) > len(cells)
        is_section = has_titles and 2 * len(set(cells)) <= len(cells)
        if holds_ids(title, cells) or (may_be_id and not has_titles):
            ids.append(index)
        elif not may_be_id and not is_section:
            texts.append(index)

    # A name of one word goes on in the next column
    if not has_titles and texts and texts[0] + 1 in texts:
        is_one_word = all(" " not in cell for cell in export.cells(texts[0]))
        if is_one_word or len(header) == 2:
            return texts[:2], ids
    return names or texts[:1], ids


def holds_ids(title: str, cells: list[str]) -> bool:
    """Return whether a column tells students apart: its title says so, or no score looks so."""
    is_titled = heading(title).endswith(("id", "number"))
    return len(set(cells)) == len(cells) > 0 and (is_titled or all(map(CLEAR_ID.fullmatch, cells)))


def is_sum(rows: list[list[str]], ids: list[int]) -> bool:
    """Return whether the last row sums the others up. A student called Total has an id."""
    *above, last = rows
    if len(last) == 1 or not find_columns(last, "Total"):
        return False
    for index in ids:
        values = [read_number(read_id(row[index])) or 0 for row in above if row[index]]
        is_label = heading(last[index]) in ("", "total")
        if not is_label and read_number(last[index]) not in (sum(values), len(values)):
            return False
    return True


def make_roster(people: Sequence[Person], most: float) -> Roster:
    members = [Member(one.name, one.id, [one.name, one.id, "", f"{most:g}"]) for one in people]
    return Roster("", [["student", "id", SCORE, MAXIMUM]], members, column=2, most=most)
