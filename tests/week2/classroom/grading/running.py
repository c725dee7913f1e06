"""Grade a whole class, several students at a time."""

import sys
from collections import defaultdict
from collections.abc import Collection, Sequence
from concurrent.futures import as_completed
from contextlib import ExitStack
from dataclasses import dataclass, replace
from pathlib import Path

import click

from ...engine.process.pool import side_by_side
from ...engine.runner import Runner
from ...engine.shared.text import visible
from ..records import Choice, HandIn
from .index import Student
from .people import People
from .results import Grader
from .rows import Row


@dataclass(frozen=True)
class Run:
    """What this run was told, beyond what the store has."""

    given: Collection[int]  # The numbers of the hand-ins in its downloads
    named: Collection[Student]  # By --only
    timeout: float
    jobs: int
    hidden: Sequence[Path]  # What a student's program must not read


def grade_class(
    people: People, graders: Sequence[Grader], choices: Sequence[Choice], run: Run
) -> dict[Student, dict[str, Row]]:
    """Return each student's rows, by problem."""
    owners = {one.number: student for student in people.students for one in student.hand_ins}
    own_choices = defaultdict(list)
    for choice in choices:
        own_choices[owners.get(choice.hand_in)].append(choice)

    def grade_problem(grader: Grader, student: Student, runner: Runner) -> Row:
        script, hand_ins = grader.checker.problem.script, student.hand_ins
        if not hand_ins:
            return Row(**vars(grader.missing(student)), student=student, script=script)
        counted = grader.choose(hand_ins, own_choices[student])
        is_named = student in run.named
        result = grader.grade(counted, runner, rerun=is_named, keep=bool(run.named) > is_named)
        notes = grader.describe_attempts(counted, hand_ins, own_choices[student], len(graders) > 1)
        return Row(
            **vars(replace(result, notes=(*result.notes, *notes))),
            student=student,
            script=script,
            upload=choose_upload(counted, hand_ins, result.path),
            unmatched=bool(people.roster) and not student.members,
            passes_over=grader.passes_over(
                counted, [one for one in hand_ins if one.number in run.given]
            ),
        )

    def grade(student: Student, runner: Runner) -> dict[str, Row]:
        return {grader.name: grade_problem(grader, student, runner) for grader in graders}

    with ExitStack() as stack:
        hidden = list(run.hidden)
        for grader in graders:
            hidden += grader.checker.secrets
            stack.callback(grader.checker.close)
        runners = [
            stack.enter_context(Runner(run.timeout, hidden=hidden))
            for _ in range(max(1, min(run.jobs, len(people.students))))
        ]
        bar = stack.enter_context(
            click.progressbar(
                length=len(people.students), label="Grading", show_pos=True, file=sys.stderr
            )
        )

        # Those whom --only names go first, so that a classmate with the same files gets the same
        order = sorted(people.students, key=lambda student: student not in run.named)
        with side_by_side(grade, order, runners) as futures:
            for future in as_completed(futures):
                future.result()
                bar.update(1)
            rows = {
                student: future.result() for student, future in zip(order, futures, strict=True)
            }
    return {student: rows[student] for student in people.students}


def choose_upload(counted: HandIn, hand_ins: Sequence[HandIn], graded: str | None) -> str:
    """Return the upload that holds the graded path, or else the likeliest of the latest."""
    latest = max(hand_ins, key=lambda one: (bool(one.uploads), one is counted, one.time))
    uploads = sorted(map(visible, latest.uploads), key=lambda one: not one.lower().endswith(".py"))
    holders = [name for name in uploads if name in (graded or "").split("/")]
    return next(iter(holders + uploads), "")
