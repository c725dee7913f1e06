"""Put together one row for each student: graded now, kept from before, or missing."""

from bisect import insort
from collections.abc import Mapping, Sequence
from copy import copy
from dataclasses import asdict, replace

from ...engine.shared.text import visible
from ...model import Problem
from ..gradebook.roster import Member, Roster, match
from ..intake.download import SITES
from ..intake.names import FileNames, distinct
from ..intake.submissions import Person, Submission
from .grading import without_checks
from .rows import MISSING, Row, Settings, Student, pair


class ClassRows:
    """The students of a run, with their rows. Call keep, add and match_roster in this order."""

    def __init__(self, problems: Mapping[str, Problem], settings: Settings) -> None:
        self.problems, self.settings = problems, settings
        self.students: list[Student] = []
        self.roster: Roster | None = None
        self.owners: dict[Member, Student] = {}  # Whose score goes into a member's row
        self.missing: dict[Member, Student] = {}
        self.exported: dict[tuple[str, str], str] = {}  # The last roster's cells, by id and name
        self.waiting: list[Submission] = []  # In the download, and without a row
        self.waiting_as: dict[Person, str] = {}  # Their names on the roster
        self.named: set[Student] = set()  # By --only
        self.standing: list[Student] = []  # In the download, but with other work that counts
        self.before: dict[Student, Student] = {}  # Each as the last run stored them
        self.olds: dict[Submission, Student] = {}
        self.names: set[str] = set()
        self.file_names = FileNames()

    @property
    def scale(self) -> float:
        """Return what a full score is in the gradebook. --only rescales no kept student."""
        kept = [one for one in self.students if one.is_kept and self.named]
        return (self.roster and self.roster.most) or max(one.most for one in kept or self.students)

    def keep(
        self,
        earlier: Sequence[Student],
        submissions: Sequence[Submission],
        chosen: Sequence[Submission],
        layout: str,
    ) -> None:
        """Take over an earlier run's students, but for the missing and the chosen."""
        olds = [student for student in earlier if not student.has(MISSING)]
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
        for old in olds:
            if old not in replaced:
                student = replace(old, rows={name: copy(row) for name, row in old.rows.items()})
                self.students.append(student)
                self.before[student] = old

    def add(self, submission: Submission, rows: Sequence[Row], sources: list[str]) -> Student:
        """Add a student who was graded, under the name of any old row of theirs."""
        student = Student(visible(submission.name), visible(submission.id), submission.site)
        student.aliases, student.sources = list(map(visible, submission.aliases)), sources
        student.upload = choose_upload(submission, [row.path for row in rows if row.path])
        if old := self.olds.get(submission):
            student = inherit(student, old)
            self.before[student] = old
        notes = ["late", *submission.notes] if submission.late else submission.notes
        if any(row.student for row in rows):  # Only an earlier run's row has a name yet
            self.standing.append(student)
            student.sources = self.olds[submission].sources
        own = [
            replace(row, stored=None)
            if row.student
            else replace(row, notes=notes + row.notes, late=submission.late, settings=self.settings)
            for row in rows
        ]
        self.enter(student, own)
        return student

    def match_roster(self, roster: Roster, earlier: Sequence[Student]) -> None:
        """Match the work to the roster, and add a row for each member who has none."""
        self.roster = roster
        matching = match(roster, [*self.students, *self.waiting], list(self.problems))
        were_missing = {(one.id, one.id or one.name): one for one in earlier if one.has(MISSING)}
        for member in roster.members:
            owner = matching.owners.get(member)
            if isinstance(owner, Student):
                self.owners[member] = owner
            elif owner:
                self.waiting_as.setdefault(owner, member.name)
            else:
                owner = self.add_missing(member, matching.doubts.get(member, []))
            person = as_student(member)
            old = were_missing.get((person.id, person.id or person.name))
            if old and isinstance(owner, Student):
                self.before.setdefault(owner, old)
                if owner.has(MISSING) and is_as_released(owner, old):
                    owner.rows = {name: copy(row) for name, row in old.rows.items()}
        unmatched = set(self.unmatched())
        for student in self.students:
            for row in student.rows.values():
                row.unmatched = student in unmatched

    def add_missing(self, member: Member, doubts: Sequence[Person]) -> Student:
        names = " or ".join(person.name for person in doubts)
        note = f"cannot tell whether {names} is theirs" if doubts else "nothing handed in"
        student = self.missing[member] = as_student(member)
        rows = [without_checks(one, MISSING, note) for one in self.problems.values()]
        self.enter(student, [replace(row, settings=self.settings) for row in rows])
        return student

    def members(self) -> dict[Student, list[Member]]:
        """Return who on the roster each student is. A group is several."""
        members: dict[Student, list[Member]] = {}
        for member, student in (self.owners | self.missing).items():
            members.setdefault(student, []).append(member)
        return members

    def unmatched(self) -> list[Student]:
        owned = set(self.owners.values())
        handed_in = [student for student in self.students if not student.has(MISSING)]
        return [student for student in handed_in if self.roster and student not in owned]

    def enter(self, student: Student, rows: Sequence[Row]) -> None:
        if not student.stem:
            student.name = distinct(student.name, student.id, self.names)
            student.stem = self.file_names.give(student.name)
        for (name, problem), row in zip(self.problems.items(), rows, strict=True):
            row.student, row.id = student.name, student.id
            row.feedback_path = f"feedback/{student.stem}.txt"
            row.code_folder = f"code/{student.stem}"
            if row.code is not None:
                row.code_path = f"{row.code_folder}/{problem.script}"
            student.rows[name] = row
        insort(self.students, student, key=lambda one: (one.name.casefold(), one.name))


def is_as_released(student: Student, old: Student) -> bool:
    """Return whether a release stored old, and a missing student's rows would say nothing new."""
    new_facts, old_facts = (
        (one.name, one.stem, one.first.note, one.most) for one in (student, old)
    )
    return old.first.is_released and new_facts == old_facts


def as_student(member: Member) -> Student:
    return Student(visible(" ".join(member.name.split())), visible(member.id))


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
