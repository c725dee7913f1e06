"""Tell a folder that wraps a class from the folder of a class's only student."""

import re
from collections.abc import Sequence
from os.path import splitext

from ...catalog import ASSIGNMENTS, Assignment
from ...engine.finding.names import COPY, base_name, plain_name
from ...engine.finding.recognition import (
    imports_of,
    is_named_for,
    names_of,
    share_of_traits,
    text_of,
)
from ...engine.shared.files import File, Folder, LeftOut, walk
from ...engine.shared.text import words_of
from ...model import CannotCheck
from ..sites.names import ARCHIVE
from .pack_search import folder_names_of

# The words with which one student names files and folders, and by which no student is named
EVERYDAY_WORDS = re.compile(
    r"\d{1,2}|py|ipynb|txt|zip|tar|gz|src|code|main|app|lib|init|checks?|tests?|helpers?|utils?|old|new"
    r"|backups?|bak|copy|of|draft|final|fixed|scratch|starter|solution|my|v|version|week|pset"
    r"|problem|hw|homework|project|work|cs"
)
CODE = re.compile(rf"(?i)\.(py(\.txt)?|ipynb)$|{ARCHIVE.pattern.removeprefix('(?i)')}")


def is_one_student(name: str, folder: Folder, assignments: Sequence[Assignment]) -> bool:
    """Return whether the only folder of a download is a student's. Raise if nothing tells."""
    known = [*assignments, *ASSIGNMENTS.values()]
    code = {entry: node for entry, node in folder.items() if holds_code(entry, node, known)}
    if not code:
        return sum(not isinstance(node, LeftOut) for node in folder.values()) < 2
    if len(code) == 1:
        [(entry, node)] = code.items()
        if isinstance(node, dict) and len(find_rivals(node, assignments)) > 1:
            return False
        return is_everyday(entry, known)

    own_names = {name for assignment in known for name in names_of(assignment)} | {"src", "main"}
    own_names |= {stem_of(name) for assignment in known for name in assignment.file_names}
    stems = set(map(stem_of, code))
    if not stems & own_names:
        return False
    rivals = find_rivals(folder, assignments)
    if len(rivals) > 1:
        return False
    doubts = rivals or find_doubts(code, known)
    if doubts:
        raise CannotCheck(
            f"cannot tell whether {name} is one student, or a class in which {doubts[0]} is a"
            " student; give --layout folders for one student, or --layout flat for a class"
        )
    return True


def stem_of(name: str) -> str:
    return "".join(words_of(plain_name(name).partition(".")[0]))


def find_rivals(folder: Folder, assignments: Sequence[Assignment]) -> list[str]:
    """Return the entries that have a name of their own, and seem to hold a solution."""
    return [
        entry
        for entry in find_strangers(folder, [*assignments, *ASSIGNMENTS.values()])
        if any(may_solve(path, file, assignments) for path, file in walk({entry: folder[entry]}))
    ]


def find_doubts(code: Folder, known: Sequence[Assignment]) -> list[str]:
    """Return entries that are too many to be one student's leftovers, if there are such."""
    for entries in (find_strangers(code, known), list(filter(COPY.search, code))):
        if len(entries) > 1:
            return entries
    return []


def find_strangers(folder: Folder, known: Sequence[Assignment]) -> list[str]:
    """Return the entries with code that neither their name nor an import explains."""
    strangers = [
        entry
        for entry, node in folder.items()
        if holds_code(entry, node, known) and not is_everyday(entry, known)
    ]
    imported: set[str] = set()
    for entry, node in folder.items():
        if strangers and isinstance(node, File) and entry not in strangers and CODE.search(entry):
            imported |= imports_of(text_of(node))
    return [entry for entry in strangers if entry.removesuffix(".py") not in imported]


def holds_code(name: str, node: File | Folder, assignments: Sequence[Assignment]) -> bool:
    """Return whether an entry has Python, an archive, or a kind of file that a pack asks for."""
    suffixes = {splitext(name)[1] for one in assignments for name in one.file_names} - {""}
    paths = (path.lower() for path, _ in walk({name: node}))
    return any(CODE.search(path) or splitext(path)[1] in suffixes for path in paths)


def is_asked_for(path: str, assignments: Sequence[Assignment]) -> bool:
    names = {base_name(name).lower() for one in assignments for name in one.file_names}
    return plain_name(path) in names


def is_everyday(name: str, known: Sequence[Assignment]) -> bool:
    words = words_of(plain_name(name))
    rest = "".join(word for word in words if not EVERYDAY_WORDS.fullmatch(word))
    if not rest:
        return not name.partition(".")[0].isdigit()
    if any(rest in folder_names_of(assignment) for assignment in known):
        return True
    return is_asked_for(name, known) or any(
        is_named_for(rest, assignment) and len(rest) <= max(map(len, names_of(assignment))) + 1
        for assignment in known
    )


def may_solve(path: str, file: File, assignments: Sequence[Assignment]) -> bool:
    if ARCHIVE.search(path) or is_asked_for(path, assignments):
        return True
    text = text_of(file) if CODE.search(base_name(path)) else ""
    return any(share_of_traits(text, assignment) for assignment in assignments)
