"""Read the names of files as their makers meant them, and make names that every system takes."""

import re
import sys
import unicodedata
from contextlib import suppress

from ...engine.shared.files import FORBIDDEN, RESERVED
from ...engine.shared.text import visible

MOST_NAME_BYTES = 100

JAPANESE = "[\u3000-\u30ff\u4e00-\u9fff]"
LATIN_WORD = re.compile("[A-Za-zÀ-ÖØ-öø-ÿ]+")


def decode_path(raw: bytes) -> str:
    """Return a path from an archive that does not tell its encoding."""
    return "/".join(map(decode_name, raw.split(b"/")))


def decode_name(raw: bytes) -> str:
    """Return a name in UTF-8, or in the code page of a Japanese or else a Western Windows."""
    with suppress(UnicodeError):
        return raw.decode()
    western = raw.decode("cp437")
    with suppress(UnicodeError):
        japanese = raw.decode("cp932")
        # An accented letter and the next one can pass for a kanji in the middle of a word
        is_mixed = re.search(f"[A-Za-z]{JAPANESE}|{JAPANESE}[A-Za-z]", japanese)
        if re.sub(JAPANESE, "", japanese).isascii() and not (is_mixed and is_latin(western)):
            return japanese
    if is_latin(western):
        return western
    # In other Asian code pages too, the byte of a backslash may be the second half of a letter
    return re.sub(r"(?<=[^\x00-\x7f])\\", "_", western)


def is_latin(text: str) -> bool:
    """Return whether all of text that is not ASCII stands in words as people write them."""
    words = [word for word in LATIN_WORD.findall(text) if not word.isascii()]
    if not LATIN_WORD.sub("", text).isascii():
        return False
    return all(word.islower() or word.istitle() or word.isupper() for word in words)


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
