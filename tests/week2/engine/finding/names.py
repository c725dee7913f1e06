"""See through what a browser or an archive does to a file's name."""

import re

# What a browser adds to a name that is taken, and what we add to one that an archive has twice
COPY = re.compile(r" ?\(\d+\)(?=\.\w+$)")
TWIN = re.compile(r" \[again \d+\]")


def base_name(path: str) -> str:
    return path.rpartition("/")[2]


def plain_name(path: str) -> str:
    """Return a file's name as it was before a browser or a shift key got at it."""
    return COPY.sub("", TWIN.sub("", base_name(path))).lower()


def twin_name(name: str, number: int) -> str:
    stem, dot, suffix = name.rpartition(".")
    return f"{stem} [again {number}].{suffix}" if dot else f"{name} [again {number}]"
