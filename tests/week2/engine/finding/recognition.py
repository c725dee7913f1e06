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

# The fingerprints of the starters that earlier releases handed out
RELEASED_STARTERS = {
    "070672108eed994d",
    "165b3941eb4a6212",
    "212d8561bf7f7c87",
    "2f3250a6599b586f",
    "328a47d37c794d3f",
    "34e1c4b60ab2d9a3",
    "34fd10184edc564b",
    "4f659ba74b98b547",
    "6ac8929a93a51266",
    "79ffc73544f392d7",
    "7fd639f19321db66",
    "9416459093bfcdbb",
    "99a7b6a67b529cf4",
    "a0cd740dd73aae59",
    "b2bad64f83444368",
    "b7b311e28e1b73d0",
    "be72ff10ea337090",
    "c31e2aa9b15e4f6d",
    "cb590517bfa52c4c",
    "d22684d53b7fde94",
    "e5a1af4a5d90e440",
    "e62f99c4f3a08cf8",
    "ef57a1d798552fb1",
    "fd09f05a73478482",
    "fe93bca816249902",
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
    """Return a digest that the spacing of text does not change, as editors do that unasked."""
    lines = [line.strip() for line in text.splitlines() if line.strip()]
    return hashlib.sha256("\n".join(lines).encode(errors="replace")).hexdigest()[:16]


def imports_of(text: str) -> set[str]:
    return set(re.findall(r"(?m)^[ \t]*(?:from|import) +(\w+)", text))
