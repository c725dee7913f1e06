"""Read the names in an archive as their makers meant them."""

import re
from contextlib import suppress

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
