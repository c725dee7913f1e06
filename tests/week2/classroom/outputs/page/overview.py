"""Arrange the class by student: what the gradebook has for each, and who needs the teacher."""

from collections.abc import Sequence
from statistics import median, quantiles

from ....catalog import Assignment
from ...grading.grades import own_score
from ...grading.rows import Report, rows_of
from ...grading.scores import Score
from ...records import Grade, Source
from ...sheets.roster import Member
from ...sheets.tables import read_number
from .problems import ProblemView, WorkView

TOP_CAUSES = 4
LOW_PERCENT = 10


class Mark:
    """What one row of the gradebook holds, once gradebook.csv is imported."""

    def __init__(self, member: Member, grade: Grade) -> None:
        self.member, self.grade = member, grade
        self.is_decided_by_name = bool(own_score([grade.decision]))

        # The word stands where there is no number. A row that takes no grade keeps the site's.
        if member.obstacle:
            points = read_number(member.grade)
            self.word = "N/A" if member.is_unassigned else member.grade or "–"
            flags = {"excused": grade.is_excused, "takes no grade": True}
        else:
            points = grade.points
            self.word = "EX" if grade.is_excused else grade.cell or "–"
            flags = {
                "excused": grade.is_excused,
                "entered on the site": bool(grade.cell) and not grade.is_excused,
                "adjusted": bool(grade.adjustments),
                "capped": grade.cut > 0,
            }
        self.tags = [flag for flag in flags if flags[flag]]
        self.score = None if points is None or grade.is_excused else Score(points, grade.most)
        self.is_from_checks = self.score and not member.obstacle and grade.source == Source.CHECKS

        # An open row stays empty until the teacher does something
        is_empty = not self.score and self.word in ("–", "-")
        self.is_open = is_empty and grade.source != Source.DECISION


class StudentView:
    """One student's work on every problem of the page."""

    def __init__(self, report: Report, works: list[WorkView]) -> None:
        self.report, self.works = report, works
        self.row, self.address = works[0].row, works[0].student_address
        self.total = report.total  # The points that the checks gave

        # Their rows of the gradebook: one, or one for each member of a group, or none if unmatched
        self.marks = [Mark(member, grade) for member, grade in report.members.items()]
        self.grades = [mark.score for mark in self.marks if mark.score]
        scores = {mark.score for mark in self.marks}
        self.grade = scores.pop() if len(scores) == 1 else None  # Unless the members differ
        self.is_open = self.row.unmatched or any(mark.is_open for mark in self.marks)
        self.is_from_checks = any(mark.is_from_checks for mark in self.marks)

        # Settled means that a decision or the site has a say in the grade
        self.is_settled = report.is_decided or any(mark.tags for mark in self.marks)

        # The work that holds up the score, and the work that has more to say than "late"
        ungraded = [work for work in works if not work.total]
        self.ungraded = [work for work in ungraded if not work.row.left_out] or ungraded
        self.noted = [one for one in works if one.row.renamed or one.row.note not in ("", "late")]

        # The view opens on the first work that lost points
        lacking = (work for work in works if not work.total or work.total.percent < 100)
        self.first_shown = next(lacking, works[0])

    @property
    def is_worth_a_look(self) -> bool:
        is_low = self.total and self.total.percent <= LOW_PERCENT
        return self.is_from_checks and (is_low or any(work.is_empty for work in self.works))

    @property
    def names(self) -> list[str]:
        """Return all by which the table finds the student."""
        student = self.report.student
        listed = [text for one in student.members for text in (one.name, one.id, *one.other_ids)]
        return [student.shown, student.person.name, student.person.id, *student.aliases, *listed]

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


class ClassView:
    def __init__(self, assignments: Sequence[Assignment], reports: Sequence[Report]) -> None:
        reports = sorted(reports, key=lambda report: report.student.shown.casefold())
        self.problems = [
            ProblemView(number, one, rows_of(reports, one.name), len(assignments) > 1)
            for number, one in enumerate(assignments, start=1)
        ]
        self.students = [
            StudentView(report, [one.works[report.rows[one.name]] for one in self.problems])
            for report in reports
        ]
        self.size = sum(len(one.marks) or 1 for one in self.students)  # Each member counts
        self.grades = [grade for one in self.students for grade in one.grades]
        self.scales = {one.grade.most for one in reports}  # Each section may have its own
        self.has_own_scale = any(one.is_settled or one.grade != one.total for one in self.students)

        self.open = [one for one in self.students if one.is_open]
        self.decided = [one for one in self.students if one.is_settled and not one.is_open]
        self.noted = [one for one in self.students if one.is_from_checks and one.noted]
        self.low = [one for one in self.students if one.is_worth_a_look]

        causes = [(one, *item) for one in self.problems for item in one.groups.items()]
        causes.sort(key=lambda cause: len(cause[2].members), reverse=True)
        self.top_causes = causes[:TOP_CAUSES]

    @property
    def median(self) -> Score:
        most = self.grades[0].most
        points = [one.points if one.most == most else one.scaled(most) for one in self.grades]
        return Score(median(points), most)

    def spread(self, problem: ProblemView) -> tuple[int, list[float], int]:
        """Return how many were graded, their quartiles in percent, and how many left it out.

        Only the students who are listed and not excused count.
        """
        works = [
            student.works[problem.number - 1]
            for student in self.students
            if not all(mark.grade.is_excused for mark in student.marks)
        ]
        percents = [work.total.percent for work in works if work.total]
        quartiles = quantiles(percents, method="inclusive") if percents[1:] else percents * 3
        return len(percents), quartiles, sum(work.status == "left out" for work in works)
