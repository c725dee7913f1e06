"""Keep a copy of an old folder, and finish what a killed run of 1.2 left half done in it."""

import filecmp
import json
import os
import shutil
from pathlib import Path

from ....engine.shared.files import unlimited
from ....model import CannotCheck
from .results import CLASS_FILES, GRADEBOOK, RESULTS, inside

COPY, DRAFT = "before-1.3", ".before-1.3"
PLANS = ".week2-*/plan.json"


def copy_aside(out: Path) -> Path:
    """Return a folder with a copy of the results. That of a run that stopped may still do."""
    root = unlimited(out)
    paths = list_files(root)
    copy, number = COPY, 1
    while (root / copy).exists():
        if all(is_same(root / path, root / copy / path) for path in paths):
            return out / copy
        number += 1
        copy = f"{COPY}-{number}"

    # It gets its name only once it is whole
    shutil.rmtree(root / DRAFT, ignore_errors=True)
    for path in paths:
        (root / DRAFT / path).parent.mkdir(parents=True, exist_ok=True)
        shutil.copy2(root / path, root / DRAFT / path)
    (root / DRAFT).rename(root / copy)
    return out / copy


def list_files(root: Path) -> list[Path]:
    """Return the files that a run may replace or read, as paths within root."""
    problems = [path.parent for path in root.glob(f"*/{RESULTS}")]
    problems = [one for one in problems if not one.name.startswith((COPY, DRAFT, "earlier-"))]
    names = [RESULTS, "grades.csv", "feedback", "code"]
    entries = [folder / name for folder in (root, *problems) for name in names]
    entries += [root / name for name in (*CLASS_FILES, GRADEBOOK, "decisions.csv")]
    entries += [plan.parent for plan in root.glob(PLANS)]
    found = (path for entry in entries for path in (entry, *entry.glob("**/*")))
    return [path.relative_to(root) for path in found if path.is_file() and not path.is_symlink()]


def is_same(path: Path, copy: Path) -> bool:
    return copy.is_file() and filecmp.cmp(path, copy, shallow=False)


def finish_killed_saves(out: Path) -> list[str]:
    """Take the steps that each plan still lacks, and return the lines that say so.

    A plan lists files that go to free places, and then new files that go over what is there.
    """
    lines = []
    for plan in sorted(out.glob(PLANS)):
        try:
            moves, puts = (
                [(inside(out, path), inside(out, target)) for path, target in steps]
                for steps in json.loads(plan.read_bytes())
            )
        except (ValueError, TypeError) as error:
            raise CannotCheck(f"{plan} is damaged; remove its folder, and run again") from error
        lines.append("Finished saving the results of a run that was killed")
        for path, target in moves:
            if path.exists() and not target.exists():
                move(path, target)
        for path, target in (step for step in puts if step[0].exists()):
            if target.exists() and target.stat().st_mtime_ns > plan.stat().st_mtime_ns:
                lines.append(f"Your later changes to {target.name} are only in the copy")
            move(path, target)
        plan.unlink()
        shutil.rmtree(plan.parent, ignore_errors=True)
    return lines


def move(path: Path, target: Path) -> None:
    target.parent.mkdir(parents=True, exist_ok=True)
    os.replace(path, target)
