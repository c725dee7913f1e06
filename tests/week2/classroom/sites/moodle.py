"""Moodle: Full Name_N_assignsubmission_file, as a folder or as the start of a file's name."""

import re
from collections import Counter
from collections.abc import Sequence

from ...engine.shared.files import Folder
from ..records import Person
from ..sheets.roster import Member, Roster
from ..sheets.tables import (
    BadSheet,
    Table,
    choose_assignment,
    find_heading,
    heading,
    list_titles,
    pick_column,
    read_maximum,
)
from .names import portable_name
from .submissions import Reading, Submission

TITLE = "Moodle"

# The default group has no number
ENTRY = re.compile(
    r"(?P<owner>(?P<name>.+?)(_(?P<id>[0-9]+)?)?)_assignsubmission_[a-z]+_?(?P<file>.*)"
)

# A worksheet is in its grader's language, so its columns are known by their form where they can be
IDENTIFIER = re.compile(r"(?P<word>[^0-9@]+?)(?P<id>[0-9]+)")
MODIFIED = re.compile(r"(?P<when>.+?) *[(（](?P<what>.+)[)）]")
NAME_TITLES = ["Full name", "Vollständiger Name", "Nom complet", "Nombre completo"]
NAME_PARTS = ["First name", "Last name", "Surname", "Vorname", "Nachname"]
SCALE_TITLES = ["Scale", "Skala", "Barème", "Escala"]
FEEDBACK = re.compile("[ck]omm?ent|opmerking")
GROUP_TITLES = ["Group", "Gruppe", "Groupe", "Grupo", "Gruppo", "Groep"]

YES = "yes ja oui sí sì sim tak ano evet kyllä да はい 是"
NO = "no nein non não nee nej nei nie ne hayır ei нет いいえ 否"

IMPORT_NOTICE = (
    'When you import it, tick "Allow updating records that have been modified more recently in '
    'Moodle than in the spreadsheet", or Moodle may skip grades in silence'
)
NO_ROSTER_NOTICE = (
    "Moodle cannot import this list. A download does not show the maximum grade, so give the "
    "grading worksheet as --roster"
)
LOCKED = "Moodle skips a row whose grade cannot be changed; unlock it there, and export again"


def claim(entries: Folder) -> set[str]:
    return set(filter(ENTRY.fullmatch, entries))


def read(entries: Folder) -> Reading:
    submissions: dict[str, Submission] = {}
    for match in filter(None, map(ENTRY.fullmatch, entries)):
        entry = match[0]
        new = Submission(Person(match["name"], match["id"] or "", "moodle"), {"": {}})
        work = submissions.setdefault(match["owner"], new).attempts[""]
        is_free = match["file"] and match["file"] not in work
        work[match["file"] if is_free else entry] = entries[entry]
    return Reading(list(submissions.values()))


def name_to_return(name: str, number: str) -> str:
    """Return the path under which Moodle gives feedback back. It reads only the number."""
    shown = portable_name(name.removesuffix(f"_{number}")).replace("_", " ").strip()
    return f"{shown or 'Participant'}_{number}_assignsubmission_file/feedback.txt"


def read_roster(table: Table, problems: Sequence[str], column: str | None) -> Roster | None:
    """Return a grading worksheet with all of its columns, if table is one."""
    start = next((index for index, row in enumerate(table.rows) if is_header(row)), None)
    if start is None:
        return None
    header, *rows = table.rows[start:]
    identifier = find_identifier(header, rows)
    if identifier is None:
        return None
    grade = choose_grade(header, problems, column)
    names = find_names(header, identifier)
    group = find_heading(header, *GROUP_TITLES)
    changeable = find_changeable(header, rows)

    roster = Roster("moodle", [header], [], grade, takes_excuse=False, notices=[IMPORT_NOTICE])
    for row in rows:
        if match := IDENTIFIER.fullmatch(row[identifier]):
            name = " ".join(row[index] for index in names).strip() or row[identifier]
            member = Member(name, match["id"], row, [cell for cell in row if is_email(cell)])
            member.group = "" if group is None else row[group]
            if changeable is not None and row[changeable].lower() in NO.split():
                member.obstacle = LOCKED
            roster.members.append(member)
    refuse_scale(header, roster.members, grade)
    roster.most = find_maximum(header, roster.members, grade)
    roster.feedback = find_feedback(header, grade)
    return roster


def is_header(row: list[str]) -> bool:
    """Return whether row has the grade's title, or two like those of the times of change."""
    times = [match for match in map(MODIFIED.fullmatch, row) if match]
    starts = [match["when"] for match in times if not match["what"].isdigit()]
    return bool(find_grades(row)) or len(set(starts)) < len(starts)


