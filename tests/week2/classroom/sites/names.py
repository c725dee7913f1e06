"""Know an archive by its name, and make names that every system takes."""

import re
import sys
import unicodedata

from ...engine.shared.files import FORBIDDEN, RESERVED
from ...engine.shared.text import visible

MOST_NAME_BYTES = 100
ARCHIVE = re.compile(r"(?i)\.(zip|tar|tgz|tar\.(gz|bz2|xz))$")


def distinct(name: str, number: str, taken: set[str]) -> str:
    """Return name or, if it is taken, name with the student's id or a count; and take that."""
    stem = f"{name}_{number}" if number and name in taken else name
    free, copy = stem, 1
    while free in taken:
        copy += 1
        free = f"{stem} ({copy})"
    taken.add(free)
    return free


class FileNames:
    """Gives out names that are valid and distinct on Windows and macOS too."""

    def __init__(self) -> None:
        self.taken: set[str] = set()

    def reserve(self, name: str) -> bool:
        """Take name, and return whether it was still to be had."""
        key = unicodedata.normalize("NFC", name).casefold()
        is_free = key not in self.taken
        self.taken.add(key)
        return is_free

    def give(self, text: str) -> str:
        stem = portable_name(text)
        name, copy = stem, 1
        while not self.reserve(name):
            copy += 1
            name = f"{stem} ({copy})"
        return name


def portable_name(text: str, most_bytes: int = MOST_NAME_BYTES) -> str:
    encoding = sys.getfilesystemencoding()
    text = visible(text).encode(encoding, "backslashreplace").decode(encoding)
    name = text.encode()[:most_bytes].decode(errors="ignore")
    return RESERVED.sub(r"\1_", FORBIDDEN.sub("_", name)) or "_"
