"""Read decisions.csv, and append rows to it."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import zip_longest
from pathlib import Path

from ...model import CannotCheck
from . import tables
from .tables import DELIMITERS, BadSheet, SheetRow, as_text, decode, from_text, heading, to_csv

DECISIONS = "decisions.csv"
TITLES = ["student", "score", "adjust", "comment"]
OTHER_TITLES = {
    "student": "students|(student|full)?name",
    "score": "scores|grades?|marks?|points",
    "adjust": "adjustments?",
    "comment": "comments|feedback(comments?)?",
}
DECIMALS = re.compile(r"[0-9]+ *(%|(/|(out )?of) *[0-9]+)?")


@dataclass(frozen=True)
class Line:
    """A row as it was typed. Number is the one that a spreadsheet shows."""

    number: int
    student: str
    score: str
    comment: str
    is_split: bool = False  # The comma between the score and the comment may be a decimal one
    adjust: str = ""


@dataclass(frozen=True)
class DecisionSheet:
    """The rows of the file, and the form in which more are added."""

    data: bytes
    lines: list[Line]
    titles: list[str]
    delimiter: str = ","
    length: int = 1  # In rows
    header: str = ""  # The line of titles as it was typed

    def with_rows(self, added: Sequence[Line]) -> bytes:
        """Return the file with more rows at its end, and then in UTF-8, whatever it was in."""
        text = decode(self.data) if self.header else ",".join(TITLES)
        missing = [title for title in ("score", "comment") if title not in self.titles]
        if missing:
            longer = [self.header.rstrip(f"{self.delimiter} "), *missing]
            text = text.replace(self.header, self.delimiter.join(longer), 1)
        if not text.endswith(("\n", "\r")):
            text += "\r\n"
        titles = self.titles + missing
        rows = [[as_text(getattr(line, one)) if one else "" for one in titles] for line in added]
        end = to_csv(rows, self.delimiter).decode("utf-8-sig")
        is_unmarked = self.data and text.encode().startswith(self.data) and end.isascii()
        return (text + end).encode("utf-8" if is_unmarked else "utf-8-sig")


def example_line(name: str, titles: Sequence[str] = TITLES) -> str:
    """Return the line that a teacher would add for a student, with a word to replace."""
    cells = {"student": name, "score": "SCORE"}
    return to_csv([[cells.get(title, "") for title in titles]]).decode("utf-8-sig").strip()


def read_decisions(out: Path) -> DecisionSheet:
    path = out / DECISIONS
    try:
        return to_sheet(path.read_bytes() if path.exists() else b"")
    except BadSheet as error:
        raise CannotCheck(f"{path}: {error}") from error


def to_sheet(data: bytes) -> DecisionSheet:
    rows, delimiter = tables.read_csv(data, lambda cell: "student" in titles_in([cell]))
    if not rows:
        return DecisionSheet(data, [], TITLES)
    header = next(filter(is_header, rows), None)
    if header is None:
        raise BadSheet(f"it has lost its first line, {','.join(TITLES)}")
    titles = titles_in(header.cells)
    if twice := [title for title in TITLES if titles.count(title) > 1]:
        raise BadSheet(f"line {header.number}: two columns could be the {twice[0]}; rename one")
    width = max(len(titles), len(header.cells))
    lines = [
        to_line(row, titles + [""] * (width - len(titles)), delimiter)
        for row in rows[rows.index(header) + 1 :]
        if not is_header(row)
    ]
    text = decode(data)
    blank = text[len(text.rstrip(f"{delimiter} \r\n")) :].splitlines()[1:]
    length = rows[-1].number + len(blank)
    return DecisionSheet(data, lines, titles, delimiter, length, header.text.rstrip("\r\n"))


def titles_in(cells: Sequence[str]) -> list[str]:
    """Return our title for each column, or none for one that is the teacher's own."""
    if not any(cells[1:]):  # Where Excel expects semicolons, it keeps ours in one cell
        cells = re.split(f"[{DELIMITERS}]", cells[0])
    titles = list(map(heading, cells))
    for title, others in OTHER_TITLES.items():
        if title not in titles:
            titles = [title if re.fullmatch(others, one) else one for one in titles]
    while titles and not titles[-1]:
        titles.pop()
    return [title if title in TITLES else "" for title in titles]


def is_header(row: SheetRow) -> bool:
    titles = set(titles_in(row.cells)) - {""}
    return "student" in titles and len(titles) > 1


def to_line(row: SheetRow, titles: list[str], delimiter: str) -> Line:
    cells = dict(zip(titles, row.cells, strict=False))
    if len(row.cells) == 1 and re.search(rf"[{DELIMITERS}] *[-+]?[0-9;,\t]", row.cells[0]):
        raise BadSheet(f'line {row.number}: separate its cells with "{delimiter}", as in the rest')
    if has_decimal_comma(row, titles, "adjust"):
        raise BadSheet(f"line {row.number}: a comma may be a decimal one; write a point")
    is_split = has_decimal_comma(row, titles, "score")
    if not is_split:
        cells["comment"] = read_comment(row, titles, delimiter)

    # A row that is typed as student,score,comment has only left out the empty adjustment
    if titles[len(row.cells) - 1 :] == ["adjust", "comment"] and cells["adjust"][:1].isalpha():
        cells["comment"] = cells.pop("adjust")
    student, score, adjust, comment = (from_text(cells.get(title, "")) for title in TITLES)
    comment = as_comment(re.sub("\r\n?", "\n", comment))
    return Line(row.number, student, score, comment, is_split, adjust)


def has_decimal_comma(row: SheetRow, titles: list[str], title: str) -> bool:
    """Return whether a number and the next cell may be one, as in 7,5 without quotation marks."""
    if title not in titles[: len(row.cells) - 1]:
        return False
    at = titles.index(title)
    whole, rest = row.cells[at : at + 2]
    if len(row.cells) == len(titles) and titles[at + 1] != "comment":
        return False
    is_number = re.fullmatch("[-+−]?[0-9]+", whole) and DECIMALS.fullmatch(rest)
    return bool(is_number) and f"{whole},{rest}" in row.text


def read_comment(row: SheetRow, titles: list[str], delimiter: str) -> str:
    """Return a row's comment. Typed in the last column, it may hold a comma and a space."""
    has_own_text = any(cell for title, cell in zip_longest(titles, row.cells) if not title)
    for title in ("comment", "score"):
        if has_own_text and title not in titles:
            raise BadSheet(
                f"line {row.number} has text under no title that is known, and no column has"
                f' the title "{title}"; give it to that column, or to a new one'
            )
    at = titles.index("comment") if "comment" in titles else len(row.cells)
    comment, *rest = row.cells[at:] or [""]
    sentence = f"{delimiter} ".join([comment, *filter(None, rest)])
    is_as_typed = " ".join(sentence.split()) in " ".join(row.text.split())
    if comment and titles[-1] == "comment" and is_as_typed:
        return sentence
    runs_on = comment and any(rest) and f"{delimiter}{comment}{delimiter} {rest[0]}" in row.text
    if runs_on or any(row.cells[len(titles) :]):
        raise tables.too_many_cells(row, delimiter)
    return comment


def as_comment(text: str) -> str:
    """Return text with a space for each control character but the line feed."""
    return re.sub(r"[\x00-\x09\x0b-\x1f\x7f-\x9f\u2028\u2029]", " ", text)
