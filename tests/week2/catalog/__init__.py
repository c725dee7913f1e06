"""Find what a command names: an assignment of ours, a teacher's folder, or a check50 pack."""

import os
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from ..assignments import DIRECTORIES
from ..model import CannotCheck
from .assignment import PACKAGE, PROGRAMS, Assignment, checking_paths
from .packs import Pack, is_pack, open_pack

__all__ = ["ASSIGNMENTS", "PACKAGE", "PROGRAMS", "Assignment", "Pack", "checking_paths", "is_pack"]

ASSIGNMENTS = {
    name: Assignment(name, PACKAGE / "assignments" / name.replace("-", "_"), PROGRAMS / directory)
    for name, directory in DIRECTORIES.items()
}


def find_checks(problem: str) -> Assignment:
    """Return what to check or grade with, which may also be a check50 pack."""
    if problem not in ASSIGNMENTS and is_pack(Path(problem)):
        return open_pack(Path(problem))
    return find(problem)


def named_apart(assignments: Sequence[Assignment]) -> list[Assignment]:
    """Return a set in which packs of one name go by their paths: fuel and tests-fuel."""
    named = []
    for one in assignments:
        alike = [other.folder for other in assignments if other.name == one.name]
        if isinstance(one, Pack) and len(alike) > 1:
            common = os.path.commonpath([folder.parent for folder in alike])
            one = replace(one, name="-".join(one.folder.relative_to(common).parts))
        named.append(one)
    return named


def others_than(assignment: Assignment, chosen: Sequence[Assignment] = ()) -> list[Assignment]:
    """Return the assignments whose work a student may have handed in as well."""
    ours = {} if isinstance(assignment, Pack) else ASSIGNMENTS  # A pack may want a password.py
    known = {**ours, **{one.name: one for one in chosen}}
    return [other for other in known.values() if other.name != assignment.name]


def find(problem: str) -> Assignment:
    """Return the assignment that a command line names: one of ours, or a folder by its path."""
    if problem in ASSIGNMENTS:
        return ASSIGNMENTS[problem]
    if is_pack(Path(problem)):
        raise CannotCheck(f"{problem} is a check50 pack, which only check and grade can use")
    if "/" in problem or os.sep in problem or problem in (".", ".."):
        return open_folder(Path(problem))
    advice = f"for a folder of your own, give its path, as in ./{problem}"
    raise CannotCheck(f"{problem} is not one of {', '.join(ASSIGNMENTS)}; {advice}")


def open_folder(path: Path) -> Assignment:
    """Return the assignment in a teacher's folder, with all of its files loaded and validated."""
    if not path.is_dir():
        trouble = "is a file" if path.exists() else "does not exist"
        raise CannotCheck(f"{path} {trouble}; PROBLEM is the folder that holds public.py")
    folder = Path(os.path.abspath(path))
    if not (folder / "public.py").is_file():
        advice = "week2 new writes one, and a check50 pack has a .cs50.yml"
        if folder.name in ASSIGNMENTS:
            advice = f"for the one that comes with week2, write just {folder.name}"
        raise CannotCheck(f"{path} is no assignment's folder, as it has no public.py; {advice}")
    assignment = Assignment(folder.name, folder, folder)
    _ = assignment.problem, assignment.draw_cases
    return assignment
