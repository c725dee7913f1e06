"""Assemble what a student gets, and write it as a directory or a zip."""

from pathlib import Path

from ..catalog import Assignment
from ..engine.shared.atomic import write_all
from ..engine.shared.zips import to_zip
from ..explain.causes.known_mistakes import record
from ..model import CannotCheck
from .packing import TEMPLATES, checking_code, make_executable
from .starter import make_readme, make_starter

# What the checks of earlier handouts have, and --force removes
RELEASED_MACHINERY = ("week2", "__pycache__")


def assemble(assignment: Assignment) -> dict[str, bytes]:
    """Return the files of a handout, by path."""
    return own_files(assignment) | common_files()


def own_files(assignment: Assignment) -> dict[str, bytes]:
    """Return the files of a handout that depend on the assignment."""
    return {
        **assignment.data,
        assignment.script: make_starter(assignment).encode(),
        "README.md": make_readme(assignment).encode(),
        "checks/public.py": (assignment.folder / "public.py").read_bytes(),
        "checks/answers.json": record(assignment.problem).encode(),
    }


def common_files() -> dict[str, bytes]:
    """Return the files that every handout has."""
    return {
        "checks/.cs50.yml": (TEMPLATES / "cs50.yml").read_bytes(),
        "checks/checks.py": (TEMPLATES / "checks.py.txt").read_bytes(),
        "checks/__main__.py": (TEMPLATES / "main.py.txt").read_bytes(),
        "checks/week2.zip": to_zip(sorted(checking_code().items()), compress=False),
    }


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
    stale = [target / "checks" / name for target in targets for name in RELEASED_MACHINERY]
    write_all(contents.items(), out, moves={path: None for path in stale if path.exists()})
    for path in scripts:
        make_executable(path)
    return targets


def check_targets(targets: list[Path], force: bool) -> None:
    for target in targets:
        if targets.count(target) > 1:
            raise CannotCheck(f"two assignments would both go to {target}; hand out one at a time")
        if holds_an_assignment(target):
            cause = "holds an assignment and its finished script, not a handout"
            raise CannotCheck(f"{target} {cause}; choose another --out")
    taken = [str(target) for target in targets if target.exists() or target.is_symlink()]
    if taken and not force:
        advice = "--force replaces a handout's files"
        raise CannotCheck(f"already exists: {', '.join(taken)} ({advice})")


def holds_an_assignment(folder: Path) -> bool:
    scripts = [path for path in folder.glob("*.py") if path.is_file()]
    return any(
        path.name == "public.py" or b"BEGIN SOLUTION" in path.read_bytes() for path in scripts
    )
