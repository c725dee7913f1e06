"""Find each student, and each student's script, in what a course site exported."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path

from ..catalog import ASSIGNMENTS, Assignment
from ..engine.files import MOST_BYTES, File, Folder, confine, explain_missing, gather, scan, walk
from ..model import CannotCheck
from .archives import OUTSIDE, BadZip, open_zip, read_directory, to_tree

MOODLE = re.compile(r"(?P<name>.+)_(?P<id>\d+)_assignsubmission_(file|onlinetext)_?(?P<file>.*)")
CANVAS = re.compile(
    r"(?P<name>.+?)(?P<late>_LATE|_late)?_(?P<id>\d+)_(?P<upload>\d+)_"
    r"(?P<stem>.+?)(-(?P<attempt>\d+))?(?P<suffix>\.\w+)?"
)
COPY = re.compile(r" ?\(\d+\)(?=\.\w+$)")
PAPERWORK = re.compile(
    r"(?i)readme(\.\w+)?|index\.html|thumbs\.db|desktop\.ini|.*\.(csv|xlsx|ya?ml)"
)


@dataclass
class Student:
    """Someone who handed in work. A flat file named after them is filed as the script."""

    name: str
    id: str = ""
    work: Folder = field(default_factory=dict)
    notes: list[str] = field(default_factory=list)


class Unusable(Exception):
    """A student's work holds no one script to grade."""

    def __init__(self, status: str, note: str) -> None:
        self.status, self.note = status, note


@contextmanager
def open_class(path: Path) -> Iterator[Folder]:
    """Yield the tree of a folder or a zip of submissions."""
    if path.is_dir():
        yield scan(path) or {}
        return
    try:
        archive = read_directory(str(path))
    except BadZip as error:
        raise CannotCheck(f"{path} is neither a folder nor a zip that can be read") from error
    with archive:
        yield to_tree(archive)


def find_students(root: Folder, assignment: Assignment) -> tuple[list[Student], list[str]]:
    """Return the students, sorted, and the names of the files that are nobody's work."""
    entries, skipped = unwrap(root, assignment)
    entries = confine(entries, headroom=-1)  # Each entry is a submission of its own
    students: dict[tuple[str, str], Student] = {}
    latest: dict[tuple[str, str], dict[str, tuple[str, File | Folder, bool]]] = {}

    def student(name: str, number: str = "") -> Student:
        name = unicodedata.normalize("NFC", name)
        key = ("", number) if number else (name, "")
        return students.setdefault(key, Student(name, number))

    for entry in sorted(entries, key=canvas_order):
        node = entries[entry]
        if match := MOODLE.fullmatch(entry):
            student(match["name"], match["id"]).work[match["file"] or entry] = node
        elif isinstance(node, File) and (match := CANVAS.fullmatch(entry)):
            student(match["name"], match["id"])
            name = match["stem"] + (match["suffix"] or "")
            uploads = latest.setdefault(("", match["id"]), {})
            uploads[plain_name(name)] = (name, node, bool(match["late"]))
        elif isinstance(node, dict):
            student(entry).work[entry] = node
        else:
            stem, _, suffix = COPY.sub("", entry).rpartition(".")
            is_script = suffix.lower() == "py"
            student(stem or entry).work[entry] = {assignment.script: node} if is_script else node
            if is_script and COPY.search(entry):
                student(stem).notes.append(f"found {entry}")

    for key, uploads in latest.items():
        students[key].work.update({name: node for name, node, _ in uploads.values()})
        students[key].notes += ["late"] * any(late for _, _, late in uploads.values())
    namesakes = Counter(one.name for one in students.values())
    for one in students.values():
        if namesakes[one.name] > 1 and one.id:
            one.name += f"_{one.id}"
    return sorted(students.values(), key=lambda one: (one.name.casefold(), one.name)), skipped


def canvas_order(entry: str) -> tuple[int, int]:
    match = CANVAS.fullmatch(entry)
    return (int(match["attempt"] or 0), int(match["upload"])) if match else (0, 0)


