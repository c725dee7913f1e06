"""Arrange one problem as the page shows it: each student's work, the causes, and equal scripts."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from urllib.parse import quote, quote_plus

from ....catalog import Assignment
from ....catalog.markers import MARKER
from ....engine.shared.files import File
from ....engine.shared.text import decode
from ....model import Verdict
from ...grading.causes import Group, group_by_cause, is_untouched
from ...grading.rows import Row
from ...records import GRADED, MISSING
from ...store.contents import digest, fingerprint
from .listings import Listing

MOST_BYTES = 2 * 1024**2  # Of a file that is read as text
MOST_FILES = 10  # Whose code is shown


class WorkView:
    """What one student handed in for one problem."""

    def __init__(self, problem: "ProblemView", row: Row) -> None:
        self.problem, self.row = problem, row
        self.total = row.score if row.status == GRADED else None
        self.steps = row.steps if self.total else {}
        self.causes: list[str] = []  # The addresses of its groups

        # A student's place on the page stays the same when others come and go
        self.student_address = "student-" + quote_plus(row.student.key, errors="backslashreplace")
        self.address = f"{self.student_address}/{problem.number}"
        self.target = self.address if problem.is_in_set else self.student_address  # Of their name

        # Left out means that the student handed in other problems of the set, and not this one
        is_absent = row.left_out and row.status not in (GRADED, MISSING)
        self.status = "left out" if problem.is_in_set and is_absent else row.status
        flags = {"late": row.late, "renamed": row.renamed}
        self.tags = [self.status, *(flag for flag in flags if flags[flag])]

        # Only the listings are kept, so that one student's files are held whole at a time
        texts = {path: text_to_show(file) for path, file in row.copies.items()}
        shown = [path for path in texts if path == row.code_path or "\0" not in texts[path]]
        self.listings = {
            path: Listing(texts[path], path, problem.starter) for path in shown[:MOST_FILES]
        }
        self.script = self.listings.get(row.code_path or "", Listing(""))
        self.is_empty = bool(texts) and not any(text.strip() for text in texts.values())
        self.digest = digest_of("\n".join(texts.values()))

    def link_to(self, path: str) -> str:
        """Return the address of one of its files. No name can make it lead to a host."""
        folder = f"{self.problem.name}/" if self.problem.is_in_set else ""
        return "./" + quote(folder + path, errors="backslashreplace")

    @property
    def failures(self) -> list[Verdict]:
        """Return the checks that failed, and those of a pack that crashed."""
        return [one for one in self.row.verdicts if one.passed is False or one in self.row.crashed]

    @property
    def skipped(self) -> dict[str, list[Verdict]]:
        """Return the checks that did not run, by the description of the one that stopped them."""
        by_name = {verdict.check.name: verdict for verdict in self.row.verdicts}
        skipped = defaultdict(list)
        for verdict in self.row.verdicts:
            if verdict.blocker and verdict not in self.row.crashed:
                skipped[by_name.get(verdict.blocker, verdict).check.description].append(verdict)
        return skipped

    @property
    def start(self) -> int:
        """Return the line to begin reading at: in a long script, most lines are the starter's."""
        function = self.row.failed[0].failure.function if self.row.failed else ""
        return min(self.script.own_lines(function), default=1)

    @property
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
        self.starter = set(assignment.starter.split("\n"))
        self.works = {row: WorkView(self, row) for row in rows}
        self.like_finished, self.like_each_other = self.find_identical(assignment)

        # Each step that anyone was graded on, with one student's score for it
        self.steps = {step: one for work in self.works.values() for step, one in work.steps.items()}

        # A cause keeps its address when a regrade changes its rank
        groups = group_by_cause(rows)
        self.groups = {f"cause-{fingerprint([self.name, one.key])[:8]}": one for one in groups}
        self.uses = Counter(["late", *(group.cause.casefold() for group in groups)])
        for address, group in self.groups.items():
            for row in group.members:
                self.works[row].causes.append(address)

    def find_identical(self, assignment: Assignment) -> tuple[list[Row], list[list[Row]]]:
        """Return who handed in the finished script, and the groups that have another in common.

        The starter and an empty file are nobody's work.
        """
        no_work = {digest_of(assignment.starter), digest_of("")}
        unmarked = [line for line in assignment.source.split("\n") if not MARKER.fullmatch(line)]
        finished = {digest_of(assignment.source), digest_of("\n".join(unmarked))} - no_work
        copies, by_digest = [], defaultdict(list)
        for row, work in self.works.items():
            if work.digest in finished:
                copies.append(row)
            elif work.digest not in no_work and not is_untouched(row):
                by_digest[work.digest].append(row)
        groups = [rows for rows in by_digest.values() if len(rows) > 1]
        return copies, sorted(groups, key=len, reverse=True)

    def name_of(self, group: Group) -> str:
        """Return what names a group, and no other, in decisions.csv."""
        name = group.cause if self.uses[group.cause.casefold()] == 1 else group.exact_name
        return f"all {self.name}/{name}" if self.is_in_set else f"all {name}"

    def choose_example(self, group: Group) -> WorkView:
        """Return the clearest member: one with a line to point at, and little else wrong."""

        def obscurity(row: Row) -> tuple[bool, bool, int]:
            numbers = self.works[row].script.numbers
            return not numbers, group.members[row].failure.line not in numbers, len(row.failed)

        return self.works[min(group.members, key=obscurity)]


def text_to_show(file: File) -> str:
    """Return a file's text. A large one that is not Python is known by its digest alone."""
    is_large = file.size > MOST_BYTES and not file.path.endswith(".py")
    return f"\0{digest(file.read())}" if is_large else decode(file.read())


def digest_of(text: str) -> str:
    return digest(text.rstrip().encode(errors="backslashreplace"))
