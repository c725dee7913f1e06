"""Tell, by a digest, whether work or checks are those of an earlier run."""

import dataclasses
import functools
import hashlib
import platform
from pathlib import Path

from ...catalog import PACKAGE, Assignment
from ..records import Flags
from ..store.contents import fingerprint


def of_path(path: Path) -> str:
    return fingerprint(str(path.resolve()))


def of_seed(seed: str) -> str:
    """Return a hash that is slow to make, so that guessing the seed is slow."""
    secret = seed.encode(errors="backslashreplace")
    return hashlib.pbkdf2_hmac("sha256", secret, b"week2 seed", 200_000).hex()[:16]


def of_checks(assignment: Assignment, flags: Flags) -> str:
    """Return the digest of all but the work. It takes no seed, only the seed's hash in flags."""
    problem = assignment.problem
    private = assignment.folder / "private.py"
    drawing = private.read_bytes() if flags.private and private.is_file() else b""

    # A mistake's answers fill up as a class is graded
    mistakes = [dataclasses.replace(one, answers={}) for one in problem.known_mistakes]
    problem = dataclasses.replace(problem, known_mistakes=mistakes)
    return fingerprint([problem, drawing, flags, of_checker()])


@functools.cache
def of_checker() -> str:
    """Return the digest of the Python and the code that turn work and cases into verdicts."""
    paths = [
        PACKAGE / "model.py",
        PACKAGE / "authoring/drawing.py",
        *PACKAGE.glob("classroom/grading/packs/*.py"),
        *PACKAGE.glob("engine/**/*.py"),
        *PACKAGE.glob("explain/**/*.py"),
    ]
    return fingerprint([platform.python_version(), *map(Path.read_bytes, sorted(paths))])
