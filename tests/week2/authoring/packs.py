"""Write check50 packs: the one in a handout, and a repository of them to publish."""

import glob
import hashlib
import json
from pathlib import Path

from ..catalog import Assignment
from ..model import HELPER_MODULES, CannotCheck
from .packing import fill, holds_a_solution, zipped_checking_code
from .recording import record
from .writing import write_files

MARK = b"# Written by week2"
DIGITS = 12  # Of the digest in the name of the shared machinery


def make_config(assignment: Assignment) -> bytes:
    """Return the .cs50.yml, which says what check50 and submit50 take from a student."""
    optional = [name for name in (*HELPER_MODULES, *assignment.data) if name != assignment.script]
    entries = [("require", assignment.script), *(("include", glob.escape(one)) for one in optional)]
    lines = [f"    - !{tag} {json.dumps(name, ensure_ascii=False)}" for tag, name in entries]
    return fill("cs50.yml", files="\n".join(lines))


def pack_files(assignment: Assignment) -> dict[str, bytes]:
    """Return the files of a pack that depend on the assignment."""
    return {
        ".cs50.yml": make_config(assignment),
        "public.py": (assignment.folder / "public.py").read_bytes(),
        "answers.json": record(assignment.problem).encode(),
    }


def write_packs(assignments: list[Assignment], out: Path) -> list[Path]:
    """Write a pack for each assignment, and return their paths.

    The machinery that they share is named after its content. So a pack that an earlier week2
    wrote keeps the machinery that it was written for, until it is written again.
    """
    targets = [out / assignment.name for assignment in assignments]
    check_targets(targets)
    code = zipped_checking_code()
    machinery = f"week2-{hashlib.sha256(code).hexdigest()[:DIGITS]}.zip"
    checks = fill("checks.py.txt", machinery=f"../{machinery}", remedy="Tell your teacher.")

    contents = {out / machinery: code}
    for assignment, target in zip(assignments, targets, strict=True):
        files = pack_files(assignment) | {"checks.py": checks}
        contents.update({target / name: data for name, data in files.items()})

    kept = [path.read_bytes() for path in out.glob("*/checks.py") if path not in contents]
    in_use = b"".join([checks, *kept])
    versions = out.glob(f"week2-{'[0-9a-f]' * DIGITS}.zip")
    unused = [path for path in versions if path.name.encode() not in in_use]
    write_files(contents, out)
    for path in unused:
        path.unlink()
    return targets


def check_targets(targets: list[Path]) -> None:
    for target in targets:
        if targets.count(target) > 1:
            raise CannotCheck(f"two assignments would both go to {target}; rename one")
        if holds_a_solution(target):
            raise CannotCheck(f"{target} holds a finished script; choose another --out")
        config = target / ".cs50.yml"
        if config.is_file() and config.read_bytes().startswith(MARK):
            continue
        for name in (".cs50.yml", ".cs50.yaml", "checks.py", "public.py", "answers.json"):
            if (target / name).exists():
                cause = "exists, and week2 packs did not write it"
                raise CannotCheck(f"{target / name} {cause}; move it, or choose another --out")