def stem_of(title: str) -> str:
    """Return the heading of a title without what it has in brackets."""
    match = MODIFIED.fullmatch(title)
    return heading(match["when"] if match else title)


def find_grades(header: list[str]) -> list[int]:
    """Return the columns that another names in brackets, as "Last modified (grade)" does."""
    stems = list(map(stem_of, header))
    named = [heading(match["what"]) for match in map(MODIFIED.fullmatch, header) if match]
    named = ["grade", *reversed(named)] if "identifier" in stems else named[::-1]
    wanted = next((name for name in named if name in stems), None)
    return [index for index, stem in enumerate(stems) if stem == wanted]


def choose_grade(header: list[str], problems: Sequence[str], column: str | None) -> int:
    grades = find_grades(header)
    if len(grades) == 1:
        return grades[0]
    if grades:
        return choose_assignment(header, {one: header[one] for one in grades}, problems, column)
    if column is None:
        raise BadSheet(f"give --column the title of the grades, one of {list_titles(header)}")
    return pick_column(dict(enumerate(header)), column)


def find_names(header: list[str], identifier: int) -> list[int]:
    """Return the columns of the name. It follows the identifier, unless marking is blind."""
    if (whole := find_heading(header, *NAME_TITLES, "Name")) is not None:
        return [whole]
    parts = [index for title in NAME_PARTS if (index := find_heading(header, title)) is not None]
    is_english = find_heading(header, "Identifier") is not None
    return parts if parts or is_english else [(identifier + 1) % len(header)]


def find_feedback(header: list[str], grade: int) -> int | None:
    """Return the column of the grader's comments, which follows the time of the grade."""
    if (titled := find_heading(header, "Feedback comments")) is not None:
        return titled
    last = max([grade, *(index for index, title in enumerate(header) if MODIFIED.match(title))])
    after = range(last + 1, len(header))
    return next((index for index in after if FEEDBACK.search(heading(header[index]))), None)


def find_changeable(header: list[str], rows: list[list[str]]) -> int | None:
    """Return the column "Grade can be changed", which is the only one of yes and no."""
    answers = {*YES.split(), *NO.split()}
    columns = range(len(header))
    found = (index for index in columns if all(row[index].lower() in answers for row in rows))
    return next(found, find_heading(header, "Grade can be changed"))


def refuse_scale(header: list[str], members: list[Member], grade: int) -> None:
    """Stop at a scale. It stands where the maximum would, with a word on each line."""
    titled = find_heading(header, *SCALE_TITLES)
    index = grade + 1 if titled is None else titled
    cells = {cell for member in members for cell in member.cells[index : index + 1]}
    words = max(cells, default="").splitlines()
    if words and (titled is not None or (len(cells) == 1 and len(words) > 1)):
        raise BadSheet(
            f'"{header[grade]}" takes the words of a scale ({", ".join(words)}), not points; '
            "set the assignment's grade type to Point and download the worksheet again"
        )


def find_identifier(header: list[str], rows: list[list[str]]) -> int | None:
    """Return the first column in which most cells are one word and a number of their own."""
    titled = find_heading(header, "Identifier")
    for index in range(len(header)) if titled is None else [titled]:
        cells = {row[index] for row in rows}
        words = Counter(match["word"] for match in map(IDENTIFIER.fullmatch, cells) if match)
        # The word is a whole one, unlike the letter that starts a school's own ids
        common = [word for word in words if len(word) > 2 or not word.isascii()]
        if any(2 * words[word] >= len(rows) for word in common):
            return index
    return None


def find_maximum(header: list[str], members: list[Member], grade: int) -> float:
    """Return the maximum grade. Its title says so, or it stands after the grade in every row."""
    index = next((index for index, title in enumerate(header) if "max" in stem_of(title)), None)
    if index is not None:
        cells = {member.cells[index] for member in members} - {""}
    else:
        cells = {cell for member in members for cell in member.cells[grade + 1 : grade + 2]}
        if len(cells) > 1 or not re.fullmatch("[0-9]+([.,][0-9]+)?", min(cells, default="")):
            cells = set()
    if not cells:
        raise BadSheet(
            f'no "Maximum Grade" gives the maximum of "{header[grade]}"; '
            "download the grading worksheet again"
        )
    maxima = set(map(read_maximum, cells))
    if len(maxima) > 1:
        raise BadSheet(f"its rows have different maximum grades: {list_titles(sorted(cells))}")
    return min(maxima)


def is_email(cell: str) -> bool:
    return bool(re.fullmatch(r"\S+@\S+", cell))
