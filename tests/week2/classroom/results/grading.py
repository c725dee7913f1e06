"""Run a class's submissions through the checks, several at a time."""

import sys
import threading
from collections.abc import Callable, Mapping, Sequence
from concurrent.futures import as_completed
from contextlib import ExitStack
from copy import copy
from dataclasses import dataclass, field, replace
from functools import cached_property
from pathlib import Path

from ...catalog import Assignment
from ...catalog.packs import PackProblem
from ...engine.finding.recognition import imports_of
from ...engine.finding.search import MOST_NAMED, Candidate, Work
from ...engine.judging.credit import RULE
from ...engine.process.pool import side_by_side
from ...engine.runner import Runner
from ...engine.shared.text import brief, decode, visible
from ...explain.report import total
from ...explain.verdicts import check_files
from ...model import CannotCheck, Failure, Problem, Verdict, checks_of
from ..intake.submissions import Person, Submission
from ..intake.work import find_latest_work
from . import fingerprints
from .rows import GRADED, NOT_CHECKED, Row, Settings, Student


@dataclass
class Grader:
    """Grades one problem, and the same files only once. Threads may share it."""

    assignment: Assignment
    problem: Problem  # The assignment's, with any private cases
    others: Sequence[Assignment]
    strict: bool = False
    step: int | None = None
    known: dict[str, list[Verdict]] = field(default_factory=dict)
    locks: dict[str, threading.Lock] = field(default_factory=dict)
    settings: Settings | None = None
    olds: Mapping[Submission, Student] = field(default_factory=dict)  # Their earlier results
    is_only: bool = False
    sources: Sequence[str] = ()  # Of this run

    @cached_property
    def cases(self) -> str:
        return fingerprints.of_cases(self.problem)

    @cached_property
    def checks(self) -> str:
        return fingerprints.of_checks(self.problem, self.settings)

    @property
    def secrets(self) -> list[Path]:
        """Return what a student's program must not read."""
        return [self.assignment.folder, self.assignment.home]

    def close(self) -> None:
        """End whatever it has started beside the runners."""

    def recall(
        self, olds: Mapping[Submission, Student], is_only: bool, sources: Sequence[str]
    ) -> None:
        """Take over the verdicts that still hold. Those whom --only names are always run."""
        self.olds, self.is_only, self.sources = olds, is_only, sources
        for old in [] if is_only else olds.values():
            row = old.rows[self.assignment.name]
            if row.status == GRADED and row.checks == self.checks:
                self.known[row.files] = row.verdicts

    def grade(self, who: Person, runner: Runner) -> Row:
        """Return the row. Trouble of the checker's own makes a row too, and blames nobody."""
        try:
            if isinstance(who, Student):
                return self.renew(who.rows[self.assignment.name], runner)
            assert isinstance(who, Submission)
            with ExitStack() as stack:
                work = find_latest_work(who, self.assignment, self.others, stack)
                if who in self.olds:
                    return self.grade_again(who, work, runner)
                return self.grade_work(work, runner)
        except Exception as error:
            reason = str(error) if isinstance(error, CannotCheck) else repr(error)
            note = f"the checker failed, which says nothing about the work ({reason})"
            return without_checks(self.problem, NOT_CHECKED, note)

    def grade_again(self, submission: Submission, work: Work, runner: Runner) -> Row:
        """Return the new row, or the old one if its work came later, as by email."""
        student = self.olds[submission]
        old = student.rows[self.assignment.name]
        is_sent_apart = self.is_only or bool(student.site and not submission.site)
        code, old_code = None, as_one(old.code, old.other_code)
        if work.status == GRADED:
            code = as_one(*self.to_keep(self.gather(work.candidates[0])))
        ours = names_of(code, self.sources)
        is_superseded = not ours.isdisjoint(old.replaces) and not self.is_only
        if old.status == GRADED and (is_superseded or (is_sent_apart and work.left_out)):
            return self.renew(old, runner)
        tied = old.tied if old.checks == self.checks and not self.is_only else {}
        row = self.grade_work(work, runner, tied)

        # What gave way to work sent apart stays out of every download, and else out of its own
        gone: set[str] = set()
        if code != old_code and is_sent_apart:
            gone = names_of(old_code, []) | names_of(None, [])
        elif code != old_code and set(student.sources).isdisjoint(self.sources):
            gone = names_of(old_code, student.sources) - names_of(old_code, [])
        row.replaces = sorted({*old.replaces, *gone} - ours)
        return row

    def kept_files(self, row: Row) -> dict[str, bytes]:
        files = {self.problem.script: row.code, **row.other_code}
        return {name: data for name, data in files.items() if data is not None}

    def can_renew(self, row: Row) -> bool:
        """Return whether other checks graded row, and code/ has all that its script needs."""
        files = self.kept_files(row)
        if row.status != GRADED or row.checks == self.checks or not files:
            return False
        return row.files == fingerprints.of_files(files) or self.stands_alone(row.code)

    def stands_alone(self, code: bytes | None) -> bool:
        given = {"cs50", *imports_of(self.assignment.source), *sys.stdlib_module_names}
        return code is not None and imports_of(decode(code)) <= given

    def renew(self, row: Row, runner: Runner) -> Row:
        """Return row, graded again from its copy in code/ where that is due and can be done."""
        if not self.can_renew(row):
            return copy(row)
        verdicts = self.check(self.kept_files(row), runner)
        return self.stamp(replace(row, verdicts=verdicts, rule=RULE, stored=None))

    def stamp(self, row: Row) -> Row:
        row.cases, row.checks, row.settings = self.cases, self.checks, self.settings
        return row

    def grade_work(self, work: Work, runner: Runner, tied: Mapping[str, float] = {}) -> Row:
        script = self.problem.script
        if work.status == GRADED:
            [chosen] = work.candidates
            files = self.gather(chosen)
            verdicts = self.check(files, runner)
            renamed = chosen.name != script
            notes = [f"graded {chosen.name} as {script}"] if renamed else []
            notes += work.notes + version_hints(verdicts)
            row = Row(GRADED, notes, verdicts, visible(chosen.file.path), renamed=renamed)
            row.code, row.other_code = self.to_keep(files)
            row.files = fingerprints.of_files(files)
            return self.stamp(row)

        notes = list(work.notes)
        totals = {}
        if work.candidates:
            scores = []
            for one in work.candidates[:MOST_NAMED]:
                files = self.gather(one)
                key = fingerprints.of_files(files)
                totals[key] = tied[key] if key in tied else total(self.check(files, runner))
                scores.append(f"{one.file.path} scores {totals[key]:g}")
            if unlisted := work.candidates[MOST_NAMED:]:
                scores.append(f"and {len(unlisted)} more")
            notes.insert(0, f"several candidates: {', '.join(scores)}")
        verdicts = not_run(self.problem, "; ".join(notes), self.step)
        return self.stamp(Row(work.status, notes, verdicts, left_out=work.left_out, tied=totals))

    def check(self, files: Mapping[str, bytes], runner: Runner) -> list[Verdict]:
        key = fingerprints.of_files(files)
        with self.locks.setdefault(key, threading.Lock()):
            if key not in self.known:
                self.known[key] = self.run(files, runner)
            return self.known[key]

    def gather(self, candidate: Candidate) -> dict[str, bytes]:
        return candidate.gather(self.problem.script)

    def to_keep(self, files: Mapping[str, bytes]) -> tuple[bytes | None, dict[str, bytes | None]]:
        """Return what goes into code/: the script, and any other files."""
        return files[self.problem.script], {}

    def run(self, files: Mapping[str, bytes], runner: Runner) -> list[Verdict]:
        return list(check_files(self.problem, files, runner, strict=self.strict, step=self.step))


