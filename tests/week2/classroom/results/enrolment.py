"""Put together one row for each student: graded now, kept from before, or missing."""

from bisect import insort
from collections.abc import Sequence
from dataclasses import replace

from ...engine.runner import Runner
from ...engine.shared.text import visible
from ..gradebook.roster import Member, Roster, match
from ..intake.download import SITES, Download
from ..intake.names import FileNames, distinct
from ..intake.submissions import Person, Submission
from .grading import Grader, Result
from .records import Settings, differences, make_row, mark_unmatched
from .rows import MISSING, Student, pair
from .summary import titled


class Enrolment:
    """The students of a run. Call keep, add and call_roll in this order."""

    def __init__(self, graders: Sequence[Grader], settings: Settings) -> None:
        self.graders, self.settings = graders, settings
        self.students: list[Student] = []
        self.roster: Roster | None = None
        self.owners: dict[Member, Student] = {}  # Whose score goes into a member's row
        self.waiting: list[Submission] = []  # In the download, and without a row
        self.other_flags: list[str] = []  # Those in which the kept rows differ from this run
        self.olds: dict[Submission, Student] = {}
        self.names: set[str] = set()
        self.file_names = FileNames()

    def keep(
        self, earlier: Sequence[Student], download: Download, chosen: Sequence[Submission]
    ) -> None:
        """Take over an earlier run's students, but for the missing and the chosen."""
        olds = [replace(student) for student in earlier if not student.has(MISSING)]
        self.olds = pair(download.submissions, olds)
        self.waiting = [
            one for one in download.submissions if one not in self.olds and one not in chosen
        ]
        for old in olds:
            self.names.add(old.name)
            self.file_names.reserve(old.stem)
            if old.id and not old.site and download.layout in SITES:
                old.site = download.layout  # The first release recorded neither this nor uploads
        for submission, old in self.olds.items():
            old.upload = old.upload or choose_upload(submission, [])

        replaced = {self.olds.get(submission) for submission in chosen}
        self.students = [old for old in olds if old not in replaced]
        rows = [row for student in self.students for row in student.rows.values()]
        flags = {flag for row in rows for flag in differences(row.record, self.settings)}
        self.other_flags = sorted(flags)

    def add(self, submission: Submission, results: Sequence[Result]) -> None:
        """Add a student who was graded, under the name of any old row of theirs."""
        student = Student(visible(submission.name), visible(submission.id), submission.site)
        student.aliases = list(map(visible, submission.aliases))
        student.upload = choose_upload(submission, [one.path for one in results if one.path])
        if submission in self.olds:
            student = inherit(student, self.olds[submission])
        notes = ["late", *submission.notes] if submission.late else submission.notes
        results = [replace(result, notes=notes + result.notes) for result in results]
        self.enter(student, results, submission.late)

    def call_roll(self, roster: Roster) -> None:
        """Match the work to the roster, and add a row for each member who has none."""
        self.roster = roster
        problems = [grader.assignment.name for grader in self.graders]
        matching = match(roster, [*self.students, *self.waiting], problems)
        for member in roster.members:
            owner = matching.owners.get(member)
            if isinstance(owner, Student):
                self.owners[member] = owner
            elif owner is None:
                self.add_missing(member, matching.doubts.get(member, []))
        unmatched = set(self.unmatched())
        for student in self.students:
            for row in student.rows.values():
                mark_unmatched(row.record, student in unmatched)

    def add_missing(self, member: Member, doubts: Sequence[Person]) -> None:
        names = " or ".join(person.name for person in doubts)
        note = f"cannot tell whether {names} is theirs" if doubts else "nothing handed in"
        student = Student(visible(" ".join(member.name.split())), visible(member.id))
        results = [grader.without_checks(MISSING, note, Runner()) for grader in self.graders]
        self.enter(student, results, late=False)

    def unmatched(self) -> list[Student]:
        owned = set(self.owners.values())
        handed_in = [student for student in self.students if not student.has(MISSING)]
        return [student for student in handed_in if self.roster and student not in owned]

    def enter(self, student: Student, results: Sequence[Result], late: bool) -> None:
        if not student.stem:
            student.name = distinct(student.name, student.id, self.names)
            student.stem = self.file_names.give(student.name)
        for grader, result in zip(self.graders, results, strict=True):
            name, script = grader.assignment.name, grader.assignment.script
            student.rows[name] = make_row(student, name, script, result, self.settings, late)
        insort(self.students, student, key=lambda one: (one.name.casefold(), one.name))

    def describe(self) -> list[list[str]]:
        """Return the paragraphs on who has no work, whose work has no owner, and mixed flags."""
        missing = []
        for student in self.students:
            if student.has(MISSING):
                note = next(iter(student.rows.values())).record["note"]
                missing.append(f"{student.name}: {note}")
        unmatched = [
            f"{one.name} (id {one.id})" if one.id else one.name for one in self.unmatched()
        ]
        warning = f"Warning: the rows that were kept had another {' and '.join(self.other_flags)}"
        return [
            titled("Missing", missing),
            titled("Matches nobody on the roster, so is not in the gradebook", unmatched),
            titled("In the download, but not graded yet", [one.name for one in self.waiting]),
            [warning] if self.other_flags else [],
        ]


def inherit(student: Student, old: Student) -> Student:
    """Return student as the successor of old. Work sent by another way keeps the site's id."""
    student = replace(student, name=old.name, stem=old.stem, upload=student.upload or old.upload)
    if old.id and not student.id:
        return replace(student, id=old.id, site=old.site, aliases=old.aliases)
    return student


def choose_upload(submission: Submission, graded: Sequence[str]) -> str:
    """Return the upload that holds the first of the graded paths, or else the likeliest."""
    uploads = sorted(submission.uploads, key=lambda name: not name.lower().endswith(".py"))
    holders = [name for path in graded for name in uploads if name in path.split("/")]
    return visible(next(iter(holders + uploads), ""))
