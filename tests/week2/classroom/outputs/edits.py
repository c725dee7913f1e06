"""Find what a teacher has changed in gradebook.csv and added to the feedback, and decide on it."""

import re
from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping, Sequence
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from ...engine.shared.files import unlimited
from ..grading.amounts import NONE, Origins, score_key
from ..grading.audiences import Audiences
from ..grading.course import Course
from ..grading.decisions import Decided
from ..grading.index import Index, Student
from ..grading.rows import Row
from ..records import Cell, Origin, PublishedFile, PublishedGrade
from ..sheets.decisions import DECISIONS, as_comment, read_decisions
from ..sheets.filling import comment_lines
from ..sheets.roster import id_key
from ..sheets.tables import BadSheet, as_text, decode, heading, read_id, read_number, read_table
from ..store.contents import checksum, digest


class Reread(NamedTuple):
    """A row of gradebook.csv: what we wrote, and the score and the comment that it has now."""

    cell: Cell
    score: str
    comment: str


def read_teachers_word(
    out: Path,
    course: Course,
    index: Index,
    rows: Mapping[Student, Mapping[str, Row]],
    last: Sequence[PublishedGrade],
) -> Decided:
    """Return what decisions.csv and the changed files say. Last has the last run's grades."""
    edits, unread = find_edits(out, course.store.published_files(), index)
    origins = Origins(index, [*course.settings.origins, *edits], course.most_of, last)
    decided = Decided(read_decisions(out), edits, Audiences(rows), origins)
    decided.unread = unread
    return decided


def find_edits(
    out: Path, published: Sequence[PublishedFile], index: Index
) -> tuple[list[Origin], list[str]]:
    """Return each changed grade and added comment, and why any change is not taken as one.

    A file has several versions after a run that was cut short, and the gradebook has past ones.
    """
    by_path = defaultdict(list)
    for file in published:
        if file.names or file.cells:
            by_path[file.path].append(file)
    edits, unread = [], []
    for path, versions in by_path.items():
        try:
            data = unlimited(out / path).read_bytes()
            if digest(data) in (one.digest for one in versions if not one.is_past):
                continue
            if versions[0].names:
                edits += added_lines(data, versions, index)
                continue
            changed, stale = changed_cells(data, versions, index)
            edits += changed
            if stale:
                unread.append(
                    f"{path}: it has earlier grades again for {'; '.join(stale)}, as if it was"
                    f" open during a regrade. If you want those, write them in {DECISIONS}"
                )
        except OSError:
            continue  # It is gone, and is written anew
        except BadSheet as error:
            unread.append(f"{path}: {error}")
        except UnicodeError:
            unread.append(f"{path}: its encoding is unknown; save it as UTF-8")
    return edits, unread


def added_lines(data: bytes, versions: Sequence[PublishedFile], index: Index) -> list[Origin]:
    ours = {number for version in versions for number in version.checksums}
    added = without(decode(data, "strict").splitlines(), ours)
    added = re.sub("(?m)^Comment: ", "", added)  # The feedback puts that in front again
    student, problem = choose_name(versions[-1].names, index), versions[-1].problem
    return [Origin(student, comment=added, problem=problem, is_edit=True)] if added else []


def without(lines: Sequence[str], ours: Collection[int]) -> str:
    """Return, as one comment, the lines whose checksums are not among ours."""
    added = (as_comment(line).rstrip() for line in lines if checksum(line) not in ours)
    return "\n".join(filter(None, added)).strip()


def changed_cells(
    data: bytes, versions: Sequence[PublishedFile], index: Index
) -> tuple[list[Origin], list[str]]:
    """Return the edits to the gradebook, and the students for whom it has grades of a past one."""
    current = [one for one in versions if not one.is_past]
    titles = {heading(version.column) for version in current}
    table = read_table(data, lambda cell: heading(cell) in titles).rows
    readings = [(one, rows) for one in current if (rows := list(read_rows(table, one, index)))]
    if not readings:
        raise BadSheet("its column of grades, or each of its students, is gone")
    version, rows = min(readings, key=lambda pair: len(new_grades(pair[1], [pair[0]])))

    changed, never_written = new_grades(rows, current), new_grades(rows, versions)
    stale = [row for row in changed if row not in never_written]
    if len(stale) == 1:  # One old grade may well be typed back on purpose
        stale = []
    if stale:  # Then the edits are on the scale of that earlier sheet
        version = min(versions, key=lambda one: len(new_grades(rows, [one])))
    edits = [
        Origin(choose_name(row.cell.names, index), row.score, most=version.most, is_edit=True)
        for row in changed
        if row not in stale
    ]

    ours: dict[tuple[str, ...], set[int]] = defaultdict(set)
    for cell in (cell for one in versions for cell in one.cells):
        ours[tuple(cell.key.values())].update(cell.checksums)
    for cell, _, comment in rows if version.comment_column else []:
        if added := without(comment_lines(comment), ours[tuple(cell.key.values())]):
            edits.append(Origin(choose_name(cell.names, index), comment=added, is_edit=True))
    return edits, [row.cell.names[0] for row in stale]


def new_grades(rows: Sequence[Reread], known: Sequence[PublishedFile]) -> list[Reread]:
    """Return the rows with a grade that none of the known versions has there."""
    cells = [cell for one in known for cell in one.cells]
    ours = {(*cell.key.values(), score_key(as_score(cell.text))) for cell in cells}
    return [row for row in rows if (*row.cell.key.values(), score_key(row.score)) not in ours]


def read_rows(table: Sequence[list[str]], written: PublishedFile, index: Index) -> Iterator[Reread]:
    """Yield each row that is one of written's. Rows and columns may have been moved."""
    column = heading(written.column)
    start = next((at for at, row in enumerate(table) if column in map(heading, row)), None)
    if start is None:
        return
    titles = list(map(heading, table[start]))
    by_key = defaultdict(list)
    for cell in written.cells:
        by_key[(tuple(cell.key), *map(plain, cell.key.values()))].append(cell)
    tellings = dict.fromkeys(key[0] for key in by_key)
    by_subject = {index.try_find(choose_name(cell.names, index)): cell for cell in written.cells}
    for texts in table[start + 1 :]:
        row = dict(zip(titles, texts, strict=True))
        keys = [(one, *(plain(row.get(heading(title), "")) for title in one)) for one in tellings]
        cells = [cell for key in keys for cell in by_key.get(key, [])]
        if not cells and row[column]:  # A row that was added by hand may have only a name
            names = [text for text in texts[: titles.index(column)] if read_number(text) is None]
            subjects = filter(None, map(index.try_find, names))
            cells = [by_subject[one] for one in subjects if one in by_subject][:1]
        if len(cells) == 1:
            comment = row.get(heading(written.comment_column), "")
            yield Reread(cells[0], as_score(row[column]), comment)


def as_score(text: str) -> str:
    return text if text.strip("-") else NONE


def plain(cell: str) -> str:
    """Return an id or a name without what a spreadsheet does to it."""
    with suppress(BadSheet):
        cell = read_id(cell)
    return id_key(heading(cell))


def choose_name(names: Sequence[str], index: Index) -> str:
    """Return a text that tells the student, with their id if it can, as a namesake may come."""
    with_id = [f"{names[0]} ({other})" for other in names[1:2]]
    return next((name for name in (*with_id, *names) if index.try_find(as_text(name))), names[0])
