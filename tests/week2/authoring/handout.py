"""Assemble what a student gets, and write it as a directory or a zip."""

import json
import re
import shutil
from pathlib import Path

from ..catalog import Assignment
from ..engine.shared.zips import to_zip
from ..model import CannotCheck, checks_of
from .packing import fill, holds_a_solution, make_executable, zipped_checking_code
from .packs import pack_files
from .starter import make_readme, make_starter
from .writing import write_files

# What the checks of earlier handouts have, and --force removes
RELEASED_MACHINERY = ("week2", "__pycache__")


def assemble(assignment: Assignment) -> dict[str, bytes]:
    """Return the files of a handout, by path."""
    return own_files(assignment) | common_files() | pytest_file(assignment)


def own_files(assignment: Assignment) -> dict[str, bytes]:
    """Return the files of a handout that depend on the assignment."""
    return {
        **assignment.data,
        assignment.script: make_starter(assignment).encode(),
        "README.md": make_readme(assignment).encode(),
        **{f"checks/{name}": data for name, data in pack_files(assignment).items()},
    }


def common_files() -> dict[str, bytes]:
    """Return the files that every handout has."""
    remedy = "Fetch the handout again, and copy your script into the new one."
    return {
        "checks/checks.py": fill("checks.py.txt", machinery="week2.zip", remedy=remedy),
        "checks/__main__.py": fill("main.py.txt"),
        "checks/week2.zip": zipped_checking_code(),
    }


def pytest_file(assignment: Assignment) -> dict[str, bytes]:
    """Return the file for pytest. It is named for the assignment, so that no two handouts clash."""
    problem = assignment.definition
    names = ["exists", "compiles", *(["forbids"] if problem.forbids else [])]
    names += [check.name for check in checks_of(problem)]
    lines = [f"    {json.dumps(name, ensure_ascii=False)}," for name in names]
    stem = re.sub(r"\W", "_", assignment.name)
    return {f"checks/test_{stem}.py": fill("test.py.txt", names="\n".join(lines))}


def write_handouts(
    assignments: list[Assignment], out: Path, zipped: bool, force: bool
) -> list[Path]:
    """Write a handout for each assignment, and return their paths."""
    suffix = ".zip" if zipped else ""
    targets = [out / (assignment.name + suffix) for assignment in assignments]
    check_targets(targets, force)

    contents: dict[Path, bytes] = {}
    scripts = []
    for assignment, target in zip(assignments, targets, strict=True):
        files = {f"{assignment.name}/{name}": data for name, data in assemble(assignment).items()}
        script = f"{assignment.name}/{assignment.script}"
        if zipped:
            contents[target] = to_zip(sorted(files.items()), [script], compress=False)
        else:
            contents.update({out / name: data for name, data in files.items()})
            scripts.append(out / script)
    write_files(contents, out)
    for path in [target / "checks" / name for target in targets for name in RELEASED_MACHINERY]:
        if path.is_symlink():
            path.unlink()
        elif path.is_dir():
            shutil.rmtree(path)
    for path in scripts:
        make_executable(path)
    return targets


def check_targets(targets: list[Path], force: bool) -> None:
    for target in targets:
        if targets.count(target) > 1:
            raise CannotCheck(f"two assignments would both go to {target}; hand out one at a time")
        if (target / "public.py").is_file() or holds_a_solution(target):
            cause = "holds an assignment and its finished script, not a handout"
            raise CannotCheck(f"{target} {cause}; choose another --out")
    taken = [str(target) for target in targets if target.exists() or target.is_symlink()]
    if taken and not force:
        advice = "--force replaces a handout's files"
        raise CannotCheck(f"already exists: {', '.join(taken)} ({advice})")
