"""Read decisions.csv, and find the student that each of its rows names."""

import csv
import io
import re
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from ...engine.shared.text import words_of
from ...model import CannotCheck
from ..gradebook.roster import Member, id_key, name_keys
from ..gradebook.sheets import BadSheet, as_text, decode, heading, read_id, read_number, to_csv
from .rows import Decision, Student

DECISIONS = "decisions.csv"
TITLES = ["student", "score", "comment"]
DELIMITERS = "\t;|,"
END = "end of the sheet"  # A last row of ours, which only an open quotation mark swallows


class Unusable(Exception):
    """A row cannot be applied; the message says why."""


@dataclass(frozen=True)
class Line:
    """A row as it was typed. Number is the one that a spreadsheet shows."""

    number: int
    student: str
    score: str
    comment: str
    is_split: bool  # A comma that may be a decimal one has parted the score from the comment


class Subject(NamedTuple):
    """Whom a decision is about: a student or a whole group, or else one member of a group."""

    student: Student
    member: Member | None = None

    @property
    def label(self) -> str:
        who = self.member or self.student
        name = self.member.name if self.member else self.student.shown
        return f"{name} (id {who.id})" if who.id and who.id not in name else name


def offer(out: Path) -> None:
    """Make the file with its titles, unless there is one."""
    with suppress(OSError), open(out / DECISIONS, "ab") as file:
        if not file.tell():
            file.write(to_csv([TITLES]))


def example_line(name: str) -> str:
    """Return the line that a teacher would add for a student, with a word to replace."""
    return to_csv([[name, "SCORE", ""]]).decode("utf-8-sig").strip()


def read_lines(out: Path) -> list[Line]:
    path = out / DECISIONS
    data = path.read_bytes() if path.exists() else b""
    if data.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0")):
        raise CannotCheck(f"{path} is a workbook; in Excel, save it as CSV UTF-8")
    text = decode(data).replace("\0", "").removesuffix("\x1a")
    if not words_of(text):
        return []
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
    return [
        to_line(number, titles, row, delimiter)
        for number, row in enumerate(rows[start + 1 :], start=start + 2)
        if any(row) and not is_header(titles_in(row))
    ]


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
    student, score, comment = (cells.get(title, "") for title in TITLES)
    is_split = delimiter == "," and score.isdigit() and re.match("[0-9]{1,2}(,|$)", comment)
    comment = re.sub(r"[\x00-\x09\x0b-\x1f\x7f-\x9f\u2028\u2029]", " ", comment)
    return Line(number, student, score, comment, bool(is_split))


def decide(
    lines: Sequence[Line], names: "Names", most: float
) -> tuple[dict[Subject, Decision], list[str]]:
    """Return the decisions that can be applied, and what is wrong with each other row."""
    found: dict[Subject, list[Line]] = defaultdict(list)
    faults: dict[Line, str] = {}
    for line in lines:
        if line.score or line.comment:
            try:
                found[names.find(line.student)].append(line)
            except (Unusable, BadSheet) as error:
                faults[line] = str(error)

    decisions = {}
    for subject, own in found.items():
        try:
            if len(own) > 1:
                numbers = " and ".join(str(line.number) for line in own)
                raise Unusable(f"lines {numbers} name the same student; keep one")
            decisions[subject] = Decision(read_score(own[0], most), own[0].comment)
        except Unusable as error:
            faults |= dict.fromkeys(own, str(error))
    bad = [line for line in lines if line in faults]
    return decisions, [f'line {line.number}, "{line.student}": {faults[line]}' for line in bad]


def read_score(line: Line, most: float) -> float | None:
    if not line.score:
        return None
    score = read_number(line.score.replace("−", "-"))
    if score is None:
        raise Unusable(f'the score "{line.score}" is not a number')
    if line.is_split:
        raise Unusable(f"a comma after {line.score} may be a decimal one; write a point")
    if most >= 1000 and re.fullmatch("[1-9][0-9]{0,2}[.,][0-9]{3}", line.score):
        raise Unusable(f"the score {line.score} can be read in two ways")
    if score < 0:
        raise Unusable(f"the score {line.score} is negative; give the score, not the deduction")
    if score > most:
        raise Unusable(f"the score {line.score} is over the maximum, {most:g}")
    return abs(score)


class Names:
    """Looks a student up by any name or id: as it is spelled, and failing that loosely."""

    def __init__(self, students: Sequence[Student], members: Mapping[Student, list[Member]]):
        self.exact: dict[str, dict[Subject, None]] = defaultdict(dict)
        self.loose: dict[str, dict[Subject, None]] = defaultdict(dict)
        for student in students:
            own = members.get(student, [])
            plain = student.name.removesuffix(f"_{student.id}")  # As a namesake's was at first
            names = [student.name, plain, student.shown, *student.aliases]
            is_group = any(member.group for member in own) and len(own) > 1
            self.add(Subject(student), names, [] if is_group else [student.id, *student.aliases])
            for member in own:
                subject = Subject(student, member if len(own) > 1 else None)
                self.add(subject, [member.name], [member.id, *member.other_ids])

    def add(self, subject: Subject, names: Iterable[str], ids: Iterable[str]) -> None:
        for name in names:
            self.exact[name.casefold()][subject] = None
            words = words_of(name)
            for key in name_keys(words) if any(map(str.isalpha, words)) else []:
                self.loose[key][subject] = None
        for one in filter(None, ids):
            self.exact[id_key(one)][subject] = None
            if "@" in one:
                self.loose["".join(words_of(one.partition("@")[0]))][subject] = None

    def name_for(self, student: Student) -> str:
        """Return the plainest text that finds student, and that is safe in a spreadsheet."""
        texts = [as_text(text) for text in (student.shown, student.id, student.name)]
        for text in texts:
            with suppress(Unusable, BadSheet):
                if self.find(text) == Subject(student):
                    return text
        return texts[-1]

    def find(self, text: str) -> Subject:
        if not text:
            raise Unusable("it names no student")
        key = id_key(read_id(" ".join(text.split())))
        found = self.exact.get(key) or self.loose.get("".join(words_of(text)), {})
        if len(found) > 1:
            raise Unusable(f"it fits {' and '.join(one.label for one in found)}; give the id")
        if not found:
            raise Unusable("it matches nobody")
        return next(iter(found))