def as_one(code: bytes | None, others: Mapping[str, bytes | None]) -> object:
    return [code, sorted(others.items())] if others else code


def names_of(code: object, sources: Sequence[str]) -> set[str]:
    """Return the fingerprints of a script, or of none: as such, and as found in each download."""
    return {fingerprints.fingerprint([code, source]) for source in ["", *sources]}


def not_run(problem: Problem, reason: str, step: int | None = None) -> list[Verdict]:
    """Return the verdicts where there are no files to check."""
    if isinstance(problem, PackProblem):
        failure = Failure(brief(f"not run, because {reason}"), id="skipped")
        return [Verdict(check, "", failure, "exists") for check in checks_of(problem)]
    return list(check_files(problem, {}, Runner(), reason, step=step))  # The runner stays idle


def without_checks(problem: Problem, status: str, note: str) -> Row:
    """Return a row in which every check is skipped, and none has failed."""
    absent = not_run(problem, note)
    verdicts = [replace(verdict, failure=Failure(status), blocker="exists") for verdict in absent]
    return Row(status, [note], verdicts)


def version_hints(verdicts: list[Verdict]) -> list[str]:
    """Return the hint that a newer Python may accept the script, if a failure has it."""
    failures = [verdict.failure for verdict in verdicts if verdict.failure]
    return [one.hint or one.rationale for one in failures if one.id == "newer_python"][:1]


def grade_class(
    graders: Sequence[Grader],
    submissions: Sequence[Person],
    runners: Sequence[Runner],
    advance: Callable[[], None],
) -> list[list[Row]]:
    """Return each student's rows, in order, and call advance as each student is done."""

    def grade(submission: Person, runner: Runner) -> list[Row]:
        return [grader.grade(submission, runner) for grader in graders]

    with side_by_side(grade, submissions, runners) as futures:
        for future in as_completed(futures):
            future.result()
            advance()
        return [future.result() for future in futures]
