"""Moodle: Full Name_N_assignsubmission_file, as a folder or as the start of a file's name."""

import re
from collections import Counter
from dataclasses import replace

from ...engine.shared.files import Folder
from ..records import Person
from ..sheets.exports import Export, common_maximum, find_columns, quoted
from ..sheets.roster import Member, Roster
from ..sheets.tables import BadSheet, heading, read_number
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
EMAIL = re.compile(r"\S+@\S+")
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


def read_roster(export: Export) -> Roster | None:
    """Return a grading worksheet with all of its columns, if export is one."""
    header, identifier = export.header, find_identifier(export)
    if identifier is None:
        return None
    rows = [row for row in export.rows if IDENTIFIER.fullmatch(row[identifier])]
    export = replace(export, rows=rows)
    grade = choose_grade(export)
    names = find_names(header, identifier)
    groups = find_columns(header, *GROUP_TITLES)
    changeable = find_changeable(export)

    roster = Roster("moodle", [header], [], grade, takes_excuse=False, notices=[IMPORT_NOTICE])
    roster.most, roster.feedback = find_maximum(export, grade), find_feedback(header, grade)
    for row in rows:
        name = " ".join(row[index] for index in names).strip() or row[identifier]
        number = IDENTIFIER.sub(r"\g<id>", row[identifier])
        member = Member(name, number, row, list(filter(EMAIL.fullmatch, row)))
        member.group = row[groups[0]] if groups else ""
        if changeable and row[changeable[0]].lower() in NO.split():
            member.obstacle = LOCKED
        roster.members.append(member)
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


def choose_grade(export: Export) -> int:
    header, grades = export.header, find_grades(export.header)
    if len(grades) == 1:
        return grades[0]
    if not grades and export.column is None:
        raise BadSheet(f"give --column the title of the grades, one of {quoted(header)}")
    return export.choose({index: header[index] for index in grades or range(len(header))})


def find_identifier(export: Export) -> int | None:
    """Return the first column in which most cells are one word and a number of their own."""
    for index in find_columns(export.header, "Identifier") or range(len(export.header)):
        matches = map(IDENTIFIER.fullmatch, set(export.cells(index)))
        words = Counter(match["word"] for match in matches if match)
        # The word is a whole one, unlike the letter that starts a school's own ids
        common = [word for word in words if len(word) > 2 or not word.isascii()]
        if any(2 * words[word] >= len(export.rows) for word in common):
            return index
    return None


def find_names(header: list[str], identifier: int) -> list[int]:
    """Return the columns of the name. It follows the identifier, unless marking is blind."""
    titled = find_columns(header, *NAME_TITLES, "Name")[:1] or find_columns(header, *NAME_PARTS)
    is_english = find_columns(header, "Identifier")
    return titled if titled or is_english else [(identifier + 1) % len(header)]


def find_feedback(header: list[str], grade: int) -> int | None:
    """Return the column of the grader's comments, which follows the time of the grade."""
    last = max([grade, *(index for index, title in enumerate(header) if MODIFIED.match(title))])
    after = [at for at in range(last + 1, len(header)) if FEEDBACK.search(heading(header[at]))]
    return min(find_columns(header, "Feedback comments") or after, default=None)


def find_changeable(export: Export) -> list[int]:
    """Return the column "Grade can be changed", which is the only one of yes and no."""
    answers = {*YES.split(), *NO.split()}
    return find_columns(export.header, "Grade can be changed") or [
        index
        for index in range(len(export.header))
        if all(row[index].lower() in answers for row in export.rows)
    ]


def find_maximum(export: Export, grade: int) -> float:
    """Return the maximum grade. Its title says so, or it stands after the grade in every row.

    A scale stands in its place, with a word on each line.
    """
    header = export.header
    scales = list(filter(export.cells, find_columns(header, *SCALE_TITLES)))
    titled = scales or [index for index, title in enumerate(header) if "max" in stem_of(title)]
    index = min(titled, default=grade + 1)
    cells = {cell for row in export.rows for cell in row[index : index + 1]}
    words = max(cells, default="").splitlines()
    if scales or (len(cells) == 1 and len(words) > 1):
        raise BadSheet(
            f'"{header[grade]}" takes the words of a scale ({", ".join(words)}), not points; '
            "set the assignment's grade type to Point and download the worksheet again"
        )
    if not words or not (titled or (len(cells) == 1 and read_number(words[0]))):
        raise BadSheet(
            f'no "Maximum Grade" gives the maximum of "{header[grade]}"; '
            "download the grading worksheet again"
        )
    return common_maximum(export.cells(index))
