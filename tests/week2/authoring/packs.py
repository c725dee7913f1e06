"""Write check50 packs: the one in a handout, and a repository of them to publish."""

import glob
import hashlib
import json
from pathlib import Path

from ..catalog import Assignment
from ..model import HELPER_MODULES, CannotCheck
from .answers import record
from .packing import checking_code, choose_targets, fill, to_stable_zip, within, write_files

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
    targets = choose_targets(assignments, out)
    for target in targets:
        refuse_foreign_pack(target)
    code = to_stable_zip(checking_code())
    machinery = f"week2-{hashlib.sha256(code).hexdigest()[:DIGITS]}.zip"
    checks = fill("checks.py.txt", machinery=f"../{machinery}", remedy="Tell your teacher.")

    contents = {machinery: code}
    for assignment in assignments:
        contents |= within(assignment.name, pack_files(assignment) | {"checks.py": checks})
    write_files(out, contents)

    in_use = b"".join(path.read_bytes() for path in out.glob("*/checks.py"))
    for path in out.glob(f"week2-{'[0-9a-f]' * DIGITS}.zip"):
        if path.name.encode() not in in_use:
            path.unlink()
    return targets


def refuse_foreign_pack(target: Path) -> None:
    config = target / ".cs50.yml"
    is_ours = config.is_file() and config.read_bytes().startswith(MARK)
    for name in (".cs50.yml", ".cs50.yaml", "checks.py", "public.py", "answers.json"):
        if (target / name).exists() and not is_ours:
            cause = "exists, and week2 packs did not write it"
            raise CannotCheck(f"{target / name} {cause}; move it, or choose another --out")
