"""Write the zip that Gradescope takes as an autograder."""

import dataclasses
import math
import textwrap
import zipfile
from collections.abc import Mapping
from pathlib import Path

from ..catalog import Assignment, others_than
from ..engine.shared.zips import to_zip
from ..model import Answer, CannotCheck, Near, Problem
from . import gradescope
from .packing import checking_code, fill
from .recording import record
from .writing import write_files

SCRIPTS = ("setup.sh", "run_autograder")
LINE_CHARACTERS = 80


def write_autograder(assignment: Assignment, problem: Problem, out: Path, strict: bool) -> None:
    """Write the autograder of problem to out. It replaces nothing but an earlier one."""
    if out.exists() and not is_autograder(out):
        raise CannotCheck(f"{out} exists, and week2 autograder did not write it; choose another")

    profiles = list_profiles([assignment, *others_than(assignment)])
    settings = {"name": assignment.name, "strict": strict, "profiles": profiles, "problem": problem}
    sources = {key: to_source(value) for key, value in settings.items()}
    files = {
        **{name: fill(f"gradescope/{name}") for name in (*SCRIPTS, gradescope.UNCHECKED)},
        **checking_code(),
        "week2/authoring/__init__.py": b"",
        "week2/authoring/gradescope.py": Path(gradescope.__file__).read_bytes(),
        gradescope.PROBLEM: fill("gradescope/problem.py.txt", **sources),
        gradescope.ANSWERS: record(problem).encode(),
    }
    write_files({out: to_zip(sorted(files.items()), SCRIPTS, compress=False)}, out.parent)


def list_profiles(assignments: list[Assignment]) -> list[dict[str, object]]:
    """Return what the search for a script must know of each. A number stands for a home."""
    homes = [one.home for one in assignments]
    return [
        {
            "name": one.name,
            "script": one.script,
            "traits": one.traits,
            "home": homes.index(one.home),
        }
        for one in assignments
    ]


def is_autograder(path: Path) -> bool:
    try:
        with zipfile.ZipFile(path) as archive:
            return gradescope.PROBLEM in archive.namelist()
    except zipfile.BadZipFile:
        return False


def to_source(value: object) -> str:
    """Return Python that makes value from the names of week2.model.

    A field that a repr leaves out is left out here too: those hold programs.
    """
    if dataclasses.is_dataclass(value):
        names = [field.name for field in dataclasses.fields(value) if field.repr]
        fields = [f"{name}={to_source(getattr(value, name))}" for name in names]
        kind = next(kind for kind in type(value).__mro__ if kind.__module__ == Problem.__module__)
        return enclose(f"{kind.__name__}(", fields, ")")
    match value:
        case Answer():
            return f"Answer({str(value)!a}, {value.core!a})"
        case Near():
            return f"Near({float(value)}, {value.tolerance})"
        case type():  # An exception, of which only the name counts
            return f"type({value.__name__!a}, (Exception,), {{}})"
        case Mapping():
            pairs = [f"{to_source(key)}: {to_source(item)}" for key, item in value.items()]
            return enclose("{", pairs, "}")
        case list():
            return enclose("[", [to_source(item) for item in value], "]")
        case tuple():
            return enclose("(", [to_source(item) for item in value], ")")
        case set() | frozenset():
            return enclose(f"{type(value).__name__}([", sorted(map(to_source, value)), "])")
        case float() if not math.isfinite(value):
            return f"float('{value}')"
    return ascii(value)


def enclose(opening: str, items: list[str], closing: str) -> str:
    """Return items between brackets, each with its comma, on one line if they fit."""
    items = [f"{item}," for item in items]
    if sum(map(len, items)) <= LINE_CHARACTERS:
        return opening + " ".join(items) + closing
    return "\n".join([opening, textwrap.indent("\n".join(items), "    "), closing])
