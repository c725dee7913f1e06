"""Write the zip that Gradescope takes as an autograder."""

import dataclasses
import math
import zipfile
from collections.abc import Mapping
from pathlib import Path

from ..catalog import Assignment, others_than
from ..model import Answer, CannotCheck, Near, Problem
from . import gradescope
from .answers import record
from .packing import checking_code, fill, to_stable_zip, write_files

SCRIPTS = ("setup.sh", "run_autograder")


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
    write_files(out.parent, {out.name: to_stable_zip(files, SCRIPTS)})


def list_profiles(assignments: list[Assignment]) -> list[dict[str, object]]:
    """Return what the search for a script must know of each. A number stands for a home."""
    numbers = {one.home: number for number, one in enumerate(assignments)}
    return [
        {"name": one.name, "script": one.script, "traits": one.traits, "home": numbers[one.home]}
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
        return f"{kind.__name__}({', '.join(fields)})"
    match value:
        case Answer():
            return f"Answer({str(value)!a}, {value.core!a})"
        case Near():
            return f"Near({float(value)}, {value.tolerance})"
        case type():  # An exception, of which only the name counts
            return f"type({value.__name__!a}, (Exception,), {{}})"
        case Mapping():
            return f"dict({to_source(list(value.items()))})"
        case list():
            return f"[{', '.join(map(to_source, value))}]"
        case tuple():
            return f"tuple({to_source(list(value))})"
        case set() | frozenset():
            return f"{type(value).__name__}({to_source(sorted(value, key=to_source))})"
        case float() if not math.isfinite(value):
            return f"float('{value}')"
    return ascii(value)
