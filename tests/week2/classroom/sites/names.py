"""Know an archive by its name, and make names that every system takes."""

import re
import sys
import unicodedata

from ...engine.finding.names import free_name
from ...engine.shared.files import FORBIDDEN, RESERVED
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
