"""Find what a teacher has changed in gradebook.csv, and added to the feedback."""

from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from ...engine.shared.files import unlimited
from ..grading.amounts import NONE, score_key
from ..grading.index import Index
from ..records import Cell, Origin, PublishedFile
from ..sheets.decisions import as_comment
from ..sheets.filling import comment_lines
from ..sheets.roster import id_key
from ..sheets.tables import BadSheet, as_text, decode, heading, read_id, read_number, read_table
from ..store.contents import checksum, digest


def find_edits(
    out: Path, published: Sequence[PublishedFile], index: Index
) -> tuple[list[Origin], list[str]]:
    """Return each changed grade and added comment, and why any changed file cannot be read.

    After a run that was cut short, a file has several versions. What any of them had is no edit.
    """
    by_path = defaultdict(list)
    for file in published:
        if file.names or file.cells:
            by_path[file.path].append(file)

    edits, unread = [], []
    for path, versions in by_path.items():
        try:
            data = unlimited(out / path).read_bytes()
            if digest(data) not in (version.digest for version in versions):
                finders = [changed_cells, typed_comments] if versions[0].cells else [added_lines]
                edits += [edit for find in finders for edit in find(data, versions, index)]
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
    student, problem = choose_name(versions[-1].names, index), versions[-1].problem
    return [Origin(student, comment=added, problem=problem, is_edit=True)] if added else []


def without(lines: Sequence[str], ours: Collection[int]) -> str:
    """Return, as one comment, the lines whose checksums are not among ours."""
    added = (as_comment(line).rstrip() for line in lines if checksum(line) not in ours)
    return "\n".join(filter(None, added)).strip()


def typed_comments(data: bytes, versions: Sequence[PublishedFile], index: Index) -> list[Origin]:
    """Return what was added in the sheet's own column of comments, if it has one."""
    column = heading(versions[-1].comment_column)
    table = read_table(data, lambda cell: heading(cell) == column).rows if column else []
    if not any(column in map(heading, row) for row in table):
        return []
    ours: dict[tuple[str, ...], set[int]] = defaultdict(set)
    for cell in (cell for version in versions for cell in version.cells):
        ours[tuple(cell.key.values())].update(cell.checksums)
    edits = []
    for cell, text in read_column(table, replace(versions[-1], column=column), index):
        if added := without(comment_lines(text), ours[tuple(cell.key.values())]):
            edits.append(Origin(choose_name(cell.names, index), comment=added, is_edit=True))
    return edits


def changed_cells(data: bytes, versions: Sequence[PublishedFile], index: Index) -> list[Origin]:
    """Return the grades that we never wrote, on the scale of the version that is most alike."""
    titles = {heading(version.column) for version in versions}
    table = read_table(data, lambda cell: heading(cell) in titles).rows
    differences = {}
    for place, version in enumerate(versions):
        with suppress(BadSheet):
            differences[place] = [
                (cell, text)
                for cell, text in read_column(table, version, index)
                if grade_key(text) != grade_key(cell.text)
            ]
    if not differences:
        raise BadSheet("its column of grades is gone")
    nearest = min(differences, key=lambda place: len(differences[place]))
    ours = {(*cell.key.values(), grade_key(cell.text)) for one in versions for cell in one.cells}
    most = versions[nearest].most
    return [
        Origin(choose_name(cell.names, index), as_score(text), most=most, is_edit=True)
        for cell, text in differences[nearest]
        if (*cell.key.values(), grade_key(text)) not in ours
    ]


def read_column(
    table: Sequence[list[str]], written: PublishedFile, index: Index
) -> Iterator[tuple[Cell, str]]:
    """Yield what we wrote and what stands there now. Rows and columns may have been moved."""
    column = heading(written.column)
    start = next((at for at, row in enumerate(table) if column in map(heading, row)), None)
    if start is None:
        raise BadSheet("its column of grades is gone")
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
            yield cells[0], row[column]


def as_score(text: str) -> str:
    return text if text.strip("-") else NONE


def grade_key(text: str) -> float | str:
    return score_key(as_score(text))


def plain(cell: str) -> str:
    """Return an id or a name without what a spreadsheet does to it."""
    with suppress(BadSheet):
        cell = read_id(cell)
    return id_key(heading(cell))


def choose_name(names: Sequence[str], index: Index) -> str:
    """Return a text that tells the student, with their id if it can, as a namesake may come."""
    with_id = [f"{names[0]} ({other})" for other in names[1:2]]
    return next((name for name in (*with_id, *names) if index.try_find(as_text(name))), names[0])
