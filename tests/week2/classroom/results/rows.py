"""A student's results: a row of verdicts for each problem."""

import hashlib
from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple, TypeVar

from ...engine.judging.credit import RULE
from ...engine.shared.text import visible
from ...explain.report import possible, total
from ...model import Failure, Verdict
from ..intake.submissions import Person
from .scores import Score

GRADED, MISSING, NOT_CHECKED = "graded", "missing", "not checked"
UNMATCHED = "matches nobody on the roster"

One = TypeVar("One", bound=Person)
Other = TypeVar("Other", bound=Person)


@dataclass(frozen=True)
class Settings:
    """The flags that a regrade must repeat. Private is the hash of the seed."""

    private: str | None
    strict: bool
    timeout: float


def hash_seed(seed: str) -> str:
    """Return a hash that is slow to make, so that guessing the seed is slow."""
    secret = seed.encode(errors="backslashreplace")
    return hashlib.pbkdf2_hmac("sha256", secret, b"week2 seed", 200_000).hex()[:16]


@dataclass(frozen=True)
class Decision:
    """What a teacher wrote for a student. The score is on the gradebook's scale."""

    score: float | None
    comment: str


@dataclass(frozen=True)
class Mark:
    """A student's grade as the gradebook gets it: the decided score, or else the checks'."""

    grade: float | None = None
    most: float = 0  # The scale; 0 in a row that a release stored
    decision: Decision | None = None
    apart: Mapping[str, Decision] = field(default_factory=dict)  # On a group's members, by name
    is_group: bool = False
    past: Sequence[float] = ()  # The other grades that earlier runs gave
    is_excused: bool = False  # On the roster, so that the grade goes nowhere

    @property
    def decisions(self) -> list[Decision]:
        return [one for one in (self.decision, *self.apart.values()) if one]

    @property
    def comment(self) -> str:
        return self.decision.comment if self.decision else ""

    @property
    def is_decided(self) -> bool:
        return self.decision is not None and self.decision.score is not None

    def score_of(self, member: str) -> float | None:
        """Return the score that was decided for one who is on the roster, if any was."""
        scores = [one.score for one in (self.apart.get(member), self.decision) if one]
        return next((score for score in scores if score is not None), None)

    def grade_of(self, member: str) -> float | None:
        score = self.score_of(member)
        return self.grade if score is None else score


class FailedCheck(NamedTuple):
    verdict: Verdict
    failure: Failure


@dataclass(eq=False)
class Row:
    """How a student's work on one problem went."""

    status: str
    notes: list[str]
    verdicts: list[Verdict]
    path: str | None = None  # Of the script, in the download
    code: bytes | None = None
    renamed: bool = False
    left_out: bool = False  # Of a set
    rule: int = RULE  # The edition of the rules that scored it
    other_code: dict[str, bytes | None] = field(default_factory=dict)  # What else a pack took

    # Fingerprints, which tell whether the verdicts still hold. The releases stored none.
    files: str = ""
    cases: str = ""
    checks: str = ""  # Of the cases, the flags and the checker together
    tied: dict[str, float] = field(default_factory=dict)  # The scores of files that tie
    replaces: list[str] = field(default_factory=list)  # The scripts that gave way to this one

    # Filled in when the row joins its class. The paths start beside results.json.
    student: str = ""
    id: str = ""
    late: bool = False
    unmatched: bool = False
    settings: Settings | None = None  # The first release recorded none
    feedback: bytes | None = None
    feedback_path: str = ""
    code_path: str | None = None
    code_folder: str = ""
    stored: Mapping[str, object] | None = None  # A kept row's entry, to be written back whole
    roster_name: str = ""
    mark: Mark = field(default_factory=Mark)  # The same in each of a student's rows
    other_names: Sequence[str] = ()  # Emails, logins and a group's members, to search by
    decision_name: str = ""  # What names this student, and no other, in decisions.csv
    cell: str = ""  # What the gradebook keeps in place of the mark
    opening: list[str] = field(default_factory=list)  # The feedback's lines on the mark
    written: list[int] = field(default_factory=list)  # The checksums of its other lines

    @property
    def shown(self) -> str:
        """Return the name for people to read."""
        return self.roster_name or self.student

    @property
    def copies(self) -> dict[str, bytes | None]:
        """Return the files in code/, by their paths. One that was not read, or is gone, is None."""
        others = {f"{self.code_folder}/{name}": data for name, data in self.other_code.items()}
        return {self.code_path: self.code, **others} if self.code_path else others

    @property
    def is_released(self) -> bool:
        """Return whether it is kept as a release stored it."""
        return self.stored is not None and "grade" not in self.stored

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


def total_of(rows: Collection[Row]) -> Score | None:
    """Return the sum, if the checks gave it. A problem that is left out of a set counts 0."""
    if {row.status for row in rows if not row.left_out} != {GRADED}:
        return None
    return Score(sum(row.score.points for row in rows), sum(row.score.most for row in rows))


@dataclass(eq=False)
class Student(Person):
    """Upload is the download's name for the file as which a site gives the feedback back."""

    rows: dict[str, Row] = field(default_factory=dict)  # By the problem's name
    stem: str = ""  # Of the names of their files in the results
    upload: str = ""
    is_kept: bool = False  # From an earlier run
    sources: list[str] = field(default_factory=list)  # Fingerprints of the downloads' paths

    @property
    def first(self) -> Row:
        return next(iter(self.rows.values()))

    @property
    def shown(self) -> str:
        return self.first.shown

    @property
    def mark(self) -> Mark:
        return self.first.mark

    def has(self, status: str) -> bool:
        return any(row.status == status for row in self.rows.values())

    @property
    def most(self) -> float:
        return sum(row.score.most for row in self.rows.values())

    @property
    def total(self) -> Score | None:
        return total_of(self.rows.values())


def rows_of(students: Sequence[Student], problem: str) -> list[Row]:
    return [student.rows[problem] for student in students]


def pair(people: Sequence[One], others: Sequence[Other]) -> dict[One, Other]:
    """Return who of one run is who of another, each at most once.

    The id tells if both have one. Otherwise the name does, and failing that an alias.
    """
    by_id, by_name = defaultdict(list), {other.name: other for other in others}
    for other in others:
        by_id[other.id].append(other)

    def with_id(person: Person) -> list[Other]:
        return by_id[person.id] if person.id and len(by_id[person.id]) == 1 else []

    def with_name(person: Person) -> list[Other]:
        return named(person, [person.name])

    def with_alias(person: Person) -> list[Other]:
        return named(person, person.aliases)

    def named(person: Person, names: list[str]) -> list[Other]:
        found = [by_name[name] for name in map(visible, names) if name in by_name]
        return [other for other in found if not person.id or other.id in ("", person.id)]

    pairs: dict[One, Other] = {}
    free = set(others)
    for find in (with_id, with_name, with_alias):
        for person in people:
            for other in find(person):
                if person not in pairs and other in free:
                    pairs[person] = other
                    free.remove(other)
    return pairs
