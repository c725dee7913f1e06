"""Read a table as a course site or Excel saved it, and write one that Excel reads as meant."""

import csv
import io
import re
import unicodedata
import warnings
import zipfile
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import islice, tee
from typing import Any

from charset_normalizer import from_bytes

from ...engine.shared.text import words_of

DELIMITERS = "\t;|,"  # Of two that fit, the first counts, as names hold commas
XLSX, OLD_XLS = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
ENCODINGS = ["utf_8", "utf_16", "cp1252"]
OTHER_ALPHABET = re.compile(r"\b[À-ÿ]{2,}\b")  # Russian or Greek, if it is read as Windows-1252
MOST_ROWS, MOST_CELLS, MOST_MB, SAMPLE_ROWS = 100_000, 2_000_000, 20, 1000
TITLE_ROWS = 100  # How far down titles are looked for
TOO_LARGE = f"it has over {MOST_ROWS:,} rows or {MOST_CELLS:,} cells; delete those not needed"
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


@dataclass(frozen=True)
class SheetRow:
    """Number is the one that a spreadsheet shows, and text the row as it stands in a CSV file."""

    number: int
    cells: list[str]
    text: str = ""


def read_table(data: bytes, is_title: Callable[[str], bool] = bool) -> Table:
    if data.startswith(XLSX):
        rows, delimiter = read_workbook(data, is_title), ","
    else:
        rows, delimiter = read_csv(data, is_title)
        headers = [row.cells for row in rows[:TITLE_ROWS] if any(map(is_title, row.cells))]
        titled = max(map(len, headers), default=0)
        for row in rows:
            if titled > 1 and any(row.cells[titled:]):
                raise too_many_cells(row, delimiter)
    used = sorted({index for row in rows for index, cell in enumerate(row.cells) if cell})
    cells = [[row.cells[at] if at < len(row.cells) else "" for at in used] for row in rows]
    return Table(cells, delimiter)


def too_many_cells(row: SheetRow, delimiter: str) -> BadSheet:
    return BadSheet(
        f'line {row.number}: a "{delimiter}" may belong to a cell or start another;'
        " put that cell in quotation marks, or give the other column a title"
    )


def filled(rows: Iterable[SheetRow]) -> list[SheetRow]:
    """Return the rows that are not blank."""
    kept, width = [], 0
    for row in rows:
        if any(row.cells):
            kept.append(row)
            width = max(width, len(row.cells))
            if len(kept) > MOST_ROWS or len(kept) * width > MOST_CELLS:
                raise BadSheet(TOO_LARGE)
    return kept


def read_workbook(data: bytes, is_title: Callable[[str], bool]) -> list[SheetRow]:
    """Return the first sheet that has a title, or else any text. The open one comes first."""
    import openpyxl  # It is slow to load, and few runs need it

    first: list[SheetRow] = []
    try:
        file = io.BytesIO(data)
        if sum(part.file_size for part in zipfile.ZipFile(file).infolist()) > MOST_MB * 10**6:
            raise BadSheet(f"it unpacks to over {MOST_MB} MB; save it as CSV UTF-8")
        with warnings.catch_warnings(action="ignore"):
            book = openpyxl.load_workbook(file, read_only=True, data_only=True)
            formulas = openpyxl.load_workbook(file, read_only=True)
            for sheet in sorted(book.worksheets, key=lambda sheet: sheet is not book.active):
                rows = filled(workbook_rows(sheet, formulas[sheet.title]))
                if any(is_title(cell) for row in rows for cell in row.cells if cell):
                    return rows
                first = first or rows
    except BadSheet:
        raise
    except Exception as error:  # Each part of a damaged workbook fails in its own way
        raise BadSheet("it is no .xlsx workbook that can be read; save it as CSV UTF-8") from error
    return first


def workbook_rows(values: Any, formulas: Any) -> Iterator[SheetRow]:
    """Yield a sheet's rows, from the two ways in which openpyxl reads it."""
    values.reset_dimensions()  # Or each row is as wide as the farthest cell with a colour
    formulas.reset_dimensions()
    seen = 0
    for number, (cells, typed) in enumerate(zip(values, formulas, strict=True), start=1):
        if (seen := seen + (len(cells) or 1)) > MOST_CELLS:
            raise BadSheet(TOO_LARGE)
        for cell, source in zip(cells, typed, strict=True):
            if source.data_type == "f" and cell.value is None and cell.data_type != "str":
                raise BadSheet(
                    f"line {number}: the formula in {cell.coordinate} has no stored value;"
                    " open the workbook in Excel, and save it"
                )
        if cells:
            yield SheetRow(number, list(map(as_shown, cells)))