def unwrap(folder: Folder, assignment: Assignment) -> tuple[Folder, list[str]]:
    """Return the entries of the folder that lists the students, and the names passed over."""
    entries = {name: node for name, node in folder.items() if is_work(name, node)}
    skipped = [name for name in folder if name not in entries and not re.match(r"\.\w", name)]
    if len(entries) == 1:
        [(name, inner)] = entries.items()
        if isinstance(inner, dict) and not is_one_student(name, inner, assignment):
            entries, more = unwrap(inner, assignment)
            skipped += more
    return entries, skipped


def is_work(name: str, node: File | Folder) -> bool:
    """Return whether an entry of a class's folder may be a student's."""
    if isinstance(node, File) and node.trouble == OUTSIDE:
        return False
    if MOODLE.fullmatch(name) or CANVAS.fullmatch(name):
        return True
    return not name.startswith(".") and not (isinstance(node, File) and PAPERWORK.fullmatch(name))


def is_one_student(name: str, folder: Folder, assignment: Assignment) -> bool:
    """Tell the folder of a class's only student from a folder that wraps a class."""
    script = assignment.script
    holders = [
        inner
        for inner, node in folder.items()
        if isinstance(node, dict) and any(plain_name(path) == script for path, _ in walk(node))
    ]
    own = {script, assignment.name, f"{assignment.name}.zip", "src"} & set(map(plain_name, folder))
    has_code = any(path.lower().endswith((".py", ".zip")) for path, _ in walk(folder))
    is_bare = not has_code and len(folder) < 2
    return bool(MOODLE.fullmatch(name) or is_bare or (own and len(holders) < 2))


def plain_name(path: str) -> str:
    """Return a file's name as it was before a browser or a shift key got at it."""
    return COPY.sub("", path.rpartition("/")[2]).lower()


def load(student: Student, assignment: Assignment) -> tuple[dict[str, bytes], list[str]]:
    """Return the files to grade, and notes on them. Raise Unusable if there is no one script."""
    script = assignment.script
    work = expand(student.work)

    def label(path: str) -> str:
        return path.replace(f".py/{script}", ".py")

    troubles = [f"{label(path)} {file.trouble}" for path, file in walk(work) if file.trouble][:5]
    found = {
        path: file
        for path, file in walk(work)
        if plain_name(path) == script and not file.trouble and file.size <= MOST_BYTES
    }

    # Two assignments share a script's name, so a folder named for the other one gives way
    others = ASSIGNMENTS.keys() - {assignment.name}
    paths = [path for path in found if Path(path).parent.name not in others] or list(found)
    if not paths:
        if any(".zip is " in trouble.lower() for trouble in troubles):
            raise Unusable("bad zip", "; ".join(troubles))
        raise Unusable("no script", "; ".join([explain_missing(work, script), *troubles]))
    first = found[paths[0]].read()
    if any(found[path].read() != first for path in paths[1:]):
        raise Unusable("several scripts", f"several candidates: {', '.join(map(label, paths[:5]))}")

    *parents, name = min(paths, key=len).split("/")
    folder = work
    for parent in parents:
        inner = folder[parent]
        assert isinstance(inner, dict)
        folder = inner
    notes = troubles + [f"graded {name} as {script}"] * (name != script)
    return gather({**folder, script: folder[name]}, script), notes


def expand(folder: Folder, depth: int = 2) -> Folder:
    """Return folder with each zip in it, and each zip in those, opened as a folder."""
    opened: Folder = {}
    for name, node in folder.items():
        if isinstance(node, dict):
            node = expand(node, depth)
        elif name.lower().endswith(".zip") and depth and not node.trouble:
            try:
                node = expand(open_zip(node), depth - 1)
            except BadZip as error:
                node = File(trouble=str(error))
            except OSError as error:
                node = File(trouble=f"is unreadable ({error})")
        opened[name] = node
    return opened
