"""Tell, from a file's name and its text, which assignment it is work on."""

import difflib
import hashlib
import re
from contextlib import suppress
from typing import Protocol

from ..shared.files import File, as_script
from ..shared.text import decode, words_of
from .names import plain_name

NEAR = 0.8  # How alike two names must be, as difflib measures it
PROSE = re.compile(r"""(?s)#[^\n]*|(\"{3}|'{3}).*?\1""")  # A comment or a docstring

# The fingerprints of the starters that earlier releases handed out, where those differ
RELEASED_STARTERS = {
    "3222a738da4a8cb2",
    "490f09ca69e247b6",
    "4aea75ae51d81587",
    "5883a7e1080a8529",
    "688e33ebd023edab",
    "6b4d3b640d5e3bc6",
    "6fb5cbef9d839f91",
    "7c49b178b5123764",
    "7f565ad7dae75bc9",
    "83e4a62dbd2ef40b",
    "86f7efc2767fd31b",
    "89f7061ed244a369",
    "8d4e60a7c551596e",
    "8ec5f531e4eebc25",
    "998aaa618eeffb66",
    "9d135eb17ad87bc1",
    "a4bd1043871c1df1",
    "b8f40142ed1603ec",
    "bc1618771ed5f648",
    "c09209f490d2f3b6",
    "c62a769634832315",
    "d352d0b3ef9d9745",
    "d6f4a1228a76546b",
    "dce2e8282e8fbb5b",
    "df82a37104674388",
    "ee869bbc872ebb63",
    "fffa8aac8e59eaeb",
}


class Profile(Protocol):
    """What it takes to know work on an assignment. None of it gives the solution away."""

    @property
    def name(self) -> str: ...

    @property
    def script(self) -> str: ...

    @property
    def starter(self) -> str: ...

    @property
    def traits(self) -> frozenset[str]:
        """Return the pieces of text that a solution must spell out."""

    @property
    def home(self) -> object:
        """Return what is equal for two assignments that are cut from one finished script."""


def names_of(assignment: Profile) -> set[str]:
    """Return the letters of its name and of its script's."""
    return {letters_of(assignment.name), letters_of(assignment.script.removesuffix(".py"))}


def letters_of(name: str) -> str:
    return "".join(word for word in words_of(name) if not word.isdigit())


def is_named_for(name: str, assignment: Profile) -> bool:
    """Return whether a file's name holds the assignment's, or a misspelling of it."""
    words = words_of(plain_name(name).partition(".")[0])
    pieces = {"".join(words)}
    for start in range(len(words)):
        pieces |= {"".join(words[start : start + length]) for length in (1, 2, 3)}
    return any(difflib.get_close_matches(own, pieces, cutoff=NEAR) for own in names_of(assignment))


def text_of(file: File) -> str:
    if not as_script(file).trouble:
        with suppress(OSError):
            return decode(file.read())
    return ""


def share_of(traits: frozenset[str], text: str) -> float:
    """Return the share of the traits that text has."""
    return sum(trait in text for trait in traits) / len(traits) if traits else 0


def is_work_on(other: Profile, rather_than: Profile, text: str) -> bool:
    """Return whether text has most of what sets other apart, and little of the reverse."""
    theirs, ours = other.traits, rather_than.traits
    return share_of(theirs - ours, text) > max(1 / 2, 2 * share_of(ours - theirs, text))


def is_starter(text: str, assignment: Profile) -> bool:
    mark = fingerprint(text)
    return mark == fingerprint(assignment.starter) or mark in RELEASED_STARTERS


def fingerprint(text: str) -> str:
    """Return a digest of the code alone, as editors space it unasked and students sign it."""
    code = "".join(PROSE.sub("", text).split())
    return hashlib.sha256(code.encode(errors="replace")).hexdigest()[:16]


def imports_of(text: str) -> set[str]:
    return set(re.findall(r"(?m)^[ \t]*(?:from|import) +(\w+)", text))
