"""A tiny right program that does what students' programs do, to try the confinement with."""

from ...model import Case, Typed
from .outcome import Outcome

SCRIPT = "proof.py"
CASE = Case([Typed("works")], files={"given.txt": "it"})
SECONDS = 20
PERFECT = 2

# It reads a module of Python's that is not loaded yet, one written in C, and an installed one
PROGRAM = b"""
import colorsys, unicodedata
from importlib.machinery import PathFinder
with open("given.txt") as given, open("written.txt", "w") as written:
    written.write(given.read())
print(open("written.txt").read(), input())
open(PathFinder.find_spec("cs50").origin).close()
"""


def files(with_cs50: bool) -> dict[str, bytes]:
    """Return the program, in the form that shares its warm interpreter with a student's."""
    return {SCRIPT: b"import cs50" * with_cs50 + PROGRAM}


def progress(outcome: Outcome) -> int:
    """Return 1 if the program got as far as cs50, which need not be installed, and 2 if past it."""
    return (outcome.exchanges[0].said[-1] == "it works\n") + (not outcome.accident)
