"""Read students' scripts as text, and find those that are the same."""

import hashlib
from collections.abc import Iterable
from dataclasses import dataclass

from ....catalog.markers import MARKER
from ...grading.causes import is_untouched
from ...grading.rows import Row


@dataclass(frozen=True)
class Identical:
    """The students whose scripts are the same as each other's, or as the finished one."""

    groups: list[list[Row]]
    finished: list[Row]


def find_identical(scripts: Iterable[tuple[Row, str]], starter: str, finished: str) -> Identical:
    """Return who handed in the same text. The starter and an empty file are nobody's work."""
    no_work = {digest(starter), digest("")}
    ours = {digest(finished), digest(drop_markers(finished))} - no_work
    by_digest: dict[bytes, list[Row]] = {}
    copies = []
    for row, text in scripts:
        key = digest(text)
        if key in ours:
            copies.append(row)
        elif key not in no_work and not is_untouched(row):
            by_digest.setdefault(key, []).append(row)
    groups = [group for group in by_digest.values() if len(group) > 1]
    return Identical(sorted(groups, key=len, reverse=True), copies)


def digest(text: str) -> bytes:
    return hashlib.sha256(text.rstrip().encode(errors="backslashreplace")).digest()


def drop_markers(text: str) -> str:
    return "\n".join(line for line in text.split("\n") if not MARKER.fullmatch(line))
