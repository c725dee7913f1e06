"""An assignment, whose files are loaded and validated as they are first needed."""

import re
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from functools import cached_property
from importlib import import_module
from pathlib import Path
from types import ModuleType
from typing import Any

from ..model import Case, Free, KnownMistake, Mistake, Problem, cases_of
from . import validation
from .answers import ANSWERS_FILE, read_answers
from .loading import Flaw, Origins, read_python, read_text, run_module

PACKAGE = Path(__file__).resolve().parents[1]
PROGRAMS = PACKAGE / "programs" if (PACKAGE / "programs").is_dir() else PACKAGE.parents[1]


@dataclass(frozen=True)
class Public:
    """A public.py, its problem, and the finished script and starter that go with them."""

    module: ModuleType
    problem: Problem
    source: str
    starter: str


@dataclass(frozen=True)
class Assignment:
    """Folder holds the definition. Home holds the finished script, its README and its data."""

    name: str
    folder: Path
    home: Path

    @property
    def script(self) -> str:
        return self.definition.script

    @property
    def file_names(self) -> tuple[str, ...]:
        """Return the files that a student hands in, the script first."""
        return (self.script,)

    @property
    def names_to_hand_in(self) -> tuple[str, ...]:
        """Return those of the files that a message can ask for."""
        return self.file_names

    @property
    def args(self) -> tuple[str, ...]:
        return tuple(self.definition.args)

    @property
    def path(self) -> Path:
        """Return the finished script."""
        return self.home / self.script

    @property
    def source(self) -> str:
        """Return the text of the finished script."""
        return self.public.source

    @property
    def starter(self) -> str:
        return self.public.starter

    @cached_property
    def traits(self) -> frozenset[str]:
        """Return what a solution must spell out: its helpers, and the first words it prints."""
        traits = set()
        for case in cases_of(self.definition):
            traits |= {f"def {call.function}(" for call in case.calls}
            for piece in case.talk:
                printed = piece.text if isinstance(piece, Free) else piece
                if isinstance(printed, str) and (word := re.match(r"\s*([^\W\d]{4,})", printed)):
                    traits.add(word[1])
        return frozenset(trait for trait in traits if trait in self.source)

    @property
    def readme(self) -> str:
        return read_text(self.home / "README.md")

    @cached_property
    def data(self) -> dict[str, bytes]:
        """Return the files that lie beside the script in a handout."""
        paths = [Path(name) for name in self.definition.data]
        return {path.as_posix(): (self.home / path).read_bytes() for path in paths}

    @property
    def definition(self) -> Problem:
        """Return the problem as public.py writes it."""
        return self.public.problem

    @cached_property
    def public(self) -> Public:
        path = self.folder / "public.py"
        validation.check_imports(read_python(path), path)
        with self.loading("public", "PROBLEM") as module:
            problem: Problem = module.PROBLEM
            validation.check_problem(problem, self.home)
            source = read_python(self.home / problem.script)
            validation.check_markers(problem, source, self.readme, self.home)
            return Public(module, problem, source, validation.checked_starter(problem, source))

    @cached_property
    def mistakes(self) -> list[Mistake]:
        if not self.has("mistakes"):
            return []
        with self.loading("mistakes", "MISTAKES", public=self.public.module) as module:
            validation.check_mistakes(module.MISTAKES, self.definition)
            for mistake in module.MISTAKES:
                self.commit(mistake)
        return list(module.MISTAKES)

    @cached_property
    def draw_cases(self) -> Callable[[Any], list[list[Case]]] | None:
        """Return the function of private.py, if there is such a file."""
        if not self.has("private"):
            return None
        with self.loading("private", "draw_cases", public=self.public.module) as module:
            function: Callable[[Any], list[list[Case]]] = module.draw_cases
        return function

    @cached_property
    def problem(self) -> Problem:
        """Return the problem, with its data and what it takes to find the cause of a failure."""
        kept = read_answers(self.answers_path, self.answer_sources)
        known_mistakes = [
            KnownMistake(one.id, one.summary, one.message, self.commit(one), kept.get(one.id, {}))
            for one in self.mistakes
        ]
        brought = {name for case in cases_of(self.definition) for name in case.files}
        supplies = {name: data for name, data in self.data.items() if name not in brought}
        return replace(
            self.definition,
            supplies=supplies,
            starter=self.starter,
            known_mistakes=known_mistakes,
            solution=self.source,
        )

    @property
    def answers_path(self) -> Path:
        return self.folder / ANSWERS_FILE

    @cached_property
    def answer_sources(self) -> list[bytes]:
        """Return all that the known mistakes' answers depend on.

        Our own answers are released with the code that judges. A teacher's outlive it.
        """
        texts = [self.source, *(one.id + self.commit(one) for one in self.mistakes)]
        paths = [self.folder / "public.py"]
        if not self.is_built_in:
            texts.append(sys.version)
            paths += checking_paths()
        files = [path.read_bytes() for path in paths]
        return [*(text.encode() for text in texts), *files, *self.data.values()]

    @property
    def is_built_in(self) -> bool:
        return self.folder.parent == PACKAGE / "assignments"

    def commit(self, mistake: Mistake) -> str:
        """Return the finished script with mistake in it."""
        program = self.source
        for old, new in mistake.edits.items():
            if old not in program:
                raise Flaw(f"{mistake.id}: {self.script} has no {old!r} to replace", mistake)
            program = program.replace(old, new)
        return program

    def has(self, module: str) -> bool:
        return (self.folder / f"{module}.py").is_file()

    @contextmanager
    def loading(self, stem: str, member: str, **siblings: ModuleType) -> Iterator[ModuleType]:
        """Yield a module of the folder. A Flaw that is found meanwhile gets its file and line."""
        origins = Origins(self.folder / f"{stem}.py")
        with origins.placing_flaws():
            if self.is_built_in:
                module = import_module(f"..assignments.{self.folder.name}.{stem}", __package__)
            else:
                module = run_module(origins, siblings)
            if not hasattr(module, member):
                raise Flaw(f"it must define {member}")
            yield module


def checking_paths() -> list[Path]:
    """Return the files of this package that check a submission. They know no answer."""
    rooms = [*PACKAGE.glob("engine/**/*.py"), *PACKAGE.glob("explain/**/*.py")]
    return [PACKAGE / "model.py", *sorted(rooms)]
