"""Make a class of a folder's hand-ins and its roster, and grade several students at a time."""

import sys
from collections.abc import Collection, Mapping, Sequence
from concurrent.futures import as_completed
from contextlib import ExitStack
from functools import partial
from pathlib import Path

import click

from ...catalog import Assignment, others_than
from ...engine.process.pool import side_by_side
from ...engine.runner import Runner
from ...model import Problem
from ..records import HandIn, Settings
from ..store.database import Store
from .index import Section, Student
from .packs.checker import checker_for
from .people import People
from .results import Grader
from .rows import Row


class Course:
    """The problems that a folder is about, with its store, its settings and its sections.

    The roster and the maximum are those of the first section, which the gradebook is for.
    """

    def __init__(
        self,
        problems: Mapping[Assignment, Problem],
        store: Store,
        settings: Settings,
        sections: Sequence[Section],
        has_seed: bool,
        is_roster_given: bool,
    ) -> None:
        self.assignments = list(problems)
        self.store, self.settings, self.sections = store, settings, sections
        self.roster = sections[0].roster if sections else None
        self.is_roster_given, self.turn_before = is_roster_given, store.last_turn()
        self.graders = []
        for one, problem in problems.items():
            others = others_than(one, self.assignments)
            checker = checker_for(one)(one, problem, others, settings.flags.strict)
            self.graders.append(Grader(checker, store, settings, has_seed))
        self.unscaled = sum(grader.most for grader in self.graders)
        self.most = (self.roster and self.roster.most) or self.unscaled

    def most_of(self, student: Student | None) -> float:
        """Return the maximum of a student's own section, or else the gradebook's."""
        section = student and student.section
        return (section.roster.most or self.unscaled) if section else self.most

    def homes(self) -> dict[str, int]:
        """Return the place of the roster with which each download was last named."""
        given = self.store.sources(after=self.turn_before) if self.is_roster_given else {}
        return {**self.settings.homes, **dict.fromkeys(map(str, given), self.settings.current)}

    def people(self, with_withdrawn: Collection[int] = ()) -> People:
        """Return the class. Of the hand-ins that are withdrawn, it has those with these numbers."""
        gone = self.store.withdrawn().difference(with_withdrawn)
        hand_ins = [one for one in self.store.hand_ins() if one.number not in gone]
        sections = {place: section for section in self.sections for place in section.places}
        homes = {int(one): sections[at] for one, at in self.homes().items() if at in sections}
        sources, problems = self.store.sources(), self.settings.problems
        return People(hand_ins, sources, self.sections, homes, problems, self.problems_in)

    def problems_in(self, hand_in: HandIn) -> set[str]:
        """Return the problems for which a hand-in clearly has work."""
        return {grader.name for grader in self.graders if grader.finding(hand_in).is_clear}

    def grade(
        self,
        students: Sequence[Student],
        given: Collection[int],
        named: Collection[Student],
        jobs: int,
        hidden: list[Path],
    ) -> dict[Student, dict[str, Row]]:
        """Return each student's rows, by problem.

        Given has the numbers of this run's hand-ins, and named the students of --only. Hidden is
        what their programs must not read.
        """

        def grade(student: Student, runner: Runner) -> dict[str, Row]:
            return {one.name: one.row_of(student, given, named, runner) for one in self.graders}

        with ExitStack() as stack:
            for grader in self.graders:
                hidden = hidden + grader.checker.secrets
                stack.callback(grader.checker.close)
            make_runner = partial(Runner, self.settings.flags.timeout, hidden=hidden)

            # The named go first, so that a classmate with the same files gets the same
            order = sorted(students, key=lambda student: student not in named)
            futures = stack.enter_context(side_by_side(grade, order, make_runner, jobs))
            with click.progressbar(
                as_completed(futures), len(order), "Grading", show_pos=True, file=sys.stderr
            ) as finished:
                for future in finished:
                    future.result()

        rows = {student: future.result() for student, future in zip(order, futures, strict=True)}
        for grader in self.graders:
            excused = grader.checker.excuse_all([own[grader.name] for own in rows.values()])
            for own, row in zip(rows.values(), excused, strict=True):
                own[grader.name] = row
        return {student: rows[student] for student in students}
