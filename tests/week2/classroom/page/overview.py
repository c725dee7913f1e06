"""Arrange the class by student: what the gradebook has for each, and who needs the teacher."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property
from statistics import median

from ..results.causes import Group
from ..results.rows import GRADED, MISSING, Mark, Row, total_of
from ..results.scores import Score
from .problems import GradedProblem, ProblemView, WorkView

TOP_CAUSES = 4


@dataclass(eq=False)
class StudentView:
    """One student's work on every problem of the page."""

    address: str
    works: list[WorkView] = field(default_factory=list)

    @property
    def row(self) -> Row:
        return self.works[0].row

    @property
    def mark(self) -> Mark:
        return self.row.mark

    @cached_property
    def total(self) -> Score | None:
        """Return the points that the checks gave."""
        return total_of([work.row for work in self.works])

    @cached_property
    def grade(self) -> Score | None:
        """Return the score on the gradebook's scale."""
        if self.row.unmatched:
            return None
        if not self.mark.most:
            return self.total
        return None if self.mark.grade is None else Score(self.mark.grade, self.mark.most)

    @property
    def is_open(self) -> bool:
        """Return whether the gradebook gets no score until the teacher does something."""
        has_cell = self.mark.is_excused or self.row.cell
        return self.row.unmatched or not (self.grade or has_cell)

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
        flags = {"decided": self.mark.decisions, "excused": self.mark.is_excused}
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
    def __init__(self, all_graded: Sequence[GradedProblem]) -> None:
        numbered = enumerate(all_graded, start=1)
        self.problems = [ProblemView(number, one, len(all_graded) > 1) for number, one in numbered]
        by_address: dict[str, StudentView] = {}
        for problem in self.problems:
            for address, work in problem.works.items():
                by_address.setdefault(address, StudentView(address)).works.append(work)
        self.students = list(by_address.values())

        self.grades = [one.grade for one in self.students if one.grade]
        self.open = [one for one in self.students if one.is_open]
        self.decided = [one for one in self.students if one.mark.decisions or one.row.cell]
        settled = {*self.open, *(one for one in self.students if one.mark.is_decided)}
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
