"""Find what a teacher has changed in gradebook.csv, and added to the feedback."""

from collections import defaultdict
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from ...engine.shared.files import unlimited
from ..grading.decisions import NONE, score_key
from ..grading.index import Index
from ..records import Origin, PublishedFile
from ..sheets.roster import id_key
from ..sheets.tables import BadSheet, as_text, decode, heading, read_id, read_table
from ..store.contents import checksum, digest


def find_edits(out: Path, published: Sequence[PublishedFile], index: Index) -> list[Origin]:
    """Return each changed grade and each added comment, as a row for decisions.csv."""
    by_path = defaultdict(list)
    for file in published:
        if file.names or file.cells:
            by_path[file.path].append(file)

    edits = []
    for path, versions in by_path.items():
        with suppress(OSError, BadSheet):  # A file that cannot be read is only set aside
            data = unlimited(out / path).read_bytes()
            if digest(data) not in (version.digest for version in versions):
                # After a kill, it may stem from either of two runs
                find = changed_cells if versions[0].cells else added_lines
                edits += min((find(data, one, index) for one in reversed(versions)), key=size_of)
    return edits


def size_of(edits: list[Origin]) -> int:
    return sum(1 + edit.comment.count("\n") for edit in edits)


def added_lines(data: bytes, written: PublishedFile, index: Index) -> list[Origin]:
    ours = set(written.checksums)
    lines = [line.rstrip() for line in decode(data).splitlines() if line.strip()]
    added = "\n".join(line for line in lines if checksum(line) not in ours).strip()
    student = choose_name(written.names, index)
    return [Origin(student, comment=added, problem=written.problem, is_edit=True)] if added else []


def changed_cells(data: bytes, written: PublishedFile, index: Index) -> list[Origin]:
    """Return the grades that differ. The rows and the columns may have been moved."""
    table = read_table(data).rows
    column = heading(written.column)
    start = next((at for at, row in enumerate(table) if column in map(heading, row)), None)
    if start is None:
        raise BadSheet("its column of grades is gone")
    titles = list(map(heading, table[start]))
    rows = [dict(zip(titles, row, strict=True)) for row in table[start + 1 :]]

    found = defaultdict(list)
    for telling in {tuple(cell.key) for cell in written.cells}:
        for row in rows:
            key = [plain(row.get(heading(title), "")) for title in telling]
            found[(telling, *key)].append(row[column])

    edits = []
    for cell in written.cells:
        texts = found[(tuple(cell.key), *map(plain, cell.key.values()))]
        if len(texts) == 1 and score_key(texts[0]) != score_key(cell.text):
            student, score = choose_name(cell.names, index), texts[0].strip("-") and texts[0]
            edits.append(Origin(student, score or NONE, most=written.most, is_edit=True))
    return edits


def plain(cell: str) -> str:
    """Return an id or a name without what a spreadsheet does to it."""
    with suppress(BadSheet):
        cell = read_id(cell)
    return id_key(heading(cell))


def choose_name(names: Sequence[str], index: Index) -> str:
    """Return the first of names that tells the student now. A namesake may have come since."""
    return next((name for name in names if index.try_find(as_text(name))), names[0])
