"""What the outputs show: a row for each student and problem, and a report for each student."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

from ...engine.shared.files import File
from ...engine.shared.text import visible
from ...explain.report import possible, total
from ...model import Failure, Verdict
from ..records import GRADED, Grade, Result
from ..sheets.roster import Member
from .index import Student
from .scores import Score

UNMATCHED = "matches nobody on the roster"


class FailedCheck(NamedTuple):
    verdict: Verdict
    failure: Failure


@dataclass(frozen=True, eq=False, kw_only=True)
class Row(Result):
    """A student's result on one problem. Its paths start beside results.json."""

    student: Student
    script: str
    upload: str = ""  # The name of the file as which the site gives feedback back
    unmatched: bool = False
    passes_over: bool = False  # Other work that came in this run's downloads

    @property
    def shown(self) -> str:
        return self.student.shown

    @property
    def feedback_path(self) -> str:
        return f"feedback/{self.student.stem}.txt"

    @property
    def code_path(self) -> str | None:
        return f"code/{self.student.stem}/{self.script}" if self.script in self.code else None

    @property
    def other_code(self) -> list[str]:
        return [name for name in self.code if name != self.script]

    @property
    def copies(self) -> dict[str, File]:
        """Return the files in code/ by their paths, the script first."""
        names = sorted(self.code, key=lambda name: name != self.script)
        return {f"code/{self.student.stem}/{name}": self.code[name] for name in names}

    @property
    def note(self) -> str:
        return visible("; ".join([*self.notes, UNMATCHED] if self.unmatched else self.notes))

    @cached_property
    def score(self) -> Score:
        return Score(total(self.verdicts), possible(self.verdicts))

    @cached_property
    def steps(self) -> dict[str, Score]:
        by_step = defaultdict(list)
        for verdict in self.verdicts:
            by_step[verdict.step].append(verdict)
        return {step: Score(total(own), possible(own)) for step, own in by_step.items() if step}

    @cached_property
    def failed(self) -> list[FailedCheck]:
        """Return the checks that ran and failed."""
        ran = [verdict for verdict in self.verdicts if not verdict.blocker]
        return [FailedCheck(verdict, verdict.failure) for verdict in ran if verdict.failure]

    @cached_property
    def crashed(self) -> list[Verdict]:
        """Return the checks of a pack that neither passed nor failed, as they raised an error."""
        return [one for one in self.verdicts if one.failure and one.failure.id == "check50_error"]


def total_of(rows: Mapping[str, Row]) -> Score | None:
    """Return the sum, if the checks gave it. A problem that is left out of a set counts 0."""
    if {row.status for row in rows.values() if not row.left_out} != {GRADED}:
        return None
    scores = [row.score for row in rows.values()]
    return Score(sum(one.points for one in scores), sum(one.most for one in scores))


@dataclass(frozen=True, eq=False)
class Report:
    """All about one student. The members of a group can have grades of their own."""

    student: Student
    rows: Mapping[str, Row]  # By the problem's name
    grade: Grade
    members: Mapping[Member, Grade] = field(default_factory=dict)  # Their rows of the gradebook
    decision_name: str = ""  # What names this student, and no other, in decisions.csv

    @property
    def total(self) -> Score | None:
        return total_of(self.rows)

    @property
    def is_set(self) -> bool:
        return len(self.rows) > 1

    @property
    def is_group(self) -> bool:
        return len(self.members) > 1

    @property
    def is_decided(self) -> bool:
        """Return whether decisions.csv says anything of the student, or of a group's member."""
        return any(grade.decision for grade in (self.grade, *self.members.values()))

    def has(self, status: str) -> bool:
        return any(row.status == status for row in self.rows.values())


def rows_of(reports: Sequence[Report], problem: str) -> list[Row]:
    return [report.rows[problem] for report in reports]
