"""Run a class's submissions through the checks, several at a time."""

import queue
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor, as_completed
from contextlib import ExitStack
from dataclasses import dataclass

from ..catalog import Assignment
from ..engine.excerpts import visible
from ..engine.runner import Runner
from ..explain.verdicts import check_files
from ..model import Problem, Verdict
from .submissions import Student, Unusable, load


@dataclass(frozen=True)
class Row:
    """A student's result."""

    student: str
    id: str
    status: str
    note: str
    verdicts: list[Verdict]


def grade_class(
    assignment: Assignment,
    problem: Problem,
    students: list[Student],
    jobs: int,
    timeout: float,
    advance: Callable[[], None],
) -> list[Row]:
    """Return a row for each student, in order, and call advance as each is done."""
    idle: queue.SimpleQueue[Runner] = queue.SimpleQueue()

    def grade(student: Student) -> Row:
        runner = idle.get()
        try:
            return grade_student(assignment, problem, student, runner)
        finally:
            idle.put(runner)

    # On any way out: stop the cases that run, drop those that wait, close the runners
    with ExitStack() as stack:
        runners = [stack.enter_context(Runner(timeout)) for _ in students[:jobs]]
        pool = ThreadPoolExecutor(len(runners))
        stack.callback(pool.shutdown, cancel_futures=True)
        for runner in runners:
            stack.callback(runner.cancelled.set)
            idle.put(runner)
        futures = [pool.submit(grade, student) for student in students]
        for future in as_completed(futures):
            future.result()
            advance()
        return [future.result() for future in futures]


def grade_student(
    assignment: Assignment, problem: Problem, student: Student, runner: Runner
) -> Row:
    files: dict[str, bytes] = {}
    try:
        files, notes = load(student, assignment)
        status = "graded"
    except Unusable as error:
        status, notes = error.status, [error.note]
    except OSError as error:
        status, notes = "unreadable", [str(error)]
    verdicts = list(check_files(problem, files, runner, missing="" if files else notes[0]))
    note = visible("; ".join(student.notes + notes))
    return Row(student.name, student.id, status, note, verdicts)
