"""See a student's folder as a tree, and take from it the files that a run needs."""

import io
import os
import re
import sys
from collections.abc import Callable, Collection, Iterator
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from typing import IO

MOST_DEPTH = 40
MOST_FILES = 200
MOST_BYTES = 10 * 1024**2
MOST_PATH_BYTES = 150

TOOL_FOLDERS = {"__MACOSX", "__pycache__", "venv", "site-packages", "node_modules"}
HANDOUT_PARTS = {"checks.py", "__main__.py", "public.py", "answers.json", "week2", "week2.zip"}
ENVIRONMENT_MARKS = ("pyvenv.cfg", "conda-meta")
ENVIRONMENT_PARTS = re.compile(
    r"s?bin|[Ll]ib|lib64|libs|libexec|Library|[Ii]nclude|Scripts|share|etc|DLLs|Tools|pkgs|conda.*"
)

# What Windows refuses in a name, and the names that it keeps for devices
FORBIDDEN = re.compile(r'[<>:"/\\|?*\x00-\x1f\ud800-\udfff]|[. ]\Z')
RESERVED = re.compile(r"(?i)^(con|prn|aux|nul|conin\$|conout\$|(com|lpt)[\d¹²³])(?= *(\.|$))")


@dataclass(frozen=True)
class File:
    """A file that can be read or, if trouble says why, cannot."""

    path: str = ""  # Where the download has it, through any archives
    size: int = 0
    open: Callable[[], IO[bytes]] = io.BytesIO
    trouble: str = ""
    climb: int | None = None  # For a link: how many folders up the way to its target goes

    def read(self) -> bytes:
        with self.open() as stream:
            return stream.read()


Folder = dict[str, "File | Folder"]


@dataclass(frozen=True)
class Refused(File):
    """Stands for an archive that is broken or past the limits."""


@dataclass(frozen=True)
class LeftOut(File):
    """Stands for a file or folder that is no student's work. Walking skips it."""

    trouble: str = "is hidden, or was made by a tool"
    peek: Callable[[], File | Folder] = dict  # Returns what it stands for


def is_left_out(name: str, siblings: Collection[str]) -> bool:
    """Return whether the entry of a folder is hidden, or a part of a tool or of the checks."""
    if name.startswith(".") or name in TOOL_FOLDERS:
        return True
    if (name in HANDOUT_PARTS or name.startswith("test_")) and is_checks(siblings):
        return True
    return is_environment(siblings) and bool(ENVIRONMENT_PARTS.fullmatch(name))


def is_checks(names: Collection[str]) -> bool:
    """Return whether names are those in a handout's checks. Earlier ones have week2 unzipped."""
    is_zipped = "week2.zip" in names and "public.py" in names
    return "checks.py" in names and (is_zipped or "week2" in names)


def is_environment(names: Collection[str]) -> bool:
    return any(mark in names for mark in ENVIRONMENT_MARKS)


def is_portable(path: str) -> bool:
    """Return whether every system can make a file of this relative path."""
    return suits_windows(path) and len(path.encode()) <= MOST_PATH_BYTES


def suits_windows(path: str) -> bool:
    return not any(FORBIDDEN.search(name) or RESERVED.match(name) for name in path.split("/"))


def unlimited(path: Path) -> Path:
    """Return path in the form for which Windows has no limit of 260 characters."""
    if sys.platform != "win32":
        return path
    full = os.path.abspath(path)
    if full.startswith("\\\\?\\"):
        return Path(full)
    return Path("\\\\?\\UNC" + full[1:] if full.startswith("\\\\") else "\\\\?\\" + full)


def scan(path: Path, depth: int = MOST_DEPTH, prefix: str = "") -> Folder:
    """Return the tree under path, down to a depth."""
    folder: Folder = {}
    names = set(os.listdir(path)) if depth else set()
    for name in sorted(names):
        entry = partial(scan_entry, path / name, depth - 1, prefix + name)
        if is_left_out(name, names):
            folder[name] = LeftOut(prefix + name, peek=entry)
        else:
            folder[name] = entry()
    return folder


def scan_entry(path: Path, depth: int, shown: str) -> File | Folder:
    try:
        climb = None
        if path.is_symlink():
            way = os.path.relpath(os.path.realpath(path), os.path.realpath(path.parent))
            climb = Path(way).parts.count("..")
        elif path.is_dir():
            return scan(path, depth, f"{shown}/")
        if path.is_file():
            return File(shown, path.stat().st_size, lambda: path.open("rb"), climb=climb)
        return File(shown, trouble="is neither a regular file nor a link to one")
    except OSError as error:
        return File(shown, trouble=f"cannot be read ({error.strerror})")
    except ValueError:  # On Windows, no way leads from one drive to another
        return File(shown, trouble="is a link that leaves the submission")


def confine(folder: Folder, headroom: int = 0) -> Folder:
    """Return folder without the links that climb more than headroom above it."""
    confined: Folder = {}
    for name, node in folder.items():
        if isinstance(node, dict):
            node = confine(node, headroom + 1)
        elif node.climb is not None and node.climb > headroom:
            node = replace(node, trouble="is a link that leaves the submission")
        confined[name] = node
    return confined


def walk(folder: Folder, prefix: str = "") -> Iterator[tuple[str, File]]:
    """Yield each file under folder with its path."""
    for name, node in folder.items():
        if isinstance(node, dict):
            yield from walk(node, f"{prefix}{name}/")
        elif not isinstance(node, LeftOut):
            yield prefix + name, node


def is_python(path: str) -> bool:
    return path.endswith(".py")


def gather(
    folder: Folder, script: str, is_urgent: Callable[[str], bool] = is_python
) -> dict[str, bytes]:
    """Return the script and its neighbors, as many as the caps allow.

    Urgent files and near ones come first. What some system could not write is left out on all.
    """

    def rank(item: tuple[str, File]) -> tuple[bool, bool, int]:
        return item[0] != script, not is_urgent(item[0]), item[0].count("/")

    files: dict[str, bytes] = {}
    room = MOST_BYTES
    for name, file in sorted(walk(folder), key=rank):
        if len(files) == MOST_FILES:
            break
        if file.size > room or file.trouble or not is_portable(name):
            continue
        if any(collide(name, other) for other in files):
            continue
        try:
            files[name] = file.read()
        except OSError:
            if name == script:
                raise
        room -= file.size
    return files


def collide(path: str, other: str) -> bool:
    """Return whether two files would be in each other's way where capitals do not count."""
    path, other = f"{path.casefold()}/", f"{other.casefold()}/"
    return path.startswith(other) or other.startswith(path)
