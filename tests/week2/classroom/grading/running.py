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
from ..intake.work import is_recognized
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

        # In a set, a file that looks like nothing may well be meant for another problem
        rivals = hand_ins
        if len(graders) > 1 and len(hand_ins) > 1:
            rivals = [one for one in hand_ins if not is_doubtful(grader, one)]
            rivals = rivals if any(grader.finding(one).is_gradable for one in rivals) else hand_ins
        counted = grader.choose(rivals, own_choices[student])
        is_named = student in run.named
        keep = bool(run.named) and not is_named
        result = grader.grade(counted, runner, rerun=is_named, keep=keep)
        notes = grader.describe_attempts(counted, rivals, own_choices[student], len(graders) > 1)
        return Row(
            **vars(replace(result, notes=(*result.notes, *notes))),
            student=student,
            script=script,
            upload=choose_upload(counted, hand_ins, result.path),
            unmatched=bool(people.roster) and not student.members,
            passes_over=grader.passes_over(
                counted, [one for one in rivals if one.number in run.given]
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
    for grader in graders:
        excused = grader.checker.excuse_all([own[grader.name] for own in rows.values()])
        for own, row in zip(rows.values(), excused, strict=True):
            own[grader.name] = row
    return {student: rows[student] for student in people.students}


def problems_in(graders: Sequence[Grader], hand_in: HandIn) -> set[str]:
    """Return the problems for which a hand-in clearly has work."""
    gradable = [grader for grader in graders if grader.finding(hand_in).is_gradable]
    return {one.name for one in gradable if len(graders) == 1 or not is_doubtful(one, hand_in)}


def is_doubtful(grader: Grader, hand_in: HandIn) -> bool:
    """Return whether there is a file to grade, and nothing shows that it is for this problem."""
    if grader.name in hand_in.results:
        return False
    with grader.open_work(hand_in) as work:
        return bool(work.candidates) and not is_recognized(work, grader.checker.assignment)


def choose_upload(counted: HandIn, hand_ins: Sequence[HandIn], graded: str | None) -> str:
    """Return the upload that holds the graded path, or else the likeliest of the latest."""
    latest = max(hand_ins, key=lambda one: (bool(one.uploads), one is counted, one.time))
    uploads = sorted(map(visible, latest.uploads), key=lambda one: not one.lower().endswith(".py"))
    holders = [name for name in uploads if name in (graded or "").split("/")]
    return next(iter(holders + uploads), "")
