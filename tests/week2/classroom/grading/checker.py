"""Run the checks on the work that a search has found."""

import platform
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from io import BytesIO
from pathlib import Path

from ...catalog import Assignment
from ...catalog.packs import PackProblem
from ...engine.finding.search import MOST_NAMED, Candidate, Work
from ...engine.judging.credit import RULE
from ...engine.runner import Runner
from ...engine.shared.files import File
from ...engine.shared.text import brief, visible
from ...explain.report import total
from ...explain.verdicts import check_files
from ...model import Failure, Problem, Verdict, checks_of
from ..records import GRADED, Basis, Flags, Result

Files = Mapping[str, bytes]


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

    def is_firm(self, verdicts: Sequence[Verdict]) -> bool:
        """Return whether the verdicts would be the same on a faster or better equipped machine."""
        failures = [verdict.failure for verdict in verdicts if verdict.failure]
        return not any(
            one.timed_out or one.id in ("no_cs50", "check50_error") or is_loose(one.rationale)
            for one in failures
        )

    def judge(self, work: Work, check: Callable[[Files], list[Verdict]]) -> Result:
        """Return the result of some work, given a way to get the verdicts on files."""
        script = self.problem.script
        if work.status == GRADED:
            [chosen] = work.candidates
            files = self.gather(chosen)
            verdicts = check(files)
            renamed = chosen.name != script
            notes = [f"graded {chosen.name} as {script}"] if renamed else []
            notes += work.notes + version_hints(verdicts)
            code = {name: as_file(name, data) for name, data in self.to_show(files).items()}
            path = visible(chosen.file.path)
            return Result(GRADED, tuple(notes), verdicts, basis_of(), path, code, renamed=renamed)

        notes = list(work.notes)
        if work.candidates:
            scores = [
                f"{one.file.path} scores {total(check(self.gather(one))):g}"
                for one in work.candidates[:MOST_NAMED]
            ]
            if unlisted := work.candidates[MOST_NAMED:]:
                scores.append(f"and {len(unlisted)} more")
            notes.insert(0, f"several candidates: {', '.join(scores)}")
        verdicts = self.not_run("; ".join(notes))
        return Result(work.status, tuple(notes), verdicts, basis_of(), left_out=work.left_out)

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


def is_loose(rationale: str) -> bool:
    return any(sign in rationale for sign in ("ModuleNotFoundError", "ImportError", "timed out"))


def version_hints(verdicts: list[Verdict]) -> list[str]:
    """Return the hint that a newer Python may accept the script, if a failure has it."""
    failures = [verdict.failure for verdict in verdicts if verdict.failure]
    return [one.hint or one.rationale for one in failures if one.id == "newer_python"][:1]
