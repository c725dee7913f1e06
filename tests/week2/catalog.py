"""Find and load an assignment: one of ours, or a teacher's folder."""

from dataclasses import dataclass, replace
from functools import cached_property
from importlib import import_module
from pathlib import Path
from types import ModuleType

from .assignments import DIRECTORIES
from .markers import cut_starter
from .model import CannotCheck, Mistake, Problem, Specimen

PACKAGE = Path(__file__).resolve().parent
PROGRAMS = PACKAGE / "programs" if (PACKAGE / "programs").is_dir() else PACKAGE.parents[1]


@dataclass(frozen=True)
class Assignment:
    """Folder holds the definition. Home holds the finished script, its README and its data."""

    name: str
    folder: Path
    home: Path

    @property
    def directory(self) -> str:
        return self.home.name

    @property
    def script(self) -> str:
        return self.definition.script

    @property
    def args(self) -> tuple[str, ...]:
        return tuple(self.definition.args)

    @property
    def path(self) -> Path:
        """Return the finished script."""
        return self.home / self.script

    @property
    def cases_module(self) -> str:
        return self.name.replace("-", "_") + "_cases"

    @cached_property
    def source(self) -> str:
        return self.path.read_text(encoding="utf-8-sig")

    @cached_property
    def definition(self) -> Problem:
        """Return the problem as public.py writes it."""
        problem: Problem = self.load("public").PROBLEM
        return problem

    @cached_property
    def mistakes(self) -> list[Mistake]:
        return list(self.load("mistakes").MISTAKES) if self.has("mistakes") else []

    @cached_property
    def problem(self) -> Problem:
        """Return the problem, with what it takes to find the cause of a failure."""
        specimens = [
            Specimen(mistake.id, mistake.summary, mistake.message, self.commit(mistake))
            for mistake in self.mistakes
        ]
        starter = cut_starter(self.source, self.definition)
        return replace(self.definition, starter=starter, specimens=specimens)

    def commit(self, mistake: Mistake) -> str:
        """Return the finished script with mistake in it."""
        program = self.source
        for old, new in mistake.edits.items():
            if old not in program:
                raise CannotCheck(f"mistakes.py: {mistake.id}: {self.script} has no {old!r}")
            program = program.replace(old, new)
        return program

    def has(self, module: str) -> bool:
        return (self.folder / f"{module}.py").is_file()

    def load(self, module: str) -> ModuleType:
        """Return public, private or mistakes."""
        return import_module(f".assignments.{self.folder.name}.{module}", __package__)


ASSIGNMENTS = {
    name: Assignment(name, PACKAGE / "assignments" / name.replace("-", "_"), PROGRAMS / directory)
    for name, directory in DIRECTORIES.items()
}


def find(problem: str) -> Assignment:
    """Return the assignment that a command line names."""
    if problem not in ASSIGNMENTS:
        raise CannotCheck(f"{problem} is not one of {', '.join(ASSIGNMENTS)}")
    return ASSIGNMENTS[problem]
