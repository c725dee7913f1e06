"""A check50 pack, as an assignment whose verdicts come from check50."""

import json
import os
import subprocess
import sys
import tempfile
from dataclasses import dataclass, field
from fnmatch import fnmatchcase
from functools import cached_property
from importlib.util import find_spec
from pathlib import Path
from types import ModuleType

from ..model import CannotCheck, Check, Problem, Step
from .assignment import Assignment, Public

CONFIGS = (".cs50.yml", ".cs50.yaml")
FULL_MARKS = 100
LOADING_SECONDS = 120


@dataclass(frozen=True)
class PackProblem(Problem):
    """A pack's checks, which have no cases. Its supplies are a digest of the pack."""


@dataclass(frozen=True)
class PackFacts:
    """What pack_facts.py has found out."""

    checks: list[tuple[str, str, str]]  # The name, the description and the dependency
    patterns: list[tuple[str, str]]  # The tag and the value of each entry under files
    mentioned: list[str]  # The files that its checks look for, unless it requires some
    reaches: list[str]  # The paths outside the pack that it imports or names
    is_ours: bool  # It imports week2
    digest: str


@dataclass(frozen=True)
class Pack(Assignment):
    """It has no finished script and no starter. Its script is the first file that it asks for."""

    facts: PackFacts = field(compare=False)

    def tagged(self, *tags: str) -> list[str]:
        return [value for tag, value in self.facts.patterns if tag in tags]

    @property
    def file_names(self) -> tuple[str, ...]:
        named = self.tagged("require") + self.tagged("include")
        return tuple(dict.fromkeys(named or self.facts.mentioned))

    @property
    def names_to_hand_in(self) -> tuple[str, ...]:
        spelled_out = [name for name in self.file_names if "*" not in name]
        return tuple(self.tagged("require") or spelled_out or self.file_names)

    def asks_for(self, path: str) -> bool:
        return any(fits(path, pattern) for pattern in self.file_names)

    def may_take(self, path: str) -> bool:
        """Return whether check50 may copy a student's file. It applies the exact rule itself."""
        is_choosy = "*" in self.tagged("exclude") and self.tagged("require", "include")
        return not is_choosy or self.asks_for(path)

    @cached_property
    def public(self) -> Public:
        points = FULL_MARKS / len(self.facts.checks)
        checks = [
            Check(name, description, points, [], after=after)
            for name, description, after in self.facts.checks
        ]
        script = next(iter(self.file_names), self.name)
        supplies = {"digest": self.facts.digest.encode()}
        problem = PackProblem(script, [Step("", checks)], supplies=supplies)
        return Public(ModuleType(self.name), problem, source="", starter="")

    @cached_property
    def problem(self) -> Problem:
        return self.definition


def fits(path: str, pattern: str) -> bool:
    """Return whether a file, or a folder on the way to it, may match a pattern of check50's."""
    pattern = pattern.replace("**/", "*")
    return fnmatchcase(path, pattern) or fnmatchcase(path, f"{pattern}/*")


def is_pack(path: Path) -> bool:
    is_assignment = all(os.path.isfile(path / name) for name in ("public.py", "README.md"))
    is_published = os.path.isfile(path / "answers.json")  # A teacher may add a README to it
    has_config = any(os.path.isfile(path / name) for name in CONFIGS)
    return has_config and (is_published or not is_assignment)


def search_path() -> str:
    """Return PATH for a pack: python3 and pytest are those that are installed with week2."""
    return os.pathsep.join([os.path.dirname(sys.executable), *os.get_exec_path()])


def open_pack(path: Path) -> Pack:
    """Return the pack in a folder. Raise if it does not load, or lacks something that it needs."""
    if sys.platform == "win32":
        raise CannotCheck("check50 does not run on Windows; grade with a pack under WSL")
    if not find_spec("check50"):
        raise CannotCheck(f"{path} is a pack, which needs check50: pip install check50")
    folder = Path(os.path.abspath(path))
    with tempfile.TemporaryDirectory() as scratch:
        report = Path(scratch, "facts.json")
        script = Path(__file__).with_name("pack_facts.py")
        try:
            done = subprocess.run(
                [sys.executable, "-B", "-P", script, folder.resolve(), report],
                env=os.environ | {"PATH": search_path()},
                cwd=scratch,
                stdin=subprocess.DEVNULL,
                capture_output=True,
                timeout=LOADING_SECONDS,
            )
        except subprocess.TimeoutExpired as error:
            raise CannotCheck(f"the pack {path} does not finish loading") from error
        if not report.exists():
            last_line = done.stderr.decode(errors="replace").strip().rpartition("\n")[2]
            raise CannotCheck(f"the pack {path} {last_line or 'ends check50 as it loads'}")
        return Pack(folder.name, folder, folder, PackFacts(**json.loads(report.read_bytes())))
