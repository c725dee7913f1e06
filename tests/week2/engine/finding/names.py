"""See through what a browser does to a file's name, and keep apart files of one name."""

import re
from collections.abc import Callable, Iterable

from ..shared.files import File, Folder

# What a browser adds to a name that is taken, and what we add to one that an archive has twice
COPY = re.compile(r" ?\(\d+\)(?=\.\w+$)")
TWIN = re.compile(r" \[again \d+\]")


def base_name(path: str) -> str:
    return path.rpartition("/")[2]


def plain_name(path: str) -> str:
    """Return a file's name as it was before a browser or a shift key got at it."""
    return COPY.sub("", TWIN.sub("", base_name(path))).lower()


def twin_name(path: str, number: int) -> str:
    return re.sub(r"(?=(\.[^./]*)?\Z)", f" [again {number}]", path, count=1)


def free_name(
    name: str, is_taken: Callable[[str], bool], numbered: Callable[[str, int], str] = twin_name
) -> str:
    """Return name or, if it is taken, the first numbered form of it that is not."""
    free, number = name, 0
    while is_taken(free):
        number += 1
        free = numbered(name, number)
    return free


def add_entry(folder: Folder, name: str, node: File | Folder) -> None:
    folder[free_name(name, folder.__contains__)] = node


def enter(folder: Folder, names: Iterable[str]) -> Folder:
    """Return the folder that names lead to, made if need be. A file in the way steps aside."""
    for name in names:
        inner = folder.setdefault(name, {})
        if isinstance(inner, File):
            add_entry(folder, name, inner)
            inner = folder[name] = {}
        folder = inner
    return folder
