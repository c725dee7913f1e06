"""Read a table as a course site or Excel saved it, and write one that Excel reads as meant."""

import codecs
import csv
import io
import re
import unicodedata
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path

from ...engine.shared.text import words_of

DELIMITERS = "\t;|,"  # Of two that fit, the first counts, as names hold commas
WORKBOOKS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")
FORMULA_START = re.compile(r"(^|;)(?=\s*[-=+@])")  # In some regions, Excel splits at semicolons
THOUSANDS = "[., '’]"
HARMLESS = re.compile(r"-([0-9]+([.,][0-9]+)?)?")


class BadSheet(Exception):
    """A sheet cannot be used; the message says why, and leaves the file's name to the caller."""


@dataclass(frozen=True)
class Table:
    """Rows of equal length, none of them blank."""

    rows: list[list[str]]
    delimiter: str = ","


def read_table(path: Path) -> Table:
    data = path.read_bytes()
    if data.startswith(WORKBOOKS):
        raise BadSheet("it is a workbook or a zip; in Excel, save it as CSV UTF-8")
    text = decode(data).replace("\0", "").removesuffix("\x1a")
    delimiters = DELIMITERS
    if hint := re.match(r'"?sep=(.)"?[,;]*(\r\n|\r|\n)', text):
        text, delimiters = text[hint.end() :], hint[1]
    tables = [Table(split(text, delimiter), delimiter) for delimiter in delimiters]
    table = max(tables, key=count_split_rows)
    if not count_split_rows(table):
        table = tables[-1]
    width = max(map(len, table.rows), default=0)
    rows = [row + [""] * (width - len(row)) for row in table.rows]
    used = [index for index in range(width) if any(row[index] for row in rows)]
    return Table([[row[index] for index in used] for row in rows], table.delimiter)


def decode(data: bytes) -> str:
    if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return data.decode("utf-16", "replace")
    if 4 * data.count(0) > len(data):
        is_big_endian = data[0::2].count(0) > data[1::2].count(0)
        return data.decode("utf-16-be" if is_big_endian else "utf-16-le", "replace")
    try:
        return data.decode().lstrip("\ufeff")
    except UnicodeError:
        return data.removeprefix(codecs.BOM_UTF8).decode("cp1252", "replace")


def split(text: str, delimiter: str) -> list[list[str]]:
    reader = csv.reader(io.StringIO(text, newline=""), delimiter=delimiter, skipinitialspace=True)
    try:
        rows = [[cell.strip() for cell in row] for row in reader]
    except csv.Error as error:
        raise BadSheet(f"line {reader.line_num} is not CSV ({error})") from error
    return [row for row in rows if any(row)]


def count_split_rows(table: Table) -> int:
    return sum(len(row) > 1 for row in table.rows)


def heading(cell: str) -> str:
    """Return a column's title without what people vary: capitals, accents and spacing."""
    return "".join(words_of(cell))


def find_heading(header: Sequence[str], *titles: str) -> int | None:
    """Return the index of the first of titles that header has."""
    headings = list(map(heading, header))
    return next((headings.index(one) for one in map(heading, titles) if one in headings), None)


def pick_column(titles: dict[int, str], text: str) -> int:
    """Return the index of the one title that is text, or else has it as a part."""
    wanted = " ".join(text.casefold().split())
    folded = {index: " ".join(title.casefold().split()) for index, title in titles.items()}
    whole = re.compile(rf"{re.escape(wanted)}( \([0-9]+\))?")
    found = [index for index, title in folded.items() if whole.fullmatch(title)]
    found = found or [index for index, title in folded.items() if wanted in title]
    if len(found) != 1:
        trouble = "several columns have" if found else "no column has"
        listed = list_titles([titles[index] for index in found or titles])
        raise BadSheet(f'{trouble} "{text}" in the title; give --column one of {listed}')
    return found[0]


def list_titles(titles: Iterable[str]) -> str:
    return ", ".join(f'"{title}"' for title in titles)


def read_number(cell: str) -> float | None:
    """Return the number in a cell, with a decimal point or comma, or None if it holds none."""
    text = as_typed(cell).strip().replace(",", ".")
    return float(text) if re.fullmatch(r"[-+]?[0-9]*\.?[0-9]+", text) else None


def read_maximum(cell: str) -> float:
    """Return the points that a cell gives as the most, with a decimal point or comma."""
    text = as_typed(cell)
    if re.fullmatch(r"[1-9][0-9]{0,2}[.,]000", text):
        raise BadSheet(f"the maximum {cell} can be read in two ways; write it without a separator")
    text = re.sub(rf"{THOUSANDS}(?=[0-9]{{3}}[.,])", "", text).replace(",", ".")
    if not re.fullmatch(r"[0-9]*\.?[0-9]+([Ee]\+0?[0-9])?", text) or float(text) == 0:
        raise BadSheet(f'the maximum is "{cell}", and scores need a number above 0 to scale to')
    return float(text)


def read_id(cell: str) -> str:
    """Return an id without what a spreadsheet adds to a number."""
    text = as_typed(cell)
    if number := re.fullmatch(r"([0-9])[.,]?([0-9]*)[Ee]\+([0-9]{1,3})", text):
        if len(number[2]) < int(number[3]):
            raise BadSheet(f"a spreadsheet has cut the id {cell} short; export the sheet again")
        return number[1] + number[2][: int(number[3])]
    if number := re.fullmatch(rf"([0-9]{{1,3}}({THOUSANDS}[0-9]{{3}})+|[0-9]+)([.,]00?)?", text):
        return re.sub(THOUSANDS, "", number[1])
    return text


def as_typed(cell: str) -> str:
    """Return cell in ordinary digits, and without the marks that make a number text."""
    return re.sub(r"""^'|^="(.*)"$""", r"\1", unicodedata.normalize("NFKC", cell))


def as_text(cell: str) -> str:
    """Return cell so that a spreadsheet takes no part of it for a formula."""
    return FORMULA_START.sub(r"\1'", cell)


def as_data(cell: str) -> str:
    """Return as_text of cell, unless it is a number or the dash that sites write for none."""
    return cell if HARMLESS.fullmatch(cell) else as_text(cell)


def to_csv(rows: Iterable[Sequence[str]], delimiter: str = ",") -> bytes:
    """Return rows as CSV. The byte-order mark tells Excel that they are UTF-8."""
    buffer = io.StringIO()
    csv.writer(buffer, delimiter=delimiter).writerows(rows)
    return buffer.getvalue().encode("utf-8-sig", "backslashreplace")