def as_shown(cell: Any) -> str:
    """Return a workbook's cell as text. The format 000000 or "S"00-000 is a part of an id."""
    text = "" if cell.value is None else str(cell.value).strip()
    form = cell.number_format.split(";")[0] if cell.data_type == "n" and text.isdigit() else ""
    parts = re.findall(r'"[^"]*"|\\.|[-0# ]', form)
    if "0" not in parts or "".join(parts) != form:
        return text
    digits = text.zfill(parts.count("0"))
    places = [at for at, part in enumerate(parts) if part in ("0", "#")]
    for at in reversed(places[1:]):
        digits, parts[at] = digits[:-1], digits[-1:]
    parts[places[0]] = digits
    return "".join(part.strip('"\\') for part in parts)


def read_csv(data: bytes, is_title: Callable[[str], bool]) -> tuple[list[SheetRow], str]:
    """Return the rows, and the delimiter: the one that splits the titles, and the most rows."""
    if data.startswith((XLSX, OLD_XLS)):
        raise BadSheet("it is a workbook that is old, locked or misnamed; save it as CSV UTF-8")
    if 0 in data[:2]:
        raise BadSheet("line 1: it is not text, or is UTF-16 without a mark; save it as CSV UTF-8")
    try:
        text, delimiters = decode(data, "strict"), DELIMITERS
    except UnicodeDecodeError as error:
        line = data.count(b"\n", 0, error.start) + 1
        raise BadSheet(f"line {line}: its encoding is not known; save it as CSV UTF-8") from error
    if hint := re.match(r'"?sep=(.)"?[,;]*(\r\n|\r|\n)', text):
        text, delimiters = text[hint.end() :], hint[1]
    csv.field_size_limit(2**31 - 1)  # Moodle's sheet can hold a pasted picture

    def fit(delimiter: str) -> tuple[bool, float, bool]:
        reader = csv.reader(io.StringIO(text, newline=""), delimiter=delimiter)
        rows = [row for row in islice(reader, SAMPLE_ROWS) if "".join(row).strip()]
        wide = [row for row in rows if len(row) > 1]
        has_titles = any(is_title(cell) for row in wide for cell in row)
        return has_titles, len(wide) / (len(rows) or 1), not wide and delimiter == ","

    delimiter = max(delimiters, key=fit)
    return filled(csv_rows(text, delimiter)), delimiter


def csv_rows(text: str, delimiter: str) -> Iterator[SheetRow]:
    mark = re.escape(delimiter)
    text = re.sub(rf'(?<!")" +(?={mark}|[\r\n]|$)', '"', text)  # Strict mode allows no space there
    source, copy = tee(io.StringIO(text, newline=""))
    reader = csv.reader(source, delimiter=delimiter, skipinitialspace=True, strict=True)
    number, lines_read = 1, 0
    try:
        for cells in reader:
            lines, lines_read = list(islice(copy, reader.line_num - lines_read)), reader.line_num
            if are_whole_rows(lines, delimiter, len(cells)):
                raise csv.Error
            if any(cells):
                yield SheetRow(number, [cell.strip() for cell in cells], "".join(lines))
            number += 1
    except csv.Error as error:
        raise BadSheet(
            f"line {number}: a quotation mark is never closed, or not at the end of its cell"
        ) from error


def are_whole_rows(lines: list[str], delimiter: str, width: int) -> bool:
    """Return whether a row's lines are rows themselves, joined by two stray quotation marks."""
    # Excel and to_csv end a line within a cell otherwise than a row, which leaves no doubt
    if len(lines) == 1 or (lines[-1].endswith("\r\n") and not lines[0].endswith("\r\n")):
        return False
    first, last = (len(re.split(f"{re.escape(delimiter)}(?! )", lines[at])) for at in (0, -1))
    return first >= last == width


def decode(data: bytes, errors: str = "replace") -> str:
    """Return the text of a file in UTF-8, UTF-16 or Windows-1252. Others are read as bad UTF-8."""
    match = from_bytes(data, cp_isolation=ENCODINGS, preemptive_behaviour=False).best()
    if match is None or (match.encoding == "cp1252" and OTHER_ALPHABET.search(str(match))):
        return data.decode(errors=errors).lstrip("\ufeff")
    return str(match).lstrip("\ufeff").replace("\0", "").removesuffix("\x1a")


def heading(cell: str) -> str:
    """Return a column's title without what people vary: capitals, accents and spacing."""
    return "".join(words_of(cell))


def read_number(cell: str) -> float | None:
    """Return the number in a cell, with a decimal point or comma, or None if it holds none."""
    text = as_typed(cell).strip().replace(",", ".")
    return float(text) if re.fullmatch(r"[-+]?[0-9]*\.?[0-9]+(E[-+]0[0-9])?", text) else None


def read_maximum(cell: str) -> float:
    """Return the points that a cell gives as the most, with a decimal point or comma."""
    text = as_typed(cell)
    if re.fullmatch(r"[1-9][0-9]{0,2}[.,]000", text):
        raise BadSheet(f"the maximum {cell} can be read in two ways; write it without a separator")
    most = read_number(re.sub(rf"{THOUSANDS}(?=[0-9]{{3}}[.,])", "", text))
    if most is None or most <= 0:
        raise BadSheet(f'the maximum is "{cell}", and scores need a number above 0 to scale to')
    return most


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
