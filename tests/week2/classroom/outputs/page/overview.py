"""Arrange the class by student: what the gradebook has for each, and who needs the teacher."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from statistics import median

from ....catalog import Assignment
from ...grading.causes import Group
from ...grading.rows import Report, Row, rows_of
from ...grading.scores import Score
from ...records import GRADED, MISSING, Grade, Source
from .problems import ProblemView, WorkView, address_of

TOP_CAUSES = 4


@dataclass(eq=False)
class StudentView:
    """One student's work on every problem of the page."""

    address: str
    report: Report
    works: list[WorkView]

    @property
    def row(self) -> Row:
        return self.works[0].row

    @property
    def mark(self) -> Grade:
        return self.report.grade

    @cached_property
    def total(self) -> Score | None:
        """Return the points that the checks gave."""
        return self.report.total

    @cached_property
    def grade(self) -> Score | None:
        """Return the score on the gradebook's scale."""
        if self.row.unmatched or self.mark.points is None:
            return None
        return Score(self.mark.points, self.mark.most)

    @property
    def is_open(self) -> bool:
        """Return whether the gradebook gets no score until the teacher does something."""
        return self.row.unmatched or not (self.grade or self.mark.source != Source.CHECKS)

    @property
    def names(self) -> list[str]:
        """Return all by which the table finds the student."""
        student = self.report.student
        listed = [text for one in student.members for text in (one.name, one.id, *one.other_ids)]
        return [student.shown, student.person.name, student.person.id, *student.aliases, *listed]

    @property
    def is_missing(self) -> bool:
        return self.row.status == MISSING

    @property
    def ungraded(self) -> list[WorkView]:
        """Return the work that holds up the score."""
        works = [work for work in self.works if work.row.status != GRADED]
        return [work for work in works if not work.row.left_out] or works

    @property
    def noted(self) -> list[WorkView]:
        return [
            work for work in self.works if work.row.renamed or work.row.note not in ("", "late")
        ]

    @property
    def tags(self) -> list[str]:
        tags = [tag for work in self.works for tag in work.tags]
        flags = {"decided": self.report.is_decided, "excused": self.mark.is_excused}
        return [*dict.fromkeys(tags), *(flag for flag in flags if flags[flag])]

    @property
    def states(self) -> list[str]:
        """Return what the table can be filtered by, beside the tags that it shows."""
        flags = {"has a score": self.grade, "needs a decision": self.is_open}
        return [flag for flag in flags if flags[flag]]

    @property
    def first_shown(self) -> WorkView:
        """Return the work that the view opens on: the first that lost points."""
        lacking = (one for one in self.works if not one.total or one.total.percent < 100)
        return next(lacking, self.works[0])


class ClassView:
    def __init__(self, assignments: Sequence[Assignment], reports: Sequence[Report]) -> None:
        reports = sorted(reports, key=lambda report: report.student.shown.casefold())
        self.problems = [
            ProblemView(number, one, rows_of(reports, one.name), len(assignments) > 1)
            for number, one in enumerate(assignments, start=1)
        ]
        self.students = []
        for report in reports:
            works = [problem.work_of(report.rows[problem.name]) for problem in self.problems]
            self.students.append(StudentView(address_of(works[0].row), report, works))

        self.grades = [one.grade for one in self.students if one.grade]
        self.open = [one for one in self.students if one.is_open]
        self.decided = [one for one in self.students if one.report.is_decided or one.mark.cell]
        settled = {*self.open, *(one for one in self.students if one.mark.source != Source.CHECKS)}
        self.noted = [
            one for one in self.students if one.grade and one.noted and one not in settled
        ]

    @property
    def median(self) -> Score:
        return Score(median(grade.points for grade in self.grades), self.grades[0].most)

    @property
    def has_own_scale(self) -> bool:
        """Return whether the gradebook's scores are anything but the checks' points."""
        return any(one.grade != one.total for one in self.students)

    @property
    def top_causes(self) -> list[tuple[ProblemView, str, Group]]:
        causes = [(one, *item) for one in self.problems for item in one.groups.items()]
        return sorted(causes, key=lambda cause: len(cause[2].members), reverse=True)[:TOP_CAUSES]
