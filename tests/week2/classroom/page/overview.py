"""Arrange a class's records as the page shows them: by problem, and by student."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from urllib.parse import quote_plus

from ...engine.shared.text import decode
from ..results.causes import (
    Group,
    Member,
    Record,
    Result,
    called_function,
    failures,
    group_by_cause,
    lines_named,
)
from ..results.scores import Score, score_of, step_scores, total_of
from .listings import Listing
from .scripts import find_identical


@dataclass(frozen=True)
class Sheet:
    """A graded problem. Students are as in results.json, and code maps their "code" to bytes.

    Their paths start beside the page or, in a set, in the folder that has the problem's name.
    """

    name: str
    script: str
    starter: str
    finished: str
    students: Sequence[Record]
    code: Mapping[str, bytes]


@dataclass(eq=False)
class Work:
    """What one student handed in for one problem."""

    topic: "Topic"
    record: Record
    listing: Listing | None = None
    causes: list[int] = field(default_factory=list)  # The numbers of its groups, from 1

    @cached_property
    def address(self) -> str:
        return f"{address_of(self.record)}/{self.topic.number}"

    @property
    def tags(self) -> list[str]:
        """Return the status, and whatever else the table can be filtered by."""
        flags = [flag for flag in ("late", "renamed") if self.record.get(flag)]
        return [self.record["status"], *flags]

    @property
    def total(self) -> Score | None:
        return score_of(self.record)

    @cached_property
    def steps(self) -> dict[str, Score]:
        return step_scores(self.record)

    @cached_property
    def failures(self) -> list[Result]:
        return failures(self.record)

    @property
    def base(self) -> str:
        """Return which script of ours to fold against: the starter, unless it is far worse."""
        lines = set(self.listing.lines) if self.listing else set()
        starter, finished = (len(lines & ours.places.keys()) for ours in self.topic.ours.values())
        return "finished" if finished > starter + len(lines) / 4 else "starter"

    @cached_property
    def start(self) -> int:
        """Return the line to begin reading at: in a long script, most lines are the starter's."""
        if not self.listing:
            return 1
        function = called_function(self.failures[0]) if self.failures else ""
        return min(self.listing.own_lines(function, self.topic.ours["starter"]), default=1)

    def line_of(self, result: Result) -> int | None:
        return self.listing.marked_line(result) if self.listing else None

    @cached_property
    def marks(self) -> set[int]:
        count = len(self.listing.lines) if self.listing else 0
        return {line for result in self.failures for line in lines_named(result) if line <= count}


class Topic:
    """One problem of the page, with all that was found out about its class."""

    def __init__(self, number: int, sheet: Sheet, is_in_set: bool) -> None:
        self.number = number
        self.sheet = sheet
        self.is_in_set = is_in_set
        self.ours = {"starter": Listing(sheet.starter), "finished": Listing(sheet.finished)}
        self.works = {address_of(record): Work(self, record) for record in sheet.students}
        self.identical = find_identical(self.read_scripts(), sheet.starter, sheet.finished)
        self.groups = group_by_cause(sheet.students)
        for place, group in enumerate(self.groups, start=1):
            for member in group.members:
                self.work_of(member.record).causes.append(place)

    def read_scripts(self) -> Iterator[tuple[Record, str]]:
        """Yield each script and keep its listing, so that only one is held whole at a time."""
        for work in self.works.values():
            path = work.record.get("code")
            script = self.sheet.code.get(path) if path else None
            if script is not None:
                text = decode(script)
                work.listing = Listing(text)
                yield work.record, text

    def work_of(self, record: Record) -> Work:
        return self.works[address_of(record)]

    def address_of(self, record: Record) -> str:
        """Return where a student's name leads: to their view or, in a set, to this part of it."""
        return self.work_of(record).address if self.is_in_set else address_of(record)

    @cached_property
    def steps(self) -> dict[str, Score]:
        """Return each step that anyone was graded on, with one student's score for it."""
        return {step: score for work in self.works.values() for step, score in work.steps.items()}

    def choose_example(self, group: Group) -> Member:
        """Return the clearest member: one with a line to point at, and little else wrong."""

        def obscurity(member: Member) -> tuple[bool, bool, int]:
            work = self.work_of(member.record)
            return not work.listing, not work.line_of(member.result), len(work.failures)

        return min(group.members, key=obscurity)


@dataclass
class Student:
    """One student's work on every problem of the page."""

    address: str
    works: list[Work] = field(default_factory=list)

    @property
    def record(self) -> Record:
        return self.works[0].record

    @property
    def tags(self) -> list[str]:
        return list(dict.fromkeys(tag for work in self.works for tag in work.tags))

    @property
    def total(self) -> Score | None:
        return total_of([work.record for work in self.works])


def address_of(record: Record) -> str:
    """Return a student's place on the page, which stays the same when others come and go."""
    parts = [record["student"], record["id"]] if record["id"] else [record["student"]]
    return "student-" + ",".join(quote_plus(part, errors="backslashreplace") for part in parts)


def gather_students(topics: Sequence[Topic]) -> list[Student]:
    students: dict[str, Student] = {}
    for topic in topics:
        for address, work in topic.works.items():
            students.setdefault(address, Student(address)).works.append(work)
    return list(students.values())
