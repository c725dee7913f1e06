"""Run the checks on the work that a search has found."""

import platform
from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cache, cached_property
from io import BytesIO
from pathlib import Path
from typing import TypeVar

from ...catalog import Assignment
from ...catalog.packs import PackProblem
from ...engine.finding.search import MOST_NAMED, Candidate, Work
from ...engine.judging.credit import RULE
from ...engine.runner import Runner
from ...engine.shared.files import File, walk
from ...engine.shared.text import brief, visible
from ...explain.report import total
from ...explain.verdicts import check_files
from ...model import CannotCheck, Failure, Problem, Verdict, checks_of
from ..records import GRADED, NOT_CHECKED, Basis, Flags, Imports, Result
from .imports import find_lacking, imports_in, is_installed, module_names, read_imports

Files = Mapping[str, bytes]
LOOSE = ("check50_error", "unknown_module")  # Failures that may be the machine's
AnyResult = TypeVar("AnyResult", bound=Result)


class Unfit(CannotCheck):
    """This machine would fail right work too."""


@dataclass
class Checker:
    """Checks work on one problem. Threads may share it."""

    assignment: Assignment
    problem: Problem  # The assignment's, with any private cases
    others: Sequence[Assignment]
    strict: bool = False
    step: int | None = None

    @property
    def secrets(self) -> list[Path]:
        """Return what a student's program must not read."""
        return [self.assignment.folder, self.assignment.home]

    def close(self) -> None:
        """End whatever it has started beside the runners."""

    def gather(self, candidate: Candidate) -> dict[str, bytes]:
        return candidate.gather(self.problem.script)

    def to_show(self, files: Files) -> Files:
        """Return what goes into code/."""
        return {self.problem.script: files[self.problem.script]}

    def run(self, files: Files, runner: Runner) -> list[Verdict]:
        return list(check_files(self.problem, files, runner, strict=self.strict, step=self.step))

    @cached_property
    def has_module(self) -> Callable[[str], bool]:
        return cache(is_installed)

    @cached_property
    def expected_modules(self) -> set[str]:
        """Return the modules that right work may count on."""
        return {"cs50", *(module for module, _ in imports_in(self.problem.solution.encode()))}

    def imports_of(self, files: Files, beside: Collection[str] = ()) -> Imports:
        """Return what the work imports. Beside has the paths of all else that was handed in."""
        theirs = [name for other in self.others for name in other.file_names]
        own = module_names([*files, *beside, *theirs, *self.problem.supplies])
        return read_imports(files, [self.problem.script], own)

    def is_firm(self, files: Files, verdicts: Sequence[Verdict]) -> bool:
        """Return whether the verdicts owe nothing to a slow machine or to a missing module."""
        failures = [verdict.failure for verdict in verdicts if verdict.failure]
        if not failures:
            return True
        lacks_package = not all(map(self.has_module, self.packages_of(files)))
        is_cut_short = any(one.timed_out or one.id in LOOSE for one in failures)
        lines = dict(enumerate(files.get(self.problem.script, b"").splitlines(), start=1))
        fails_to_import = any(b"import " in lines.get(one.line or 0, b"") for one in failures)
        return not (lacks_package or is_cut_short or fails_to_import)

    def fails_with_package(self, files: Files, verdicts: Sequence[Verdict]) -> bool:
        """Return whether the work fails and uses a package, whose next version may do better."""
        return any(one.failure for one in verdicts) and bool(self.packages_of(files) - {"cs50"})

    def packages_of(self, files: Files) -> set[str]:
        imports = self.imports_of(files)
        return {*imports.needed, *imports.optional}

    def excuse_all(self, results: Sequence[AnyResult]) -> list[AnyResult]:
        """Return a class's results, with no score where a module that the machine lacks failed."""
        works = [result.imports for result in results]
        lacking = find_lacking(works, self.expected_modules, self.has_module)
        return [self.excuse(one, describe_lack(lacking & {*one.imports.needed})) for one in results]

    def excuse(self, result: AnyResult, causes: Sequence[str]) -> AnyResult:
        """Return result with no score, if it fails a check and has causes outside the work."""
        if not causes or result.status == NOT_CHECKED or all(one.passed for one in result.verdicts):
            return result
        skipped = self.without_checks(NOT_CHECKED, "; ".join(causes)).verdicts
        notes = tuple(dict.fromkeys([*result.notes, *causes]))
        return replace(result, status=NOT_CHECKED, notes=notes, verdicts=skipped, left_out=False)

    def judge(self, work: Work, check: Callable[[Files], list[Verdict]]) -> Result:
        """Return the result of some work, given a way to get the verdicts on files."""
        judge = self.score if work.status == GRADED else self.explain
        return self.excuse(judge(work, check), work.dropped)

    def score(self, work: Work, check: Callable[[Files], list[Verdict]]) -> Result:
        [chosen], script = work.candidates, self.problem.script
        files = self.gather(chosen)
        verdicts = check(files)
        renamed = chosen.name != script
        renaming = [f"graded {chosen.name} as {script}"] if renamed else []
        notes = (*renaming, *work.notes, *version_hints(verdicts))
        code = {name: as_file(name, data) for name, data in self.to_show(files).items()}
        imports = self.imports_of(files, [name for name, _ in walk(chosen.folder)])
        result = Result(GRADED, notes, verdicts, basis_of(), visible(chosen.file.path), code)
        return replace(result, renamed=renamed, imports=imports)

    def explain(self, work: Work, check: Callable[[Files], list[Verdict]]) -> Result:
        """Return why nothing was graded, with the score of each candidate if they tie."""
        scores = [
            f"{one.file.path} scores {total(check(self.gather(one))):g}"
            for one in work.candidates[:MOST_NAMED]
        ]
        if unlisted := work.candidates[MOST_NAMED:]:
            scores.append(f"and {len(unlisted)} more")
        tie = [f"several candidates: {', '.join(scores)}"] if scores else []
        notes = (*tie, *work.notes)
        verdicts = self.not_run("; ".join(notes))
        return Result(work.status, notes, verdicts, basis_of(), left_out=work.left_out)

    def not_run(self, reason: str) -> list[Verdict]:
        """Return the verdicts where there are no files to check."""
        problem = self.assignment.problem
        if isinstance(problem, PackProblem):
            failure = Failure(brief(f"not run, because {reason}"), id="skipped")
            return [Verdict(check, "", failure, "exists") for check in checks_of(problem)]
        return list(check_files(problem, {}, Runner(), reason, step=self.step))  # It stays idle

    def without_checks(self, status: str, note: str) -> Result:
        """Return a result in which every check is skipped, and none has failed."""
        absent = self.not_run(note)
        verdicts = [replace(one, failure=Failure(status), blocker="exists") for one in absent]
        return Result(status, (note,), verdicts, basis_of())


def basis_of(checks: str = "", flags: Flags | None = None) -> Basis:
    return Basis(checks, flags, platform.python_version(), RULE)


def as_file(name: str, data: bytes) -> File:
    return File(name, len(data), lambda: BytesIO(data))


def describe_lack(modules: Collection[str]) -> list[str]:
    return [
        f"the module {module} is not installed; install it for week2's Python, and run this again"
        for module in sorted(modules)
    ]


def version_hints(verdicts: list[Verdict]) -> list[str]:
    """Return the hint that a newer Python may accept the script, if a failure has it."""
    failures = [verdict.failure for verdict in verdicts if verdict.failure]
    return [one.hint or one.rationale for one in failures if one.id == "newer_python"][:1]
