"""Run a class's submissions through the checks, several at a time."""

import hashlib
import marshal
import threading
from collections.abc import Callable, Mapping, Sequence
from concurrent.futures import as_completed
from contextlib import ExitStack
from dataclasses import dataclass, field, replace

from ...catalog import Assignment
from ...engine.finding.search import MOST_NAMED, Work
from ...engine.process.pool import side_by_side
from ...engine.runner import Runner
from ...engine.shared.text import visible
from ...explain.output.report import total
from ...explain.verdicts import check_files
from ...model import CannotCheck, Failure, Problem, Verdict
from ..intake.submissions import Submission
from ..intake.work import find_latest_work
from .rows import GRADED, NOT_CHECKED, Row


@dataclass
class Grader:
    """Grades one problem, and the same files only once. Threads may share it."""

    assignment: Assignment
    problem: Problem  # The assignment's, with any private cases
    others: Sequence[Assignment]
    strict: bool = False
    step: int | None = None
    known: dict[bytes, list[Verdict]] = field(default_factory=dict)
    locks: dict[bytes, threading.Lock] = field(default_factory=dict)

    def grade(self, submission: Submission, runner: Runner) -> Row:
        """Return the row. Trouble of the checker's own makes a row too, and blames nobody."""
        try:
            with ExitStack() as stack:
                work = find_latest_work(submission, self.assignment, self.others, stack)
                return self.grade_work(work, runner)
        except Exception as error:
            reason = str(error) if isinstance(error, CannotCheck) else repr(error)
            note = f"the checker failed, which says nothing about the work ({reason})"
            return without_checks(self.problem, NOT_CHECKED, note)

    def grade_work(self, work: Work, runner: Runner) -> Row:
        script = self.problem.script
        if work.status == GRADED:
            [chosen] = work.candidates
            files = chosen.gather(script)
            verdicts = self.check(files, runner)
            renamed = chosen.name != script
            notes = [f"graded {chosen.name} as {script}"] if renamed else []
            notes += work.notes + version_hints(verdicts)
            return Row(GRADED, notes, verdicts, visible(chosen.file.path), files[script], renamed)

        notes = list(work.notes)
        if work.candidates:
            scores = [
                f"{one.file.path} scores {total(self.check(one.gather(script), runner)):g}"
                for one in work.candidates[:MOST_NAMED]
            ]
            if unlisted := work.candidates[MOST_NAMED:]:
                scores.append(f"and {len(unlisted)} more")
            notes.insert(0, f"several candidates: {', '.join(scores)}")
        verdicts = list(check_files(self.problem, {}, runner, "; ".join(notes), step=self.step))
        return Row(work.status, notes, verdicts, left_out=work.left_out)

    def check(self, files: Mapping[str, bytes], runner: Runner) -> list[Verdict]:
        key = hashlib.sha256(marshal.dumps(sorted(files.items()), 2)).digest()
        with self.locks.setdefault(key, threading.Lock()):
            if key not in self.known:
                run = check_files(self.problem, files, runner, strict=self.strict, step=self.step)
                self.known[key] = list(run)
            return self.known[key]


def without_checks(problem: Problem, status: str, note: str) -> Row:
    """Return a row in which every check is skipped, and none has failed."""
    absent = check_files(problem, {}, Runner(), note)  # With no script, the runner stays idle
    verdicts = [replace(verdict, failure=Failure(status), blocker="exists") for verdict in absent]
    return Row(status, [note], verdicts)


def version_hints(verdicts: list[Verdict]) -> list[str]:
    """Return the hint that a newer Python may accept the script, if a failure has it."""
    failures = [verdict.failure for verdict in verdicts if verdict.failure]
    return [one.hint or one.rationale for one in failures if one.id == "newer_python"][:1]


def grade_class(
    graders: Sequence[Grader],
    submissions: Sequence[Submission],
    runners: Sequence[Runner],
    advance: Callable[[], None],
) -> list[list[Row]]:
    """Return each student's rows, in order, and call advance as each student is done."""

    def grade(submission: Submission, runner: Runner) -> list[Row]:
        return [grader.grade(submission, runner) for grader in graders]

    with side_by_side(grade, submissions, runners) as futures:
        for future in as_completed(futures):
            future.result()
            advance()
        return [future.result() for future in futures]
