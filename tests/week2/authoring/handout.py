"""Assemble what a student gets, and write it as a directory or a zip."""

import json
import re
import shutil
from pathlib import Path

from ..catalog import Assignment
from ..model import CannotCheck, checks_of
from .packing import checking_code, choose_targets, fill, to_stable_zip, within, write_files
from .packs import pack_files
from .starter import make_readme

REMEDY = "Fetch the handout again, and copy your script into the new one."


def own_files(assignment: Assignment) -> dict[str, bytes]:
    """Return the files of a handout that hold anything of the teacher's."""
    return {
        **assignment.data,
        assignment.script: assignment.starter.encode(),
        "README.md": make_readme(assignment).encode(),
        **within("checks", pack_files(assignment)),
    }


def assemble(assignment: Assignment) -> dict[str, bytes]:
    """Return the files of a handout, by path."""
    problem = assignment.definition
    names = ["exists", "compiles", *(["forbids"] if problem.forbids else [])]
    names += [check.name for check in checks_of(problem)]
    lines = [f"    {json.dumps(name, ensure_ascii=False)}," for name in names]
    stem = re.sub(r"\W", "_", assignment.name)  # So that pytest tells two handouts apart
    return own_files(assignment) | {
        "checks/checks.py": fill("checks.py.txt", machinery="week2.zip", remedy=REMEDY),
        "checks/__main__.py": fill("main.py.txt"),
        "checks/week2.zip": to_stable_zip(checking_code()),
        f"checks/test_{stem}.py": fill("test.py.txt", names="\n".join(lines)),
    }


def write_handouts(
    assignments: list[Assignment], out: Path, zipped: bool, force: bool
) -> list[Path]:
    """Write a handout for each assignment, and return their paths."""
    targets = choose_targets(assignments, out, ".zip" if zipped else "")
    for target in targets:
        if (target / "public.py").is_file():
            raise CannotCheck(f"{target} is an assignment or a pack; choose another --out")
    taken = [str(target) for target in targets if target.exists() or target.is_symlink()]
    if taken and not force:
        advice = "--force replaces a handout's files"
        raise CannotCheck(f"already exists: {', '.join(taken)} ({advice})")

    scripts = [f"{assignment.name}/{assignment.script}" for assignment in assignments]
    contents: dict[str, bytes] = {}
    for assignment, target in zip(assignments, targets, strict=True):
        files = within(assignment.name, assemble(assignment))
        contents |= {target.name: to_stable_zip(files, scripts)} if zipped else files
    write_files(out, contents, scripts)
    for target in targets:  # Earlier handouts have their machinery unpacked
        shutil.rmtree(target / "checks/week2", ignore_errors=True)
    return targets
