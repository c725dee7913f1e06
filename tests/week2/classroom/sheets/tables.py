"""Read a table as a course site or Excel saved it, and write one that Excel reads as meant."""

import codecs
import csv
import io
import re
import unicodedata
import warnings
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass

from ...engine.shared.text import words_of

DELIMITERS = "\t;|,"  # Of two that fit, the first counts, as names hold commas
XLSX, OLD_XLS = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
THOUSANDS = "[., '’]"
FORMULA = re.compile(
    r"""
    (^|;)(?=\s*[-=+@])  # In some regions, Excel splits at semicolons
    (?!(?<=;)\ [-+][0-9])  # But "; -2" is text, since it starts with a space,
    (?!\s*[-+][0-9]++([.,/][0-9]++)*+%?+(?![Ee][-+]?[0-9]|\s*[-+*/^&=<>%]))  # as is "-2 for style",
    (?!\s*-(\s|$)(?![^;]*(\||\w\()))  # and a dash on its own, unless a call follows
    """,
    re.VERBOSE,
)


class BadSheet(Exception):
    """A sheet cannot be used; the message says why, and leaves the file's name to the caller."""


@dataclass(frozen=True)
class Table:
    """Rows of equal length, none of them blank."""

    rows: list[list[str]]
    delimiter: str = ","


def read_table(data: bytes, is_title: Callable[[str], bool] = bool) -> Table:
    if data.startswith(OLD_XLS):
        raise BadSheet("it is an old or a locked workbook; in Excel, save it as CSV UTF-8")
    table = read_workbook(data, is_title) if data.startswith(XLSX) else read_text(data)
    width = max(map(len, table.rows), default=0)
    rows = [row + [""] * (width - len(row)) for row in table.rows]
    used = [index for index in range(width) if any(row[index] for row in rows)]
    return Table([[row[index] for index in used] for row in rows], table.delimiter)


def read_workbook(data: bytes, is_title: Callable[[str], bool]) -> Table:
    """Return the first sheet that has a title, or else any text. The open one comes first."""
    import openpyxl  # It is slow to load, and few runs need it

    try:
        with warnings.catch_warnings(action="ignore"):
            book = openpyxl.load_workbook(io.BytesIO(data), data_only=True)
    except Exception as error:  # Each part of a damaged workbook fails in its own way
        raise BadSheet("it is no .xlsx workbook that can be read; save it as CSV UTF-8") from error
    tables = []
    for sheet in sorted(book.worksheets, key=lambda sheet: sheet is not book.active):
        rows = [["" if one is None else str(one).strip() for one in row] for row in sheet.values]
        if rows := [row for row in rows if any(row)]:
            tables.append(Table(rows))
    titled = [one for one in tables if any(is_title(cell) for row in one.rows for cell in row)]
    return next(iter(titled + tables), Table([]))


def read_text(data: bytes) -> Table:
    text = decode(data).replace("\0", "").removesuffix("\x1a")
    delimiters = DELIMITERS
    if hint := re.match(r'"?sep=(.)"?[,;]*(\r\n|\r|\n)', text):
        text, delimiters = text[hint.end() :], hint[1]
    tables = [Table(split(text, delimiter), delimiter) for delimiter in delimiters]
    table = max(tables, key=share_of_split_rows)
    return table if share_of_split_rows(table) else tables[-1]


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


def share_of_split_rows(table: Table) -> float:
    return sum(len(row) > 1 for row in table.rows) / (len(table.rows) or 1)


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
    found = [index for index, title in folded.items() if wanted == title]
    found = found or [index for index, title in folded.items() if wanted in title]
    if len(found) != 1:
        trouble = "several columns have" if found else "no column has"
        listed = list_titles([titles[index] for index in found or titles])
        raise BadSheet(f'{trouble} "{text}" in the title; give --column one of {listed}')
    return found[0]


def choose_assignment(
    header: list[str], names: dict[int, str], problems: Sequence[str], column: str | None
) -> int:
    """Return which of the named columns is asked for, or else the one that names all problems."""

    def mentions(name: str, problem: str) -> bool:
        pattern = " ?".join(map(re.escape, words_of(problem)))
        return bool(re.search(rf"\b{pattern}\b", " ".join(words_of(name))))

    if not names:
        raise BadSheet("it has no column that takes points; export it again, with the assignment")
    if column is not None:
        exact = [index for index in names if names[index].casefold() == column.casefold()]
        inside = [index for index in names if column.casefold() in names[index].casefold()]
        return pick_column({index: header[index] for index in exact or inside or names}, column)
    found = [index for index in names if all(mentions(names[index], one) for one in problems)]
    if len(found) != 1:
        trouble = "several columns name" if found else "no column names"
        listed = list_titles(header[index] for index in found or names)
        raise BadSheet(
            f"{trouble} {' and '.join(problems)}; give --column a part of one of {listed}"
        )
    return found[0]


def list_titles(titles: Iterable[str]) -> str:
    return ", ".join(f'"{title}"' for title in titles)


def read_number(cell: str) -> float | None:
    """Return the number in a cell, with a decimal point or comma, or None if it holds none."""
    text = as_typed(cell).strip().replace(",", ".")
    return float(text) if re.fullmatch(r"[-+]?[0-9]*\.?[0-9]+(E[-+]0[0-9])?", text) else None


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
    return re.sub(r"^(?=\s*[-+])", "'", as_data(cell))


def as_data(cell: str) -> str:
    """Return as_text of cell, but let it start with a number's sign or with a dash."""
    return FORMULA.sub(r"\1'", cell)


def from_text(cell: str) -> str:
    """Return cell without the apostrophes that as_text adds."""
    return re.sub(r"(^|;)'(?=\s*[-=+@])", r"\1", cell)


def to_csv(rows: Iterable[Sequence[str]], delimiter: str = ",", quote_all: bool = False) -> bytes:
    """Return rows as CSV. The byte-order mark tells Excel that they are UTF-8."""
    buffer = io.StringIO()
    csv.writer(
        buffer, delimiter=delimiter, quoting=csv.QUOTE_ALL if quote_all else csv.QUOTE_MINIMAL
    ).writerows(rows)
    return buffer.getvalue().encode("utf-8-sig", "backslashreplace")
