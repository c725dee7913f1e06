"""Tell, from a file's name and its text, which assignment it is work on."""

import difflib
import hashlib
import re
from collections.abc import Sequence
from contextlib import suppress
from functools import cache

from ...catalog import ASSIGNMENTS, Assignment
from ...engine.shared.files import MOST_BYTES, File
from ...model import Free
from ..page.scripts import decode
from .names import plain_name, words_of

NEAR = 0.8  # How alike two names must be, as difflib measures it

# The fingerprints of the starters that earlier releases handed out
RELEASED_STARTERS = {
    "165b3941eb4a6212",
    "212d8561bf7f7c87",
    "328a47d37c794d3f",
    "7fd639f19321db66",
    "9416459093bfcdbb",
    "b7b311e28e1b73d0",
    "c31e2aa9b15e4f6d",
    "e62f99c4f3a08cf8",
    "fe93bca816249902",
}


def others_than(assignment: Assignment, chosen: Sequence[Assignment]) -> list[Assignment]:
    """Return the assignments whose work a student may have handed in as well."""
    known = {**ASSIGNMENTS, **{one.name: one for one in chosen}}
    return [other for other in known.values() if other.name != assignment.name]


def names_of(assignment: Assignment) -> set[str]:
    """Return the letters of its name and of its script's."""
    return {letters_of(assignment.name), letters_of(assignment.script.removesuffix(".py"))}


def letters_of(name: str) -> str:
    return "".join(word for word in words_of(name) if not word.isdigit())


def is_named_for(name: str, assignment: Assignment) -> bool:
    """Return whether a file's name holds the assignment's, or a misspelling of it."""
    words = words_of(plain_name(name).partition(".")[0])
    pieces = {"".join(words)}
    for start in range(len(words)):
        pieces |= {"".join(words[start : start + length]) for length in (1, 2, 3)}
    return any(difflib.get_close_matches(own, pieces, cutoff=NEAR) for own in names_of(assignment))


def text_of(file: File) -> str:
    if not file.trouble and file.size <= MOST_BYTES:
        with suppress(OSError):
            return decode(file.read())
    return ""


def share_of_traits(text: str, assignment: Assignment) -> float:
    """Return the share of the assignment's traits that text has."""
    return share_of(traits_of(assignment), text)


def share_of(traits: frozenset[str], text: str) -> float:
    return sum(trait in text for trait in traits) / len(traits) if traits else 0


@cache
def traits_of(assignment: Assignment) -> frozenset[str]:
    """Return what a solution must spell out: its helpers, and the first words that it prints."""
    traits = set()
    checks = [check for step in assignment.definition.steps for check in step.checks]
    for case in (case for check in checks for case in check.cases):
        traits |= {f"def {call.function}(" for call in case.calls}
        for piece in case.talk:
            printed = piece.text if isinstance(piece, Free) else piece
            if isinstance(printed, str) and (word := re.match(r"\s*([^\W\d]{4,})", printed)):
                traits.add(word[1])
    return frozenset(trait for trait in traits if trait in assignment.source)


def is_work_on(other: Assignment, rather_than: Assignment, text: str) -> bool:
    """Return whether text has most of what sets other apart, and little of the reverse."""
    theirs, ours = traits_of(other), traits_of(rather_than)
    return share_of(theirs - ours, text) > max(1 / 2, 2 * share_of(ours - theirs, text))


def is_starter(text: str, assignment: Assignment) -> bool:
    mark = fingerprint(text)
    return mark == fingerprint(assignment.problem.starter) or mark in RELEASED_STARTERS


def fingerprint(text: str) -> str:
    """Return a digest that the spacing of text does not change, as editors do that unasked."""
    lines = [line.strip() for line in text.splitlines() if line.strip()]
    return hashlib.sha256("\n".join(lines).encode(errors="replace")).hexdigest()[:16]
