"""Arrange one problem as the page shows it: its causes, and each student's work."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from urllib.parse import quote_plus

from ....catalog import Assignment
from ....engine.shared.files import File
from ....engine.shared.text import decode
from ....model import Failure, Verdict
from ...grading.causes import Group, group_by_cause
from ...grading.fingerprints import fingerprint
from ...grading.rows import Row
from ...grading.scores import Score
from ...records import GRADED, MISSING
from ...store.contents import digest
from .listings import Listing
from .scripts import find_identical

MOST_BYTES = 2 * 1024**2  # Of a file that is read as text
MOST_FILES = 10  # Whose code is shown


@dataclass(eq=False)
class WorkView:
    """What one student handed in for one problem."""

    problem: "ProblemView"
    row: Row
    listings: dict[str, Listing] = field(default_factory=dict)  # By their paths in code/
    causes: list[str] = field(default_factory=list)  # The addresses of its groups
    is_empty: bool = False  # Its files hold nothing but blank space

    @cached_property
    def address(self) -> str:
        return f"{address_of(self.row)}/{self.problem.number}"

    @property
    def listing(self) -> Listing | None:
        """Return the script's, to which the lines of failures refer."""
        return self.listings.get(self.row.code_path or "")

    def path_to(self, file: str) -> str:
        return f"{self.problem.name}/{file}" if self.problem.is_in_set else file

    @property
    def is_left_out(self) -> bool:
        """Return whether the student handed in other problems of the set, and not this one."""
        is_absent = self.row.left_out and self.row.status not in (GRADED, MISSING)
        return self.problem.is_in_set and is_absent

    @property
    def status(self) -> str:
        return "left out" if self.is_left_out else self.row.status

    @property
    def tags(self) -> list[str]:
        """Return the status, and whatever else the table can be filtered by."""
        flags = {"late": self.row.late, "renamed": self.row.renamed}
        return [self.status, *(flag for flag in flags if flags[flag])]

    @property
    def total(self) -> Score | None:
        return self.row.score if self.row.status == GRADED else None

    @property
    def steps(self) -> dict[str, Score]:
        return self.row.steps if self.total else {}

    @cached_property
    def failures(self) -> list[Verdict]:
        """Return the checks that failed, and those of a pack that crashed."""
        return [one for one in self.row.verdicts if one.passed is False or one in self.row.crashed]

    @cached_property
    def skipped(self) -> dict[str, list[Verdict]]:
        """Return the checks that did not run, by the description of the one that stopped them."""
        by_name = {verdict.check.name: verdict for verdict in self.row.verdicts}
        skipped: dict[str, list[Verdict]] = {}
        for verdict in self.row.verdicts:
            if verdict.blocker and verdict not in self.row.crashed:
                blocker = by_name.get(verdict.blocker, verdict)
                while blocker.check.after in by_name and blocker not in self.failures:
                    blocker = by_name[blocker.check.after]
                skipped.setdefault(blocker.check.description, []).append(verdict)
        return skipped

    @cached_property
    def start(self) -> int:
        """Return the line to begin reading at: in a long script, most lines are the starter's."""
        if not self.listing:
            return 1
        function = self.row.failed[0].failure.function if self.row.failed else ""
        return min(self.listing.own_lines(function, self.problem.starter), default=1)

    def line_of(self, failure: Failure) -> int | None:
        return self.listing.marked_line(failure) if self.listing else None

    @cached_property
    def marks(self) -> set[int]:
        named = [line for _, one in self.row.failed for line in (one.line, *one.noted_lines)]
        return set(filter(None, named))


class ProblemView:
    """One problem of the page, with all that was found out about its class."""

    def __init__(
        self, number: int, assignment: Assignment, rows: Sequence[Row], is_in_set: bool
    ) -> None:
        self.number, self.is_in_set = number, is_in_set
        self.name, self.colored = assignment.name, assignment.definition.colored
        self.wanted = " and ".join(assignment.names_to_hand_in or [assignment.script])
        self.starter = Listing(assignment.starter)
        self.works = {address_of(row): WorkView(self, row) for row in rows}
        self.identical = find_identical(self.read_code(), assignment.starter, assignment.source)

        # A cause keeps its address when a regrade changes its rank
        groups = group_by_cause(rows)
        self.groups = {f"cause-{fingerprint([self.name, one.key])[:8]}": one for one in groups}
        for address, group in self.groups.items():
            for row in group.members:
                self.work_of(row).causes.append(address)

    def read_code(self) -> Iterator[tuple[Row, str]]:
        """Yield each student's code and keep its listings, so that one is held whole at a time."""
        for work in self.works.values():
            texts = {path: text_to_show(file) for path, file in work.row.copies.items()}
            shown = [
                path for path in texts if path == work.row.code_path or "\0" not in texts[path]
            ]
            work.listings = {path: Listing(texts[path], path) for path in shown[:MOST_FILES]}
            if texts:
                work.is_empty = not any(text.strip() for text in texts.values())
                yield work.row, "\n".join(texts.values())

    def work_of(self, row: Row) -> WorkView:
        return self.works[address_of(row)]

    def address_of(self, row: Row) -> str:
        """Return where a student's name leads: to their view or, in a set, to this part of it."""
        return self.work_of(row).address if self.is_in_set else address_of(row)

    @cached_property
    def steps(self) -> dict[str, Score]:
        """Return each step that anyone was graded on, with one student's score for it."""
        return {step: score for work in self.works.values() for step, score in work.steps.items()}

    def name_of(self, group: Group) -> str:
        """Return what names a group, and no other, in decisions.csv."""
        is_shared = sum(one.cause == group.cause for one in self.groups.values()) > 1
        name = group.exact_name if is_shared or group.cause == "late" else group.cause
        return f"all {self.name}/{name}" if self.is_in_set else f"all {name}"

    def choose_example(self, group: Group) -> Row:
        """Return the clearest member: one with a line to point at, and little else wrong."""

        def obscurity(row: Row) -> tuple[bool, bool, int]:
            work = self.work_of(row)
            return not work.listing, not work.line_of(group.members[row].failure), len(row.failed)

        return min(group.members, key=obscurity)


def address_of(row: Row) -> str:
    """Return a student's place on the page, which stays the same when others come and go."""
    return "student-" + quote_plus(row.student.key, errors="backslashreplace")


def text_to_show(file: File) -> str:
    """Return a file's text. A large one that is not Python is known by its digest alone."""
    is_large = file.size > MOST_BYTES and not file.path.endswith(".py")
    return f"\0{digest(file.read())}" if is_large else decode(file.read())
