"""Know an archive by its name, and make names that every system takes."""

import re
import sys
import unicodedata
from collections.abc import Mapping
from os.path import splitext
from pathlib import PurePosixPath

from ...engine.finding.names import base_name, free_name
from ...engine.shared.files import FORBIDDEN, RESERVED, WINDOWS_PATH_BYTES, suits_windows
from ...engine.shared.text import visible

MOST_NAME_BYTES = 100
ARCHIVE = re.compile(r"(?i)\.(zip|tar|tgz|tar\.(gz|bz2|xz))$")


def distinct(name: str, number: str, taken: set[str]) -> str:
    """Return name or, if it is taken, name with the student's id or a count; and take that."""
    stem = f"{name}_{number}" if number and name in taken else name
    free = free_name(stem, taken.__contains__, copy_name)
    taken.add(free)
    return free


class FileNames(set[str]):
    """Gives out names that are valid and distinct on Windows and macOS too."""

    def give(self, text: str) -> str:
        free = free_name(portable_name(text), lambda name: place_of(name) in self, copy_name)
        self.add(place_of(free))
        return free


def copy_name(name: str, number: int) -> str:
    return f"{name} ({number + 1})"


def place_of(path: str) -> str:
    """Return what is equal for paths that Windows or macOS takes for the same."""
    return unicodedata.normalize("NFC", path).casefold()


def portable_name(text: str, most_bytes: int = MOST_NAME_BYTES) -> str:
    encoding = sys.getfilesystemencoding()
    text = visible(text).encode(encoding, "backslashreplace").decode(encoding)
    name = text.encode()[:most_bytes].decode(errors="ignore")
    return RESERVED.sub(r"\1_", FORBIDDEN.sub("_", name)) or "_"


def with_portable_names(files: Mapping[str, bytes]) -> dict[str, bytes]:
    """Return files, with no two in each other's way where capitals do not count."""
    copies = {}
    is_folder: dict[str, bool] = {}  # Of each place that is taken
    for path in sorted(files, key=lambda path: (not suits_windows(path), path != path.lower())):
        name = "/".join(portable_name(part, WINDOWS_PATH_BYTES) for part in path.split("/"))
        parents = [str(parent) for parent in PurePosixPath(place_of(name)).parents]
        is_blocked = not all(is_folder.get(parent, True) for parent in parents)
        if is_blocked or len(visible(path).encode()) > WINDOWS_PATH_BYTES:
            stem, suffix = splitext(base_name(path))
            name = portable_name(portable_name(stem) + suffix, WINDOWS_PATH_BYTES)
            parents = []
        name = free_name(name, lambda name: place_of(name) in is_folder)
        is_folder.update(dict.fromkeys(parents, True) | {place_of(name): False})
        copies[name] = files[path]
    return copies
