"""Read bytes as text, split it into words, and make it short and safe to print."""

import codecs
import io
import re
import sys
import unicodedata
from collections.abc import Sequence
from importlib.util import decode_source

LINE_CHARACTERS = 240


def visible(text: str) -> str:
    """Return text with each control or invisible character spelled as an escape."""
    if text.isprintable():
        return text
    return "".join(
        character if character.isprintable() else ascii(character)[1:-1] for character in text
    )


def brief(text: str, focus: int = 0) -> str:
    """Return text made visible, and cut around the character at focus if it is long."""
    start = max(0, focus - LINE_CHARACTERS // 4) if len(text) > LINE_CHARACTERS else 0
    shown = visible(text[start : start + LINE_CHARACTERS + 1])
    if len(shown) > LINE_CHARACTERS:
        shown = shown[:LINE_CHARACTERS] + "..."
    return "..." + shown if start else shown


def cut(text: str, width: int) -> str:
    return text if len(text) <= width else text[: width - 3] + "..."


def common_length(one: Sequence[object], other: Sequence[object]) -> int:
    """Return how many items at the start of both are the same."""
    for index, pair in enumerate(zip(one, other, strict=False)):
        if pair[0] != pair[1]:
            return index
    return min(len(one), len(other))


def echo(text: str) -> None:
    """Print text, with escapes for what the terminal's encoding lacks."""
    encoding = sys.stdout.encoding or "utf-8"
    print(text.encode(encoding, "backslashreplace").decode(encoding))


def count(number: int, noun: str) -> str:
    return f"1 {noun}" if number == 1 else f"{number} {noun}s"


def words_of(text: str) -> list[str]:
    """Return the runs of letters and of digits in text, without capitals and accents."""
    folded = unicodedata.normalize("NFKD", text.casefold())
    bare = re.sub("[\u0300-\u036f]", "", folded)
    spaced = "".join(one if unicodedata.category(one)[0] in "LMN" else " " for one in bare)
    return re.findall(r"\d+|[^\d ]+", spaced)


def decode(script: bytes) -> str:
    """Return script as text with Unix line ends. A byte that makes no sense becomes an escape."""
    try:
        return decode_source(script)
    except (SyntaxError, LookupError, ValueError):
        is_wide = script.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
        encoding = "utf-16" if is_wide else "utf-8-sig"
        return io.TextIOWrapper(io.BytesIO(script), encoding, "backslashreplace").read()
