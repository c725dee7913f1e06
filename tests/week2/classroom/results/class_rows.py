"""Put together one row for each student: graded now, kept from before, or missing."""

from bisect import insort
from collections.abc import Mapping, Sequence
from dataclasses import asdict, replace

from ...engine.judging.credit import RULE
from ...engine.shared.text import visible
from ...model import Problem
from ..gradebook.roster import Member, Roster, match
from ..intake.download import SITES
from ..intake.names import FileNames, distinct
from ..intake.submissions import Person, Submission
from .grading import without_checks
from .outputs import to_feedback
from .rows import GRADED, MISSING, Row, Settings, Student, pair


class ClassRows:
    """The students of a run, with their rows. Call keep, add and match_roster in this order."""

    def __init__(self, problems: Mapping[str, Problem], settings: Settings) -> None:
        self.problems, self.settings = problems, settings
        self.students: list[Student] = []
        self.roster: Roster | None = None
        self.owners: dict[Member, Student] = {}  # Whose score goes into a member's row
        self.waiting: list[Submission] = []  # In the download, and without a row
        self.other_flags: list[str] = []  # Those in which the kept rows differ from this run
        self.outdated: list[str] = []  # The students whose kept rows an older rule scored
        self.olds: dict[Submission, Student] = {}
        self.names: set[str] = set()
        self.file_names = FileNames()

    def keep(
        self,
        earlier: Sequence[Student],
        submissions: Sequence[Submission],
        chosen: Sequence[Submission],
        layout: str,
    ) -> None:
        """Take over an earlier run's students, but for the missing and the chosen."""
        olds = [replace(student) for student in earlier if not student.has(MISSING)]
        self.olds = pair(submissions, olds)
        self.waiting = [one for one in submissions if one not in self.olds and one not in chosen]
        for old in olds:
            self.names.add(old.name)
            self.file_names.reserve(old.stem)
            if old.id and not old.site and layout in SITES:
                old.site = layout  # The first release recorded neither this nor uploads
        for submission, old in self.olds.items():
            old.upload = old.upload or choose_upload(submission, [])

        replaced = {self.olds.get(submission) for submission in chosen}
        self.students = [old for old in olds if old not in replaced]
        rows = [row for student in self.students for row in student.rows.values()]
        flags = {flag for row in rows for flag in differing_flags(row, self.settings)}
        self.other_flags = sorted(flags)
        outdated = [row.student for row in rows if row.status == GRADED and row.rule < RULE]
        self.outdated = list(dict.fromkeys(outdated))

    def add(self, submission: Submission, rows: Sequence[Row]) -> None:
        """Add a student who was graded, under the name of any old row of theirs."""
        student = Student(visible(submission.name), visible(submission.id), submission.site)
        student.aliases = list(map(visible, submission.aliases))
        student.upload = choose_upload(submission, [row.path for row in rows if row.path])
        if submission in self.olds:
            student = inherit(student, self.olds[submission])
        notes = ["late", *submission.notes] if submission.late else submission.notes
        self.enter(
            student, [replace(row, notes=notes + row.notes, late=submission.late) for row in rows]
        )

    def match_roster(self, roster: Roster) -> None:
        """Match the work to the roster, and add a row for each member who has none."""
        self.roster = roster
        matching = match(roster, [*self.students, *self.waiting], list(self.problems))
        for member in roster.members:
            owner = matching.owners.get(member)
            if isinstance(owner, Student):
                self.owners[member] = owner
            elif owner is None:
                self.add_missing(member, matching.doubts.get(member, []))
        unmatched = set(self.unmatched())
        for student in self.students:
            for row in student.rows.values():
                row.unmatched = student in unmatched

    def add_missing(self, member: Member, doubts: Sequence[Person]) -> None:
        names = " or ".join(person.name for person in doubts)
        note = f"cannot tell whether {names} is theirs" if doubts else "nothing handed in"
        student = Student(visible(" ".join(member.name.split())), visible(member.id))
        self.enter(student, [without_checks(one, MISSING, note) for one in self.problems.values()])

    def unmatched(self) -> list[Student]:
        owned = set(self.owners.values())
        handed_in = [student for student in self.students if not student.has(MISSING)]
        return [student for student in handed_in if self.roster and student not in owned]

    def enter(self, student: Student, rows: Sequence[Row]) -> None:
        if not student.stem:
            student.name = distinct(student.name, student.id, self.names)
            student.stem = self.file_names.give(student.name)
        for (name, problem), row in zip(self.problems.items(), rows, strict=True):
            row.student, row.id, row.settings = student.name, student.id, self.settings
            row.feedback, row.feedback_path = to_feedback(name, row), f"feedback/{student.stem}.txt"
            if row.code is not None:
                row.code_path = f"code/{student.stem}/{problem.script}"
            student.rows[name] = row
        insort(self.students, student, key=lambda one: (one.name.casefold(), one.name))


def differing_flags(row: Row, settings: Settings) -> list[str]:
    """Return the flags in which the run that graded row is known to differ from settings."""
    if row.settings:
        theirs = asdict(row.settings)
        return [f"--{flag}" for flag, value in asdict(settings).items() if theirs[flag] != value]
    was_private = any(verdict.check.name.startswith("private_") for verdict in row.verdicts)
    return ["--private"] if was_private != bool(settings.private) else []


def inherit(student: Student, old: Student) -> Student:
    """Return student as the successor of old. Work sent by another way keeps the site's id."""
    student = replace(student, name=old.name, stem=old.stem, upload=student.upload or old.upload)
    if old.id and not student.id:
        return replace(student, id=old.id, site=old.site, aliases=old.aliases)
    return student


def choose_upload(submission: Submission, graded: Sequence[str]) -> str:
    """Return the upload that holds the first of the graded paths, or else the likeliest."""
    uploads = sorted(submission.uploads, key=lambda name: not name.lower().endswith(".py"))
    holders = [name for path in graded for name in uploads if visible(name) in path.split("/")]
    return visible(next(iter(holders + uploads), ""))
