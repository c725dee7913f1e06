"""Read decisions.csv, and append rows to it."""

import csv
import io
import re
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from ...engine.shared.text import words_of
from ...model import CannotCheck
from .tables import as_text, decode, from_text, heading, to_csv

DECISIONS = "decisions.csv"
TITLES = ["student", "score", "adjust", "comment"]
DELIMITERS = "\t;|,"
END = "end of the sheet"  # A last row of ours, which only an open quotation mark swallows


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

    def with_rows(self, added: Sequence[Line]) -> bytes:
        """Return the file with more rows at its end, and then in UTF-8, whatever it was in."""
        text, titles = decode(self.data), self.titles
        if not words_of(text):
            text = ",".join(TITLES)
        if "comment" not in titles:
            titles = [*titles, "comment"]
            text = re.sub("(?im)^.*score[^\r\n]*", rf"\g<0>{self.delimiter}comment", text, count=1)
        if not text.endswith(("\n", "\r")):
            text += "\r\n"
        rows = [
            [as_text(getattr(line, title)) if title in TITLES else "" for title in titles]
            for line in added
        ]
        text += to_csv(rows, self.delimiter).decode("utf-8-sig")
        is_unmarked = self.data and text.encode().startswith(self.data)
        return text.encode("utf-8" if is_unmarked else "utf-8-sig")


def example_line(name: str, titles: Sequence[str] = TITLES) -> str:
    """Return the line that a teacher would add for a student, with a word to replace."""
    cells = {"student": name, "score": "SCORE"}
    return to_csv([[cells.get(title, "") for title in titles]]).decode("utf-8-sig").strip()


def read_decisions(out: Path) -> DecisionSheet:
    path = out / DECISIONS
    data = path.read_bytes() if path.exists() else b""
    if data.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0")):
        raise CannotCheck(f"{path} is a workbook; in Excel, save it as CSV UTF-8")
    text = decode(data).replace("\0", "").removesuffix("\x1a").removesuffix("\n").removesuffix("\r")
    if not words_of(text):
        return DecisionSheet(data, [], TITLES)
    try:
        readings = {delimiter: split(text, delimiter) for delimiter in DELIMITERS}
    except csv.Error as error:
        raise CannotCheck(f"{path} is not CSV ({error})") from error
    start = next((at for at, row in enumerate(readings[","]) if is_header(titles_in(row))), None)
    if start is None:
        raise CannotCheck(f"{path} has lost its first line, {','.join(TITLES)}")

    def fit(delimiter: str) -> tuple[int, int]:
        widths = [len(row) for row in readings[delimiter][start:]]
        return sum(width > 1 for width in widths[1:]), widths[0] > 1 if widths else 0

    delimiter = max(DELIMITERS, key=fit)
    *rows, last = readings[delimiter]
    if last != [END]:
        raise CannotCheck(f"{path}, line {len(rows) + 1}: a quotation mark is never closed")
    titles = titles_in(rows[start])
    titles = titles[: max(at for at, title in enumerate(titles) if title) + 1]
    lines = [
        to_line(number, titles, row, delimiter)
        for number, row in enumerate(rows[start + 1 :], start=start + 2)
        if any(row) and not is_header(titles_in(row))
    ]
    return DecisionSheet(data, lines, titles, delimiter, len(rows))


def split(text: str, delimiter: str) -> list[list[str]]:
    lines = io.StringIO(f"{text}\n{END}", newline=None)
    reader = csv.reader(lines, delimiter=delimiter, skipinitialspace=True)
    return [[cell.strip() for cell in row] for row in reader]


def titles_in(row: Sequence[str]) -> list[str]:
    """Return a row's titles. Where Excel expects semicolons, it keeps ours in one cell."""
    return [heading(title) for cell in row for title in re.split(f"[{DELIMITERS}]", cell)]


def is_header(titles: Sequence[str]) -> bool:
    return "student" in titles and "score" in titles


def to_line(number: int, titles: Sequence[str], row: list[str], delimiter: str) -> Line:
    last = max(at for at, title in enumerate(titles) if title)
    if titles[last] == "comment":  # Typed in an editor, it may hold the delimiter without quotes
        row = [*row[:last], f"{delimiter} ".join(filter(None, row[last:]))]
    cells = dict(zip(titles, row, strict=False))
    student, score, adjust, comment = (cells.get(title, "") for title in TITLES)
    is_split = delimiter == "," and score.isdigit() and re.match("[0-9]{1,2}(,|$)", comment)
    comment = from_text(as_comment(comment))
    return Line(number, from_text(student), score, comment, bool(is_split), from_text(adjust))


def as_comment(text: str) -> str:
    """Return text with a space for each control character but the line feed."""
    return re.sub(r"[\x00-\x09\x0b-\x1f\x7f-\x9f\u2028\u2029]", " ", text)
