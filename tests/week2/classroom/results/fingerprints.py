"""Tell, by a digest, whether work or checks are those of an earlier run."""

import dataclasses
import functools
import hashlib
import platform
from collections.abc import Mapping, Set
from pathlib import Path

from ...model import Answer, Problem

PACKAGE = Path(__file__).parents[2]


def fingerprint(value: object) -> str:
    return hashlib.sha256(ascii(spelled_out(value)).encode()).hexdigest()[:20]


def spelled_out(value: object) -> object:
    """Return value in a form whose repr leaves nothing out, and is the same in every process."""
    if isinstance(value, Answer):
        return "Answer", str(value), value.core
    if isinstance(value, type):
        return value.__name__
    if isinstance(value, bytes):
        return hashlib.sha256(value).digest()
    if dataclasses.is_dataclass(value):
        parts = {one.name: getattr(value, one.name) for one in dataclasses.fields(value)}
        return type(value).__name__, spelled_out(parts)
    if isinstance(value, Mapping):
        return "Mapping", [spelled_out(item) for item in value.items()]
    if isinstance(value, Set):
        return "Set", sorted(ascii(spelled_out(item)) for item in value)
    if isinstance(value, list | tuple):
        return type(value).__name__, list(map(spelled_out, value))
    return value


def of_files(files: Mapping[str, bytes]) -> str:
    return fingerprint(sorted(files.items()))


def of_cases(problem: Problem) -> str:
    parts = problem.script, problem.steps, problem.colored, problem.supplies, problem.forbids
    return fingerprint(parts)


def of_checks(problem: Problem, flags: object) -> str:
    """Return the digest of all but the work. A mistake's answers fill up as a class is graded."""
    mistakes = [dataclasses.replace(one, answers={}) for one in problem.specimens]
    return fingerprint([dataclasses.replace(problem, specimens=mistakes), flags, of_checker()])


@functools.cache
def of_checker() -> str:
    """Return the digest of the Python and the code that turn work and cases into verdicts."""
    paths = [
        PACKAGE / "model.py",
        *PACKAGE.glob("engine/**/*.py"),
        *PACKAGE.glob("explain/**/*.py"),
    ]
    return fingerprint([platform.python_version(), *map(Path.read_bytes, sorted(paths))])
