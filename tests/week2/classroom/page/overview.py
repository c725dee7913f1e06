"""Arrange a class's rows as the page shows them: by problem, and by student."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from urllib.parse import quote_plus

from ...engine.shared.text import decode
from ...model import Failure
from ..results.causes import Group, group_by_cause
from ..results.rows import GRADED, Row, total_of
from ..results.scores import Score
from .listings import Listing
from .scripts import find_identical


@dataclass(frozen=True)
class GradedProblem:
    """The rows' paths start beside the page or, in a set, in a folder with the problem's name."""

    name: str
    script: str
    starter: str
    finished: str
    rows: Sequence[Row]


@dataclass(eq=False)
class WorkView:
    """What one student handed in for one problem."""

    problem: "ProblemView"
    row: Row
    listing: Listing | None = None
    causes: list[int] = field(default_factory=list)  # The numbers of its groups, from 1

    @cached_property
    def address(self) -> str:
        return f"{address_of(self.row)}/{self.problem.number}"

    @property
    def tags(self) -> list[str]:
        """Return the status, and whatever else the table can be filtered by."""
        flags = {"late": self.row.late, "renamed": self.row.renamed}
        return [self.row.status, *(flag for flag in flags if flags[flag])]

    @property
    def total(self) -> Score | None:
        return self.row.score if self.row.status == GRADED else None

    @property
    def steps(self) -> dict[str, Score]:
        return self.row.steps if self.total else {}

    @property
    def base(self) -> str:
        """Return which script of ours to fold against: the starter, unless it is far worse."""
        lines = set(self.listing.lines) if self.listing else set()
        starter, finished = (len(lines & ours.places.keys()) for ours in self.problem.ours.values())
        return "finished" if finished > starter + len(lines) / 4 else "starter"

    @cached_property
    def start(self) -> int:
        """Return the line to begin reading at: in a long script, most lines are the starter's."""
        if not self.listing:
            return 1
        function = self.row.failed[0].failure.function if self.row.failed else ""
        return min(self.listing.own_lines(function, self.problem.ours["starter"]), default=1)

    def line_of(self, failure: Failure) -> int | None:
        return self.listing.marked_line(failure) if self.listing else None

    @cached_property
    def marks(self) -> set[int]:
        count = len(self.listing.lines) if self.listing else 0
        named = [line for _, one in self.row.failed for line in (one.line, *one.noted_lines)]
        return {line for line in named if line and line <= count}


class ProblemView:
    """One problem of the page, with all that was found out about its class."""

    def __init__(self, number: int, graded: GradedProblem, is_in_set: bool) -> None:
        self.number = number
        self.name, self.script, self.rows = graded.name, graded.script, graded.rows
        self.is_in_set = is_in_set
        self.ours = {"starter": Listing(graded.starter), "finished": Listing(graded.finished)}
        self.works = {address_of(row): WorkView(self, row) for row in self.rows}
        self.identical = find_identical(self.read_scripts(), graded.starter, graded.finished)
        self.groups = group_by_cause(self.rows)
        for place, group in enumerate(self.groups, start=1):
            for row in group.members:
                self.work_of(row).causes.append(place)

    def read_scripts(self) -> Iterator[tuple[Row, str]]:
        """Yield each script and keep its listing, so that only one is held whole at a time."""
        for work in self.works.values():
            if work.row.code is not None:
                text = decode(work.row.code)
                work.listing = Listing(text)
                yield work.row, text

    def work_of(self, row: Row) -> WorkView:
        return self.works[address_of(row)]

    def address_of(self, row: Row) -> str:
        """Return where a student's name leads: to their view or, in a set, to this part of it."""
        return self.work_of(row).address if self.is_in_set else address_of(row)

    @cached_property
    def steps(self) -> dict[str, Score]:
        """Return each step that anyone was graded on, with one student's score for it."""
        return {step: score for work in self.works.values() for step, score in work.steps.items()}

    def choose_example(self, group: Group) -> Row:
        """Return the clearest member: one with a line to point at, and little else wrong."""

        def obscurity(row: Row) -> tuple[bool, bool, int]:
            work = self.work_of(row)
            return not work.listing, not work.line_of(group.members[row].failure), len(row.failed)

        return min(group.members, key=obscurity)


@dataclass
class StudentView:
    """One student's work on every problem of the page."""

    address: str
    works: list[WorkView] = field(default_factory=list)

    @property
    def row(self) -> Row:
        return self.works[0].row

    @property
    def tags(self) -> list[str]:
        return list(dict.fromkeys(tag for work in self.works for tag in work.tags))

    @property
    def total(self) -> Score | None:
        return total_of([work.row for work in self.works])


def address_of(row: Row) -> str:
    """Return a student's place on the page, which stays the same when others come and go."""
    parts = [row.student, row.id] if row.id else [row.student]
    return "student-" + ",".join(quote_plus(part, errors="backslashreplace") for part in parts)


def gather_students(problems: Sequence[ProblemView]) -> list[StudentView]:
    students: dict[str, StudentView] = {}
    for problem in problems:
        for address, work in problem.works.items():
            students.setdefault(address, StudentView(address)).works.append(work)
    return list(students.values())
