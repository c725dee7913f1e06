"""See a student's folder as a tree, and take from it the files that a run needs."""

import difflib
import os
from collections.abc import Callable, Collection, Iterator
from dataclasses import dataclass
from pathlib import Path

IGNORED = ("__MACOSX", "__pycache__", ".git", ".venv", "venv", "site-packages", "node_modules")
MOST_DEPTH = 40
MOST_FILES = 200
MOST_BYTES = 10 * 1024**2


@dataclass(frozen=True)
class File:
    """A file that can be read or, if trouble says why, cannot."""

    size: int = 0
    read: Callable[[], bytes] = bytes
    trouble: str = ""
    climb: int | None = None  # For a link: how many folders up the way to its target goes


Folder = dict[str, "File | Folder"]


def is_ignored(name: str) -> bool:
    return name in IGNORED or name.startswith("._")


def relevant(names: Collection[str]) -> list[str] | None:
    """Return those of a folder's names that may be a student's work, or None to drop it all."""
    if "checks.py" in names and "week2" in names:  # A handout's checks
        return None
    if "pyvenv.cfg" in names or "conda-meta" in names:
        return sorted(name for name in names if name.endswith(".py")) or None
    return sorted(name for name in names if not is_ignored(name))


def scan(path: Path, depth: int = MOST_DEPTH) -> Folder | None:
    """Return the tree under path, or None if it is no part of a student's work."""
    names = relevant(os.listdir(path))
    if names is None or depth == 0:
        return None
    nodes = {name: scan_entry(path / name, depth - 1) for name in names}
    return {name: node for name, node in nodes.items() if node is not None}


def scan_entry(path: Path, depth: int) -> File | Folder | None:
    try:
        climb = None
        if path.is_symlink():
            way = os.path.relpath(os.path.realpath(path), os.path.realpath(path.parent))
            climb = Path(way).parts.count("..")
        elif path.is_dir():
            return scan(path, depth)
        if path.is_file():
            return File(path.stat().st_size, path.read_bytes, climb=climb)
        return File(trouble="is neither a regular file nor a link to one")
    except OSError as error:
        return File(trouble=f"cannot be read ({error.strerror})")


def confine(folder: Folder, headroom: int = 0) -> Folder:
    """Return folder without the links that climb more than headroom above it."""
    confined: Folder = {}
    for name, node in folder.items():
        if isinstance(node, dict):
            node = confine(node, headroom + 1)
        elif node.climb is not None and node.climb > headroom:
            node = File(trouble="is a link that leaves the submission")
        confined[name] = node
    return confined


def walk(folder: Folder, prefix: str = "") -> Iterator[tuple[str, File]]:
    """Yield each file under folder with its path."""
    for name, node in folder.items():
        if isinstance(node, File):
            yield prefix + name, node
        else:
            yield from walk(node, f"{prefix}{name}/")


def gather(folder: Folder, script: str) -> dict[str, bytes]:
    """Return the script and its neighbors, as many as the caps allow.

    Python files and near ones come first. Hidden files and very long paths are left out.
    """

    def rank(item: tuple[str, File]) -> tuple[bool, bool, int]:
        return item[0] != script, not item[0].endswith(".py"), item[0].count("/")

    files: dict[str, bytes] = {}
    room = MOST_BYTES
    for name, file in sorted(walk(folder), key=rank):
        is_odd = "/." in f"/{name}" or len(os.fsencode(name)) > 200
        if len(files) < MOST_FILES and file.size <= room and not file.trouble and not is_odd:
            try:
                files[name] = file.read()
            except OSError:
                if name == script:
                    raise
            room -= file.size
    return files


def explain_missing(folder: Folder, script: str) -> str:
    """Return why folder has no usable script, naming a near match if there is one."""
    node = folder.get(script)
    if isinstance(node, File):
        return f"{script} {node.trouble or 'is larger than 10 MB'}"
    paths = {path.rpartition("/")[2].lower(): path for path, _ in reversed(list(walk(folder)))}
    near = difflib.get_close_matches(script, paths, n=1, cutoff=0.7)
    near = near or [name for name in paths if name.endswith(".py")][:1]
    return f"{script} is missing" + (f"; the nearest is {paths[near[0]]}" if near else "")
