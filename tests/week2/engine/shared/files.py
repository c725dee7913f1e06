"""See a student's folder as a tree of files."""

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
MOST_BYTES = 250 * 1024**2  # Of the files for one run
MOST_SCRIPT_BYTES = 10 * 1024**2
TOO_DEEP = f"lies more than {MOST_DEPTH} folders deep"
TOO_LARGE = "is refused: over 2 GB"  # Of an archive
TOO_NESTED = "is not opened, as it lies inside two archives"

# Of a name, and of a path, to which that of a scratch folder is yet to be added
NAME_BYTES, WINDOWS_PATH_BYTES = 255, 150
PATH_BYTES = {"win32": WINDOWS_PATH_BYTES, "darwin": 850}

ITSELF = ""  # The name under which the tree of an archive holds the archive, as a LeftOut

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
    """An archive that is broken or past a limit, and so is not opened."""


@dataclass(frozen=True)
class LeftOut(File):
    """Stands for a file or folder that is no student's work. Walking skips it."""

    trouble: str = "is hidden, or was made by a tool"
    peek: Callable[[], File | Folder] = dict  # Returns what it stands for


@dataclass(frozen=True)
class Unread(LeftOut):
    """Stands for a folder that is too far down to search. Its files still go to a run."""


def as_script(file: File) -> File:
    """Return file, with a trouble if it is too large to be a script."""
    return replace(file, trouble="is larger than 10 MB") if file.size > MOST_SCRIPT_BYTES else file


def is_past_a_limit(file: File) -> bool:
    """Return whether a limit keeps a file out. Those on a size hit the large files first."""
    is_large = file.size > MOST_SCRIPT_BYTES and not isinstance(file, Refused)
    return file.trouble in (TOO_DEEP, TOO_LARGE, TOO_NESTED) or bool(file.trouble and is_large)


def sift(names: Collection[str], open_entry: Callable[[str], File | Folder]) -> Folder:
    """Return the tree of a folder with these names. What is left out is opened only on demand."""
    folder: Folder = {}
    for name in sorted(names):
        opener = partial(open_entry, name)
        folder[name] = LeftOut(peek=opener) if is_left_out(name, names) else opener()
    return folder


def is_left_out(name: str, siblings: Collection[str]) -> bool:
    """Return whether the entry of a folder is hidden, or a part of a tool or of the checks."""
    if name in TOOL_FOLDERS or (name.startswith(".") and not name.startswith("../")):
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


def is_legal(path: str, platform: str) -> bool:
    """Return whether path, with / between its names, can be that of a file inside a folder."""
    try:
        raw = os.fsencode(path)
    except UnicodeError:
        return False
    if platform == "win32" and not suits_windows(path):
        return False
    names = raw.split(b"/")
    is_short = len(raw) <= PATH_BYTES.get(platform, 3900) and max(map(len, names)) <= NAME_BYTES
    return is_short and b"\0" not in raw and {b"", b".", b".."}.isdisjoint(names)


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


def scan(path: Path, depth: int = MOST_DEPTH + 1, prefix: str = "") -> Folder:
    """Return the tree under path. What lies below a depth is read only on demand."""
    names = set(os.listdir(path))
    return sift(names, lambda name: scan_entry(path / name, depth - 1, prefix + name))


def scan_entry(path: Path, depth: int, shown: str) -> File | Folder:
    try:
        if path.is_symlink():
            way = os.path.relpath(os.path.realpath(path), os.path.realpath(path.parent))
            return replace(to_file(path, shown), climb=Path(way).parts.count(".."))
        if not path.is_dir():
            return to_file(path, shown)
        if shown.count("/") >= MOST_DEPTH:
            return File(shown, trouble=TOO_DEEP)
        if not depth:
            return Unread(peek=partial(scan_entry, path, 1, shown))
        return scan(path, depth, f"{shown}/")
    except OSError as error:
        return File(shown, trouble=f"cannot be read ({error.strerror})")
    except ValueError:  # On Windows, no way leads from one drive to another
        return File(shown, trouble="is a link that leaves the submission")


def to_file(path: Path, shown: str = "") -> File:
    if not path.is_file():
        return File(shown or path.name, trouble="is neither a regular file nor a link to one")
    return File(shown or path.name, path.stat().st_size, lambda: path.open("rb"))


def confine(folder: Folder, headroom: int = 0) -> Folder:
    """Return folder without the links that climb more than headroom above it."""
    return {name: confine_entry(node, headroom) for name, node in folder.items()}


def confine_entry(node: File | Folder, headroom: int) -> File | Folder:
    if isinstance(node, dict):
        return confine(node, headroom + 1)
    if isinstance(node, LeftOut):
        return replace(node, peek=lambda: confine_entry(node.peek(), headroom))
    if node.climb is not None and node.climb > headroom:
        return replace(node, trouble="is a link that leaves the submission")
    return node


def walk(folder: Folder, prefix: str = "") -> Iterator[tuple[str, File]]:
    """Yield each file under folder with its path."""
    for name, node in folder.items():
        if isinstance(node, dict):
            yield from walk(node, f"{prefix}{name}/")
        elif not isinstance(node, LeftOut):
            yield prefix + name, node
