"""Arrange the class by student: what the gradebook has for each, and who needs the teacher."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from statistics import median, quantiles

from ....catalog import Assignment
from ...grading.causes import Group
from ...grading.rows import Report, Row, rows_of
from ...grading.scores import Score
from ...records import GRADED, MISSING, Source
from .marks import Mark
from .problems import ProblemView, WorkView, address_of

TOP_CAUSES = 4
LOW_PERCENT = 10


@dataclass(eq=False)
class StudentView:
    """One student's work on every problem of the page."""

    address: str
    report: Report
    works: list[WorkView]

    @property
    def row(self) -> Row:
        return self.works[0].row

    @cached_property
    def marks(self) -> list[Mark]:
        """Return their rows of the gradebook: one, or one for each member, or none if unmatched."""
        return [Mark(member, grade) for member, grade in self.report.members.items()]

    @cached_property
    def total(self) -> Score | None:
        """Return the points that the checks gave."""
        return self.report.total

    @cached_property
    def grades(self) -> list[Score]:
        return [mark.score for mark in self.marks if mark.score]

    @cached_property
    def grade(self) -> Score | None:
        """Return the score on the gradebook's scale, unless a group's members differ in it."""
        scores = {mark.score for mark in self.marks}
        return scores.pop() if len(scores) == 1 else None

    @property
    def is_open(self) -> bool:
        """Return whether the gradebook gets no score until the teacher does something."""
        return self.row.unmatched or any(mark.is_open for mark in self.marks)

    @property
    def is_settled(self) -> bool:
        """Return whether a decision or the site has a say in the grade."""
        return self.report.is_decided or any(mark.tags for mark in self.marks)

    @property
    def has_checks_score(self) -> bool:
        """Return whether the gradebook's number rests on the checks."""
        marks = [mark for mark in self.marks if not mark.member.obstacle]
        return any(mark.score and mark.grade.source == Source.CHECKS for mark in marks)

    @property
    def is_worth_a_look(self) -> bool:
        is_low = self.total and self.total.percent <= LOW_PERCENT
        return self.has_checks_score and (is_low or any(work.is_empty for work in self.works))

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
        tags += ["not on the roster"] if self.row.unmatched else []
        tags += ["decided"] if self.report.is_decided else []
        return list(dict.fromkeys([*tags, *(tag for mark in self.marks for tag in mark.tags)]))

    @property
    def states(self) -> list[str]:
        """Return what the table can be filtered by, beside the tags that it shows."""
        flags = {"has a score": self.grades, "needs a decision": self.is_open}
        return [flag for flag in flags if flags[flag]]

    @property
    def first_shown(self) -> WorkView:
        """Return the work that the view opens on: the first that lost points."""
        lacking = (one for one in self.works if not one.total or one.total.percent < 100)
        return next(lacking, self.works[0])


@dataclass(frozen=True)
class Spread:
    """How one problem of a set went. Quartiles are in percent, and the second is the median."""

    problem: ProblemView
    graded: int
    quartiles: list[float]
    left_out: int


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

        self.marks = [mark for one in self.students for mark in one.marks]
        self.grades = [mark.score for mark in self.marks if mark.score]
        self.open = [one for one in self.students if one.is_open]
        self.decided = [one for one in self.students if one.is_settled and not one.is_open]
        self.noted = [one for one in self.students if one.has_checks_score and one.noted]
        self.low = [one for one in self.students if one.is_worth_a_look]

    @property
    def size(self) -> int:
        """Return how many people there are. Each member of a group counts."""
        return sum(len(one.marks) or 1 for one in self.students)

    @property
    def spreads(self) -> Iterator[Spread]:
        """Yield each problem's figures, for the students who are listed and not excused."""
        counted = [
            one for one in self.students if not all(mark.grade.is_excused for mark in one.marks)
        ]
        for problem in self.problems:
            works = [problem.works[student.address] for student in counted]
            percents = [work.total.percent for work in works if work.total]
            quartiles = quantiles(percents, method="inclusive") if percents[1:] else percents * 3
            yield Spread(problem, len(percents), quartiles, sum(one.is_left_out for one in works))

    @property
    def median(self) -> Score:
        return Score(median(grade.points for grade in self.grades), self.grades[0].most)

    @property
    def has_own_scale(self) -> bool:
        """Return whether the gradebook's scores are anything but the checks' points."""
        return any(one.is_settled or one.grade != one.total for one in self.students)

    @property
    def top_causes(self) -> list[tuple[ProblemView, str, Group]]:
        causes = [(one, *item) for one in self.problems for item in one.groups.items()]
        return sorted(causes, key=lambda cause: len(cause[2].members), reverse=True)[:TOP_CAUSES]
