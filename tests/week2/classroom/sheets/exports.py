"""The steps that every kind of roster shares: find its columns, its maximum and its members."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from ...engine.shared.text import words_of
from .roster import Member, Roster
from .tables import BadSheet, heading, read_id, read_maximum

NAME_TITLES = ["Student", "Last Name", "First Name"]
NO_NAMES = "The roster has no names; if work matches nobody, export them too"


@dataclass(frozen=True)
class Export:
    """A sheet's titles and the rows under them. Column, or else problems, picks the grades."""

    header: list[str]
    rows: list[list[str]]
    problems: Sequence[str]
    column: str | None
    delimiter: str

    def cells(self, index: int) -> list[str]:
        """Return a column's cells that are not empty."""
        return [row[index] for row in self.rows if row[index]]

    def assignments(self, form: re.Pattern[str]) -> dict[int, str]:
        """Return the name in each title of this form, by its column."""
        matches = enumerate(map(form.fullmatch, self.header))
        return {index: match["name"] for index, match in matches if match}

    def choose(self, names: dict[int, str]) -> int:
        """Return which of the named columns is asked for, or else names all the problems."""
        if not names:
            raise BadSheet(
                "it has no column that takes points; export it again, with the assignment"
            )
        if self.column is None:
            found = [index for index in names if mentions(names[index], self.problems)]
            trouble = "several columns name" if found else "no column names"
            trouble += f" {' and '.join(self.problems)}"
        else:
            wanted = fold(self.column)
            titles = {index: fold(self.header[index]) for index in names}
            found = (
                [index for index in names if wanted in (fold(names[index]), titles[index])]
                or [index for index in names if wanted in fold(names[index])]
                or [index for index in names if wanted in titles[index]]
            )
            trouble = "several columns have" if found else "no column has"
            trouble += f' "{self.column}" in the title'
        if len(found) != 1:
            listed = quoted(self.header[index] for index in found or names)
            raise BadSheet(f"{trouble}; give --column a part of one of {listed}")
        return found[0]

    def narrow(
        self, site: str, chosen: int, *, keys: list[str], ids: list[str], imported: list[str]
    ) -> Roster:
        """Return the imported columns and the chosen one, of the rows that have one of the keys.

        The site's import finds a student by a key. Their work may also come under the other ids.
        """
        keyed = find_columns(self.header, *keys)
        if not keyed:
            raise BadSheet(f"it has no column {' or '.join(keys)}; export the gradebook again")
        numbered = keyed + find_columns(self.header, *ids)
        names = find_columns(self.header, *NAME_TITLES)
        titles = [title for title in imported if find_columns(self.header, title)]
        kept = [*find_columns(self.header, *titles), chosen]

        roster = Roster(site, [[*titles, self.header[chosen]]], [], len(titles), takes_excuse=False)
        for typed in self.rows:
            row = [read_id(cell) if index in keyed else cell for index, cell in enumerate(typed)]
            numbers = [read_id(row[index].removeprefix("#")) for index in numbered]
            is_title = heading(row[keyed[0]]) == heading(self.header[keyed[0]])  # Of another export
            if any(numbers[: len(keyed)]) and not is_title:
                own, *others = filter(None, numbers)
                name = ", ".join(row[index] for index in names if row[index])
                roster.members.append(Member(name or own, own, [row[at] for at in kept], others))
        if not names:
            roster.notices.append(NO_NAMES)
        return roster


def find_columns(header: Sequence[str], *titles: str) -> list[int]:
    """Return the index of each of the titles that header has."""
    headings = list(map(heading, header))
    return [headings.index(title) for title in map(heading, titles) if title in headings]


def common_maximum(cells: Iterable[str]) -> float:
    """Return the maximum that stands in every row."""
    maxima = {read_maximum(cell): cell for cell in sorted(cells)}
    if len(maxima) > 1:
        raise BadSheet(f"its rows have different maximum grades: {quoted(maxima.values())}")
    return min(maxima)


def mentions(name: str, problems: Sequence[str]) -> bool:
    patterns = (" ?".join(map(re.escape, words_of(problem))) for problem in problems)
    return all(re.search(rf"\b{pattern}\b", " ".join(words_of(name))) for pattern in patterns)


def fold(title: str) -> str:
    return " ".join(title.casefold().split())


def quoted(texts: Iterable[str]) -> str:
    return ", ".join(f'"{text}"' for text in texts)
